// The invitation to drag a point. It points at one that matters, and goes for good once it is taken.

import { assign, div, el, setText } from "../base/dom.js";

/** @import {Needs} from "../needs.js" */
/** @import {Plot} from "../plot2d/plot.js" */

const INSET = 10; // pixels between the plot's edge and the words
const UNDO = 32; // pixels that the button takes
const CLEAR = 60; // pixels from that edge that the words need

export class Hint {
  /** @param {Needs<"store" | "page" | "host" | "library">} needs */
  constructor({ store, page, host, library }) {
    this.store = store;
    this.page = page;
    this.library = library;
    this.wanted = Boolean(host.home) && !library.noted("localStorage", "dragged");
    this.words = el("span");
    this.node = div("hint", this.words, el("i"));
    this.node.hidden = true;
  }

  /** @param {Plot} plot @param {boolean} editable @param {boolean} undoShows whether that button stands at the plot's top */
  show({ viewport, small }, editable, undoShows) {
    if (!this.wanted) return;
    const { frame, layout, presenting, asking } = this.page;
    const { data, drawn } = this.store.doc;
    if (drawn) {
      this.wanted = false;
      this.library.note("localStorage", "dragged", "yes");
    }
    const fits = this.wanted && editable && !small && !layout.lesson && !presenting && !asking;
    const rows = fits ? Array.from(frame?.notable ?? []).filter((row) => row < data.y.length) : [];
    const pixels = viewport ? rows.map((row) => viewport.pixel(data.X[row])).filter((at) => viewport.contains(at)) : [];
    assign(this.node, { hidden: !pixels.length });
    if (!pixels.length || !viewport || !frame) return;
    // The words stand at the top of the plot, or at its foot if a label is in their way.
    const { y, height } = viewport.rect;
    const top = y + (undoShows ? UNDO * this.page.look.scale : 0);
    const low = frame.main.marks.some(({ kind, at }) => kind === "Label" && viewport.y(at[1]) < top + CLEAR);
    const edge = low ? y + height - INSET : top + INSET;
    const away = (/** @type {number[]} */ pixel) => (low ? edge - pixel[1] : pixel[1] - edge);
    const [near] = pixels.filter((pixel) => away(pixel) > CLEAR).sort((a, b) => away(a) - away(b));
    if (!near) return assign(this.node, { hidden: true });
    setText(this.words, layout.words.invitation);
    this.node.classList.toggle("sv-low", low);
    assign(this.node.style, { left: `${near[0]}px`, top: `${Math.min(edge, near[1])}px`, height: `${away(near)}px` });
    // The words slide along their line, so that they stay inside the plot.
    assign(this.words.style, { translate: `${(-100 * (near[0] - viewport.rect.x)) / viewport.rect.width}%` });
  }
}
