import { colour } from "../common/dom.js";

/**
 * One slice of a game: the first pile runs across, the second up.
 * @typedef {object} Scene
 * @property {number} side
 * @property {string} caption
 * @property {{name: string, tone: string, isRound: boolean, cells: number[][]}[]} layers
 * @property {{values: (number | null)[], most: number, image: HTMLCanvasElement} | null} grundy
 *
 * The middle of the window, and the number of cells along its side.
 * @typedef {{x: number, y: number, span: number}} Camera
 * @typedef {{left: number, top: number, size: number}} Frame
 */

/** From dark to light, so that the order of the values survives any colour blindness. */
const RAMP = [
  [29, 42, 92],
  [40, 100, 160],
  [52, 165, 160],
  [170, 215, 130],
  [252, 245, 190],
];
const FONT = "system-ui, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif";
const [LEFT, BOTTOM, KEY_WIDTH, KEY_HEIGHT] = [52, 38, 210, 64];

/** @param {number} share */
export function ramp(share) {
  const at = Math.min(share * (RAMP.length - 1), RAMP.length - 1.001);
  const [low, high] = RAMP.slice(Math.floor(at));
  return low.map((part, i) => Math.round(part + (high[i] - part) * (at % 1)));
}

/**
 * A pixel for each value. `values[a * side + b]` is the value at (a, b).
 * @param {(number | null)[]} values
 * @param {number} side
 * @param {number} most
 */
