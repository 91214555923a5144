// Draws 3D marks into pixels, the farthest first. svmviz/figures/flatten.py orders them alike for SVG.

import { density } from "../base/screen.js";
import { colorOf, mix } from "../plot2d/pixels.js";
import { spritesOf } from "../plot2d/sprites.js";

/** @import {Pixels} from "../plot2d/pixels.js" */
/** @import {Look, Mark} from "../types.js" */
/** @typedef {{mark: Mark, p: Float64Array}} Seen a mark, with the pixel and the nearness of each of its vertices */

const MOST_VALUE = 127;
const PLACES = 2 ** 20; // vertices of one mark
const MARKS = 2 ** 12;
const DEPTHS = 2 ** 18; // quarters of a pixel

/** @param {Mark} mark @param {Look} look */
const opacityOf = (mark, look) => look.styles[mark.style].opacity * (mark.alpha ?? 1);

/** A mesh's colour at each value from −127 to 127. @param {Mark} mesh @param {Look} look */
function shadesOf({ style, values }, { styles, palette }) {
  const { color, below } = styles[style];
  const [neutral, positive, negative] = [values ? "grid" : color, color, below || color].map((name) =>
    colorOf(palette[name]),
  );
  return new Int32Array(2 * MOST_VALUE + 1).map((_, k) =>
    mix(neutral, k < MOST_VALUE ? negative : positive, 2 * Math.abs(k - MOST_VALUE)),
  );
}

/** @param {Pixels} pixels @param {Seen} mesh @param {Look} look */
function paintMesh(pixels, { mark, p }, look) {
  const { columns = 1, values } = mark;
  const [shades, opacity, cell] = [shadesOf(mark, look), opacityOf(mark, look), new Float64Array(12)];
  const around = [0, 1, columns + 1, columns];
  for (let first = 0; 3 * (first + columns + 1) < p.length; first++) {
    if (first % columns === columns - 1) continue;
    for (let k = 0; k < 4; k++) {
      const vertex = first + around[k];
      cell[3 * k] = p[3 * vertex];
      cell[3 * k + 1] = p[3 * vertex + 1];
      cell[3 * k + 2] = MOST_VALUE + (values ? values[vertex] : 0);
    }
    if (!Number.isNaN(cell[0] + cell[3] + cell[6] + cell[9])) pixels.polygon(cell, shades, opacity);
  }
}

/** @param {Pixels} pixels @param {Seen} area @param {Look} look */
function paintArea(pixels, { mark, p }, look) {
  const color = colorOf(look.palette[look.styles[mark.style].color]);
  const corners = p.map((value, i) => (i % 3 < 2 ? value : 0));
  pixels.polygon(corners, Int32Array.of(color), opacityOf(mark, look));
}

/** What draws the point at a place in `p`, or the line from there. @param {Pixels} pixels @param {Seen} seen @param {Look} look @returns {(i: number) => void} */
function painterOf(pixels, { mark, p }, look) {
  const { color, width } = look.styles[mark.style];
  if (mark.kind === "Points") {
    const [sprite, alpha] = [spritesOf(mark, look), mark.alpha ?? 1];
    return (i) => pixels.stamp(sprite(i / 3), p[i], p[i + 1], alpha);
  }
  const [ink, opacity] = [colorOf(look.palette[color]), opacityOf(mark, look)];
  const thickness = width * look.scale * density();
  return (i) => pixels.line(p, i, thickness, ink, opacity);
}

/** The plane of a polygon as [a, b, c, d], where ax + by + cz + d is the distance in front of it. @param {Float64Array} p */
function planeOf(p) {
  const normal = [0, 0, 0];
  for (let i = 0; i < p.length; i += 3) {
    const next = (i + 3) % p.length;
    for (let k = 0; k < 3; k++) {
      const [u, v] = [(k + 1) % 3, (k + 2) % 3];
      normal[k] += (p[i + u] - p[next + u]) * (p[i + v] + p[next + v]);
    }
  }
  const [a, b, c] = normal.map((part) => (part * Math.sign(normal[2])) / Math.hypot(...normal));
  return [a, b, c, -(a * p[0] + b * p[1] + c * p[2])];
}

/**
 * A number for each vertex, in the order of drawing. Its digits say whether it lies in front of
 * the plane, how near it is, which mark has it, and where.
 * @param {Seen[]} marks
 * @param {number[]} plane
 */
function inOrder(marks, [a, b, c, d]) {
  const keys = new Float64Array(marks.reduce((sum, { p }) => sum + p.length / 3, 0));
  const tolerance = density() / 2;
  let count = 0;
  for (let k = 0; k < marks.length; k++) {
    const { p } = marks[k];
    for (let i = 0; i < p.length; i += 3) {
      if (Number.isNaN(p[i])) continue;
      const front = a * p[i] + b * p[i + 1] + c * p[i + 2] + d < -tolerance ? 0 : 1;
      const nearness = Math.min(Math.max(Math.round(4 * p[i + 2]) + DEPTHS / 2, 0), DEPTHS - 1);
      keys[count++] = ((front * DEPTHS + nearness) * MARKS + k) * PLACES + i / 3;
    }
  }
  return keys.subarray(0, count).sort();
}

/** @param {Float64Array} keys @param {((i: number) => void)[]} painters */
function paintEach(keys, painters) {
  for (const key of keys) {
    const rest = Math.floor(key / PLACES);
    painters[rest & (MARKS - 1)](3 * (key - rest * PLACES));
  }
}

/**
 * Meshes are faint and come first. Then come the points and lines behind the first area, the
 * areas, and the points and lines in front. Other kinds of mark are left out.
 * @param {Pixels} pixels
 * @param {Seen[]} marks in device pixels
 * @param {Look} look
 */
export function paint3d(pixels, marks, look) {
  /** @param {string[]} kinds */
  const ofKind = (...kinds) => marks.filter(({ mark }) => kinds.includes(mark.kind));
  const [areas, small] = [ofKind("Area"), ofKind("Path", "Points")];
  const keys = inOrder(small, areas.length ? planeOf(areas[0].p) : [0, 0, 0, 0]);
  const behind = keys.findLastIndex((key) => key < DEPTHS * MARKS * PLACES) + 1;
  const painters = small.map((seen) => painterOf(pixels, seen, look));
  for (const mesh of ofKind("Mesh")) paintMesh(pixels, mesh, look);
  paintEach(keys.subarray(0, behind), painters);
  for (const area of areas) paintArea(pixels, area, look);
  paintEach(keys.subarray(behind), painters);
}
