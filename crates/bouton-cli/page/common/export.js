// What leaves a view: its command, its link and its picture.

import { button, byId, colour, html, svg } from "./dom.js";

const STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linejoin",
  "paint-order",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];

/**
 * Fills the foot of a view.
 * @param {string} view
 * @param {HTMLElement} source A canvas, or the parent of an SVG picture.
 * @returns {HTMLElement} The element that shows the command.
 */
export function resultBar(view, source) {
  const command = html("code", { tabindex: 0, "aria-label": "The same on the command line" });
  const bar = byId(`${view}-result`, HTMLElement);
  const name = `bouton-${view}`;
  bar.append(
    command,
    copyButton("Copy command", () => command.textContent ?? ""),
    copyButton("Copy link", () => location.href),
  );
  if (source instanceof HTMLCanvasElement) {
    bar.append(button("Save PNG", () => savePng(source, name)));
    return command;
  }
  const withPicture = (/** @type {(shown: SVGSVGElement) => void} */ action) => () => {
    const shown = source.querySelector("svg");
    if (shown) action(shown);
  };
  bar.append(
    button(
      "Save SVG",
      withPicture((shown) => save(standalone(shown), `${name}.svg`)),
    ),
    button(
      "Save PNG",
      withPicture(async (shown) => savePng(await painted(shown), name)),
    ),
  );
  return command;
}

/**
 * @param {string} label
 * @param {() => string} text
 */
function copyButton(label, text) {
  const element = button(label, async () => {
    const copied = navigator.clipboard.writeText(text());
    element.textContent = await copied.then(
      () => "Copied",
      () => "The browser refused",
    );
    setTimeout(() => (element.textContent = label), 1500);
  });
  return element;
}

/**
 * The picture as a file that needs no style sheet.
 * @param {SVGSVGElement} shown
 */
function standalone(shown) {
  const copy = /** @type {SVGSVGElement} */ (shown.cloneNode(true));
  const originals = shown.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, place) => {
    const style = getComputedStyle(originals[place]);
    for (const name of STYLES) {
      const value = style.getPropertyValue(name);
      element.setAttribute(name, name === "fill" || name === "stroke" ? plain(value) : value);
    }
  });
  copy.querySelectorAll(".reach").forEach((target) => target.remove());
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: colour("card") }));
  // XML cannot hold most control characters, which a vertex's name may have.
  const text = new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
  return new Blob([text], { type: "image/svg+xml" });
}

/**
 * A mixed colour in the notation that drawing programs read.
 * @param {string} paint
 */
function plain(paint) {
  const parts = /^color\(srgb (\S+) (\S+) (\S+)\)$/.exec(paint)?.slice(1);
  return parts ? `rgb(${parts.map((part) => Math.round(255 * Number(part))).join(", ")})` : paint;
}

/** @param {SVGSVGElement} shown */
async function painted(shown) {
  const image = html("img", { src: URL.createObjectURL(standalone(shown)) });
  await image.decode();
  const canvas = html("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} name
 */
function savePng(canvas, name) {
  canvas.toBlob((blob) => blob && save(blob, `${name}.png`));
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
