// The tooltip, and the ring that marks the hovered point in every view.

import { el, fill } from "../base/dom.js";
import { placeOf, within } from "../base/screen.js";
import { numberText } from "../base/values.js";
import { nameOf } from "../document/classes.js";
import { Plot, rowsOf } from "../plot2d/plot.js";
import { nearest } from "../plot2d/viewport.js";

/** @import {Job} from "../client/scheduler.js" */
/** @import {Plot3D} from "../plot3d/plot3d.js" */
/** @import {Needs} from "../needs.js" */
/** @import {DocumentRequest, Frame, Mark, Pair, Panel, Reply} from "../types.js" */

const AFTER_A_TAP = 2500; // ms for which the tooltip shows

/** The name of each thing that a frame says of its points, and its text for a row. @param {Frame} frame @returns {[string, (row: number) => string][]} */
export function tooltipColumns(frame) {
  return Object.entries(frame.tooltips).map(([name, column]) => [
    name,
    (row) =>
      column.names ? column.names[column.codes[row]] : Number.isNaN(column[row]) ? "" : numberText(column[row]),
  ]);
}

export class Hover {
  /** @param {Needs<"page" | "scheduler" | "plot" | "repaint">} needs */
  constructor({ page, scheduler, plot, repaint }) {
    this.page = page;
    this.scheduler = scheduler;
    this.mainPlot = plot;
    this.repaint = repaint;
    this.tip = el("div", { class: "sv-tip", role: "tooltip", hidden: true });
    /** @type {number | null} */
    this.row = null;
    /** @type {Plot | Plot3D | null} */
    this.plot = null;
    /** The empty place under the pointer. @type {Pair | null} */
    this.probing = null;
    this.probeDue = false;
    this.timer = 0;
  }

  /** @param {Plot | Plot3D} plot */
  watch(plot) {
    const { canvas } = plot;
    canvas.addEventListener("pointermove", (event) =>
      event.buttons ? this.clear() : this.over(plot, plot.pixel(event), 9),
    );
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.clear());
    canvas.addEventListener("wheel", () => this.clear(), { passive: true });
  }

  /** @param {Plot | Plot3D} plot @param {Pair} pixel @param {number} reach */
  over(plot, pixel, reach) {
    if (this.page.frame?.main.targets.length) return this.clear(); // its ring would look like a pick
    const row = nearest(plot.rows(), pixel, reach * this.page.look.scale);
    if (row !== null) return this.describe(row, plot);
    const onMain = plot instanceof Plot && plot === this.mainPlot() && !plot.small;
    if (!onMain || !plot.viewport?.contains(pixel)) return this.clear();
    if (this.row !== null) this.clear();
    Object.assign(this, { plot, probing: pixel, probeDue: true });
    this.place(pixel);
    this.scheduler.sendNext();
  }

  /** A finger never leaves, so what it has asked for goes by itself. @param {Plot} plot @param {Pair} pixel @param {number} reach */
  tapped(plot, pixel, reach) {
    this.over(plot, pixel, reach);
    this.timer = setTimeout(() => this.clear(), AFTER_A_TAP);
  }

  /** Ask what is under the pointer, if that is due. @param {DocumentRequest} state @returns {Job | null} */
  job(state) {
    const { viewport } = this.mainPlot();
    if (!this.probeDue || !this.probing || !viewport) return null;
    this.probeDue = false;
    /** @param {Reply<"probe">} reply */
    const done = ({ lines = [] }) => this.probing && this.say(lines, this.probing);
    return { request: { ...state, ask: "probe", at: viewport.at(this.probing) }, done };
  }

  /** @param {number} row @param {Plot | Plot3D} plot */
  describe(row, plot) {
    Object.assign(this, { plot, probing: null });
    this.mark(row);
    this.refresh();
  }

  /** Say the same of the hovered place, from the latest frame. */
  refresh() {
    const { frame, fitted } = this.page;
    const { row } = this;
    this.probeDue = Boolean(this.probing);
    if (row === null || !frame || !fitted) return;
    const found = this.plot?.rows().find(([other]) => other === row);
    if (!found) return this.clear();
    const lines = tooltipColumns(frame).flatMap(([name, text]) => {
      const value = text(row);
      return value ? [frame.tooltips[name].names ? value : `${name} = ${value}`] : [];
    });
    const name = nameOf(fitted, fitted.y[row]);
    this.say([...(name === undefined ? [] : [`class ${name}`]), ...lines], found[1]);
  }

  /** @param {string[]} lines @param {Pair} pixel */
  say(lines, pixel) {
    this.tip.hidden = !lines.length;
    fill(this.tip, ...lines.map((line) => el("div", {}, line)));
    this.place(pixel);
  }

  /** @param {Pair} pixel */
  place([x, y]) {
    if (!this.plot) return;
    const [room, plot] = [this.page.root, this.plot.canvas].map(placeOf);
    const [left, top] = within(room, plot.left, plot.top);
    const { offsetWidth, offsetHeight, style } = this.tip;
    const fits = left + x + 30 + offsetWidth < this.page.root.offsetWidth;
    style.left = `${fits ? left + x + 18 : Math.max(left + x - 18 - offsetWidth, 0)}px`;
    style.top = `${Math.min(top + y + 14, this.page.root.offsetHeight - offsetHeight)}px`;
  }

  /** @param {number | null} row */
  mark(row) {
    if (row === this.row) return;
    this.row = row;
    this.repaint();
  }

  clear() {
    clearTimeout(this.timer);
    this.probing = null;
    if (!this.tip.hidden) this.tip.hidden = true;
    this.mark(null);
  }

  /** @param {Panel} panel @returns {Mark[]} */
  marks(panel) {
    const found = this.row === null ? [] : rowsOf(panel.marks, 2).filter(([row]) => row === this.row);
    return found.map(([, at]) => ({ kind: "Points", style: "chosen", at }));
  }
}
