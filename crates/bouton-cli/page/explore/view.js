import { link, writeAddress } from "../common/address.js";
import { ask, Fault, Latest } from "../common/api.js";
import {
  byId,
  clearFaults,
  html,
  onSubmit,
  refill,
  ruleParts,
  showFault,
  showStatus,
} from "../common/dom.js";
import { resultBar } from "../common/export.js";
import { CellMap } from "./map.js";
import { sceneOf } from "./scene.js";
import { PILE_NAMES, showSubsets } from "./subsets.js";

/** @typedef {import("./scene.js").Solved} Solved */

export const title = "Explore a rule";

const WHOLE = { x: 0, y: 0, span: Infinity };
const INVITATION = "Drag to pan, scroll to zoom, click a cell to play from it.";

/** @type {Record<string, string | undefined>} */
const DEFAULT_MAX = { 2: "60", 3: "40", 4: "20" };

const input = (/** @type {string} */ name) => byId(`explore-${name}`, HTMLInputElement);
const menu = (/** @type {string} */ name) => byId(`explore-${name}`, HTMLSelectElement);
const part = (/** @type {string} */ name) => byId(`explore-${name}`, HTMLElement);
const canvas = byId("explore-map", HTMLCanvasElement);
const command = resultBar("explore", canvas);
const loads = new Latest();
const map = new CellMap(canvas, { pointed: showCell, chosen: playFrom, moved: rememberSoon });

/** @type {{form: ReturnType<typeof readForm>, game: Solved, overlay: Solved | null} | null} */
let shown = null;
/** @type {number[]} */
let slice = [];
/** @type {number[]} The last number of each position on the map, if the game has a pass. */
let unusedPass = [];
let timer = 0;

function readForm() {
  return {
    game: input("game").value.trim(),
    piles: menu("piles").value,
    max: input("max").value.trim(),
    show: menu("show").value,
    misere: input("misere").checked,
    overlay: input("overlay").value.trim(),
    overlay_misere: input("overlay-misere").checked,
  };
}

/** @param {URLSearchParams} state */
export function show(state) {
  const numbers = (/** @type {string} */ name) => state.get(name)?.split(",").map(Number) ?? [];
  const piles = state.get("piles") ?? "2";
  input("game").value = state.get("game") ?? "wythoff";
  menu("piles").value = DEFAULT_MAX[piles] ? piles : "2";
  input("max").value = state.get("max") ?? "";
  menu("show").value = state.get("show") === "grundy" ? "grundy" : "";
  input("overlay").value = state.get("overlay") ?? "";
  input("misere").checked = state.get("misere") === "1";
  input("overlay-misere").checked = state.get("overlay_misere") === "1";
  [shown, slice] = [null, numbers("slice")];
  const [x, y, span] = numbers("at");
  load([x, y, span].every(Number.isFinite) ? { x, y, span } : WHOLE);
}

export function leave() {
  loads.stop();
  clearTimeout(timer);
}

export function redraw() {
  map.draw();
}

function remember() {
  if (!shown) return;
  const { x, y, span } = map.camera;
  const at =
    span <= shown.game.max && [x, y, span].map((number) => Number(number.toFixed(1))).join(",");
  writeAddress("explore", { ...shown.form, slice: slice.join(","), at });
}

/** Browsers limit how often the address may change, and a drag would exceed that. */
function rememberSoon() {
  clearTimeout(timer);
  timer = setTimeout(remember, 200);
}

/** @param {import("./paint.js").Camera} [camera] By default it stays, unless it shows everything. */
function load(camera) {
  clearFaults("explore");
  showStatus("explore", "Solving…", "busy");
  canvas.classList.add("stale");
  loads.run(
    async (signal) => {
      await fitRule(signal);
      const form = readForm();
      const game = await solved(form.show ? "table" : "list", form.game, form.misere, form, signal);
      const overlay = !form.overlay
        ? null
        : await solved("list", form.overlay, form.overlay_misere, form, signal).catch((fault) => {
            if (!(fault instanceof Fault)) throw fault;
            showFault("explore", { message: fault.message }, "overlay");
            return null;
          });
      const wasWhole = !shown || map.camera.span > shown.game.max;
      shown = { form, game, overlay };
      slice = Array.from({ length: game.piles - 2 }, (_, pile) =>
        Math.max(0, Math.min(game.max, Math.floor(slice[pile]) || 0)),
      );
      refill(part("slices"), ...slice.map((_, pile) => slider(pile, game.max)));
      command.textContent = [game.command, overlay?.command].filter(Boolean).join("\n");
      part("method").textContent = `Method: ${game.method}`;
      canvas.classList.remove("stale");
      showSlice();
      map.look(camera ?? (wasWhole ? WHOLE : map.camera));
      remember();
    },
    (fault) => {
      showStatus("explore", "");
      showFault("explore", fault, "game");
    },
  );
}

