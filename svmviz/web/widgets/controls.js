// A row of widgets, built from the descriptions in svmviz/document/controls.py.

import { assign, button, div, el, fill } from "../base/dom.js";
import { clamp } from "../base/values.js";
import { newId } from "../storage/library.js";
import { behind } from "./doors.js";
import { ReadingLine } from "./reading.js";
import { numberBox, slider } from "./slider.js";

/** @import {Needs} from "../needs.js" */
/** @import {Chosen, Control, SliderControl, Values} from "../types.js" */
/** @typedef {{node: HTMLElement, show?: (value: any) => void, sweep?: () => void}} Widget */

const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {Controls} controls @param {Control} control @param {unknown[]} values for off and on @returns {Widget} */
function checkbox(controls, control, [off, on]) {
  const input = el("input", { type: "checkbox", onchange: () => controls.choose(control, input.checked ? on : off) });
  const node = el("label", { class: "sv-toggle", title: control.help }, input, control.label);
  return { node, show: (value) => assign(input, { checked: value === on }) };
}

/** @type {Record<string, (controls: Controls, control: Control) => Widget>} */
const WIDGETS = {
  Slider: (controls, control) => slider(controls, /** @type {SliderControl} */ (control)),
  Toggle: (controls, control) => checkbox(controls, control, [false, true]),
  InfinityToggle: (controls, control) => checkbox(controls, control, ["finite", "inf"]),
  Action: ({ act }, { label }) => ({ node: button(label, () => act(label)) }),

  Select(controls, control) {
    const name = newId();
    const options = Object.entries(control.options ?? {}).map(([value, text]) => {
      const input = el("input", { type: "radio", name, value, onchange: () => controls.choose(control, value) });
      const node = el("label", { "data-keywords": control.keywords?.[value] }, input, text);
      return { input, node: control.common?.length && !control.common.includes(value) ? behind("model", node) : node };
    });
    const attributes = {
      class: "sv-choices",
      role: "radiogroup",
      "aria-label": control.label,
      "data-group": control.label,
    };
    const group = el(
      "div",
      { ...attributes, title: control.help || control.label },
      ...options.map(({ node }) => node),
    );
    return {
      node: div("pick", el("span", { class: "sv-name" }, control.label), group),
      show(value) {
        for (const { input } of options) assign(input, { checked: input.value === value });
      },
    };
  },

  NumberInput(controls, control) {
    const typed = /** @type {SliderControl} */ (control);
    const box = numberBox(controls.read, typed, control.label, (value) => controls.choose(control, value));
    const title = el("span", { class: "sv-name", title: control.help }, control.label);
    return { node: el("label", { class: "sv-words" }, title, box.node), show: (value) => box.show(value ?? null, 8) };
  },

  TextInput(controls, control) {
    const oninput = () => {
      controls.page.typed = true;
      controls.choose(control, input.value);
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => key === "Enter" && controls.submit();
    const input = el("input", { type: "text", maxlength: control.longest, ...PLAIN, oninput, onkeydown });
    const reading = new ReadingLine(input);
    const title = el("span", { class: "sv-name", title: control.help }, control.label);
    return {
      node: div("words", el("label", {}, title, input), reading.node),
      show(value) {
        assign(input, { value, defaultValue: value });
        reading.show(controls.page.frame?.readings[control.name]);
      },
    };
  },
};

export class Controls {
  /** @param {Needs<"store" | "page" | "read" | "commit" | "withRules" | "act" | "submit">} needs */
  constructor({ store, page, read, commit, withRules, act, submit }) {
    this.store = store;
    this.page = page;
    this.read = read;
    this.commit = commit;
    this.withRules = withRules;
    this.act = act;
    this.submit = submit;
    this.node = div("controls");
    /** @type {(Widget & {control: Control})[]} */
    this.widgets = [];
    /** @type {{control: Control} | null} */
    this.sweeping = null;
    /** @type {Control[] | null} */
    this.built = null;
  }

  /** @param {Control[]} controls */
  build(controls) {
    if (controls === this.built) return;
    this.built = controls;
    this.sweeping = null;
    const visible = controls.filter(({ kind }) => kind in WIDGETS);
    this.widgets = visible.map((control) => ({ control, ...WIDGETS[control.kind](this, control) }));
    for (const { control, node } of this.widgets) if (control.more) behind("model", node);
    fill(this.node, ...this.widgets.map(({ node }) => node));
  }

  /** In a unit, it is not known until a frame has said it. @param {Pick<Control, "name" | "unit">} control */
  value({ name, unit }) {
    const { settings, knobs, data } = this.store.doc;
    if (name === "classes") return data.classes.length;
    if (unit) return this.store.stated[name]?.unit === unit ? this.store.stated[name].shown : undefined;
    return name in settings ? Reflect.get(settings, name) : knobs[name];
  }

  /** @param {Pick<Control, "when">} control @param {Values} changes */
  applies(control, changes = {}) {
    return Object.entries(control.when ?? {}).every(([name, values]) =>
      [changes[name] ?? this.value({ name })].flat().some((value) => values.includes(value)),
    );
  }

  /** Set one value, and bring the sliders that appear with it into their ranges. @param {Control} control @param {unknown} value */
  set(control, value, byHand = true) {
    const touched = byHand ? { touched: true } : {};
    if (control.unit)
      return this.store.update(touched, { [control.name]: { unit: control.unit, shown: Number(value) } });
    /** @type {{settings?: Chosen, knobs?: Values}} */
    const change = {};
    /** @param {Control} target @param {unknown} to */
    const put = ({ setting, name }, to) => {
      const part = setting ? "settings" : "knobs";
      change[part] = { ...change[part], [name]: to };
    };
    for (const { control: other } of this.widgets) {
      if (
        other.kind !== "Slider" ||
        other.unit ||
        this.applies(other) ||
        !this.applies(other, { [control.name]: value })
      )
        continue;
      const now = this.value(other);
      if (now !== "inf") put(other, clamp(now, other.low ?? -Infinity, other.high ?? Infinity));
    }
    put(control, value);
    if (change.settings) change.settings = this.withRules(change.settings);
    this.store.update({ ...change, ...touched });
  }

  /** @param {Control} control @param {unknown} value */
  choose(control, value) {
    this.stopSweep();
    this.set(control, value);
    this.commit();
  }

  stopSweep() {
    if (!this.sweeping) return;
    this.sweeping = null;
    this.commit();
  }

  refresh() {
    for (const { control, node, show } of this.widgets) {
      assign(node, { hidden: !this.applies(control) });
      const value = this.value(control);
      if (!node.hidden && !(control.unit && value === undefined)) show?.(value);
    }
  }
}
