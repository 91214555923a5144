// What stands above Explore's views: the title, the model's controls, and the corner with the menus.

import { assign, div, el, fill, refill, setText } from "../base/dom.js";

/** @import {Needs} from "../needs.js" */
/** @import {Settings} from "../types.js" */

export class Header {
  /** @param {Needs<"store" | "page" | "host" | "controls" | "doors" | "run" | "pickData">} needs */
  constructor({ store, page, host, controls, doors, run, pickData }) {
    this.store = store;
    this.page = page;
    this.controls = controls;
    this.title = el("h1", { class: "sv-title", hidden: !host.home });
    this.about = el("p", { class: "sv-about", hidden: !host.home });
    this.scene = el("h1", { class: "sv-scene" });
    this.datasets = el("select", { class: "sv-datasets", "aria-label": "Data set" });
    this.datasets.addEventListener("change", () => {
      run(() => pickData({ dataset: /** @type {Settings["dataset"]} */ (this.datasets.value) }));
      this.datasets.blur();
    });
    this.door = doors.button("model", "More");
    this.door.title = "More kernels and settings of the model";
    this.row = div("row");
    this.bar = div("bar", this.title, this.about, this.row);
    this.node = div("header", this.scene, this.bar);
  }

  /** @param {HTMLElement} corner */
  refresh(corner) {
    const { layout, frame } = this.page;
    const { settings } = this.store.doc;
    if (this.controls.node.parentNode !== this.row) fill(this.row, this.datasets, this.controls.node, this.door);
    if (corner.parentNode !== this.bar) this.title.after(corner);
    const task = settings.task ?? layout.defaults.task;
    setText(this.title, layout.words.title);
    setText(this.about, layout.words.about[task]);
    setText(this.scene, frame?.title ?? "");
    assign(this.scene, { hidden: !frame?.title });
    const offers = layout.datasets[task];
    const listed = offers.some((offer) => offer.settings.dataset === settings.dataset);
    refill(this.datasets, [task, settings.dataset], () => [
      !listed && el("option", { selected: true, disabled: true }, "Your own data"),
      ...offers.map(({ label, settings: { dataset } }) =>
        el("option", { value: dataset, selected: dataset === settings.dataset }, label),
      ),
    ]);
  }
}
