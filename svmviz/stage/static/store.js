// The state of a stage, {settings, data, knobs}, with its history. It is never changed in place.

import { pick, same } from "./dom.js";
import { isPersonal, recall, remember, slotOf } from "./storage.js";

const MOST_STEPS = 200;

export class Store {
  constructor(layout) {
    this.layout = layout;
    this.doc = null;
    this.view = { box: null, stretch: false, camera: null, ghost: [] };
    this.finiteC = 1; // what C returns to when the hard margin is switched off
    this.past = [];
    this.future = [];
    this.session = null;
    this.seen = 0;
    this.onChange = () => {};
  }

  /** Merge some settings and knobs, and replace the data if given. */
  update({ settings, knobs, data }) {
    if (settings?.C === "finite") settings = { ...settings, C: this.finiteC };
    this.doc = {
      settings: { ...this.doc?.settings, ...settings },
      knobs: { ...this.doc?.knobs, ...knobs },
      data: data ?? this.doc.data,
    };
    if (this.doc.settings.C !== "inf") this.finiteC = this.doc.settings.C;
    this.onChange();
  }

  /** Undo returns the points and where they came from. In Explore it leaves the model alone. */
  snapshot() {
    const { settings, data, knobs } = this.doc;
    const { lesson, source, preparation } = this.layout;
    const kept = lesson ? settings : pick(settings, [...source, ...preparation]);
    return { settings: kept, data, knobs, view: pick(this.view, ["box", "stretch", "ghost"]) };
  }

  checkpoint() {
    this.past = [...this.past.slice(1 - MOST_STEPS), this.snapshot()];
    this.future = [];
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  travel(from, to) {
    const step = from.pop();
    if (!step) return;
    const now = this.snapshot();
    to.push(now);
    const otherData = !same(step.settings, now.settings) || step.data.name !== now.data.name ||
      !same(step.data.features, now.data.features) || !step.view.box;
    if (otherData) Object.assign(this.view, step.view);
    this.update(step);
  }

  /** Store the points in the browser. Returns false if it refuses. */
  save() {
    const { layout, doc, saved } = this;
    const changedHere = saved && slotOf(layout, saved) === slotOf(layout, doc) && saved.data !== doc.data;
    this.saved = doc;
    return remember(layout, doc, changedHere && (doc.data.edited || saved.data.edited));
  }

  /**
   * Take in Streamlit's copy; svmviz/ui/session.py explains the stamps. Returns what happened:
   * "restored" from the browser's storage, "ahead" of a restarted server, "opened" for a scene or
   * a file, "taken" for any other change, or null.
   */
  receive(state) {
    const first = !this.doc;
    const restarted = !first && state.session !== this.session;
    const newer = Object.keys(state.stamps).filter((part) => state.stamps[part] > this.seen);
    this.session = state.session;
    if (!first && !restarted && !newer.length) return null;
    this.seen = state.revision;
    if (restarted) return "ahead";
    const changed = first ? state.settings : pick(state.settings, newer.filter((part) => part in state.settings));
    if (!first && !newer.includes("data")) {
      this.update({ settings: changed });
      return "taken";
    }
    const opened = newer.includes("opened");
    const elsewhere = first || slotOf(this.layout, state) !== slotOf(this.layout, this.doc);
    if (!first) this.checkpoint();
    Object.assign(this.view, pick(state.view, Object.keys(this.view).filter((part) => first || newer.includes(part))));
    this.update({ settings: changed, data: state.data, knobs: first ? state.knobs : {} });
    if (opened) this.saved = null;
    const kept = elsewhere && recall(this.layout, this.doc, opened);
    if (!kept || same(kept.data, this.doc.data) || (!opened && this.doc.data.token)) return opened ? "opened" : "taken";
    if (opened) {
      // What was asked for is shown, and Undo leads back to the points that it has covered.
      const now = this.snapshot();
      const view = { box: null, stretch: false, ghost: [] };
      this.past.unshift({ ...now, data: kept.data, settings: { ...now.settings, ...kept.settings }, view });
      return "opened";
    }
    if (first && !isPersonal(this.doc) && this.doc.data.X.length) this.checkpoint();
    this.update(kept);
    return "restored";
  }
}
