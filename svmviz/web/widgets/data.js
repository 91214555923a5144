// The controls of the data, for a page that has no sidebar. svmviz/document/data_controls.py describes them.

import { assign, button, div, el, icon, markWhetherMore, press, refill, setText } from "../base/dom.js";
import { numberText, same } from "../base/values.js";
import { thumbnailOf } from "../plot2d/thumbnail.js";
import { behind } from "./doors.js";
import { numberBox } from "./slider.js";

/** @import {DataControlsReply, DataRow} from "../client/messages.js" */
/** @import {Job} from "../client/scheduler.js" */
/** @import {Needs} from "../needs.js" */
/** @import {Chosen, DocumentRequest, Reply, SliderControl} from "../types.js" */
/** @typedef {(row: DataRow, panel: DataPanel) => HTMLElement} Maker */

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} onChange @param {Partial<DataRow>} row */
function checkbox(label, checked, onChange, { disabled, control } = {}) {
  const input = el("input", { type: "checkbox", checked, disabled, onchange: () => onChange(input.checked) });
  return el("label", { class: "sv-toggle", title: control?.help }, input, label);
}

/** @type {Record<string, Maker>} */
const MAKERS = {
  Slider({ control: declared, value }, { set, apply, read }) {
    const control = /** @type {SliderControl} */ (declared);
    const { name, label, stops, low, high, step } = control;
    const range = stops ? { min: 0, max: stops.length - 1, step: 1 } : { min: low, max: high, step };
    const input = el("input", { type: "range", ...range, "aria-label": label, "aria-valuetext": numberText(value) });
    input.value = String(stops ? stops.indexOf(value) : value);
    const chosen = () => (stops ? stops[Number(input.value)] : Number(input.value));
    const box = numberBox(read, control, `Value of ${label}`, (typed) => apply({ [name]: typed }));
    box.show(value);
    input.addEventListener("input", () => box.show(chosen()));
    input.addEventListener("change", () => set({ [name]: chosen() }));
    const title = el("span", { class: "sv-name" }, label);
    return el("div", { class: "sv-slider" }, title, box.node, input);
  },

  NumberBox({ control: declared, value }, { apply, read }) {
    const control = /** @type {SliderControl} */ (declared);
    const { name, label, scale = 1 } = control;
    const shown = { ...control, low: control.low * scale, high: control.high * scale, step: control.step * scale };
    const box = numberBox(read, shown, label, (typed) => apply({ [name]: Number(typed) / scale }));
    box.show(value * scale, 12);
    return el("label", { class: "sv-entry", title: control.help }, label, box.node);
  },

  Toggle: (row, { set }) => checkbox(row.control.label, row.value, (on) => set({ [row.control.name]: on }), row),

  Select({ control, value, changes }, { set }) {
    // An object lists keys that are numbers first, so "None" would come last.
    const options = Object.entries(control.options ?? {}).sort(([a], [b]) => (Number(a) || 0) - (Number(b) || 0));
    const nodes = options.map(([key, text]) => el("option", { value: key, selected: key === value }, text));
    const select = el("select", { onchange: () => set(changes[select.value]) }, ...nodes);
    return el("label", { class: "sv-entry" }, control.label, select);
  },

  Checklist({ control: { name, options = {}, inverted }, value }, { set }) {
    const onChange = () => {
      const inputs = list.querySelectorAll("input");
      set({ [name]: Object.keys(options).filter((_, k) => inputs[k].checked !== inverted) });
    };
    const boxes = Object.entries(options).map(([key, text]) =>
      checkbox(text, value.includes(key) !== inverted, onChange),
    );
    const list = div("checklist", ...boxes);
    return list;
  },
};