/**
 * Makes the number of piles and the ticks agree with the typed rule.
 * @param {AbortSignal} signal
 */
async function fitRule(signal) {
  const { game, misere } = readForm();
  const { view, piles, move, pass, warnings } = await ask("game", { game }, signal);
  if (view === "graph") throw new Fault(`${game} is played on a graph; name a pile or heap game`);
  if (piles && !DEFAULT_MAX[piles])
    throw new Fault(`the map shows 2 to 4 piles, and ${game} has ${piles}`);
  unusedPass = pass ? [1] : [];
  if (piles) menu("piles").value = String(piles);
  menu("piles").disabled = Boolean(piles);
  input("max").value ||= DEFAULT_MAX[menu("piles").value] ?? "";
  // A rule in words may depend on the number of piles, and then comes with a board.
  const position = Array(Number(menu("piles").value)).fill(0);
  const board = move ? null : await ask("board", { game, misere, position }, signal);
  refill(
    part("rule"),
    ...ruleParts(
      board?.rule ?? `A move ${move}.${pass ? " The map shows the pass unused." : ""}`,
      warnings,
    ),
  );
  showSubsets(part("subsets"), board, (rule) => {
    input("game").value = rule;
    load();
  });
}

/**
 * @param {"list" | "table"} route
 * @param {string} game
 * @param {boolean} misere
 * @param {{piles: string, max: string}} box
 * @param {AbortSignal} signal
 * @returns {Promise<Solved>}
 */
async function solved(route, game, misere, { piles, max }, signal) {
  return {
    ...(await ask(route, { game, misere, piles, max }, signal)),
    name: misere ? `misère ${game}` : game,
  };
}

/**
 * @param {number} pile Counted from the third.
 * @param {number} max
 */
function slider(pile, max) {
  const name = PILE_NAMES[pile + 2];
  const range = html("input", {
    type: "range",
    max,
    value: slice[pile],
    "aria-label": `Pile ${name}`,
    "data-key": name,
  });
  const label = html("span", {}, `${name} = ${slice[pile]}`);
  range.addEventListener("input", () => {
    slice[pile] = range.valueAsNumber;
    label.textContent = `${name} = ${slice[pile]}`;
    showSlice();
    rememberSoon();
  });
  return html("label", {}, label, range);
}

function showSlice() {
  if (!shown) return;
  map.scene = sceneOf(shown.game, shown.overlay, slice);
  map.draw();
  const [own, , both] = map.scene.layers.map((layer) => layer.cells.length);
  const count = own + (both ?? 0);
  const where = slice.length > 0 ? " in this slice" : "";
  const shared = shown.overlay ? `, ${both} shared` : "";
  showStatus("explore", `${count} P-position${count === 1 ? "" : "s"}${where}${shared}`, "is-p");
  showCell(map.cursor);
}

/** @param {number[] | null} cell */
function showCell(cell) {
  if (!cell || !map.scene || !shown) {
    part("cell").textContent = INVITATION;
    return;
  }
  const { layers, grundy, side } = map.scene;
  const [own, other, both] = layers.map(({ cells }) =>
    cells.some(([a, b]) => a === cell[0] && b === cell[1]),
  );
  const value = grundy?.values[cell[0] * side + cell[1]];
  // Where some cells are no positions, a list does not say which of the others are N.
  const unlisted = (/** @type {Solved} */ { full }) => (full ? "N" : "not P");
  const outcome = value === null ? "no position" : value ? "N" : unlisted(shown.game);
  part("cell").textContent = [
    `(${[...cell, ...slice].join(", ")}) is ${own || both ? "P" : outcome}`,
    typeof value === "number" && `Grundy value ${value}`,
    shown.overlay && `${other || both ? "P" : unlisted(shown.overlay)} in ${shown.overlay.name}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** @param {number[]} cell */
function playFrom(cell) {
  if (!shown) return;
  remember();
  const { game, misere } = shown.form;
  location.hash = link("play", {
    game,
    position: [...cell, ...slice, ...unusedPass].join(","),
    misere,
  });
}

onSubmit(byId("explore-setup", HTMLFormElement), () => load());
for (const control of [menu("show"), input("misere"), input("overlay-misere")]) {
  control.addEventListener("change", () => load());
}
menu("piles").addEventListener("change", () => {
  input("max").value = "";
  load();
});
part("in").addEventListener("click", () => map.zoom(2 / 3));
part("out").addEventListener("click", () => map.zoom(3 / 2));
part("fit").addEventListener("click", () => map.look(WHOLE));
