// The one owner of the document and its history. Neither is ever changed in place.

import { keysOf, pick, without } from "../base/values.js";

/** @import {Change, Converted, Data, Doc, Jump, Settings, Snapshot, State} from "../types.js" */
/** @typedef {(Snapshot | Jump) & {tag?: number}} Step */

export const MOST_STEPS = 200;

export class Store {
  /** @param {Doc} doc @param {(before: Doc, restated: boolean) => void} onChange */
  constructor(doc, onChange = () => {}) {
    this.doc = doc;
    this.onChange = onChange;
    /** @type {Step[]} */
    this.past = [];
    /** @type {State["future"]} */
    this.future = [];
    /** The settings that undo covers; null for all. @type {(keyof Settings)[] | null} */
    this.undoable = null;
    /**
     * Settings in the units of their controls. Each request has them in the place of the settings' own values,
     * and its frame says what those then are.
     * @type {Record<string, Omit<Converted, "value">>}
     */
    this.stated = {};
    /** It grows whenever settings are chosen, so that a frame of earlier ones can be told. */
    this.choices = 0;
  }

  /** @returns {State} */
  get state() {
    return pick(this, ["doc", "past", "future"]);
  }

  /** @param {State} state */
  load(state) {
    Object.assign(this, state, state.doc === this.doc ? {} : { stated: {} });
  }

  /**
   * Merge settings, knobs and viewpoint, and replace whatever else is given.
   * A setting of "finite" stands for the value that it had before it became "inf".
   * @param {Change} change
   * @param {Store["stated"]} [stated]
   */
  update({ settings, knobs, viewpoint, ...rest }, stated) {
    if (settings || stated) {
      this.stated = { ...without(this.stated, settings ?? {}), ...stated };
      this.choices++;
    }
    const before = this.doc;
    const finite = { ...before.finite };
    const merged = { ...before.settings, ...settings };
    for (const [name, value] of Object.entries(settings ?? {})) {
      const was = Reflect.get(before.settings, name);
      if (value === "inf" && was !== "inf") Reflect.set(finite, name, was);
      if (value === "finite") Reflect.set(merged, name, was === "inf" ? (Reflect.get(finite, name) ?? 1) : was);
    }
    this.doc = {
      ...before,
      ...rest,
      finite,
      settings: settings ? merged : before.settings,
      knobs: knobs ? { ...before.knobs, ...knobs } : before.knobs,
      viewpoint: viewpoint ? { ...before.viewpoint, ...viewpoint } : before.viewpoint,
    };
    this.onChange(before, Boolean(stated));
  }

  /** Take in what a frame says of the settings that have units. Returns whether one has changed. @param {Record<string, Converted>} converted */
  settle(converted) {
    const entries = Object.entries(converted);
    const changed = entries.filter(([name, { value }]) => value !== Reflect.get(this.doc.settings, name));
    this.stated = Object.fromEntries(entries.map(([name, { unit, shown }]) => [name, { unit, shown }]));
    const values = Object.fromEntries(changed.map(([name, { value }]) => [name, value]));
    if (changed.length) this.doc = { ...this.doc, settings: { ...this.doc.settings, ...values } };
    return changed.length > 0;
  }

  /** Record a viewpoint that changes nothing on the screen. @param {Change["viewpoint"]} viewpoint */
  amend(viewpoint) {
    this.doc = { ...this.doc, viewpoint: { ...this.doc.viewpoint, ...viewpoint } };
  }

  /** @param {boolean} withWindow @param {Change["settings"]} also @returns {Snapshot} */
  snapshot(withWindow, also) {
    const { settings, data, knobs, viewpoint, helped, drawn, slide } = this.doc;
    return {
      settings: this.undoable ? pick(settings, [...this.undoable, ...keysOf(also ?? {})]) : settings,
      viewpoint: pick(viewpoint, withWindow ? ["pins", "box", "stretch"] : ["pins"]),
      data,
      knobs,
      ...(!slide?.vary && { helped }), // a problem's solution cannot be unseen
      drawn,
    };
  }

  /**
   * Start a step of undo. Undo leaves the window alone, unless the step will replace it.
   * Returns a function that takes the whole step back, as if it had never begun.
   * @param {Change["settings"]} [also] settings that this step covers besides the undoable ones
   */
  checkpoint(withWindow = false, also = {}) {
    const { past, future } = this;
    const step = this.snapshot(withWindow, also);
    this.record(step);
    return () => {
      Object.assign(this, { past, future });
      this.update(step);
    };
  }

  /** @param {Step} step */
  record(step) {
    this.past = [...this.past.slice(1 - MOST_STEPS), step];
    this.future = [];
  }

  /** Start a step of undo that `extend` can add to, also after later steps. @param {number} tag */
  begin(tag) {
    this.record({ ...this.snapshot(false, {}), tag });
  }

  /** The place in the past of the step with this tag; −1 once it has been undone. @param {number} tag */
  find(tag) {
    return this.past.findIndex((step) => step.tag === tag);
  }

  /**
   * Edit the points as a part of an earlier step, so that undoing a later one keeps the edit.
   * @param {number} tag
   * @param {(data: Data) => Data} edit
   */
  extend(tag, edit) {
    const first = this.find(tag);
    /** @param {Step} step */
    const edited = (step) => ("data" in step ? { ...step, data: edit(step.data) } : step);
    this.past = this.past.map((step, k) => (k > first ? edited(step) : step));
    this.future = this.future.map(edited);
    this.update({ data: edit(this.doc.data), touched: true });
  }

  /**
   * Undo goes to the "past", and redo to the "future".
   * @param {"past" | "future"} direction
   * @returns {Jump | null} the step, if it leads out of this document
   */
  travel(direction) {
    const step = this[direction].at(-1);
    if (!step) return null;
    this[direction] = this[direction].slice(0, -1);
    if ("work" in step) return step;
    const back = opposite(direction);
    this[back] = [...this[back], this.snapshot("box" in (step.viewpoint ?? {}), step.settings)];
    const { tag: _, ...change } = /** @type {Snapshot & Step} */ (step);
    this.update(change);
    return null;
  }
}

/** @param {"past" | "future"} direction */
export const opposite = (direction) => (direction === "past" ? "future" : "past");
