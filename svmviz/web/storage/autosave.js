// Keeps the store's document in the library, as one piece of work.
// A tab writes only to records that it has begun itself, so no tab can cost another what that shows.

import { same, timeAfter } from "../base/values.js";
import { DELETED, LISTED, newId, packed } from "./library.js";
import { digestOf, digestsOf } from "./versions.js";

/** @import {Library} from "./library.js" */
/** @import {Store} from "../document/store.js" */
/** @import {Data, Doc, Identity, Opening, State, Summary, Work} from "../types.js" */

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
  const held = { digest: digestOf(state.doc), digests: digestsOf(state), seen: Date.now() };
  return { ...identity, ...held, doc, rows: data.y.length, thumbnail: thumbnail(data) };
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

/** The identity under which a tab goes on with a piece of work. @param {Work} work @param {string} owner @returns {Identity} */
function ownedBy({ identity, state, stored }, owner) {
  if (identity.owner === owner || !stored) return { ...identity, owner };
  const { id, family, source = { id, digest: digestOf(state.doc) } } = identity;
  return { ...identity, id: newId(), family: family ?? id, source, owner };
}

/** The work has been deleted, so this tab keeps it unlisted, and without its file. @param {Identity} identity @returns {Identity} */
function ofDeleted({ choices: _, ...identity }) {
  const family = identity.family ?? identity.id;
  return {
    ...identity,
    id: newId(),
    family,
    time: timeAfter(identity.time),
    origin: null,
    listed: false,
    deleted: true,
  };
}

export class Autosave {
  /**
   * @param {Store} store
   * @param {Library} library
   * @param {(refusal: Error | null) => void} onOutcome called after each attempt to store the visitor's work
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
    /** Of what is still on the stage after its deletion. It is stored only if it is edited. @type {Identity | null} */
    this.discarded = null;
  }

  /** Put a piece of work into the store, in place of the present one. @param {Work} work */
  take(work) {
    this.leave();
    Object.assign(this, { identity: ownedBy(work, this.library.tab), saved: work.state, stored: false });
    this.store.load(work.state);
    if (this.identity?.id !== work.identity.id) this.save();
    this.bookmark(true);
  }

  get deletedElsewhere() {
    return this.identity !== null && this.library.status(this.identity.id) === DELETED;
  }

  /** @param {boolean} latest whether other tabs should resume this work too */
  bookmark(latest) {
    if (!this.identity) return true;
    const { library } = this;
    const { id, slot, listed, deleted } = this.identity;
    const { lesson } = this.store.doc;
    library.note("sessionStorage", `shown ${slot}`, id);
    if (!lesson) library.note("sessionStorage", "explore", id);
    return !(latest && !deleted && (listed || lesson)) || library.note("localStorage", `latest ${slot}`, id);
  }

  /** @param {boolean} keep whether to list the work, though it was deleted in another tab */
  async save(keep = false) {
    const { library, saved } = this;
    const { state } = this.store;
    if (!this.identity) return;
    const edited = keep || differ(state.doc, saved.doc);
    const status = library.status(this.identity.id);
    if (status === DELETED) Object.assign(this, { identity: ofDeleted(this.identity), stored: false });
    else if (!status && this.identity.listed) this.stored = false; // another tab may have tidied it away
    if (this.discarded === this.identity && !edited) return;
    const sameSteps = state.past === saved.past && state.future === saved.future;
    if (this.stored && !keep && sameSteps && state.doc === saved.doc) return;
    let { identity } = this;
    if (edited) {
      const listed = identity.listed || Boolean(identity.deleted);
      identity = { ...identity, time: timeAfter(identity.time), origin: null, listed, deleted: false };
    }
    if (!identity.deleted && isMade(state.doc)) identity = { ...identity, listed: true };
    if (identity.listed) library.setStatus(identity.id, LISTED);
    const pointsChanged = !this.stored || !sameSteps || state.doc.data !== saved.doc.data;
    Object.assign(this, { identity, saved: state, stored: true });
    /** @type {Error | null} */
    let refusal = this.bookmark(edited) ? null : new DOMException("A note was refused.", "QuotaExceededError");
    try {
      await library.write(summaryOf({ identity, state }), packed(state), pointsChanged);
    } catch (error) {
      refusal = /** @type {Error} */ (error);
      this.stored = false;
    }
    if ((identity.listed || identity.deleted) && identity.id === this.identity?.id) this.onOutcome(refusal);
  }

  /** The page closes, or turns to other work. */
  leave() {
    this.save();
    this.bookmark(true);
  }

  /** The present work is about to be deleted. Whatever is made on the stage from now on is new work. */
  discard() {
    this.identity = this.discarded = this.identity && ofDeleted(this.identity);
    this.saved = this.store.state;
  }

  /** What the store gets next is not the visitor's work. */
  drop() {
    this.identity = null;
  }
}
