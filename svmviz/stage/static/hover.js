// The tooltip, and the ring that marks the hovered point in both views.

import { el, number } from "./dom.js";
import { nearest, rowsOf } from "./plot.js";

export class Hover {
  constructor(stage) {
    this.stage = stage;
    this.tip = el("div", { class: "sv-tip", role: "tooltip", hidden: true });
    this.row = null;
    this.probing = null;
    for (const view of [stage.plot, stage.sidePlot, stage.space]) {
      view.surface.addEventListener("pointermove", (event) => {
        if (event.buttons) return view === stage.space && this.clear();
        const { left, top } = view.surface.getBoundingClientRect();
        this.over(view, [event.clientX - left, event.clientY - top], 9);
      });
      view.surface.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.clear());
    }
    stage.space.surface.addEventListener("wheel", () => this.clear(), { passive: true, capture: true });
  }

  /** Each row's pixel in a view, as [row, x, y]. */
  pixels(view) {
    const { frame, plot, space } = this.stage;
    if (view === space) return [...space.rows()];
    const panel = view === plot ? frame?.main : frame?.side;
    if (!panel || !view.viewport) return [];
    return [...rowsOf(panel)].map(([row, x, y]) => [row, view.viewport.x(x), view.viewport.y(y)]);
  }

  over(view, pixel, reach) {
    const { stage } = this;
    const row = nearest(this.pixels(view), pixel, reach * stage.look.scale);
    if (row !== null) return this.describe(row, view);
    if (view !== stage.plot || !stage.frame?.main.editable || !view.viewport?.contains(...pixel)) return this.clear();
    if (this.row !== null) this.clear();
    this.probing = pixel;
    this.place(view, pixel);
    stage.probe(view.viewport.at(...pixel));
  }

  showProbe(probe) {
    if (!this.probing) return;
    this.fill(probe ? [`f = ${number(probe.f, 4)}`, `a new point here: class ${probe.class}`] : []);
    this.place(this.stage.plot, this.probing);
  }

  describe(row, view) {
    this.probing = null;
    this.view = view;
    this.mark(row);
    this.refresh();
  }

  /** Say the same of the hovered point, from the latest frame. */
  refresh() {
    const { frame, shown, plot, space } = this.stage;
    if (this.probing) this.stage.probe(plot.viewport.at(...this.probing));
    if (this.row === null) return;
    const found = this.pixels(this.view).find(([row]) => row === this.row);
    if (!found) return this.clear();
    const lines = Object.entries(frame.facts).flatMap(([name, column]) => {
      if (column.names) return [column.names[column.codes[this.row]]];
      return Number.isNaN(column[this.row]) ? [] : [`${name} = ${number(column[this.row], 4)}`];
    });
    const label = shown.y?.[this.row];
    this.fill([...(label ? [`class ${shown.classes[Number(label > 0)]}`] : []), ...lines]);
    this.place(this.view, found.slice(1));
    space.mark(this.row);
  }

  fill(lines) {
    this.tip.hidden = !lines.length;
    this.tip.replaceChildren(...lines.map((line) => el("div", {}, line)));
  }

  place(view, [x, y]) {
    const { left, top } = view.surface.getBoundingClientRect();
    const fits = left + x + 30 + this.tip.offsetWidth < innerWidth;
    this.tip.style.left = `${fits ? left + x + 18 : left + x - 18 - this.tip.offsetWidth}px`;
    this.tip.style.top = `${top + y + 14}px`;
  }

  mark(row) {
    if (row === this.row) return;
    this.row = row;
    this.stage.space.mark(row);
    this.stage.repaint();
  }

  clear() {
    this.probing = null;
    this.tip.hidden = true;
    this.mark(null);
  }

  marks(panel) {
    const found = this.row === null ? [] : [...rowsOf(panel)].filter(([row]) => row === this.row);
    return found.map(([, x, y]) => ({ kind: "Points", style: "chosen", size: 1, at: [x, y] }));
  }
}
