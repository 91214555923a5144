// The one owner of the document and its history. Neither is ever changed in place.

import { pick } from "./values.js";

/** @import {Change, Doc, Jump, Snapshot, State} from "./types.js" */

export const MOST_STEPS = 200;

export class Store {
  /** @param {Doc} doc @param {(before: Doc) => void} onChange */
  constructor(doc, onChange = () => {}) {
    this.doc = doc;
    this.onChange = onChange;
    /** @type {State["past"]} */
    this.past = [];
    /** @type {State["future"]} */
    this.future = [];
    /** The settings that undo covers; null for all. @type {string[] | null} */
    this.undoable = null;
  }

  /** @returns {State} */
  get state() {
    return pick(this, ["doc", "past", "future"]);
  }

  /** @param {State} state */
  load(state) {
    Object.assign(this, state);
  }

  /**
   * Merge settings, knobs and viewpoint, and replace whatever else is given.
   * A setting of "finite" stands for the value that it had before it became "inf".
   * @param {Change} change
   */
  update({ settings, knobs, viewpoint, ...rest }) {
    const before = this.doc;
    const finite = { ...before.finite };
    const merged = { ...before.settings, ...settings };
    for (const [name, value] of Object.entries(settings ?? {})) {
      const was = before.settings[name];
      if (value === "inf" && was !== "inf") finite[name] = was;
      if (value === "finite") merged[name] = was === "inf" ? (finite[name] ?? 1) : was;
    }
    this.doc = {
      ...before,
      ...rest,
      finite,
      settings: settings ? merged : before.settings,
      knobs: knobs ? { ...before.knobs, ...knobs } : before.knobs,
      viewpoint: viewpoint ? { ...before.viewpoint, ...viewpoint } : before.viewpoint,
    };
    this.onChange(before);
  }

  /** Record a viewpoint that changes nothing on the screen. @param {Change["viewpoint"]} viewpoint */
  amend(viewpoint) {
    this.doc = { ...this.doc, viewpoint: { ...this.doc.viewpoint, ...viewpoint } };
  }

  /** @param {boolean} withWindow @param {Change["settings"]} also @returns {Snapshot} */
  snapshot(withWindow, also) {
    const { settings, data, knobs, viewpoint, helped } = this.doc;
    return {
      settings: this.undoable ? pick(settings, [...this.undoable, ...Object.keys(also ?? {})]) : settings,
      viewpoint: pick(viewpoint, withWindow ? ["pins", "box", "stretch"] : ["pins"]),
      data,
      knobs,
      helped,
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

  /** @param {Snapshot | Jump} step */
  record(step) {
    this.past = [...this.past.slice(1 - MOST_STEPS), step];
    this.future = [];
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
    this.update(step);
    return null;
  }
}

/** @param {"past" | "future"} direction */
export const opposite = (direction) => (direction === "past" ? "future" : "past");
