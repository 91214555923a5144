// Draws marks on a canvas. It knows their kinds and styles, and nothing of SVMs.

import { assign, el } from "../base/dom.js";
import { density } from "../base/screen.js";
import { clamp } from "../base/values.js";
import { Pixels } from "./pixels.js";
import { cornersOf, isStampable, spritesOf } from "./sprites.js";

/** @import {Look, Mark, Rect, Style} from "../types.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */
/** @typedef {{x: (value: number) => number, y: (value: number) => number, rect: Rect}} Mapping to pixels */
/** @typedef {(context: Context, mark: Mark, style: Style, view: Mapping, look: Look) => void} Painter */

const FINEST = 2; // pixels; a path's shorter steps cost time and do not show
const CROWD = 80; // points in a row of marks, past which they are stamped
const MOST_WIDTHS = 1000;
const layer = new Pixels();
/** The width of each label, by its font and text. @type {Map<string, number>} */
const widths = new Map();

/** Without a GPU, a canvas in ordinary memory is the quicker one. @param {HTMLCanvasElement | OffscreenCanvas} canvas */
export function contextOf(canvas, alpha = true) {
  return /** @type {Context} */ (canvas.getContext("2d", { alpha, willReadFrequently: true }));
}

/** Give a canvas this size in CSS pixels, and its context those units. @param {Context} context @param {number[]} size */
export function prepare(context, size) {
  const [width, height] = size.map((length) => Math.round(length * density()));
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(density(), 0, 0, density(), 0, 0);
  context.globalAlpha = 1;
}

/** @param {Context} context @param {Style} style @param {Look} look */
function pen(context, style, look, alpha = 1) {
  context.strokeStyle = context.fillStyle = look.palette[style.color];
  context.lineWidth = style.width * look.scale;
  context.setLineDash(style.dash.map((length) => length * look.scale));
  context.globalAlpha = style.opacity * alpha;
  context.lineJoin = "bevel";
}

/** @param {Context} context @param {number[]} at @param {number} radius @param {Style} style @param {Look} look */
function paintSymbol(context, [x, y], radius, style, look, alpha = 1) {
  pen(context, style, look, alpha);
  context.beginPath();
  for (const [dx, dy] of cornersOf(style)) context.lineTo(x + dx * radius, y + dy * radius);
  if (cornersOf(style).length) context.closePath();
  else context.arc(x, y, radius, 0, 2 * Math.PI);
  if (style.symbol === "cross") {
    const c = Math.SQRT1_2 * radius;
    for (const sign of [1, -1]) {
      context.moveTo(x - c, y - sign * c);
      context.lineTo(x + c, y + sign * c);
    }
  }
  if (!style.hollow) {
    context.fill();
    context.strokeStyle = look.palette[style.edge];
  }
  if (style.width) context.stroke();
}

/** For each context and purpose, a canvas through which pixels reach it. @type {WeakMap<Context, Record<string, Context>>} */
const carriers = new WeakMap();

/** A canvas with these pixels. Making a new one would cost more than drawing it. @param {Context} context @param {string} purpose @param {ImageData} image */
function asCanvas(context, purpose, image) {
  const known = carriers.get(context) ?? {};
  carriers.set(context, known);
  known[purpose] ??= contextOf(el("canvas"));
  assign(known[purpose].canvas, { width: image.width, height: image.height });
  known[purpose].putImageData(image, 0, 0);
  return known[purpose].canvas;
}

/** Give up a canvas's pixels, and those that were kept for it, until it is prepared again. @param {Context} context */
export function release(context) {
  for (const { canvas } of [context, ...Object.values(carriers.get(context) ?? {})])
    Object.assign(canvas, { width: 0, height: 0 });
}

/** Stamp these marks of points, on whole pixels. @param {Context} context @param {Mark[]} marks @param {Mapping} view @param {Look} look */
function paintCrowd(context, marks, view, look) {
  const ratio = density();
  const { x, y, width, height } = view.rect;
  const [left, top] = [Math.floor(x * ratio), Math.floor(y * ratio)];
  layer.begin(Math.ceil(width * ratio) + 1, Math.ceil(height * ratio) + 1);
  for (const mark of marks) {
    const { at, alpha = 1 } = mark;
    const sprite = spritesOf(mark, look);
    for (let i = 0; i < at.length; i += 2)
      layer.stamp(sprite(i / 2), view.x(at[i]) * ratio - left, view.y(at[i + 1]) * ratio - top, alpha);
  }
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(asCanvas(context, "points", layer.image), left, top);
  context.restore();
}

