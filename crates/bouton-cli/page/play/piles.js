import { button, html, picture, pressable, shortened, svg } from "../common/dom.js";
import {
  clickedStone,
  exactly,
  largest,
  moveButton,
  prompt,
  sizeLabel,
  stepper,
} from "./stones.js";

/** Larger piles are drawn as bars. */
const MAX_STONES = 60n;
const FOOT = 84;

/**
 * A move is a direction, which has 1 for each chosen pile, times an amount.
 * @param {import("./stones.js").Seat} seat
 * @returns {import("./stones.js").Table}
 */
export function pileTable({ board, first, before, isYours, changed }) {
  const [sizes, full] = [exactly(board.position), exactly(first.position)];
  const earlier = before ? exactly(before.position) : sizes;
  let direction = sizes.map(() => 0n);
  /** @type {bigint | null} */
  let amount = 1n;
  const taken = () => direction.map((entry) => entry * (amount ?? 0n));
  const mostTimes = (/** @type {bigint[]} */ vector) =>
    vector.reduce(
      (most, entry, pile) => (entry && sizes[pile] / entry < most ? sizes[pile] / entry : most),
      largest(sizes),
    );

  /**
   * @param {number} pile
   * @param {bigint | null} stone It is taken with all above it.
   */
  function choose(pile, stone) {
    const isRepeat = direction[pile] > 0n && (stone === null || sizes[pile] - stone === amount);
    const keeps = board.several && largest(direction) === 1n;
    direction = direction.map((entry, other) =>
      other === pile ? BigInt(!isRepeat) : keeps ? entry : 0n,
    );
    if (stone !== null && !isRepeat) amount = sizes[pile] - stone;
    if (amount === null || amount > mostTimes(direction)) amount = mostTimes(direction);
    changed(true);
  }

  /** @type {import("./stones.js").Table["draw"]} */
  function draw(room, hints) {
    const slot = Math.max(56, Math.min(190, room.width / sizes.length));
    const width = Math.max(room.width, slot * sizes.length);
    const tallest = largest(full);
    const columns = Math.ceil(Number(tallest) / 12) || 1;
    const rows = Math.ceil(Number(tallest) / columns) || 1;
    const pitch = Math.min(64, (room.height - FOOT - 30) / rows, (slot - 22) / columns);
    const isBar = tallest > MAX_STONES;
    const depth = isBar ? room.height - FOOT - 30 : rows * pitch;
    const height = Math.max(Math.min(room.height, 380), depth + FOOT + 30);
    const floor = (height - FOOT + depth) / 2;
    const targets = hints.map((hint) => exactly(hint.to));

    const piles = sizes.map((size, pile) => {
      const x = width / 2 + (pile - (sizes.length - 1) / 2) * slot;
      const left = size - taken()[pile];
      const hinted = targets[0]?.[pile] ?? size;
      const half = isBar ? Math.min(slot / 2 - 6, 44) : (columns * pitch) / 2 + 7;
      const tray = {
        class: "tray",
        x: x - half,
        y: floor - depth - 8,
        width: 2 * half,
        height: depth + 16,
        rx: 18,
      };
      const group = svg("g", {}, svg("rect", tray));
      group.prepend(svg("rect", { ...tray, class: "reach", height: depth + FOOT }));
      const look = (/** @type {bigint} */ stone) =>
        stone >= size
          ? `stone gone ${stone < earlier[pile] ? "recent" : ""}`
          : `stone ${stone >= left ? "taken" : ""} ${stone >= hinted ? "hinted" : ""}`;
      if (isBar) {
        const level = (/** @type {bigint} */ n) =>
          Math.max(5, (depth * Number((n * 1000n) / tallest)) / 1000);
        for (const top of new Set([
          size,
          ...[left, hinted].filter((n) => n > 0n).sort((a, b) => (a < b ? 1 : -1)),
        ])) {
          const bar = {
            x: x - half + 8,
            y: floor - level(top),
            width: 2 * half - 16,
            height: level(top),
            rx: 10,
          };
          if (top > 0n) group.append(svg("rect", { class: look(top - 1n), ...bar }));
        }
      } else {
        for (let stone = 0; stone < full[pile]; stone++) {
          const cx = x + ((stone % columns) - (columns - 1) / 2) * pitch;
          const cy = floor - (Math.floor(stone / columns) + 0.5) * pitch;
          const attributes = {
            class: look(BigInt(stone)),
            "data-stone": stone < size ? stone : null,
          };
          group.append(svg("circle", { ...attributes, cx, cy, r: pitch * 0.42 }));
        }
      }
      const wins = new Set(targets.map((to) => to[pile]).filter((n) => n !== size));
      group.append(
        sizeLabel(size, x, floor + 28, slot - 6),
        svg("text", { class: "small", x, y: floor + 50 }, `pile ${pile + 1}`),
      );
      if (wins.size > 0) {
        const text = shortened(`→ ${[...wins].join(", ")}`, Math.floor(slot / 9));
        group.append(svg("text", { class: "hinted", x, y: floor + 70 }, text));
      }
      if (isYours && size > 0n) {
        pressable(group, `pile ${pile}`, `Pile ${pile + 1}: ${size}`, (event) =>
          choose(pile, clickedStone(event)),
        );
        group.ariaPressed = String(direction[pile] > 0n);
      }
      return group;
    });
    return picture(width, height, ...piles);
  }

  function controls() {
    const uneven = [...board.rays, ...board.steps]
      .map(exactly)
      .filter((vector) => largest(vector) > 1n && mostTimes(vector) > 0n);
    const vectors = uneven.map((vector) => {
      const pick = () => {
        [direction, amount] = [vector, 1n];
        changed(true);
      };
      const isChosen = String(vector) === String(direction);
      return button(`(${vector.join(", ")})`, pick, { "aria-pressed": String(isChosen) });
    });
    const change = (/** @type {bigint | null} */ value) => {
      amount = value;
      changed(false);
    };
    const label = largest(direction) > 1n ? "Times" : "Take";
    return [
      ...(largest(direction) > 0n
        ? [stepper(label, amount, 1n, mostTimes(direction), change), moveButton()]
        : [
            prompt(
              board.several
                ? "Click one pile or several, then choose the amount."
                : "Click a pile, then choose the amount.",
            ),
          ]),
      vectors.length > 0 && html("div", { class: "row" }, prompt("Or take"), ...vectors),
    ];
  }

  function move() {
    if (amount === null) return "write the amount as a whole number, such as 2";
    const short = taken().findIndex((entry, pile) => entry > sizes[pile]);
    if (short >= 0) return `pile ${short + 1} has only ${sizes[short]}`;
    return { to: taken().map((entry, pile) => String(sizes[pile] - entry)) };
  }

  return { draw, controls, move };
}
