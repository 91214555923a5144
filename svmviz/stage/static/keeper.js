// Keeps the store's document in the library, as one piece of work that no other tab writes.

import { newId, packed } from "./storage.js";
import { same } from "./values.js";

/** @import {Library} from "./storage.js" */
/** @import {Store} from "./store.js" */
/** @import {Data, Doc, Identity, Opening, State, Summary, Work} from "./types.js" */

const THUMBNAIL_POINTS = 200;

/** A piece of work that starts from what the server has opened. @param {Opening} opening @returns {Work} */
export function newWork({ doc, slot, name, origin, choices }) {
  const identity = { id: newId(), slot, name, origin, choices, time: Date.now(), listed: Boolean(origin) };
  return { identity, state: { doc, past: [], future: [] } };
}

/** @param {Data} data */
function thumbnail({ X, y }) {
  const every = Math.ceil(y.length / THUMBNAIL_POINTS);
  const points = y.flatMap((label, row) => (row % every ? [] : [[X[row][0], X[row][1] ?? 0, label]]));
  for (const axis of [0, 1]) {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    for (const point of points) point[axis] = high > low ? (point[axis] - low) / (high - low) : 0.5;
  }
  return points;
}

/** @param {Work} work @returns {Summary} */
export function summaryOf({ identity, state }) {
  const { data, ...doc } = state.doc;
  return { ...identity, doc, rows: data.y.length, thumbnail: thumbnail(data) };
}

/** Whether they differ in something that no address brings back. @param {Doc} a @param {Doc} b */
function differ(a, b) {
  const lessonMoved = a.lesson && !same([a.settings, a.knobs, a.solved], [b.settings, b.knobs, b.solved]);
  return Boolean(a.data !== b.data || a.viewpoint.pins !== b.viewpoint.pins || lessonMoved);
}

/** @param {Doc} doc */
function isMade({ lesson, data, viewpoint, touched, solved }) {
  return Boolean(viewpoint.pins.length || (lesson ? touched || solved : data.edited));
}

export class Keeper {
  /**
   * @param {Store} store
   * @param {Library} library
   * @param {(refusal: Error | null) => void} onOutcome called after each attempt to store listed work
   */
  constructor(store, library, onOutcome) {
    this.store = store;
    this.library = library;
    this.onOutcome = onOutcome;
    /** @type {Identity | null} */
    this.identity = null;
    /** The state as it was opened or last saved. */
    this.saved = store.state;
    this.stored = false;
  }

  /** Put a piece of work into the store, in place of the present one. @param {Work} work */
  take({ identity, state }) {
    this.leave();
    this.identity = identity;
    this.saved = state;
    this.stored = false;
    this.store.load(state);
    this.library.claim(identity.id);
    this.bookmark(true);
  }

  /** @param {boolean} latest whether other tabs should resume this work too */
  bookmark(latest) {
    if (!this.identity) return true;
    const { library } = this;
    const { id, slot, listed } = this.identity;
    const { lesson } = this.store.doc;
    library.note("sessionStorage", `shown ${slot}`, id);
    if (!lesson) library.note("sessionStorage", "explore", id);
    return !(latest && (listed || lesson)) || library.note("localStorage", `latest ${slot}`, id);
  }

  async save() {
    const { library, saved } = this;
    const { state } = this.store;
    if (!this.identity) return;
    if (this.stored && state.doc === saved.doc && state.past === saved.past && state.future === saved.future) return;
    const changed = differ(state.doc, saved.doc);
    if (!library.mayWrite(this.identity.id)) {
      if (!changed) return;
      // Another tab has it, so this one works on a copy.
      const { name, listed } = this.identity;
      this.identity = { ...this.identity, id: newId(), name: listed ? `${name} (copy)` : name };
      this.stored = false;
      library.claim(this.identity.id);
    }
    if (changed) this.identity = { ...this.identity, time: Date.now(), origin: null };
    const identity = { ...this.identity, listed: this.identity.listed || isMade(state.doc) };
    const pointsChanged =
      !this.stored || state.doc.data !== saved.doc.data || state.past !== saved.past || state.future !== saved.future;
    Object.assign(this, { identity, saved: state, stored: true });
    const noted = this.bookmark(changed);
    /** @type {Error | null} */
    let refusal = noted ? null : new DOMException("A note was refused.", "QuotaExceededError");
    try {
      await library.write(summaryOf({ identity, state }), packed(state), pointsChanged);
    } catch (error) {
      refusal = /** @type {Error} */ (error);
      this.stored = false;
    }
    if (identity.listed && identity.id === this.identity?.id) this.onOutcome(refusal);
  }

  /** The page closes, or turns to other work. */
  leave() {
    if (!this.identity) return;
    this.save();
    this.bookmark(true);
    this.library.release(this.identity.id);
  }

  /** Let go of the present work for good: it is about to be deleted. */
  drop() {
    this.identity = null;
  }
}