export function heatImage(values, side, most) {
  const shades = Array.from({ length: 256 }, (_, shade) => [...ramp(shade / 255), 255]);
  const pixels = new ImageData(side, side);
  values.forEach((value, cell) => {
    if (value === null) return;
    const [a, b] = [Math.floor(cell / side), cell % side];
    pixels.data.set(
      shades[Math.round((255 * value) / (most || 1))],
      4 * ((side - 1 - b) * side + a),
    );
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}

/**
 * The square that the cells fill. The key is beside it if there is room, and else above.
 * @param {HTMLCanvasElement} canvas
 * @returns {Frame & {isWide: boolean}}
 */
export function frameOf({ clientWidth: width, clientHeight: height }) {
  const isWide = width - LEFT - KEY_WIDTH > height - BOTTOM - KEY_HEIGHT;
  const [top, right] = isWide ? [8, KEY_WIDTH] : [KEY_HEIGHT, 16];
  const size = Math.max(1, Math.min(width - LEFT - right, height - top - BOTTOM));
  return { left: Math.round(LEFT + (width - LEFT - right - size) / 2), top, size, isWide };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {number[] | null} cursor
 */
export function paint(canvas, scene, camera, cursor) {
  // At least two pixels to a point, so that the saved picture is sharp.
  const ratio = Math.max(2, devicePixelRatio);
  [canvas.width, canvas.height] = [canvas.clientWidth * ratio, canvas.clientHeight * ratio];
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(ratio, ratio);
  pen.fillStyle = colour("card");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  [pen.textAlign, pen.textBaseline] = ["center", "middle"];

  const frame = frameOf(canvas);
  const { left, top, size } = frame;
  const cell = size / camera.span;
  const across = (/** @type {number} */ a) => left + size / 2 + (a - camera.x) * cell;
  const down = (/** @type {number} */ b) => top + size / 2 - (b - camera.y) * cell;
  const visible = (/** @type {number} */ middle, step = 1) => {
    const first = Math.ceil(Math.floor(Math.max(0, middle - camera.span / 2)) / step) * step;
    const end = Math.min(scene.side, middle + camera.span / 2);
    return Array.from({ length: Math.ceil((end - first) / step) }, (_, i) => first + i * step);
  };

  pen.save();
  pen.beginPath();
  pen.rect(left, top, size, size);
  pen.clip();
  pen.fillStyle = colour("well");
  pen.fillRect(left, top, size, size);
  if (scene.grundy) {
    pen.imageSmoothingEnabled = cell * ratio < 1;
    pen.drawImage(
      scene.grundy.image,
      across(0),
      down(scene.side),
      scene.side * cell,
      scene.side * cell,
    );
  }
  if (cell >= (scene.grundy ? 18 : 7)) {
    pen.fillStyle = colour("card");
    visible(camera.x).forEach((a) => pen.fillRect(across(a) - 0.5, top, 1, size));
    visible(camera.y).forEach((b) => pen.fillRect(left, down(b) - 0.5, size, 1));
  }
  for (const { tone, isRound, cells } of scene.layers) {
    pen.fillStyle = colour(tone);
    const width = Math.max(cell - (cell >= 7 ? 1 : 0), scene.grundy ? 1 : 2);
    for (const [a, b] of cells) mark(pen, across(a + 0.5), down(b + 0.5), width, isRound);
  }
  if (scene.grundy && cell >= 18) {
    const { values, most } = scene.grundy;
    pen.font = `${Math.min(cell * 0.5, (cell * 1.3) / String(most).length, 22)}px ${FONT}`;
    const onZero = colour("card");
    for (const a of visible(camera.x)) {
      for (const b of visible(camera.y)) {
        const value = values[a * scene.side + b];
        if (value === null) continue;
        pen.fillStyle = value === 0 ? onZero : value > most * 0.45 ? "#10151d" : "#fff";
        pen.fillText(String(value), across(a + 0.5), down(b + 0.5) + 1);
      }
    }
  }
  if (cursor) {
    const width = Math.max(cell, 8);
    [pen.strokeStyle, pen.lineWidth] = [colour("ink"), 2];
    pen.strokeRect(
      across(cursor[0] + 0.5) - width / 2,
      down(cursor[1] + 0.5) - width / 2,
      width,
      width,
    );
  }
  pen.restore();

  const step = tickStep(camera.span / (size / 48));
  [pen.fillStyle, pen.font] = [colour("faint"), `13px ${FONT}`];
  for (const a of visible(camera.x, step).filter(
    (a) => across(a + 0.5) >= left && across(a + 0.5) <= left + size,
  )) {
    pen.fillText(String(a), across(a + 0.5), top + size + 12);
  }
  pen.fillText("a", left + size / 2, top + size + 29);
  pen.fillText("b", left - 46, top + size / 2);
  pen.textAlign = "right";
  for (const b of visible(camera.y, step).filter(
    (b) => down(b + 0.5) >= top && down(b + 0.5) <= top + size,
  )) {
    pen.fillText(String(b), left - 6, down(b + 0.5));
  }
  paintKey(pen, scene, frame, canvas.clientWidth);
}

/** @param {number} least */
function tickStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {boolean} isRound
 */
function mark(pen, x, y, width, isRound) {
  if (!isRound || width < 4) return pen.fillRect(x - width / 2, y - width / 2, width, width);
  pen.beginPath();
  pen.arc(x, y, width * 0.46, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * The key is part of the picture, so that a saved one explains itself.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {ReturnType<typeof frameOf>} frame
 * @param {number} width
 */
function paintKey(pen, { caption, layers, grundy }, { left, top, size, isWide }, width) {
  const start = isWide ? left + size + 20 : 4;
  let [x, y] = [start, isWide ? top + 10 : 10];
  const ink = colour("ink");
  [pen.textAlign, pen.fillStyle, pen.font] = ["left", ink, `600 14px ${FONT}`];
  pen.fillText(caption, x, y, width - x);
  pen.font = `13px ${FONT}`;
  const line = isWide ? 26 : 20;
  y += line;

  /**
   * @param {string} text
   * @param {number} indent
   * @param {() => void} sample
   */
  function entry(text, indent, sample) {
    const length = indent + pen.measureText(text).width;
    if (x > start && (isWide || x + length > width)) [x, y] = [start, y + line];
    sample();
    pen.fillStyle = ink;
    pen.fillText(text, x + indent, y, width - x - indent);
    x += length + 16;
  }

  if (grundy) {
    entry(`values to ${grundy.most}`, 68, () => {
      for (let shade = 0; shade < 60; shade++) {
        pen.fillStyle = `rgb(${ramp(shade / 59)})`;
        pen.fillRect(x + shade, y - 6, 1.5, 12);
      }
    });
  }
  for (const { name, tone, isRound } of layers) {
    entry(name, 20, () => {
      pen.fillStyle = colour(tone);
      mark(pen, x + 6, y, 12, isRound);
    });
  }
}