export class DataPanel {
  /** @param {Needs<"store" | "page" | "host" | "read" | "scheduler" | "doors" | "navigation" | "run" | "command" | "pickData">} needs */
  constructor({ store, page, host, read, scheduler, doors, navigation, run, command, pickData }) {
    this.store = store;
    this.page = page;
    this.read = read;
    this.doors = doors;
    this.command = command;
    /** How many changes its controls have made. After each they may show what is no longer so, as after Undo. */
    this.changes = 0;
    /** A part of a task. @param {Chosen} settings */
    this.apply = (settings) =>
      pickData(settings).finally(() => {
        this.changes++;
        scheduler.sendNext();
      });
    this.set = (/** @type {Chosen} */ settings) => run(() => this.apply(settings));
    this.tasks = behind("data", div("group sv-tasks"));
    this.samples = el("div", { class: "sv-samples", role: "group", "aria-label": "Data sets" });
    this.rows = div("rows");
    this.discard = button("Discard my edits", () => run(() => navigation.begin()));
    this.discard.title = "What you made stays in My work.";
    this.discard.className = "sv-discard";
    this.own = behind(
      "data",
      button("", () => run(async () => host.showTableForm?.({ store, page, navigation, run, command }))),
    );
    this.own.dataset.keywords = "upload open import file table CSV Excel";
    const door = doors.button("data", "More data");
    const below = el(
      "div",
      { class: "sv-below", "aria-hidden": "true" },
      el("span", {}, "Scroll for more", icon("down")),
    );
    this.node = el("section", { class: "sv-data", "aria-label": "Data", hidden: !host.home });
    this.node.append(this.tasks, this.samples, door, this.own, this.discard, this.rows, below);
    this.node.addEventListener("scroll", () => markWhetherMore(this.node), { passive: true });
    /** What was last clicked or typed in. On a phone, a box may keep the focus after that. @type {EventTarget | null} */
    this.used = null;
    for (const type of ["input", "click"])
      page.root.addEventListener(type, ({ target }) => Object.assign(this, { used: target }), { capture: true });
    for (const type of ["focusout", "keyup"]) this.rows.addEventListener(type, () => scheduler.sendNext());
    this.tasks.dataset.group = "Task";
    /** What the rows on show were asked for. @type {unknown} */
    this.asked = null;
    this.onScreen = false;
    new ResizeObserver(([{ contentRect }]) => {
      this.onScreen = contentRect.width > 0;
      markWhetherMore(this.node);
      scheduler.sendNext();
    }).observe(this.node);
  }

  /** What the controls depend on, if it has changed since they were made. */
  get due() {
    const { lesson, settings, data } = this.store.doc;
    const look = [this.doors.isOpen("data"), this.page.look.theme];
    const key = [settings, data.y.length, data.edited, data.classes, look, this.changes];
    return lesson || this.node.hidden || same(key, this.asked) ? null : key;
  }

  /** Whether new controls would take one from under the hand, or a half-typed number with its box. */
  get inUse() {
    const { page, rows, used } = this;
    if (page.pressed) return true;
    const isBox = used instanceof HTMLInputElement && rows.contains(used) && used.matches("[type=text]:focus");
    return isBox && used.value !== used.defaultValue;
  }

  /** An idle request, so that no frame waits for it. @param {DocumentRequest} state @returns {Job | null} */
  job(state) {
    const key = this.onScreen && !this.inUse && this.due;
    if (!key) return null;
    /** @param {Reply<"dataControls">} reply */
    const done = ({ sections, thumbnails, superseded }) => {
      if (superseded || this.inUse || !same(key, this.due)) return;
      this.asked = key; // a refusal also meets the frame, which says why
      if (sections && thumbnails) this.show({ sections, thumbnails });
    };
    return { request: { ...state, ask: "dataControls", all: this.doors.isOpen("data") }, done, quiet: true };
  }

  /** Make the controls now, even where a sidebar stands in their place. The search looks in them. */
  async load() {
    const key = this.due;
    const reply =
      key && (await this.command({ ask: "dataControls", all: this.doors.isOpen("data") }).catch(() => null));
    if (!reply) return;
    this.asked = key;
    this.show(reply);
  }

  /** @param {DataControlsReply} reply */
  show({ sections, thumbnails }) {
    const { page, node, set } = this;
    const { settings, data } = this.store.doc;
    const focusable = () => /** @type {HTMLElement[]} */ ([...node.querySelectorAll("button, input, select")]);
    const focused = focusable().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    refill(this.tasks, settings.task, () =>
      page.layout.tasks.map((offer) => {
        const choice = button(offer.label, () => set(offer.settings));
        press(choice, offer.settings.task === settings.task);
        return choice;
      }),
    );
    const offers = page.layout.datasets[settings.task].filter((offer) => String(offer.settings.dataset) in thumbnails);
    refill(this.samples, [offers, settings.dataset, page.look.theme], () =>
      offers.map(({ label, settings: { dataset } }) => {
        const picture = thumbnailOf(thumbnails[String(dataset)], [56, 40], page);
        const choice = el("button", { type: "button", onclick: () => set({ dataset }) }, picture, label);
        press(choice, dataset === settings.dataset);
        return choice;
      }),
    );
    setText(this.own, settings.dataset === "own" && data.y.length ? "Columns or file…" : "Your own data…");
    assign(this.discard, { hidden: !data.edited || settings.dataset === "own" });
    setText(this.discard, settings.dataset === "empty" ? "Clear the canvas" : "Discard my edits");
    refill(this.rows, [sections, this.changes], () =>
      sections.map(({ title, rows }, k) => {
        const made = rows.map((row) => {
          const made = MAKERS[row.control.kind](row, this);
          made.dataset.name = row.control.name;
          return row.control.more ? behind("data", made) : made;
        });
        const section = el("div", { "data-group": title }, k > 0 && el("h2", {}, title), ...made);
        return k ? behind("data", section) : section;
      }),
    );
    if (!node.contains(document.activeElement)) focusable()[focused]?.focus();
    markWhetherMore(this.node);
  }
}
