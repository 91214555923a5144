// What the hand can do to the main view, whether by mouse, touch or keys.

import { clamp } from "../base/values.js";
import { following, labelsOf, styleOf } from "../document/classes.js";
import { added, flipped, moved, removed, weighed, weightsOf } from "../document/edits.js";
import { nearest, shifted, zoomed } from "../plot2d/viewport.js";
import { Follower } from "./follower.js";

/** @import {Needs} from "../needs.js" */
/** @import {Box, Change, Mark, Pair} from "../types.js" */
/** @typedef {number | string} Thing a row of the data, or the name of a knob */

const PICK = 26; // pixels from a target, within which a tap picks it
const MOST_AWAITED = 200; // points that are drawn ahead of their fit
const [LIGHTEST, HEAVIEST] = [1 / 8, 32]; // the weights at which the tool goes round

export class Editor {
  /** @param {Needs<"store" | "page" | "host" | "messages" | "hover" | "plot" | "repaint" | "commit">} needs */
  constructor({ store, page, host, messages, hover, plot, repaint, commit }) {
    this.store = store;
    this.page = page;
    this.host = host;
    this.messages = messages;
    this.hover = hover;
    this.plot = plot;
    this.repaint = repaint;
    this.commit = commit;
    this.follower = new Follower();
    this.tool = "move"; // or "brush", "erase", "flip", "weigh"
    this.label = 1; // the class of new points
    /** @type {Thing | null} */
    this.selected = null;
    /** Whether the next change starts a step of undo. */
    this.starting = false;
    /** @type {(() => void) | null} */
    this.takeBack = null;
    /** How the handle that is being dragged writes its setting. @type {Mark["writes"]} */
    this.writes = null;
    /** When a tile was last let go of, in the time of events. */
    this.opened = Number.NEGATIVE_INFINITY;
  }

  get data() {
    return this.store.doc.data;
  }

  /** The region that the main view must show. */
  get box() {
    return this.store.doc.viewpoint.box ?? this.page.frame?.main.box;
  }

  /** Tiles share their size and their window, so the first one's viewport serves them all. */
  get viewport() {
    return this.plot().viewport;
  }

  /** Whether the view is the plane of the data, and up to date enough to be edited. */
  get editable() {
    const { store } = this;
    const { frame, layout } = this.page;
    return Boolean(
      layout.editable && frame?.main.editable && store.doc.viewpoint.box && this.data.features.length === 2,
    );
  }

  /** Everything that can be picked up, with its position. @returns {[Thing, Pair][]} */
  things() {
    const marks = this.plot().panel?.marks ?? [];
    const knobs = marks.flatMap(({ knob, at }) =>
      knob ? [/** @type {[Thing, Pair]} */ ([knob, [at[0], at[1]]])] : [],
    );
    if (!this.editable) return knobs;
    const hidden = new Set(this.data.held);
    if (hidden.size) for (const { rows } of marks) for (const row of Array.from(rows ?? [])) hidden.delete(row);
    return [...[...this.data.X.entries()].filter(([row]) => !hidden.has(row)), ...knobs];
  }

  /** Its position, if it can be picked up. @param {Thing | null} thing */
  placeOf(thing) {
    if (typeof thing === "number" && !this.data.held.length) return this.editable ? this.data.X[thing] : undefined;
    return thing === null ? undefined : this.things().find(([other]) => other === thing)?.[1];
  }

  /** @param {Thing | null} thing */
  pixelOf(thing) {
    const at = this.placeOf(thing);
    return at && this.viewport?.pixel(at);
  }

  /** @param {Pair} pixel @param {number} reach */
  thingAt(pixel, reach) {
    const { viewport } = this;
    if (!viewport?.contains(pixel)) return null;
    const placed = this.things().map(([thing, at]) => /** @type {[Thing, Pair]} */ ([thing, viewport.pixel(at)]));
    const knobs = placed.filter(([thing]) => typeof thing === "string");
    const within = reach * this.page.look.scale;
    return nearest(knobs, pixel, 1.4 * within) ?? nearest(placed, pixel, within);
  }

  /** @param {Thing | null} thing */
  select(thing) {
    this.selected = thing;
    this.repaint();
  }

  /** Put the tools away, as on a new page. */
  reset() {
    const label = labelsOf(this.data).includes(this.label) ? this.label : 1;
    Object.assign(this, { tool: "move", selected: null, label });
  }

  /** The changes from here to `end` are one step of undo. */
  begin() {
    Object.assign(this, { starting: true, takeBack: null });
  }

  /** @param {Change} change */
  apply(change) {
    const { store } = this;
    if (this.starting) this.takeBack = store.checkpoint(false, change.settings);
    this.starting = false;
    store.update({ ...change, touched: true, ...(change.data && { drawn: true }) });
  }

  /** Take back the changes since `begin`. */
  cancel() {
    this.follower.hide();
    this.takeBack?.();
  }

  end() {
    Object.assign(this, { starting: false, takeBack: null });
    this.follower.hide();
    this.commit();
  }

  /** The place of a pixel, on the grid if there is one. @param {Pair} pixel */
  place(pixel) {
    const { snap } = this.store.doc.settings;
    const at = this.viewport?.place(pixel);
    return snap && at ? at.map((value) => Number((Math.round(value / snap) * snap).toPrecision(15))) : at;
  }

