import { button, html } from "../common/dom.js";
import { drawStacks } from "./stacks.js";
import { exactly, largest, moveButton, prompt, stepper } from "./stones.js";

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
    const left = taken().map((entry, pile) => sizes[pile] - entry);
    const targets = hints.map((hint) => exactly(hint.to));
    const isChosen = (/** @type {number} */ pile) => direction[pile] > 0n;
    const canChoose = (/** @type {number} */ pile) => isYours && sizes[pile] > 0n;
    return drawStacks(room, { sizes, full, earlier, left, targets, isChosen, canChoose, choose });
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