/** A row of NaN lifts the pen. @param {Context} context @param {ArrayLike<number>} at @param {Mapping} view @param {number} finest */
function trace(context, at, view, finest) {
  context.beginPath();
  let [down, lastX, lastY] = [false, 0, 0];
  for (let i = 0; i < at.length; i += 2) {
    const x = view.x(at[i]);
    const y = view.y(at[i + 1]);
    if (Number.isNaN(x)) down = false;
    else if (!down || !Number.isFinite(at[i + 2]) || Math.abs(x - lastX) + Math.abs(y - lastY) > finest) {
      context[down ? "lineTo" : "moveTo"](x, y);
      down = true;
      lastX = x;
      lastY = y;
    }
  }
}

/** @param {string} name @param {Look} look */
const channels = (name, look) => [1, 3, 5].map((i) => Number.parseInt(look.palette[name].slice(i, i + 2), 16));

/** @param {Mark} mark @param {Style} style @param {Look} look */
function heatmapImage(mark, style, look) {
  const [rows, columns] = mark.shape ?? [1, 1];
  const values = mark.values ?? [];
  const [above, below] = [channels(style.color, look), channels(style.below || style.color, look)];
  const pixels = new ImageData(columns, rows);
  for (let row = 0, out = 0; row < rows; row++) {
    for (let i = (rows - 1 - row) * columns, end = i + columns; i < end; i++) {
      const color = values[i] > 0 ? above : below;
      pixels.data[out++] = color[0];
      pixels.data[out++] = color[1];
      pixels.data[out++] = color[2];
      pixels.data[out++] = 2 * Math.abs(values[i]) * style.opacity;
    }
  }
  return pixels;
}

/** @param {Context} context @param {string} text @param {number[]} at @param {string} color @param {Look} look @param {number} [widest] */
export function paintText(context, text, [x, y], color, look, widest) {
  context.globalAlpha = 0.85;
  context.setLineDash([]);
  context.lineWidth = 4 * look.scale;
  context.lineJoin = "round";
  context.strokeStyle = look.palette.paper;
  context.strokeText(text, x, y, widest);
  context.globalAlpha = 1;
  context.fillStyle = look.palette[color];
  context.fillText(text, x, y, widest);
}

/** @param {Style} style @param {Look} look */
const fontOf = ({ text }, look) => `${text < 16 ? 400 : 600} ${text * look.scale}px ${look.font}`;

/** Setting a font and measuring are slow, and most labels stay from frame to frame. @param {Context} context @param {string} text @param {string} font */
function widthOf(context, text, font) {
  const key = [document.fonts.status, font, text].join();
  if (widths.size > MOST_WIDTHS) widths.clear();
  if (!widths.has(key)) widths.set(key, Object.assign(context, { font }).measureText(text).width);
  return Number(widths.get(key));
}

/**
 * Where a label stands: pushed out along its side until it clears its anchor, but inside the plot.
 * @param {Context} context @param {Mark} label @param {Mapping} view @param {Look} look
 */
export function labelPlace(context, { at, text = "", side = [0, 0], style }, view, look) {
  const size = look.styles[style].text * look.scale;
  const half = [widthOf(context, text, fontOf(look.styles[style], look)) / 2 + 0.3 * size, 0.8 * size];
  const push = side.map((part) => (Math.abs(part) > 1 ? part : clamp(2.5 * part, -1, 1)));
  const { x, y, width, height } = view.rect;
  const middle = [
    clamp(view.x(at[0]) + push[0] * half[0], x + half[0], x + width - half[0]),
    clamp(view.y(at[1]) - push[1] * half[1], y + half[1], y + height - half[1]),
  ];
  return { middle, half };
}

