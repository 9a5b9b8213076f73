import { html, picture, shortened, svg } from "../common/dom.js";
import { moveButton } from "./stones.js";

/**
 * For numbers that no other table can show: the player types what the move leaves.
 * @param {import("./stones.js").Seat} seat
 * @returns {import("./stones.js").Table}
 */
export function typedTable({ board }) {
  const sizes = board.position.join(", ");
  const input = html("input", { value: sizes, "data-key": "leave" });
  return {
    draw: ({ width }) =>
      picture(
        width,
        120,
        svg("text", { class: "size", x: width / 2, y: 60 }, shortened(`(${sizes})`, width / 13)),
      ),
    controls: () => [html("label", {}, `Leave these ${board.noun}s `, input), moveButton()],
    move: () => ({ to: input.value.split(/[\s,()]+/).filter(Boolean) }),
  };
}
