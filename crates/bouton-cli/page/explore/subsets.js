// A pile game as ticks: one for each set of piles that a move may take the same amount from.

import { html, refill } from "../common/dom.js";

export const PILE_NAMES = "abcd";

/**
 * @param {HTMLElement} fieldset
 * @param {import("../common/api.js").Board | null} board
 * @param {(rule: string) => void} change
 */
export function showSubsets(fieldset, board, change) {
  fieldset.hidden = !board?.subsets;
  if (!board?.subsets) return;
  const numbers = board.position.map((_, pile) => pile + 1);
  const sets = Array.from({ length: 2 ** numbers.length - 1 }, (_, set) =>
    numbers.filter((number) => ((set + 1) >> (number - 1)) & 1),
  ).sort((a, b) => a.length - b.length || String(a).localeCompare(String(b)));
  const boxes = sets.map((set) => {
    const box = html("input", { type: "checkbox", "data-key": String(set) });
    box.checked = board.subsets.some((allowed) => String(allowed) === String(set));
    box.addEventListener("change", () =>
      change(
        rule(
          sets.filter((_, at) => boxes[at].checked),
          board,
        ),
      ),
    );
    return box;
  });
  const name = (/** @type {number[]} */ set) =>
    set.map((number) => PILE_NAMES[number - 1]).join("");
  refill(
    fieldset,
    html("legend", {}, "Or tick the piles that a move takes the same amount from"),
    ...sets.map((set, at) => html("label", { class: "check" }, boxes[at], name(set))),
  );
}

/**
 * The name of the game with these sets, and with the board's moves that are no sets.
 * @param {number[][]} sets
 * @param {import("../common/api.js").Board} board
 */
function rule(sets, { position, rays, steps }) {
  const hasNim = sets.filter((set) => set.length === 1).length === position.length;
  return [
    ...(hasNim ? ["nim"] : []),
    ...sets.filter((set) => !hasNim || set.length > 1).map((set) => `subset:${set}`),
    ...rays.filter((ray) => ray.some((entry) => BigInt(entry) > 1n)).map((ray) => `ray:${ray}`),
    ...steps.map((step) => `step:${step}`),
  ].join("+");
}
