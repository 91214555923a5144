// The main view: one plot, or several tiles of the same points, each under its own heading.

import { assign, button, div, el, fill, refill, setText, shrinkToFit } from "../base/dom.js";
import { numberBox } from "../widgets/slider.js";
import { Plot } from "./plot.js";

/** @import {Needs} from "../needs.js" */
/** @import {Frame, SliderControl, Tile, TileValue} from "../types.js" */

/** @param {Needs<"read" | "change">} needs @param {TileValue} value */
function valueControl({ read, change }, { control, values, index, shown }) {
  /** @param {number | string} chosen */
  const choose = (chosen) => change({ [control.name]: values.map((old, k) => (k === index ? chosen : old)) });
  const label = `${control.label} of panel ${index + 1}`;
  if (!control.options) {
    const box = numberBox(read, /** @type {SliderControl} */ (control), label, choose);
    box.show(shown);
    return el("label", {}, `${control.label} =`, box.node);
  }
  const options = Object.keys(control.options).map((name) => el("option", { selected: name === values[index] }, name));
  const select = el("select", { "aria-label": label, onchange: () => choose(select.value) }, ...options);
  return select;
}

export class Tiles {
  /** @param {Needs<"page" | "read" | "change" | "invalidate">} needs @param {(plot: Plot, open: (() => void) | null) => void} adopt called for each new plot, with what a click on a tile does */
  constructor({ page, read, change, invalidate }, adopt) {
    this.invalidate = invalidate;
    /** The one tile that a follower of a room has picked to fill the view. @type {number | null} */
    this.enlarged = null;
    this.page = page;
    this.read = read;
    this.change = change;
    this.adopt = adopt;
    this.node = div("tiles");
    this.single = this.make(false);
    /** @type {ReturnType<Tiles["make"]>[]} */
    this.made = [];
    this.shown = [this.single];
    fill(this.node, this.single.node);
  }

  /** @param {boolean} small */
  make(small) {
    const plot = new Plot(() => this.page.look, small);
    const [values, caption] = [el("span", { class: "sv-values" }), el("span")];
    // A click on the plot opens it too. This button is for the keyboard, and shows when it has the focus.
    const opener = button("Open", () => tile.open());
    opener.className = "sv-open";
    const heading = div("heading", values, caption);
    const node = div("tile", small && heading, plot.node, small && opener);
    const tile = { plot, heading, values, caption, opener, node, open: () => {} };
    this.adopt(plot, small ? () => tile.open() : null);
    return tile;
  }

  get plots() {
    return this.shown.map(({ plot }) => plot);
  }

  /** Returns whether other plots are shown than before. @param {Pick<Frame, "tiles" | "columns">} frame */
  arrange({ tiles: all, columns }) {
    if (!this.page.layout.following || (this.enlarged ?? 0) >= all.length) this.enlarged = null;
    const tiles = this.enlarged === null ? all : [all[this.enlarged]];
    while (this.made.length < tiles.length) this.made.push(this.make(true));
    const wanted = tiles.length ? this.made.slice(0, tiles.length) : [this.single];
    const changed = wanted[0] !== this.shown[0] || wanted.length !== this.shown.length;
    this.shown = wanted;
    if (changed) {
      fill(this.node, ...wanted.map(({ node }) => node));
      this.node.style.setProperty("--sv-columns", String(tiles.length > 1 ? columns : 1));
      if (tiles.length) this.node.dataset.testid = "compare";
      else delete this.node.dataset.testid;
    }
    tiles.forEach((tile, k) => {
      this.head(wanted[k], tile, k);
    });
    if (tiles.length && !this.page.pressed) this.fitHeadings();
    if (tiles.length) assign(this.node.dataset, { margins: JSON.stringify(tiles.map(({ margin }) => margin)) });
    else delete this.node.dataset.margins;
    return changed;
  }

  /** All headings get the size of text at which the longest fits. */
  fitHeadings() {
    const { style } = this.node;
    style.removeProperty("--sv-fit");
    const overflows = () => this.shown.some(({ heading }) => heading.scrollWidth > heading.clientWidth);
    shrinkToFit(this.node, 0.7, overflows);
  }

  /** @param {Tiles["single"]} made @param {Tile} tile @param {number} index */
  head(made, { values, caption, settings }, index) {
    refill(made.values, values, () => values.map((value) => valueControl(this, value)));
    setText(made.caption, caption);
    made.values.inert = Boolean(this.page.layout.following);
    assign(made.opener, { ariaLabel: `Open panel ${index + 1}` });
    made.open = () => {
      if (!this.page.layout.following) return this.change(settings, true);
      this.enlarged = this.enlarged === null ? index : null;
      this.invalidate();
    };
  }
}