/** @type {Record<string, Painter>} */
const PAINTERS = {
  Points(context, { at, size = 1, alpha }, style, view, look) {
    for (let i = 0; i < at.length; i += 2) {
      const radius = style.radius * look.scale * (typeof size === "number" ? size : size[i / 2]);
      paintSymbol(context, [view.x(at[i]), view.y(at[i + 1])], radius, style, look, alpha);
    }
  },

  Path(context, { at, alpha }, style, view, look) {
    pen(context, style, look, alpha);
    trace(context, at, view, FINEST);
    context.stroke();
  },

  Area(context, { at, alpha }, style, view, look) {
    pen(context, style, look, alpha);
    trace(context, at, view, -1);
    context.fill();
  },

  Arrows(context, { at, alpha }, style, view, look) {
    pen(context, style, look, alpha);
    for (let i = 0; i < at.length; i += 4) {
      const [x0, y0, x1, y1] = [view.x(at[i]), view.y(at[i + 1]), view.x(at[i + 2]), view.y(at[i + 3])];
      const length = Math.hypot(x1 - x0, y1 - y0) || 1;
      const share = Math.min((4 * style.width + 2) * look.scale, 0.7 * length) / length;
      const [dx, dy] = [(x0 - x1) * share, (y0 - y1) * share];
      context.beginPath();
      context.moveTo(x0, y0);
      context.lineTo(x1 + 0.9 * dx, y1 + 0.9 * dy);
      context.stroke();
      context.beginPath();
      context.moveTo(x1, y1);
      for (const side of [0.42, -0.42]) context.lineTo(x1 + dx - side * dy, y1 + dy + side * dx);
      context.fill();
    }
  },

  Heatmap(context, mark, style, view, look) {
    const [x, y] = [view.x(mark.at[0]), view.y(mark.at[3])];
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = style.smooth;
    const image = asCanvas(context, mark.style, heatmapImage(mark, style, look));
    context.drawImage(image, x, y, view.x(mark.at[2]) - x, view.y(mark.at[1]) - y);
    context.imageSmoothingEnabled = true;
  },

  Label(context, mark, style, view, look) {
    const { x, y, width, height } = view.rect;
    const [across, down] = [view.x(mark.at[0]) - x, view.y(mark.at[1]) - y];
    if (!(across >= 0 && across <= width && down >= 0 && down <= height)) return;
    const { middle } = labelPlace(context, mark, view, look);
    context.font = fontOf(style, look);
    context.textAlign = "center";
    context.textBaseline = "middle";
    paintText(context, mark.text ?? "", middle, style.color, look);
  },
};

/** @param {Context} context @param {Mark[]} marks @param {Mapping} view @param {Look} look */
export function paintMarks(context, marks, view, look) {
  for (let k = 0; k < marks.length; ) {
    let end = k;
    while (marks[end]?.kind === "Points" && isStampable(look.styles[marks[end].style])) end++;
    const run = marks.slice(k, Math.max(end, k + 1));
    const crowded = end > k && run.reduce((sum, { at }) => sum + at.length / 2, 0) > CROWD;
    if (crowded) paintCrowd(context, run, view, look);
    else for (const mark of run) PAINTERS[mark.kind](context, mark, look.styles[mark.style], view, look);
    k += run.length;
  }
}

/** A small picture of marks in the unit square. @param {Mark[]} marks @param {number[]} size @param {Look} look */
export function miniature(marks, [width, height], look) {
  const canvas = el("canvas", { class: "sv-swatch" });
  const context = contextOf(canvas);
  prepare(context, [width, height]);
  /** @type {Mapping} */
  const view = { x: (share) => share * width, y: (share) => (1 - share) * height, rect: { x: 0, y: 0, width, height } };
  paintMarks(context, marks, view, look);
  return canvas;
}

/** A small picture of a style, for the legend and the toolbar. @param {string} style @param {string} kind @param {Look} look */
export function swatch(style, kind, look, size = 1) {
  const at = { Points: [0.5, 0.5], Area: [0.1, 0.2, 0.9, 0.2, 0.9, 0.8, 0.1, 0.8] }[kind] ?? [0, 0.5, 1, 0.5];
  const mark = { kind, at, style, size: Math.min(1.25 * size, 8 / look.styles[style].radius) };
  return miniature([mark], [20 * look.scale, 20 * look.scale], look);
}
