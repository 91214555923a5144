// In reveal.js, a figure's steps are fragments of its slide. So every way to turn a slide turns them first.

import { el } from "../base/dom.js";
import { pausesIn } from "../deck/pauses.js";

/** @import {Stage} from "../stage.js" */

export class Fragments {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {HTMLElement[]} */
    this.nodes = [];
    /** Shows the step after this many clicks. @type {(clicks: number) => void} */
    this.show = () => {};
    /** The clicks that lead to the stage's present step. */
    this.reached = () => 0;
    this.shown = 0;
    this.observer = new MutationObserver(() => this.follow());
  }

  get inSlides() {
    return Boolean(this.figure.closest(".reveal .slides"));
  }

  /** @param {number} count */
  expect(count) {
    if (!this.inSlides || /print-pdf|view=print/.test(location.search)) return;
    for (const node of this.nodes.splice(count)) node.remove();
    while (this.nodes.length < count) {
      const node = el("span", { class: this.figure.closest("section.past") ? "fragment visible" : "fragment" });
      this.nodes.push(this.figure.appendChild(node));
      this.observer.observe(node, { attributeFilter: ["class"] });
    }
  }

  /** @param {Stage} stage */
  drive(stage) {
    const { lessons, page, store } = stage;
    const { steps = [], slide } = page.layout.lesson ?? {};
    const [order, pauses] = [slide?.order ?? [...steps.keys()], pausesIn(lessons.text, store.doc)];
    this.expect(Math.max(order.length - 1, 0) + pauses);
    this.show = (clicks) =>
      stage.run(async () => {
        await lessons.turn(order[Math.max(clicks - pauses, 0)]);
        if (pauses) lessons.pauseAt(Math.min(clicks, pauses));
      });
    this.reached = () => {
      const { step, pauses: passed = 0 } = store.doc.knobs;
      const turns = order.indexOf(step);
      return turns > 0 ? turns + pauses : Math.min(passed, pauses);
    };
    this.shown = 0;
    this.follow();
  }

  /** The figure's own buttons, such as “Another one”, turn its steps too. The next click goes on from there. @param {Stage} stage */
  keepUp(stage) {
    this.follow();
    if (stage.page.occupied || this.reached() === this.shown) return;
    this.shown = Math.min(this.reached(), this.nodes.length);
    for (const [k, node] of this.nodes.entries()) {
      node.classList.toggle("visible", k < this.shown);
      node.classList.toggle("current-fragment", k === this.shown - 1);
    }
  }

  follow() {
    const clicks = this.nodes.filter((node) => node.classList.contains("visible")).length;
    if (clicks !== this.shown) this.show(clicks);
    this.shown = clicks;
  }
}
