// One 2D panel on a canvas, with its axes.

import { el } from "../base/dom.js";
import { density, placeOf, within } from "../base/screen.js";
import { clamp, same } from "../base/values.js";
import { contextOf, paintMarks, paintText, prepare, release } from "./paint.js";
import { roundTicks, strideOf, Viewport } from "./viewport.js";

/** @import {Context} from "./paint.js" */
/** @import {Box, Look, Mark, Pair, Panel} from "../types.js" */

/** Whether the y axis's title runs along the axis. @param {string} title */
const isRotated = (title) => title.length > 3;

export class Plot {
  /** @param {() => Look} look @param {boolean} small whether it is a tile, which has no axis titles */
  constructor(look, small = false) {
    this.getLook = look;
    this.small = small;
    this.canvas = el("canvas");
    this.node = el("div", { class: "sv-plot" }, this.canvas);
    this.context = contextOf(this.canvas, false);
    this.backdrop = contextOf(el("canvas"), false);
    this.size = [0, 0];
    this.gutter = 0; // extra room for long tick labels, in characters; −7 takes all the room away
    /** Width over height of the plot that the frames were made for, if that is not this one. @type {number | null} */
    this.shape = null;
    /** @type {Viewport | null} */
    this.viewport = null;
    /** @type {Panel | null} */
    this.panel = null;
    /** @type {unknown} */
    this.backdropKey = null;
    this.corner = { left: 0, top: 0, scale: 1 };
  }

  /** Marks and text are smaller in a tile or on a phone. */
  get look() {
    const look = this.getLook();
    const room = Math.min(...this.size) / look.scale;
    return { ...look, scale: look.scale * (room < 240 && this.small ? 0.75 : this.small || room < 380 ? 0.85 : 1) };
  }

  release() {
    for (const context of [this.context, this.backdrop]) release(context);
    this.backdropKey = null;
  }

  measure() {
    this.size = [this.node.clientWidth, this.node.clientHeight];
  }

  /** Whether it is too small to spend room on the axes' numbers. */
  get bare() {
    return this.small && this.size[0] < 200;
  }

  /** The pixels that the axes' numbers and titles take, to the left and below. */
  get axisRoom() {
    const { scale } = this.look;
    const room = this.bare ? [1, 1] : this.small ? [34 + 7 * this.gutter, 22] : [50 + 7 * this.gutter, 42];
    return room.map((length) => length * scale);
  }

  /** The pixels inside the axes. */
  get rect() {
    const [x, below] = this.axisRoom;
    let [width, height] = [Math.max(this.size[0] - x - 2, 20), Math.max(this.size[1] - below - 2, 20)];
    if (this.shape && this.panel?.ratio) {
      // Such a frame covers every shape between its box's own and the one that it was made for.
      const { box, ratio } = this.panel;
      const own = (ratio * (box[1][0] - box[0][0])) / (box[1][1] - box[0][1]);
      const shape = clamp(width / height, Math.min(own, this.shape), Math.max(own, this.shape));
      [width, height] = [Math.min(width, height * shape), Math.min(height, width / shape)];
    }
    return { x: x + Math.max(this.size[0] - x - 2 - width, 0) / 2, y: 2, width, height };
  }

  /** Make room for the y axis's numbers. Returns whether that moves the axes. @param {Panel} panel @param {Box} box */
  fitGutter(panel, box) {
    const lengths = (panel.ticks[1] ?? roundTicks(box[0][1], box[1][1], 6)).map(([, text]) => text.length);
    const before = this.gutter;
    const unused = panel.ticks[1]?.length === 0 && !panel.titles[1] && !this.small;
    const descenders = isRotated(panel.titles[1]) && !this.small ? 1 : 0;
    this.gutter = unused ? -7 : Math.max(4, ...lengths) - 4 + descenders;
    return this.gutter !== before;
  }

  /** @param {Panel} panel @param {Box} box @param {Mark[]} extraMarks */
  draw(panel, box, extraMarks) {
    const { context, look } = this;
    this.panel = panel;
    if (!this.size[0] || !this.size[1]) return;
    const view = new Viewport(box, panel.ratio, this.rect);
    const { rect } = view;
    this.viewport = view;
    this.drawBackdrop(panel, view);
    prepare(context, this.size);
    context.save();
    context.resetTransform();
    context.drawImage(this.backdrop.canvas, 0, 0);
    context.scale(density(), density());
    context.beginPath();
    context.rect(Math.round(rect.x), Math.round(rect.y), Math.round(rect.width), Math.round(rect.height));
    context.clip();
    // In a tile, marks shrink further than text can.
    const scale = this.small
      ? clamp(Math.round(Math.min(rect.width, rect.height) / 16) / 20, 0.4, look.scale)
      : look.scale;
    paintMarks(context, [...panel.marks, ...extraMarks], view, { ...look, scale });
    context.restore();
    if (!panel.note || this.small) return;
    context.font = `${14 * look.scale}px ${look.font}`;
    context.textAlign = "left";
    context.textBaseline = "top";
    paintText(context, panel.note, [rect.x + 6, rect.y + 5], "muted", look, rect.width - 12);
  }

