// Where a slide's question is answered. The answer to each part is one text, in a knob of its own.

import { assign, div, el, fill, setText } from "../base/dom.js";
import { newId } from "../storage/library.js";
import { ReadingLine } from "../widgets/reading.js";

/** @import {Needs} from "../needs.js" */
/** @import {AnswerForm, AnswerPart, Frame, Layout, Values} from "../types.js" */

const LONGEST = 200; // characters
const SHOWN = "You have seen its solution, so it does not count. Try another one.";

/** Python has made this markup, and has checked it. @param {string} markup */
export const marked = (markup) => Object.assign(el("span"), { innerHTML: markup });

/** Those that hold the answer to a slide's question. @param {Layout | undefined} layout */
export const knobsOf = (layout) => layout?.lesson?.slide?.form?.parts.map(({ knob }) => knob) ?? [];

/** What the knob `checked` holds once these knobs' texts have been submitted. @param {Values} knobs @param {string[]} typed */
export const submission = (knobs, typed) => typed.map((name) => knobs[name]).join("\n");

class PartBox {
  /** @param {AnswerPart} part @param {(text: string) => void} set @param {(typed: boolean) => void} onChange */
  constructor({ knob, prompt, example, groups }, set, onChange) {
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const listeners = { oninput: () => set(this.box.value), onchange: () => onChange(true) };
    const placeholder = example && `such as ${example}`;
    this.knob = knob;
    this.prompt = prompt;
    this.box = el("input", { type: "text", maxlength: LONGEST, placeholder, ...plain, ...listeners });
    this.reading = new ReadingLine(this.box);
    this.typed = div("typed", el("label", {}, el("span", {}, prompt), this.box), this.reading.node);
    const onchange = () => {
      set(this.radios.map((group) => group.find(({ checked }) => checked)?.value ?? "").join(","));
      onChange(false);
    };
    /** For each group. @type {HTMLInputElement[][]} */
    this.radios = groups.map(({ options }) => {
      const name = newId();
      return options.map((_, value) => el("input", { type: "radio", name, value, onchange }));
    });
    const sets = groups.map(({ label, options }, k) => {
      const rows = options.map((markup, value) =>
        el("label", { class: "sv-option" }, this.radios[k][value], marked(markup), el("output")),
      );
      return el("fieldset", { "aria-label": !label && "Choices" }, label && el("legend", {}, label), ...rows);
    });
    this.node = prompt ? this.typed : div("groups", ...sets);
  }

  /** @param {string} answer @param {boolean} open */
  refresh(answer, open) {
    assign(this.box, { value: answer, defaultValue: answer });
    assign(this.typed, { hidden: !open });
    const chosen = answer.split(",");
    for (const [k, group] of this.radios.entries())
      for (const radio of group) assign(radio, { checked: radio.value === chosen[k], disabled: !open });
  }
}

export class AnswerBox {
  /** @param {Needs<"store" | "page" | "commit">} needs */
  constructor({ store, page, commit }) {
    this.store = store;
    this.page = page;
    this.commit = commit;
    this.verdict = el("b", { role: "status" });
    /** What the boxes ask for, on a projector that has none. */
    this.asked = el("p", { class: "sv-asked" });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit(knobsOf(page.layout));
    };
    // A sandboxed iframe may allow no forms. The click still comes, and Enter makes one too.
    this.check = el("button", { type: "submit", onclick: onsubmit });
    this.node = el("form", { class: "sv-answer", "data-testid": "answer", onsubmit });
    /** @type {AnswerForm | null | undefined} */
    this.built = null;
    /** @type {PartBox[]} */
    this.parts = [];
  }

  get typing() {
    return this.parts.some(({ box }) => box.matches(":focus"));
  }

  /** @param {string[]} typed the knobs that hold the answer */
  submit(typed) {
    this.store.update({ knobs: { checked: submission(this.store.doc.knobs, typed) }, touched: true });
    this.commit();
  }

  /** @param {AnswerForm} form */
  build({ parts }) {
    const { store, page } = this;
    // In a room there is no harm in sending, so leaving the last empty box is enough.
    const filled = () => knobsOf(page.layout).every((name) => store.doc.knobs[name]);
    /** @param {boolean} typed */
    const onChange = (typed) =>
      typed && page.layout.polled && filled() ? this.submit(knobsOf(page.layout)) : this.commit();
    this.parts = parts.map(
      (part) => new PartBox(part, (text) => store.update({ knobs: { [part.knob]: text }, touched: true }), onChange),
    );
    setText(this.verdict, "");
    const prompts = parts.flatMap(({ prompt }) => prompt || []);
    setText(this.asked, prompts.length ? `On your phone: ${prompts.join(" · ")}` : "");
    fill(this.node, this.asked, ...this.parts.map(({ node }) => node), this.check, this.verdict);
  }

  refresh() {
    const { layout, poll } = this.page;
    const form = layout.lesson?.slide?.form;
    const { knobs } = this.store.doc;
    if (form && form !== this.built) this.build(form);
    this.built = form;
    assign(this.node, { hidden: !form });
    if (!form) return;
    // While a room is asked, the projector takes no answer of its own.
    const open = knobs.step === 0 && !layout.following && !poll;
    assign(this.asked, { hidden: knobs.step > 0 || !poll });
    for (const part of this.parts) part.refresh(knobs[part.knob] ?? "", open);
    assign(this.check, { hidden: !open || (layout.polled && !this.parts.some(({ prompt }) => prompt)) });
    setText(this.check, layout.polled ? "Send" : "Check");
  }

  /** @param {Frame} frame */
  show({ assessment: { solved, message, tally }, readings }) {
    if (this.node.hidden) return;
    assign(this.node.dataset, { solved: String(solved) });
    const uncounted = solved && this.store.doc.helped && !this.store.doc.knobs.step ? ` ${SHOWN}` : "";
    setText(this.verdict, message + uncounted);
    for (const { knob, reading } of this.parts) reading.show(readings[knob]);
    const most = Math.max(0, ...tally.flatMap(({ counts }) => counts));
    for (const [k, radio] of this.parts.flatMap(({ radios }) => radios.flat()).entries()) {
      const row = /** @type {HTMLElement} */ (radio.parentElement);
      const { counts = [], right = false } = tally[k] ?? {};
      const [now, before] = [-1, -2].map((round) => `${(100 * (counts.at(round) ?? 0)) / (most || 1)}%`);
      assign(row.dataset, { right: String(right) });
      row.style.setProperty("--sv-share", now);
      row.style.setProperty("--sv-share-before", before);
      setText(row.children[2], [right ? "✓" : "", most ? counts.join(" → ") : ""].join(" ").trim());
    }
  }
}
