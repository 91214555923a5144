// What stands under the views: read-outs, formulas, the sentence and a lesson's challenge.

import { assign, button, el, same, setText } from "./dom.js";

const NUMBER = /(?<=<mn[^>]*>)[^<]*/g;

export class Footer {
  constructor(stage) {
    this.stage = stage;
    this.readouts = el("div", { class: "sv-readouts", "data-testid": "readouts" });
    this.formulas = el("div", { class: "sv-formulas", "data-testid": "formula" });
    this.sentence = el("span", { "data-testid": "sentence" });
    this.offer = button("", () => stage.change({ settings: this.frame.offer.settings }));
    this.offer.className = "sv-offer";
    this.offer.hidden = true;
    const saying = el("div", { class: "sv-saying" }, this.sentence, " ", this.offer);
    const { challenge } = stage.layout;
    this.verdict = el("b", { role: "status" });
    this.challenge = challenge && el(
      "div",
      { class: "sv-challenge", "data-testid": "challenge" },
      el("span", {}, this.verdict, " ", challenge),
      button("Show me", () => stage.act("answer")),
      button("Start over", () => stage.act("restart")),
    );
    const words = el("div", { class: "sv-words-row" }, saying, this.formulas);
    this.slack = el("div", { class: "sv-slack" }); // keeps the challenge in place as the rest varies
    this.node = el("div", { class: "sv-footer" }, this.readouts, words, this.slack, this.challenge);
  }

  show(frame) {
    const last = this.frame;
    this.frame = frame;
    const shape = ({ readouts }) => readouts.map(({ label, color }) => [label, color]);
    if (!last || !same(shape(frame), shape(last))) {
      const readout = ({ label, color, help }) =>
        el("span", { title: help }, `${label} `, el("b", { style: `color: var(--sv-${color})` }), " ");
      this.readouts.replaceChildren(...frame.readouts.map(readout));
    }
    frame.readouts.forEach(({ value }, k) => setText(this.readouts.children[k].firstElementChild, value));
    this.showFormulas(frame.formulas.join(""));
    setText(this.sentence, frame.sentence);
    assign(this.offer, { hidden: !frame.offer || !this.stage.canChange });
    setText(this.offer, frame.offer?.label ?? "");
    if (!this.challenge) return;
    assign(this.challenge.dataset, { solved: String(frame.solved) });
    setText(this.verdict, frame.solved ? "✓ Done:" : "Challenge:");
  }

  /** The server makes this MathML from its own LaTeX and numbers; no visitor's text is in it. */
  showFormulas(markup) {
    const shape = markup.replace(NUMBER, "");
    if (shape !== this.shape) {
      this.shape = shape;
      this.formulas.innerHTML = markup;
      this.numbers = this.formulas.querySelectorAll("mn");
    }
    markup.match(NUMBER)?.forEach((text, k) => setText(this.numbers[k], text));
  }
}
