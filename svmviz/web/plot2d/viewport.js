// The map between a panel's coordinates and pixels.

import { clamp } from "../base/values.js";

/** @import {Box, Pair, Rect, Ticks} from "../types.js" */

const CLEARANCE = 14; // pixels between a point and the edge of a box that is grown to hold it

export class Viewport {
  /**
   * Shows at least `box` in the pixels of `rect`, with `ratio` y units to each x unit.
   * @param {Box} box
   * @param {number | null} ratio
   * @param {Rect} rect
   */
  constructor(box, ratio, rect) {
    const span = [box[1][0] - box[0][0], box[1][1] - box[0][1]];
    let unit = [span[0] / rect.width, span[1] / rect.height];
    if (ratio) {
      const x = Math.max(unit[0], unit[1] / ratio);
      unit = [x, x * ratio];
    }
    this.box = box;
    this.rect = rect;
    this.unit = unit;
    this.left = box[0][0] + (span[0] - unit[0] * rect.width) / 2;
    this.top = box[1][1] - (span[1] - unit[1] * rect.height) / 2;
  }

  /** @param {number} value */
  x(value) {
    return this.rect.x + (value - this.left) / this.unit[0];
  }

  /** @param {number} value */
  y(value) {
    return this.rect.y + (this.top - value) / this.unit[1];
  }

  /** @param {Pair} at */
  pixel([x, y]) {
    return [this.x(x), this.y(y)];
  }

  /** @param {Pair} pixel */
  at([x, y]) {
    return [this.left + (x - this.rect.x) * this.unit[0], this.top - (y - this.rect.y) * this.unit[1]];
  }

  /**
   * The position under a pixel, kept inside the plot. It has no more decimals than a fifth of a
   * pixel needs, which keeps links short.
   * @param {Pair} pixel
   */
  place([px, py]) {
    const { x, y, width, height } = this.rect;
    return this.at([clamp(px, x + 2, x + width - 2), clamp(py, y + 2, y + height - 2)]).map((value, axis) => {
      const exponent = Math.floor(Math.log10(this.unit[axis] / 5));
      return Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
    });
  }

  /** @param {Pair} pixel */
  contains([x, y]) {
    const { rect } = this;
    return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
  }

  get visible() {
    const { x, y, width, height } = this.rect;
    return [this.at([x, y + height]), this.at([x + width, y])];
  }

  /**
   * The box, grown about its middle until it holds each of these points that is on the screen.
   * This viewport shows the same with it, and one of any other shape shows those points too.
   * @param {Pair[]} points
   */
  holding(points) {
    const { box, visible } = this;
    const shown = points.filter((point) => this.contains(this.pixel(point)));
    const grow = [0, 1].map((k) => {
      const beyond = shown.reduce((most, p) => Math.max(most, box[0][k] - p[k], p[k] - box[1][k]), 0);
      return beyond > 0 ? Math.max(Math.min(beyond + CLEARANCE * this.unit[k], box[0][k] - visible[0][k]), 0) : 0;
    });
    if (!grow.some(Boolean)) return box;
    return [box[0].map((value, k) => value - grow[k]), box[1].map((value, k) => value + grow[k])];
  }
}

/** @param {Box} box @param {Pair} about @param {number} factor */
export function zoomed(box, about, factor) {
  const next = box.map((corner) => corner.map((value, k) => about[k] + (value - about[k]) * factor));
  const spans = [0, 1].map((k) => next[1][k] - next[0][k]);
  const resolved = spans.every((span, k) => span > Math.max(1e-100, 1e-10 * Math.abs(about[k])) && span < 1e100);
  return resolved ? next : box;
}

/** @param {Box} box @param {Pair} by */
export const shifted = (box, by) => box.map((corner) => corner.map((value, k) => value + by[k]));

/** @param {number} low @param {number} high @param {number} most */
export function roundTicks(low, high, most) {
  const rough = (high - low) / Math.max(most, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  /** @type {Ticks} */
  const ticks = [];
  for (let k = Math.ceil(low / step); k * step <= high && ticks.length < 50; k++) {
    ticks.push([k * step, String(Number((k * step).toPrecision(14))).replaceAll("-", "−")]);
  }
  return ticks;
}

/** The least n for which every nth of these labels has room. Each is a middle and a width. @param {Pair[]} labels */
export function strideOf(labels) {
  /** @param {number} n */
  const collides = (n) =>
    labels.some(
      ([x, width], k) =>
        k % n === 0 && labels[k + n] && Math.abs(labels[k + n][0] - x) < (width + labels[k + n][1]) / 2,
    );
  let stride = 1;
  while (collides(stride)) stride++;
  return stride;
}

/**
 * The thing nearest a pixel, if it is within reach.
 * @template T
 * @param {Iterable<readonly [T, Pair]>} things each with its pixel
 * @param {Pair} pixel
 * @param {number} reach
 */
export function nearest(things, [x, y], reach) {
  let [best, least] = [/** @type {T | null} */ (null), reach];
  for (const [thing, [px, py]] of things) {
    const distance = Math.hypot(px - x, py - y);
    if (distance <= least) [best, least] = [thing, distance];
  }
  return best;
}
