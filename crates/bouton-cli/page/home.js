// The first screen: the papers' examples, one click each.

import { link } from "./common/address.js";
import { ask, Latest } from "./common/api.js";
import { byId, html, refill, svg } from "./common/dom.js";
import { layout } from "./graph/layout.js";
import { encode, DIAMOND } from "./graph/model.js";

/** @typedef {[name: string, note: string, view: string, state: import("./common/address.js").State]} Example */

export const title = "Examples";

/** @type {{heading: string, source: string, examples: Example[]}[]} */
const GROUPS = [
  {
    heading: "Nim and its generalizations",
    source: "Joshua Xiong, On the Winning Strategies in Generalizations of Nim",
    examples: [
      [
        "Nim",
        "Take from one pile. The solver starts.",
        "play",
        { game: "nim", position: "2,3,1", second: true },
      ],
      ["Wythoff", "One pile, or both alike.", "play", { game: "wythoff", position: "3,6" }],
      ["One or all", "One pile, or every pile.", "play", { game: "one-or-all", position: "3,5,7" }],
      ["One or two", "One pile, or any two.", "play", { game: "one-or-two", position: "4,6,7" }],
      ["Consecutive", "Neighbouring piles.", "play", { game: "consecutive", position: "5,3,7" }],
      [
        "Cookie Monster",
        "Any set of piles.",
        "play",
        { game: "cookie-monster", position: "3,6,8" },
      ],
      ["Odd", "An odd number of piles.", "play", { game: "odd", position: "2,3,5,7" }],
    ],
  },
  {
    heading: "Nim on graphs",
    source: "Lindsay Erickson and Warren Shreve, Nim on Hypercubes",
    examples: [
      [
        "A weighted diamond",
        "Cross an edge, and lower its weight.",
        "play",
        { graph: encode(DIAMOND), start: "b" },
      ],
      ["The cube Q₃", "Odd dimension: the first player wins.", "play", { game: "hypercube:3" }],
      [
        "The hypercube Q₄",
        "Even dimension: let the solver start.",
        "play",
        { game: "hypercube:4", second: true },
      ],
      [
        "A weighted cube",
        "The case that the paper leaves open.",
        "play",
        { game: "hypercube:3", weights: "2,1,3,1,2,2,1,3,1,2,1,2" },
      ],
      ["An even cycle", "Weights 2, 5, 3 and 2.", "play", { game: "cycle:4", weights: "2,5,3,2" }],
      ["Edit a graph", "See P and N at every vertex.", "edit", { game: "petersen" }],
    ],
  },
  {
    heading: "More to play and to see",
    source: "Heap games, misère play, and maps of P-positions",
    examples: [
      [
        "Kayles",
        "Knock down one pin, or two neighbours.",
        "play",
        { game: "kayles", position: "7,4" },
      ],
      [
        "Misère Nim",
        "Whoever takes the last one loses.",
        "play",
        { game: "nim", position: "1,3,5,6", misere: true },
      ],
      ["Wythoff's lines", "Slopes φ and 1/φ.", "explore", { game: "wythoff" }],
      [
        "Nim in slices",
        "Slide through the third pile.",
        "explore",
        { game: "nim", piles: "3", max: "31", slice: "11" },
      ],
      [
        "Cookie Monster's map",
        "No formula is known.",
        "explore",
        { game: "cookie-monster", piles: "3", max: "100", slice: "12" },
      ],
      [
        "Maharaja and Wythoff",
        "One game over another.",
        "explore",
        { game: "maharaja", overlay: "wythoff", max: "80" },
      ],
      [
        "Grundy values",
        "Wythoff's game, cell by cell.",
        "explore",
        { game: "wythoff", show: "grundy", max: "19" },
      ],
    ],
  },
];

const sketches = new Latest();

export function show() {
  /** @type {[SVGElement, Example][]} */
  const frames = [];
  const card = (/** @type {Example} */ example) => {
    const [name, note, view, state] = example;
    const frame = svg("svg", { viewBox: "-8 -8 116 116", "aria-hidden": "true" });
    frames.push([frame, example]);
    return html(
      "a",
      { class: "card example", href: link(view, state) },
      frame,
      html("b", {}, name),
      html("span", { class: "note" }, note),
    );
  };
  const parts = GROUPS.flatMap(({ heading, source, examples }) => [
    html("h2", {}, heading),
    html("p", { class: "note" }, source),
    html("div", { class: "examples" }, ...examples.map(card)),
  ]);
  refill(byId("examples", HTMLElement), ...parts);
  const drawAll = async (/** @type {AbortSignal} */ signal) => {
    for (const [frame, example] of frames) frame.append(...(await sketch(example, signal)));
  };
  // The cards work without their pictures, and the view that one opens reports the fault.
  sketches.run(drawAll, () => {});
}

export function leave() {
  sketches.stop();
}

export function redraw() {}

/**
 * A small picture, from 0 to 100 each way.
 * @param {Example} example
 * @param {AbortSignal} signal
 */
async function sketch([, , view, state], signal) {
  if (state.position) {
    const sizes = String(state.position).split(",").map(Number);
    const isRows = state.game === "kayles";
    return sizes.flatMap((size, pile) =>
      Array.from({ length: size }, (_, stone) => {
        const place = 50 + 22 * (pile - (sizes.length - 1) / 2);
        const [cx, cy] = isRows
          ? [50 + 16 * (stone - (size - 1) / 2), place]
          : [place, 99 - 14 * stone];
        return svg("circle", { class: "stone", cx, cy, r: 6 });
      }),
    );
  }
  if (view === "explore") {
    const { positions } = await ask(
      "list",
      { game: state.game, piles: state.piles, max: 19 },
      signal,
    );
    const inSlice = positions.filter(([, , c]) => c === undefined || String(c) === state.slice);
    return [
      svg("rect", { class: "tray", x: -3, y: -3, width: 106, height: 106, rx: 5 }),
      ...inSlice.map(([a, b]) =>
        svg("rect", { class: "stone taken", x: 5 * a, y: 95 - 5 * b, width: 5, height: 5 }),
      ),
    ];
  }
  const graph = state.game ? (await ask("game", { game: state.game }, signal)).graph : null;
  const { edges, points } = graph
    ? { ...graph, points: layout(graph, String(state.game)) }
    : DIAMOND;
  return [
    ...edges.map(([u, v]) =>
      svg("line", { x1: points[u][0], y1: points[u][1], x2: points[v][0], y2: points[v][1] }),
    ),
    ...points.map(([cx, cy], v) =>
      svg("circle", { class: v ? "stone" : "stone taken", cx, cy, r: 5.5 }),
    ),
  ];
}
