// The widgets above the views, built from the descriptions in svmviz/state/controls.py.

import { assign, button, el, icon, number, press, setText } from "./dom.js";

const SWEEP = 9000; // ms from one end of a slider to the other
const THUMB = 16; // pixels across
let groups = 0;

/** A range input reports a mouse only with the next screen frame. This follows it at once. */
function followMouse(input, onSlide, onRelease) {
  let track = null;
  const follow = (event) => {
    if (!track) return;
    const share = (event.clientX - track.left - THUMB / 2) / (track.width - THUMB);
    const steps = Math.round((Math.min(Math.max(share, 0), 1) * (input.max - input.min)) / input.step);
    onSlide(Number(input.min) + steps * input.step);
  };
  input.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse" || event.button || !("onpointerrawupdate" in input)) return;
    event.preventDefault();
    input.focus({ focusVisible: false });
    input.setPointerCapture(event.pointerId);
    track = input.getBoundingClientRect();
    follow(event);
  });
  for (const type of ["pointerrawupdate", "pointermove"]) input.addEventListener(type, follow);
  input.addEventListener("lostpointercapture", () => {
    if (track) onRelease();
    track = null;
  });
}

export class Controls {
  constructor(stage) {
    this.stage = stage;
    this.widgets = [];
    this.sweeping = null;
    const build = (control) => {
      const widget = this[control.kind]?.(control);
      if (widget) this.widgets.push({ control, ...widget });
      return widget?.node;
    };
    const rows = stage.layout.rows.map((row) => el("div", { class: "sv-row" }, ...row.map(build)));
    this.rows = rows.filter((row) => row.children.length);
    if (!this.rows.length) this.rows.push(el("div", { class: "sv-row" }));
  }

  value(name) {
    const { settings, knobs } = this.stage.store.doc;
    return name in settings ? settings[name] : knobs[name];
  }

  applies(control, changes = {}) {
    const value = (name) => changes[name] ?? this.value(name);
    return Object.entries(control.when ?? {}).every(([name, values]) => values.includes(value(name)));
  }

  /** Set one value, and bring the sliders that appear with it into their ranges. */
  set(control, value) {
    const change = { settings: {}, knobs: {} };
    const put = (target, to) => (change[target.setting ? "settings" : "knobs"][target.name] = to);
    for (const { control: other } of this.widgets) {
      if (other.kind !== "Slider" || this.applies(other) || !this.applies(other, { [control.name]: value })) continue;
      const now = this.value(other.name);
      if (now !== "inf") put(other, Math.min(Math.max(now, other.low), other.high));
    }
    put(control, value);
    this.stage.store.update(change);
  }

  choose(control, value) {
    this.stop();
    this.set(control, value);
    this.stage.commit();
  }

  refresh() {
    for (const { control, node, show } of this.widgets) {
      assign(node, { hidden: !this.applies(control) });
      if (!node.hidden) show?.(this.value(control.name));
    }
  }

  Slider(control) {
    const { log, low, high, step, label } = control;
    const toSlider = log ? Math.log10 : (value) => value;
    const fromSlider = (position) => {
      const value = log ? Number((10 ** position).toPrecision(3)) : Number((Math.round(position / step) * step).toPrecision(12));
      return Math.min(Math.max(value, low), high);
    };
    const [min, max] = [toSlider(low), toSlider(high)];
    const input = el("input", { type: "range", min, max, step, "aria-label": label });
    const slide = (position) => {
      this.stop();
      const value = fromSlider(position);
      if (value !== this.value(control.name)) this.set(control, value);
    };
    input.addEventListener("input", () => slide(Number(input.value)));
    input.addEventListener("change", () => this.stage.commit());
    followMouse(input, slide, () => this.stage.commit());
    const output = el("span", { class: "sv-value", "aria-hidden": "true" });
    const start = () => this.sweep(control, [min, max], Number(input.value), fromSlider);
    const play = control.play && button(`Sweep ${label}`, start, icon("play"), icon("stop"));
    const name = el("span", { class: "sv-name", title: control.help }, label);
    const node = el("div", { class: "sv-slider", "data-name": control.name }, name, input, output, play);
    const show = (value) => {
      const text = value === "inf" ? "∞" : number(value, 4);
      input.value = value === "inf" ? max : toSlider(value);
      input.setAttribute("aria-valuetext", text);
      setText(output, text);
      if (play) press(play, this.sweeping?.control === control);
    };
    return { node, show };
  }

  sweep(control, [min, max], from, fromSlider) {
    if (this.sweeping?.control === control) return this.stop();
    const sweep = (this.sweeping = { control });
    const start = from >= max - control.step ? min : from;
    const began = performance.now();
    const tick = () => {
      if (this.sweeping !== sweep) return;
      const position = Math.min(start + ((max - min) * (performance.now() - began)) / SWEEP, max);
      if (fromSlider(position) !== this.value(control.name)) this.set(control, fromSlider(position));
      if (position < max) requestAnimationFrame(tick);
      else this.stop();
    };
    tick();
    this.refresh();
  }

  stop() {
    if (!this.sweeping) return;
    this.sweeping = null;
    this.refresh();
    this.stage.commit();
  }

  Toggle(control, toValue = (checked) => checked, isOn = (value) => value) {
    const input = el("input", { type: "checkbox", onchange: () => this.choose(control, toValue(input.checked)) });
    const node = el("label", { class: "sv-toggle", title: control.help }, input, control.label);
    return { node, show: (value) => assign(input, { checked: isOn(value) }) };
  }

  HardMargin(control) {
    return this.Toggle(control, (checked) => (checked ? "inf" : "finite"), (value) => value === "inf");
  }

  Pick(control) {
    const name = `sv-group-${groups++}`;
    const radio = (value) => el("input", { type: "radio", name, value, onchange: () => this.choose(control, value) });
    const options = Object.entries(control.options).map(([value, text]) => el("label", {}, radio(value), text));
    const group = el("div", { class: "sv-choices", role: "radiogroup", "aria-label": control.label }, ...options);
    const title = el("span", { class: "sv-name", title: control.help }, control.label);
    const show = (value) => group.querySelectorAll("input").forEach((input) => assign(input, { checked: input.value === value }));
    return { node: el("div", { class: "sv-pick" }, title, group), show };
  }

  Words(control) {
    const input = el("input", {
      type: "text",
      maxlength: control.longest,
      spellcheck: "false",
      oninput: () => this.set(control, input.value),
      onchange: () => this.stage.commit(),
    });
    const node = el("label", { class: "sv-words" }, el("span", { class: "sv-name", title: control.help }, control.label), input);
    return { node, show: (value) => input.value !== value && (input.value = value) };
  }

  Action(control) {
    return { node: button(control.label, () => this.stage.act(control.label)) };
  }
}
