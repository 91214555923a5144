// The line under the views: the sentence, a few read-outs, and the way to all the other numbers.

import { assign, button, div, el, fill, icon, refill, setText, shrinkToFit } from "../base/dom.js";
import { focusNear } from "../base/screen.js";
import { formula, onFormulasResized } from "../formulas/element.js";
import { copyable } from "./copyable.js";
import { offerButton } from "./toolbars.js";

/** @import {Needs} from "../needs.js" */
/** @import {Frame, Numbers} from "../types.js" */

/** A row of formulas. In a drag, only those that have changed are set anew. */
class Formulas {
  constructor() {
    this.node = div("formulas");
    this.shape = "";
  }

  /** @param {string[]} formulas as LaTeX */
  show(formulas) {
    const { node } = this;
    const shape = formulas.join().replace(/[-\d.]+/g, "");
    if (shape !== this.shape) node.style.removeProperty("--sv-fit");
    this.shape = shape;
    if (node.children.length !== formulas.length) fill(node, ...formulas.map(formula));
    formulas.forEach((latex, k) => {
      assign(/** @type {HTMLElement} */ (node.children[k]).dataset, { latex });
    });
  }
}

/** @param {string[][]} rows of which the first is the heading */
function table(rows) {
  return el("table", {}, ...rows.map((row, k) => el("tr", {}, ...row.map((cell) => el(k ? "td" : "th", {}, cell)))));
}

export class Footer {
  /** @param {Needs<"page" | "messages" | "choose" | "invalidate">} needs */
  constructor({ page, messages, choose, invalidate }) {
    this.messages = messages;
    this.page = page;
    this.choose = choose;
    this.invalidate = invalidate;
    this.readouts = el("div", { class: "sv-readouts", "data-testid": "readouts" });
    this.formulas = new Formulas();
    this.formulas.node.dataset.testid = "formula";
    onFormulasResized(() => shrinkToFit(this.formulas.node));
    this.sentence = el("span", { "data-testid": "sentence" });
    this.offer = el("span", { class: "sv-offer" });
    this.more = button("The numbers", () => this.open(!this.wantsNumbers));
    this.more.className = "sv-more";
    this.sums = new Formulas();
    this.details = div("details");
    const close = button("Close the numbers", () => this.open(false), icon("close"));
    this.sheet = el(
      "section",
      { class: "sv-sheet", "data-testid": "numbers", "aria-label": "The numbers", hidden: true },
      close,
      this.sums.node,
      this.details,
    );
    this.justOpened = false;
    this.saying = div("saying", this.sentence, " ", this.offer);
    /** The sentence, and the room for it, to which the text's size was last fitted. */
    this.fitted = "";
    this.line = div("line", this.saying, this.readouts);
    this.node = div("footer", this.formulas.node, this.line, this.more, this.sheet);
  }

  get wantsNumbers() {
    return !this.sheet.hidden && !this.page.layout.lesson;
  }

  /** In a lesson the sentence and the read-outs stand under its text, and in Explore here. */
  takeLineBack() {
    if (this.line.parentNode !== this.node) this.more.before(this.line);
  }

  /** @param {boolean} open whether the sheet of numbers is to show */
  open(open) {
    if (!open && this.sheet.contains(focusNear(this.sheet))) this.more.focus();
    this.sheet.hidden = !open;
    this.more.ariaExpanded = String(open);
    this.justOpened = open;
    if (this.wantsNumbers) this.invalidate();
  }

  /** @param {Frame} frame */
  show({ readouts, formulas, sentence, offer, numbers, tiles }) {
    const shape = readouts.map(({ label, color, minor }) => ({ label, color, minor }));
    refill(this.readouts, shape, () =>
      shape.map(({ label, color, minor }) =>
        el(
          "span",
          { class: minor && "sv-minor" },
          el("span", {}, `${label} `),
          el("b", { style: `--sv-tint: var(--sv-${color})` }),
          " ",
        ),
      ),
    );
    readouts.forEach(({ value, help }, k) => {
      const node = /** @type {HTMLElement} */ (this.readouts.children[k]);
      assign(node, { title: help });
      setText(node.children[1], value);
    });
    this.formulas.show(formulas);
    setText(this.sentence, sentence);
    refill(this.offer, offer, () => [offer && offerButton(this.choose, offer)]);
    assign(this.more, {
      hidden: Boolean(this.page.layout.lesson || this.page.layout.following || this.page.poll || tiles.length),
    });
    if (this.more.hidden) assign(this.sheet, { hidden: true });
    if (!this.page.pressed) this.fit();
    if (numbers && this.wantsNumbers) this.showNumbers(numbers);
  }

  /** The line keeps its height, so that the picture never moves. A long sentence gets smaller instead. */
  fit() {
    const { saying } = this;
    shrinkToFit(this.formulas.node);
    const fitted = `${saying.clientWidth} ${saying.textContent}`;
    if (fitted !== this.fitted) saying.style.removeProperty("--sv-fit");
    this.fitted = fitted;
    // Letters reach beyond lines that are set tightly, so the sentence's own box is no measure.
    const overflows = () =>
      saying.scrollHeight > this.line.clientHeight + 1 || saying.scrollWidth > saying.clientWidth + 1;
    if (!this.page.layout.lesson) shrinkToFit(saying, undefined, overflows);
  }

  /** @param {Numbers} numbers */
  showNumbers({ formulas, notes, tables, latex }) {
    this.sums.show(formulas);
    refill(this.details, [notes, tables, latex], () => [
      ...notes.map((note) => el("p", {}, note)),
      ...tables.map(table),
      latex && el("h2", {}, "The worked solution, as LaTeX"),
      latex && copyable(this.messages, "The worked solution", latex),
    ]);
    // On a phone the sheet stands at the page's end, and only now has its height.
    if (this.justOpened)
      this.sheet.scrollIntoView({ block: getComputedStyle(this.sheet).position === "absolute" ? "nearest" : "start" });
    this.justOpened = false;
  }
}
