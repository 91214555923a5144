// How much a draft may cost. While the hand moves, the view under it comes first, and the rest of the
// frame follows when there is time. A slow device gets the rest less often, and coarser curves.

import { clamp } from "../base/values.js";

const QUICK = 14; // ms. A first view that takes no longer has the full detail
const SMOOTH = 30; // ms. Whole frames that take no longer still look like motion
const EVERY_FRAME = 22; // ms between moves that come with each of the screen's frames
const COARSEST = 0.45; // of the full detail
const [SHORTEST_WAIT, LONGEST_WAIT] = [150, 700]; // ms between two whole frames, on a slow device

/** @param {number} mean @param {number} latest */
const smoothed = (mean, latest) => 0.7 * mean + 0.3 * Math.min(latest, 4 * mean + QUICK);

export class Pace {
  /** @param {() => number} now */
  constructor(now = () => performance.now()) {
    this.now = now;
    /** The milliseconds that the first view alone has lately taken, and a whole draft. */
    this.first = this.whole = QUICK / 2;
    this.lastWhole = Number.NEGATIVE_INFINITY;
    /** The milliseconds between the hand's latest moves. */
    this.gap = SMOOTH;
    this.lastMove = 0;
  }

  noteMove() {
    const now = this.now();
    if (now - this.lastMove > 2) this.gap = 0.8 * this.gap + 0.2 * Math.min(now - this.lastMove, 2 * SMOOTH);
    this.lastMove = now;
  }

  /** Whether to send the first view ahead. A hand that never pauses leaves no time for the rest, so a quick device gives it whole frames. */
  get splits() {
    return this.whole > SMOOTH || this.gap > EVERY_FRAME;
  }

  /** Returns what to call once it is on the screen. @param {"first" | "whole"} kind */
  begin(kind) {
    const start = this.now();
    if (kind === "whole") this.lastWhole = start;
    return () => {
      this[kind] = smoothed(this[kind], this.now() - start);
    };
  }

  /** Of the curves, in a few steps so that they do not shimmer. */
  get detail() {
    return Math.max(COARSEST, Math.min(1, Math.ceil(4 * Math.sqrt(QUICK / this.first)) / 4));
  }

  get wait() {
    const slow = Math.max(this.first, this.whole) > SMOOTH;
    return slow ? clamp(this.whole ** 2 / SMOOTH, SHORTEST_WAIT, LONGEST_WAIT) : 0;
  }

  /** Whether a pause of the hand may be used for the rest of the frame. */
  get hasTime() {
    return this.now() - this.lastWhole >= this.wait;
  }

  /** Whether the rest has waited so long that it goes with the next move. */
  get isOverdue() {
    return this.now() - this.lastWhole >= Math.max(2 * this.wait, 2 * SMOOTH);
  }
}
