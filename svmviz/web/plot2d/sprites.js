// Markers as pixels: each is made once, and stamped thousands of times.
// They are computed, since a browser that guards against fingerprinting falsifies what a canvas is asked.

import { density } from "../base/screen.js";
import { clamp } from "../base/values.js";
import { colorOf, over } from "./pixels.js";

/** @import {Sprite} from "./pixels.js" */
/** @import {Look, Mark, Pair, Style} from "../types.js" */

const MOST = 300;
/** @type {Record<string, Pair[]>} */
// biome-ignore format: a symbol on a line
const CORNERS = {
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  square: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
};
/** @type {Map<string, Sprite>} */
const made = new Map();

/** A symbol's corners, in radii. A circle has none. @param {Style} style */
export const cornersOf = (style) => CORNERS[style.symbol] ?? style.corners;

/** Whether a sprite shows all of this style. @param {Style} style */
export const isStampable = (style) => !style.dash.length && style.symbol !== "cross";

/** From a place to a symbol's outline, in radii; inside it is negative. @param {Pair[]} corners @param {number} x @param {number} y */
function distance(corners, x, y) {
  if (!corners.length) return Math.hypot(x, y) - 1;
  let [least, sign] = [Number.POSITIVE_INFINITY, 1];
  corners.forEach(([x0, y0], k) => {
    const [x1, y1] = corners[(k + 1) % corners.length];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const t = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy), 0, 1);
    least = Math.min(least, Math.hypot(x - x0 - t * dx, y - y0 - t * dy));
    if (y0 <= y !== y1 <= y && x < x0 + ((y - y0) * dx) / dy) sign = -sign;
  });
  return sign * least;
}

/** Lengths are device pixels. @param {Style} style @param {number} radius @param {number} outline @param {Look["palette"]} palette @returns {Sprite} */
export function makeSprite(style, radius, outline, palette) {
  const corners = cornersOf(style);
  const half = Math.ceil(radius * Math.max(1, ...corners.flat().map(Math.abs)) + outline / 2);
  const [fill, edge] = [style.color, style.hollow ? style.color : style.edge].map((name) => colorOf(palette[name]));
  /** @param {number} cover */
  const alpha = (cover) => Math.round(255 * style.opacity * clamp(cover, 0, 1));
  const pixels = new Int32Array(4 * half * half).map((_, i) => {
    const [x, y] = [i % (2 * half), Math.floor(i / (2 * half))].map((k) => (k + 0.5 - half) / radius);
    const away = radius * distance(corners, x, y);
    const filled = style.hollow ? 0 : over(0, fill, alpha(0.5 - away));
    return over(filled, edge, alpha(Math.min(outline, outline / 2 + 0.5 - Math.abs(away))));
  });
  return { side: 2 * half, pixels };
}

/** The sprite of each point of a mark, by its number. @param {Mark} mark @param {Look} look @returns {(k: number) => Sprite} */
export function spritesOf({ style: name, size = 1 }, look) {
  const [style, scale] = [look.styles[name], look.scale * density()];
  /** @param {number} factor */
  const sprite = (factor) => {
    const radius = Math.max(Math.round(10 * style.radius * scale * factor) / 10, 0.1);
    const key = [name, look.styles === look.styles3d, radius, scale, look.colors].join();
    if (made.size > MOST) made.clear();
    const found = made.get(key) ?? makeSprite(style, radius, style.width * scale, look.palette);
    made.set(key, found);
    return found;
  };
  if (typeof size !== "number") return (k) => sprite(size[k]);
  const only = sprite(size);
  return () => only;
}