  /** @param {Thing} thing @param {Pair} pixel */
  move(thing, pixel) {
    const at = this.place(pixel);
    const handle = this.plot().panel?.marks.find(({ knob }) => knob === thing);
    const scale = handle?.scale;
    if (this.starting) this.writes = handle?.writes ?? null; // a later frame's would move under the hand
    if (at && typeof thing === "number" && this.page.pressed && !this.page.frame?.tiles.length) {
      const style = styleOf(this.page.layout, this.data.y[thing]);
      this.follower.show(this.plot().node, this.viewport?.pixel(at) ?? pixel, style, this.page.look);
    }
    if (at && this.writes) {
      const { setting, numbers, before, after } = this.writes;
      const values = numbers.map(([a, b, c]) => Number((a * at[0] + b * at[1] + c).toPrecision(4)));
      const part = setting in this.store.doc.knobs ? "knobs" : "settings";
      this.apply({ [part]: { [setting]: before + values.join(", ") + after } });
    } else if (at && scale) {
      const value = clamp(Number(((at[1] - scale.origin) / scale.unit).toFixed(3)), scale.low, scale.high);
      this.apply({ settings: { [thing]: value } });
    } else if (at)
      this.apply(typeof thing === "string" ? { knobs: { [thing]: at } } : { data: moved(this.data, thing, at) });
  }

  /** @param {Pair} pixel @param {boolean} otherClass */
  add(pixel, otherClass) {
    const { messages } = this;
    const { layout } = this.page;
    if (!this.viewport?.contains(pixel)) return;
    if (this.page.frame?.main.targets.length && !layout.following) return this.pick(pixel);
    if (!this.editable) return this.host.onTap?.(this.viewport.place(pixel));
    if (this.data.X.length >= layout.maxPoints)
      messages.tell(`The limit is ${layout.maxPoints.toLocaleString("en")} points.`);
    else
      this.apply({
        data: added(
          this.data,
          [this.place(pixel) ?? pixel],
          otherClass ? following(this.data, this.label) : this.label,
        ),
      });
  }

  /** Add the nearest target's item to the list in a knob, or take it out. @param {Pair} pixel */
  pick(pixel) {
    const placed = (this.page.frame?.main.targets ?? []).map(
      ({ at, settings }) => /** @type {[object, Pair]} */ ([settings, this.viewport?.pixel(at)]),
    );
    for (const [knob, item] of Object.entries(nearest(placed, pixel, PICK * this.page.look.scale) ?? {})) {
      const items = String(this.store.doc.knobs[knob])
        .split(/\s*,\s*/)
        .filter(Boolean);
      const others = items.filter((other) => other !== item);
      this.apply({ knobs: { [knob]: (others.length < items.length ? others : [...items, item]).join(", ") } });
    }
  }

  /** @param {Thing | null} row */
  remove(row) {
    if (typeof row !== "number") return;
    this.selected = null;
    this.hover.clear();
    this.apply({ data: removed(this.data, row) });
  }

  /** @param {Thing | null} row */
  flip(row) {
    if (typeof row === "number" && this.data.classes.length) this.apply({ data: flipped(this.data, row) });
  }

  /** Double a point's weight. Past the heaviest comes the lightest, so a finger can reach all. @param {Thing | null} row */
  heavier(row) {
    this.weigh(row, (weight) => (weight === HEAVIEST ? LIGHTEST : 2 * weight || LIGHTEST));
  }

  /** @param {Thing | null} row */
  lighter(row) {
    this.weigh(row, (weight) => weight / 2);
  }

  /** @param {Thing | null} row @param {(weight: number) => number} change */
  weigh(row, change) {
    if (typeof row !== "number" || this.page.layout.lesson) return;
    this.apply({ data: weighed(this.data, row, change(weightsOf(this.data)[row])) });
  }

  /** Show this box, or with null the one that fits the points. @param {Box | null} box */
  lookAt(box) {
    const { store } = this;
    const { frame, layout } = this.page;
    if (layout.shape) return;
    store.update({ viewpoint: { box, stretch: !frame?.main.ratio } });
    if (box) this.repaint();
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    const { box } = this;
    if (box && this.viewport) this.lookAt(shifted(box, [-dx * this.viewport.unit[0], dy * this.viewport.unit[1]]));
  }

  /** @param {number} factor @param {Pair} [pixel] which stays where it is */
  zoom(factor, pixel) {
    const { box } = this;
    if (!box || !this.viewport) return;
    const middle = [0, 1].map((k) => (box[0][k] + box[1][k]) / 2);
    this.lookAt(zoomed(box, pixel ? this.viewport.at(pixel) : middle, factor));
  }

  /** Marks for the selection, and for points that the last fit has not caught up with. */
  marks() {
    const shown = this.page.fitted;
    /** @type {Mark[]} */
    const marks = [];
    if (this.editable && shown && shown.X !== this.data.X && this.follower.node.hidden) {
      const known = new Set(shown.X);
      for (const label of labelsOf(this.data)) {
        const at = this.data.X.filter((point, row) => !known.has(point) && this.data.y[row] === label);
        const style = `new-${styleOf(this.page.layout, label)}`;
        if (at.length < MOST_AWAITED) marks.push({ kind: "Points", style, at: at.flat() });
      }
    }
    const at = this.placeOf(this.selected);
    return at ? [...marks, { kind: "Points", style: "chosen", at }] : marks;
  }
}
