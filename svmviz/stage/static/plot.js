// One 2D panel: a canvas with its axes, and a legend under it.

import { el, same } from "./dom.js";
import { paintMark, paintText, swatch } from "./paint.js";
import { Viewport, roundTicks } from "./viewport.js";

export class Plot {
  constructor(look, testid) {
    this.look = look;
    this.canvas = el("canvas");
    this.surface = el("div", { class: "sv-surface", "data-testid": testid }, this.canvas);
    this.legend = el("div", { class: "sv-legend" });
    this.context = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    this.size = [0, 0];
    this.gutter = 0; // extra room for long tick labels, in characters
    this.shape = null; // width over height, if the plot must keep one
    this.viewport = null;
  }

  measure() {
    this.size = [this.surface.clientWidth, this.surface.clientHeight];
  }

  /** The pixels inside the axes. */
  get rect() {
    const { scale } = this.look;
    const [x, below] = [(54 + 7 * this.gutter) * scale, 45 * scale];
    let [width, height] = [Math.max(this.size[0] - x - 4, 20), Math.max(this.size[1] - below - 2, 20)];
    if (this.shape) [width, height] = [Math.min(width, height * this.shape), Math.min(height, width / this.shape)];
    return { x, y: 2, width, height };
  }

  /** Make room for the y axis's numbers in this box. */
  fitGutter(box, ticks) {
    const texts = (ticks ?? roundTicks(box[0][1], box[1][1], 6)).map(([, text]) => text.length);
    this.gutter = Math.max(Math.max(...texts) - 4, 0);
  }

  draw(panel, box, extraMarks) {
    const { context, canvas, look } = this;
    const [width, height] = this.size.map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const view = (this.viewport = new Viewport(box, panel.ratio, this.rect));
    const { rect } = view;
    context.resetTransform();
    context.globalAlpha = 1;
    context.drawImage(this.backdrop(panel, view, width, height), 0, 0);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.save();
    context.beginPath();
    context.rect(...[rect.x, rect.y, rect.width, rect.height].map(Math.round));
    context.clip();
    const marks = [...panel.marks, ...extraMarks];
    for (const mark of marks) paintMark(context, mark, view, look);
    context.restore();
    this.showLegend(marks);
    if (!panel.note) return;
    context.font = `${14 * look.scale}px ${look.font}`;
    context.textAlign = "left";
    context.textBaseline = "top";
    paintText(context, panel.note, rect.x + 6, rect.y + 5, look.palette.muted, look, rect.width - 12);
  }

  /** The paper and the axes, which are drawn again only when they change. */
  backdrop(panel, view, width, height) {
    const { look } = this;
    const key = [width, height, view.rect, view.visible, panel.titles, panel.ticks, look.theme, look.scale, document.fonts.status];
    if (!same(key, this.backdropKey)) {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
      context.fillStyle = look.palette.paper;
      context.fillRect(0, 0, width, height);
      context.scale(devicePixelRatio, devicePixelRatio);
      this.drawAxes(context, panel, view);
      [this.backdropKey, this.axes] = [key, canvas];
    }
    return this.axes;
  }

  drawAxes(context, panel, view) {
    const { look } = this;
    const { rect, visible } = view;
    const { scale, palette } = look;
    const bottom = rect.y + rect.height;
    const across = (room) => roundTicks(visible[0][0], visible[1][0], rect.width / room / scale);
    const longest = Math.max(...across(60).map(([, text]) => text.length));
    context.font = `${14 * scale}px ${look.font}`;
    context.textBaseline = "middle";
    context.textAlign = "center";
    for (const [value, text] of panel.ticks[0] ?? across(Math.max(60, 9 * longest))) {
      const x = Math.round(view.x(value));
      if (!view.contains(x, rect.y)) continue;
      context.fillStyle = palette.grid;
      context.fillRect(x, rect.y, 1, rect.height);
      context.fillStyle = palette.muted;
      const half = context.measureText(text).width / 2;
      if (x + half <= this.size[0]) context.fillText(text, x, bottom + 11 * scale);
    }
    context.textAlign = "right";
    for (const [value, text] of panel.ticks[1] ?? roundTicks(visible[0][1], visible[1][1], rect.height / 50 / scale)) {
      const y = Math.round(view.y(value));
      if (!view.contains(rect.x, y)) continue;
      context.fillStyle = palette.grid;
      context.fillRect(rect.x, y, rect.width, 1);
      context.fillStyle = palette.muted;
      context.fillText(text, rect.x - 5, Math.max(y, 8 * scale), rect.x - 22 * scale);
    }
    context.strokeStyle = palette.grid;
    context.lineWidth = 1;
    context.setLineDash([]);
    context.strokeRect(Math.round(rect.x) + 0.5, rect.y + 0.5, Math.round(rect.width), Math.round(rect.height));
    context.font = `${16 * scale}px ${look.font}`;
    context.fillStyle = palette.ink;
    context.textAlign = "center";
    context.fillText(panel.titles[0], rect.x + rect.width / 2, bottom + 29 * scale, rect.width);
    context.save();
    context.translate(9 * scale, rect.y + rect.height / 2);
    if (panel.titles[1].length > 1) context.rotate(-Math.PI / 2);
    context.fillText(panel.titles[1], 0, 0, rect.height);
    context.restore();
  }

  showLegend(marks) {
    const named = marks.filter((mark) => mark.name && mark.at.length);
    const entries = [...new Map(named.map((m) => [m.style + m.name, [m.name, m.style, m.kind]])).values()];
    const key = [entries, this.look.theme, this.look.scale];
    if (same(key, this.legendKey)) return;
    this.legendKey = key;
    const item = ([name, style, kind]) => el("span", {}, swatch(style, kind, this.look), el("span", {}, name));
    this.legend.replaceChildren(...entries.map(item));
  }

  pixel(event) {
    // Asking costs a layout, so a gesture uses the answer from its start.
    if (!event.buttons || event.type === "pointerdown") this.corner = this.canvas.getBoundingClientRect();
    return [event.clientX - this.corner?.left, event.clientY - this.corner?.top];
  }
}

/** Where each row of the data lies in a panel, as [row, x, y]. */
export function* rowsOf(panel) {
  for (const { rows, at } of panel.marks) {
    for (let i = 0; i < (rows?.length ?? 0); i++) yield [rows[i], at[2 * i], at[2 * i + 1]];
  }
}

/** Of [thing, x, y] in pixels, the thing nearest a pixel, if it is within reach. */
export function nearest(candidates, [x, y], reach) {
  let best = null;
  for (const [thing, px, py] of candidates) {
    const distance = Math.hypot(px - x, py - y);
    if (distance <= reach) [best, reach] = [thing, distance];
  }
  return best;
}
