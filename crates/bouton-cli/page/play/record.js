// The moves of a game in the address: `3,5;2,1` for sizes, `vertex@weight@edge` on a graph.

/** @typedef {import("../common/api.js").Move} Move */

/** @param {Move[]} moves */
export function writeMoves(moves) {
  const written = (/** @type {Move} */ { to, weight, edge }) =>
    typeof to === "string"
      ? [to.replace(/[%@;]/g, encodeURIComponent), weight, ...(edge ? [edge] : [])].join("@")
      : to.join(",");
  return moves.map(written).join(";");
}

/**
 * The server judges whether they are moves at all.
 * @param {string | null} text
 * @returns {Move[]}
 */
export function readMoves(text) {
  return (text ? text.split(";") : []).map((move) => {
    const [to, weight, edge] = move.split("@");
    if (weight === undefined) return { to: to.split(",") };
    return { to: to.replace(/%(25|40|3B)/g, decodeURIComponent), weight, edge };
  });
}
