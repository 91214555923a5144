// A slider whose value can also be typed, and swept from end to end.

import { assign, button, el, icon, prefersStillness, press, setText } from "../base/dom.js";
import { clamp, numberText } from "../base/values.js";
import { behind } from "./doors.js";

/** @import {Controls, Widget} from "./controls.js" */
/** @import {Needs} from "../needs.js" */
/** @import {SliderControl} from "../types.js" */

const THUMB = 16; // pixels across

/**
 * A box that shows a number, and takes a typed one if it is in the control's range.
 * @param {Needs<"read">["read"]} read
 * @param {SliderControl} control
 * @param {string} label
 * @param {(value: any) => unknown} onValue with the setting's own value, or null if an optional one is emptied
 */
export function numberBox(read, control, label, onValue) {
  const node = el("input", {
    type: "text",
    class: "sv-value",
    "aria-label": label,
    spellcheck: "false",
    autocomplete: "off",
  });
  node.addEventListener("focus", () => node.select());
  node.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") node.value = node.defaultValue;
  });
  node.addEventListener("change", () => {
    const typed = node.value;
    node.value = node.defaultValue;
    if (control.optional && !typed.trim()) onValue(null);
    else read(typed, control, onValue);
  });
  /** @param {number | string | null} value */
  function show(value, digits = 4) {
    const text = value === null ? "" : numberText(value, digits);
    if (text === node.defaultValue) return;
    node.value = node.defaultValue = text;
    node.style.setProperty("--sv-length", String(text.length));
    node.style.setProperty("--sv-digits", String(Math.max(text.length, control.step === 1 && !control.log ? 2 : 5)));
  }
  return { node, show };
}

/**
 * A range input reports a mouse only with the next screen frame. This follows it at once.
 * @param {HTMLInputElement} input
 * @param {(position: number) => void} onSlide
 * @param {() => void} onRelease
 */
function followMouse(input, onSlide, onRelease) {
  /** @type {DOMRect | null} */
  let track = null;
  /** @param {Event} event */
  const follow = (event) => {
    const { clientX, buttons } = /** @type {PointerEvent} */ (event);
    if (!track || !buttons) return;
    const [min, max, step] = [input.min, input.max, input.step].map(Number);
    const share = clamp((clientX - track.left - THUMB / 2) / (track.width - THUMB), 0, 1);
    onSlide(min + Math.round((share * (max - min)) / step) * step);
  };
  input.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse" || event.button || !("onpointerrawupdate" in window)) return;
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

/** @param {Controls} controls @param {SliderControl} declared @returns {Widget} */
export function slider(controls, declared) {
  const { page, read, commit } = controls;
  const control = { ...declared }; // its range narrows to the part that is in use
  const { log, step, label, name, stops } = control;
  let ends = [declared.low, declared.high];
  /** @param {number} value */
  const positionOf = (value) => (log ? Math.log10(value) : value);
  /** @param {number} position */
  const valueAt = (position) => {
    const rounded = log ? (10 ** position).toPrecision(3) : (Math.round(position / step) * step).toPrecision(12);
    return clamp(Number(rounded), control.low, control.high);
  };
  /** @param {number | string} value */
  const set = (value, byHand = true) => {
    /** @param {number} stop */
    const away = (stop) => Math.abs(positionOf(stop) - positionOf(Number(value)));
    const allowed = stops && value !== "inf" ? stops.reduce((a, b) => (away(b) < away(a) ? b : a)) : value;
    if (allowed !== controls.value(control)) controls.set(control, allowed, byHand);
  };
  /** @param {number} position */
  const slide = (position) => {
    controls.stopSweep();
    set(valueAt(position));
    if (!stops) assign(input, { value: String(position) }); // the rest of the control follows with the frame
  };
  const input = el("input", { type: "range", min: positionOf(control.low), max: positionOf(control.high), step });
  input.ariaLabel = label;
  input.addEventListener("input", () => slide(Number(input.value)));
  input.addEventListener("change", () => commit());
  followMouse(input, slide, () => commit());
  const box = numberBox(read, control, `Value of ${label}`, (value) => {
    controls.stopSweep();
    // A typed number comes back as the setting's own value, unless there are only the stops.
    if (control.unit && (!stops || value === "inf")) controls.set({ ...control, unit: "" }, value);
    else set(value);
    commit();
  });

  /** @param {boolean} byHand */
  function sweep(byHand) {
    if (controls.sweeping?.control === control) return controls.stopSweep();
    const [min, max, from] = [input.min, input.max, input.value].map(Number);
    if (!byHand && prefersStillness()) {
      set(valueAt(max), byHand);
      return commit();
    }
    const [run, start, began] = [{ control }, from >= max - step ? min : from, performance.now()];
    const tick = () => {
      if (controls.sweeping !== run) return;
      const position = Math.min(start + ((max - min) * (performance.now() - began)) / (1000 * control.seconds), max);
      set(valueAt(position), byHand);
      if (position < max) requestAnimationFrame(tick);
      else controls.stopSweep();
    };
    controls.sweeping = run;
    tick();
    controls.refresh();
  }

  const play =
    control.play &&
    behind(
      "model",
      button(`Sweep ${label}`, () => sweep(true), icon("play"), icon("stop"), "Sweep"),
    );
  // What the slider does, with its value filled in.
  const [before, filled, after] = [el("span"), el("b"), el("span")];
  const formula = control.formula && el("span", { class: "sv-meaning" }, before, filled, after);
  const title = el("span", { class: "sv-name", title: control.help }, label);
  const node = el("div", { class: "sv-slider", "data-name": name }, title, box.node, formula, play, input);
  /** @param {number | string} value */
  function show(value) {
    // A value from elsewhere, such as a student's own model, widens the range for good.
    const limit = value === "inf" || (log && value === 0); // a reciprocal shows ∞ as 0
    if (typeof value === "number" && !limit) ends = [Math.min(ends[0], value), Math.max(ends[1], value)];
    [control.low, control.high] = page.frame?.inUse[name] ?? ends;
    const used =
      typeof value === "string" || !page.frame?.inUse[name] ? value : clamp(value, control.low, control.high);
    const position = positionOf(typeof used === "string" ? control.high : limit ? control.low : used);
    // The browser counts steps from the minimum, so a widened one stays on their grid.
    const steps = Math.ceil((positionOf(declared.low) - positionOf(control.low)) / step - 1e-9);
    assign(input, {
      min: String(Number((positionOf(declared.low) - steps * step).toPrecision(12))),
      max: String(positionOf(control.high) + (control.unit ? step / 10 : 0)), // its ends are rounded
    });
    assign(input, { value: String(position), ariaValueText: numberText(used) });
    box.show(used);
    const [, variant] = control.variants?.find(([when]) => controls.applies({ when })) ?? [];
    const [first, last] = ((limit ? control.formula_at_infinity : (variant ?? control.formula)) ?? "").split("{}");
    setText(before, first);
    setText(filled, last === undefined ? "" : numberText(used));
    setText(after, last ?? "");
    if (play) press(play, controls.sweeping?.control === control);
  }
  return { node, show, sweep: () => sweep(false) };
}
