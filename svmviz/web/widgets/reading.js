// Beside a box for mathematics: how its text was understood, typeset, or why it was not.

import { el, refill } from "../base/dom.js";
import { focusNear } from "../base/screen.js";
import { formula } from "../formulas/element.js";

/** @import {Reading} from "../types.js" */

export class ReadingLine {
  /** @param {HTMLInputElement} box */
  constructor(box) {
    this.box = box;
    this.node = el("output", { class: "sv-reading", "data-testid": "reading" });
  }

  /** @param {Reading | undefined} reading */
  show({ latex, mistake } = { latex: "", mistake: "" }) {
    refill(this.node, [latex, mistake], () => {
      this.box.ariaInvalid = String(Boolean(mistake));
      // A phone's keyboard hides all but the box, so the message has to come into view.
      if (mistake && this.box === focusNear(this.box))
        requestAnimationFrame(() => this.node.scrollIntoView({ block: "nearest" }));
      return [mistake ? el("span", { class: "sv-misread" }, mistake) : latex && formula(latex)];
    });
  }
}
