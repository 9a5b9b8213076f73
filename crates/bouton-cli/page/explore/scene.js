// Cuts a slice out of the server's answers.

import { shortened } from "../common/dom.js";
import { heatImage } from "./paint.js";
import { PILE_NAMES } from "./subsets.js";

/**
 * @typedef {import("../common/api.js").Routes} Routes
 * @typedef {(Routes["list"] | Routes["table"]) & {name: string}} Solved
 */

/**
 * @param {Solved} game
 * @param {Solved | null} overlay
 * @param {number[]} slice The sizes of the piles after the second.
 * @returns {import("./paint.js").Scene}
 */
export function sceneOf(game, overlay, slice) {
  const side = game.max + 1;
  const grundy = "values" in game ? heat(game.values, side, slice) : null;
  const cell = (/** @type {number} */ at) => [Math.floor(at / side), at % side];
  const zeros = (/** @type {Solved} */ solved) =>
    new Set(
      "positions" in solved
        ? solved.positions
            .filter((position) => slice.every((size, pile) => position[pile + 2] === size))
            .map(([a, b]) => a * side + b)
        : grundy?.values.flatMap((value, at) => (value === 0 ? [at] : [])),
    );
  const own = zeros(game);
  const layer = (
    /** @type {string} */ name,
    /** @type {string} */ tone,
    /** @type {number[]} */ cells,
  ) => ({
    name,
    tone,
    isRound: tone === "blue",
    cells: cells.map(cell),
  });
  const fixed = slice.map((size, pile) => `, ${PILE_NAMES[pile + 2]} = ${size}`).join("");
  const caption = shortened(game.name, 30) + fixed;
  if (!overlay) return { side, caption, grundy, layers: [layer("P-position", "orange", [...own])] };
  const other = zeros(overlay);
  const layers = [
    layer(
      `P in ${shortened(game.name, 24)}`,
      "orange",
      [...own].filter((at) => !other.has(at)),
    ),
    layer(
      `P in ${shortened(overlay.name, 24)}`,
      "blue",
      [...other].filter((at) => !own.has(at)),
    ),
    layer(
      "P in both",
      "ink",
      [...own].filter((at) => other.has(at)),
    ),
  ];
  return { side, caption, grundy, layers };
}

/**
 * Every slice has the same scale, so that a colour keeps its meaning.
 * @param {(number | null)[]} all With the last pile running fastest.
 * @param {number} side
 * @param {number[]} slice
 */
function heat(all, side, slice) {
  const [stride, offset] = [side ** slice.length, slice.reduce((at, size) => at * side + size, 0)];
  const values = Array.from({ length: side * side }, (_, at) => all[at * stride + offset]);
  const most = all.map(Number).reduce((a, b) => Math.max(a, b), 0);
  return { values, most, image: heatImage(values, side, most) };
}