  /** The paper and the axes, which are drawn again only when they change. @param {Panel} panel @param {Viewport} view */
  drawBackdrop({ titles: [title, up], invitation, ticks }, view) {
    const titles = [invitation || title, up];
    const { look, size, backdrop: context } = this;
    const key = [size, density(), view.rect, view.visible, titles, ticks, look.colors, document.fonts.status];
    if (same(key, this.backdropKey)) return;
    this.backdropKey = key;
    const { rect, visible } = view;
    const { scale, palette } = look;
    const bottom = rect.y + rect.height;
    prepare(context, size);
    context.fillStyle = palette.paper;
    context.fillRect(0, 0, size[0] + 1, size[1] + 1);
    /** @param {number} room */
    const across = (room) => roundTicks(visible[0][0], visible[1][0], rect.width / room / scale);
    const longest = Math.max(...across(60).map(([, text]) => text.length));
    context.font = `${14 * scale}px ${look.font}`;
    context.textBaseline = "middle";
    context.textAlign = "center";
    const along = ticks[0] ?? across(Math.max(60, 9 * longest));
    const extents = along.map(([value, text]) => [view.x(value), context.measureText(text).width + 6 * scale]);
    const every = strideOf(extents);
    for (const [k, [value, text]] of along.entries()) {
      const x = Math.round(view.x(value));
      if (!view.contains([x, rect.y])) continue;
      context.fillStyle = palette.grid;
      context.fillRect(x, rect.y, 1, rect.height);
      context.fillStyle = palette.muted;
      if (!this.bare && k % every === 0 && x + context.measureText(text).width / 2 <= size[0])
        context.fillText(text, x, bottom + 11 * scale);
    }
    context.textAlign = "right";
    for (const [value, text] of ticks[1] ?? roundTicks(visible[0][1], visible[1][1], rect.height / 55 / scale)) {
      const y = Math.round(view.y(value));
      if (!view.contains([rect.x, y])) continue;
      context.fillStyle = palette.grid;
      context.fillRect(rect.x, y, rect.width, 1);
      context.fillStyle = palette.muted;
      if (!this.bare)
        context.fillText(text, rect.x - 5, Math.max(y, 8 * scale), rect.x - (this.small ? 5 : 20) * scale);
    }
    context.strokeStyle = palette.grid;
    context.lineWidth = 1;
    context.strokeRect(Math.round(rect.x) + 0.5, rect.y + 0.5, Math.round(rect.width), Math.round(rect.height));
    if (!this.small) drawTitles(context, titles, view, rect.x - this.axisRoom[0], look);
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pixel(event) {
    // Asking costs a layout, so a gesture uses the answer from its start.
    if (!event.buttons || event.type === "pointerdown") this.corner = placeOf(this.canvas);
    return within(this.corner, event.clientX, event.clientY);
  }

  /** Where each row of the data is on the screen. @returns {[number, Pair][]} */
  rows() {
    const { viewport, panel } = this;
    return viewport && panel ? rowsOf(panel.marks, 2).map(([row, at]) => [row, viewport.pixel(at)]) : [];
  }
}

/** @param {Context} context @param {string[]} titles @param {Viewport} view @param {number} left where the y axis's room begins @param {Look} look */
function drawTitles(context, [across, up], { rect }, left, { scale, font, palette }) {
  context.font = `${16 * scale}px ${font}`;
  context.fillStyle = palette.ink;
  context.textAlign = "center";
  context.fillText(across, rect.x + rect.width / 2, rect.y + rect.height + 28 * scale, rect.width);
  context.translate(left + 10 * scale, rect.y + rect.height / 2);
  if (isRotated(up)) context.rotate(-Math.PI / 2);
  context.fillText(up, 0, 0, rect.height);
}

/** Each row of the data that these marks show, with its coordinates. @param {Mark[]} marks @param {number} dimensions */
export function rowsOf(marks, dimensions) {
  /** @type {[number, number[]][]} */
  const found = [];
  for (const { rows, at } of marks) {
    for (let i = 0; rows && i < rows.length; i++) {
      found.push([rows[i], Array.from({ length: dimensions }, (_, k) => at[dimensions * i + k])]);
    }
  }
  return found;
}
