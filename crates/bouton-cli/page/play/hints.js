import { button, capitalised, html } from "../common/dom.js";

/**
 * Who wins and why, with a button for each winning move.
 * @param {import("../common/api.js").Advice} advice
 * @param {(move: import("../common/api.js").Move) => void} make
 */
export function adviceParts({ outcome, reason, method, hints, complete }, make) {
  const verdict = outcome
    ? html(
        "b",
        { class: `is-${outcome.toLowerCase()}` },
        outcome === "N" ? "N: you can win. " : "P: you lose against best play. ",
      )
    : html("b", {}, "Unknown. ");
  const buttons = hints.map((hint) => {
    const element = button("", () => make(hint));
    element.append(
      html("span", {}, capitalised(hint.text)),
      html("span", { class: "note" }, capitalised(hint.reason)),
    );
    return element;
  });
  return [
    html("p", {}, verdict, `${capitalised(reason)}.`),
    hints.length > 0 && html("div", { class: "hints" }, ...buttons),
    hints.length > 0 && !complete && html("p", { class: "note" }, "Other moves may win too."),
    method && html("p", { class: "note" }, `Method: ${method}`),
  ];
}
