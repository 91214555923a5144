// Gathers the cross-validated map piece by piece, and lets a click on it move the stage there.

import { assign, el, pick, same } from "./dom.js";
import { nearest } from "./plot.js";

const DEPENDS_ON = ["kernel", "degree", "coef0", "balanced", "seed"];

export class Tuning {
  constructor(stage) {
    this.stage = stage;
    this.bar = el("progress", { "aria-label": "Cross-validation", max: 1, value: 0 });
    this.message = el("div");
    this.node = el("div", { class: "sv-progress", hidden: true }, this.message, this.bar);
    const { sidePlot } = stage;
    sidePlot.surface.append(this.node);
    sidePlot.surface.addEventListener("click", (event) => {
      const { viewport } = sidePlot;
      const pixel = sidePlot.pixel(event);
      const targets = (stage.frame.side?.targets ?? []).map((t) => [t, viewport.x(t.at[0]), viewport.y(t.at[1])]);
      const target = viewport.contains(...pixel) && nearest(targets, pixel, Infinity);
      if (target) stage.change({ settings: target.settings });
    });
  }

  /** The work for the present points and kernel, begun anew if they have changed; or null. */
  get current() {
    const { data, settings } = this.stage.store.doc;
    if (settings.view !== "map") return null;
    const model = pick(settings, DEPENDS_ON);
    if (this.work?.data !== data || !same(this.work.model, model)) this.work = { data, model, scores: [], of: Infinity };
    return this.work;
  }

  /** The next request to make, if any. */
  job() {
    const work = this.current;
    if (!work || work.error || work.scores.length >= work.of) return null;
    const resolve = ({ piece, of, error }) => {
      if (piece) work.scores.push([...piece]);
      Object.assign(work, { of, error });
      this.stage.pacer.redraw();
    };
    return { request: { ask: "piece", piece: work.scores.length }, resolve, quiet: true };
  }

  refresh() {
    const work = this.current;
    assign(this.node, { hidden: !work || work.scores.length >= work.of });
    assign(this.stage.sidePlot.surface.style, { cursor: this.stage.frame?.side?.targets.length ? "pointer" : "" });
    if (this.node.hidden) return;
    this.message.textContent = work.error ?? "Cross-validating…";
    this.bar.hidden = Boolean(work.error);
    if (!work.error) this.bar.value = work.scores.length / work.of;
  }
}
