import { button, capitalised, html, prose } from "../common/dom.js";

const VERDICTS = {
  N: "N: you can win. ",
  P: "P: you lose against best play. ",
  unknown: "Unknown. ",
};

/**
 * Who wins and why, with a button for each winning move.
 * @param {import("../common/api.js").Advice} advice
 * @param {(move: import("../common/api.js").Move) => void} make
 */
export function adviceParts({ outcome, reason, method, hints, complete }, make) {
  const verdict = html(
    "b",
    { class: outcome && `is-${outcome.toLowerCase()}` },
    VERDICTS[outcome ?? "unknown"],
  );
  const buttons = hints.map((hint) => {
    const element = button("", () => make(hint));
    element.append(
      html("span", {}, ...prose(capitalised(hint.text))),
      html("span", { class: "note" }, ...prose(capitalised(hint.reason))),
    );
    return element;
  });
  return [
    html("p", {}, verdict, html("br"), ...prose(`${capitalised(reason)}.`)),
    hints.length > 0 && html("div", { class: "hints" }, ...buttons),
    hints.length > 0 && !complete && html("p", { class: "note" }, "Other moves may win too."),
    method && html("p", { class: "note" }, `Method: ${method}`),
  ];
}
