// 3D marks as 2D marks in pixels, the farthest first. svmviz/figures/flatten.py is its twin.

import { CROWD } from "./paint.js";

/** @import {Projection} from "./camera.js" */
/** @import {Mark} from "./types.js" */

const SLAB = 12; // pixels of depth whose marks are drawn together
const SHADES = 20; // of each sign, in a shaded mesh
const SHORTEST_AXIS = 70; // pixels; one that points at the eye is left out

/** A mesh as one area for each side and shade, so that its cells leave no seams. @param {Mark} mesh @param {Float64Array} p */
function meshAreas(mesh, p) {
  const { columns = 1, values } = mesh;
  /** @type {Map<string, Mark & {at: number[]}>} */
  const areas = new Map();
  for (let a = 0; 3 * (a + columns + 1) < p.length; a++) {
    if (a % columns === columns - 1) continue;
    const corners = [a, a + 1, a + columns + 1, a + columns];
    const [i, j, k, l] = corners.map((corner) => 3 * corner);
    const turn = (p[k] - p[i]) * (p[l + 1] - p[j + 1]) - (p[k + 1] - p[i + 1]) * (p[l] - p[j]);
    if (Number.isNaN(turn)) continue;
    const value = values && Math.round((SHADES * (values[a] + values[a + columns + 1])) / 254) / SHADES;
    const key = `${turn > 0} ${value}`;
    const area = areas.get(key) ?? { kind: "Area", style: mesh.style, alpha: mesh.alpha, value, at: [] };
    area.at.push(p[i], p[i + 1], p[j], p[j + 1], p[k], p[k + 1], p[l], p[l + 1], Number.NaN, Number.NaN);
    areas.set(key, area);
  }
  return [...areas.values()];
}

/** Whether a projected point lies behind the plane of this projected polygon. @param {Float64Array} [p] */
function behindTest(p) {
  if (!p) return () => false;
  const normal = [0, 0, 0];
  for (let i = 0; i < p.length; i += 3) {
    const next = (i + 3) % p.length;
    for (let k = 0; k < 3; k++) {
      const [u, v] = [(k + 1) % 3, (k + 2) % 3];
      normal[k] += (p[i + u] - p[next + u]) * (p[i + v] + p[next + v]);
    }
  }
  const factor = Math.sign(normal[2]) / Math.hypot(...normal);
  /** @param {Float64Array} q @param {number} i */
  return (q, i) =>
    factor * ((q[i] - p[0]) * normal[0] + (q[i + 1] - p[1]) * normal[1] + (q[i + 2] - p[2]) * normal[2]) < -0.5;
}

/** @param {Mark} mark @param {Float64Array} p */
const whole = (mark, p) => ({ ...mark, at: p.filter((_, i) => i % 3 < 2) });

/**
 * Meshes are faint and come first. Then come the points and lines behind the first area, the
 * areas, and the points and lines in front.
 * @param {Mark[]} marks
 * @param {Projection} projection
 * @returns {Mark[]}
 */
export function flatten(marks, projection) {
  const projected = marks.filter(({ at }) => at.length).map((mark) => ({ mark, p: projection.project(mark.at) }));
  /** @param {string[]} kinds */
  const ofKind = (...kinds) => projected.filter(({ mark }) => kinds.includes(mark.kind));
  const isBehind = behindTest(ofKind("Area")[0]?.p);
  /** @type {{behind: boolean, slab: number, mark: Mark}[]} */
  const parts = [];
  for (const { mark, p } of ofKind("Path", "Points")) {
    /** @type {Map<number, {at: number[], sizes: number[], end: number}>} */
    const slabs = new Map();
    const { kind, size } = mark;
    for (let i = 0; i < p.length; i += 3) {
      if (Number.isNaN(p[i]) || (kind === "Path" && !Number.isFinite(p[i + 3]))) continue;
      const [behind, slab] = [isBehind(p, i), Math.floor(p[i + 2] / SLAB)];
      const key = 2 * slab + Number(behind);
      let part = slabs.get(key);
      if (!part) {
        part = { at: [], sizes: [], end: -1 };
        slabs.set(key, part);
        const sized = typeof size === "object" ? part.sizes : size;
        parts.push({ behind, slab, mark: { ...mark, at: part.at, size: sized, crowd: p.length > 3 * CROWD } });
      }
      if (kind === "Points") part.at.push(p[i], p[i + 1]);
      else if (part.end === i) part.at.push(p[i + 3], p[i + 4]);
      else part.at.push(Number.NaN, Number.NaN, p[i], p[i + 1], p[i + 3], p[i + 4]);
      if (typeof size === "object") part.sizes.push(size[i / 3]);
      part.end = i + 3;
    }
  }
  parts.sort((a, b) => a.slab - b.slab);
  return [
    ...ofKind("Mesh").flatMap(({ mark, p }) => meshAreas(mark, p)),
    ...parts.filter(({ behind }) => behind).map(({ mark }) => mark),
    ...ofKind("Area").map(({ mark, p }) => whole(mark, p)),
    ...parts.filter(({ behind }) => !behind).map(({ mark }) => mark),
    ...ofKind("Arrows", "Label").map(({ mark, p }) => whole(mark, p)),
  ];
}

/** The lines and labels of those axes that are seen from the side. @param {Mark[][]} axes @param {Projection} projection */
export function flatAxes(axes, projection) {
  const flat = axes.map((marks) => marks.map((mark) => whole(mark, projection.project(mark.at))));
  const spans = flat.map(([{ at }]) => [Math.abs(at[2] - at[0]), Math.abs(at[3] - at[1])]);
  // From the side, both axes of the floor lie on one line, where only the longer has room.
  const level = Math.max(...spans.map(([width, height]) => (height < 4 ? width : 0)));
  return flat.flatMap((marks, k) => {
    const [width, height] = spans[k];
    return Math.hypot(width, height) >= SHORTEST_AXIS && (height >= 4 || width === level) ? marks : [];
  });
}
