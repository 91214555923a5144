// What the hand can do to the 2D view, whether by mouse, touch or keys.

import { added, flipped, moved, removed } from "./edits.js";
import { nearest } from "./plot.js";
import { shifted, zoomed } from "./viewport.js";

export class Editor {
  constructor(stage) {
    this.stage = stage;
    this.tool = "move"; // or "brush", "erase", "flip"
    this.label = 1; // the class of new points
    this.selected = null; // a row of the data, or the name of a knob
  }

  get data() {
    return this.stage.store.doc.data;
  }

  get viewport() {
    return this.stage.plot.viewport;
  }

  /** Whether the view is the plane of the data, and up to date enough to be edited. */
  get onPlane() {
    const { frame, store } = this.stage;
    return Boolean(frame?.main.editable && store.view.box && this.viewport && this.data.X);
  }

  get editable() {
    return this.onPlane && this.stage.layout.editable;
  }

  /** Everything that can be picked up, as [row or knob, position]. */
  things() {
    const { frame, store } = this.stage;
    const knobs = (frame?.main.marks ?? []).filter((m) => m.knob).map((m) => [m.knob, [...m.at]]);
    if (!this.editable) return knobs;
    const hidden = new Set(store.doc.settings.hide.includes("held") ? this.data.held : []);
    return [...[...this.data.X.entries()].filter(([row]) => !hidden.has(row)), ...knobs];
  }

  positionOf(thing) {
    return this.things().find(([other]) => other === thing)?.[1];
  }

  thingAt(pixel, reach) {
    const { viewport } = this;
    if (!viewport?.contains(...pixel)) return null;
    const placed = this.things().map(([thing, [x, y]]) => [thing, viewport.x(x), viewport.y(y)]);
    const knobs = placed.filter(([thing]) => typeof thing === "string");
    const within = reach * this.stage.look.scale;
    return nearest(knobs, pixel, 1.4 * within) ?? nearest(placed, pixel, within);
  }

  select(thing) {
    this.selected = thing;
    this.stage.repaint();
  }

  /** The changes from here to `end` are one step of undo. */
  begin() {
    this.unsaved = true;
  }

  apply(change) {
    if (this.unsaved) this.stage.store.checkpoint();
    this.unsaved = false;
    this.stage.store.update(change);
  }

  /** Take back the changes since `begin`. */
  cancel() {
    if (this.unsaved) return;
    this.stage.store.undo();
    this.stage.store.future = [];
  }

  end() {
    this.unsaved = false;
    this.stage.commit();
  }

  move(thing, pixel) {
    const at = this.viewport.place(...pixel);
    this.apply(typeof thing === "string" ? { knobs: { [thing]: at } } : { data: moved(this.data, thing, at) });
  }

  add(pixels, otherClass) {
    if (!this.editable) return;
    const { maxPoints } = this.stage.layout;
    const room = maxPoints - this.data.X.length;
    if (room <= 0) return this.stage.tell(`The limit is ${maxPoints.toLocaleString("en")} points.`);
    const inside = pixels.filter((pixel) => this.viewport.contains(...pixel)).slice(0, room);
    const points = inside.map((pixel) => this.viewport.place(...pixel));
    if (points.length) this.apply({ data: added(this.data, points, otherClass ? -this.label : this.label) });
  }

  remove(row) {
    if (typeof row !== "number") return;
    this.selected = null;
    this.stage.hover.clear();
    this.apply({ data: removed(this.data, row) });
  }

  flip(row) {
    if (typeof row === "number") this.apply({ data: flipped(this.data, row) });
  }

  pan(dx, dy) {
    const { unit } = this.viewport;
    this.stage.lookAt(shifted(this.stage.box, [-dx * unit[0], dy * unit[1]]));
  }

  zoom(factor, pixel) {
    if (!this.viewport) return;
    const { box } = this.stage;
    const middle = [0, 1].map((k) => (box[0][k] + box[1][k]) / 2);
    this.stage.lookAt(zoomed(box, pixel ? this.viewport.at(...pixel) : middle, factor));
  }

  /** Marks for the selection, and for points that the last fit has not caught up with. */
  marks() {
    const { shown, frame } = this.stage;
    const marks = [];
    if (this.editable && shown.X && shown.X !== this.data.X) {
      const known = new Set(shown.X);
      for (const [label, style] of [[1, "new-positive"], [-1, "new-negative"]]) {
        const at = this.data.X.filter((point, row) => !known.has(point) && this.data.y[row] === label);
        if (at.length < 200) marks.push({ kind: "Points", style, size: 1, at: at.flat() });
      }
    }
    const at = frame && this.selected !== null && this.positionOf(this.selected);
    return at ? [...marks, { kind: "Points", style: "chosen", size: 1, at }] : marks;
  }
}
