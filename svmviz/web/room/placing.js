// "Add one point": each student's point goes onto the lecturer's stage, and stays that student's.

import { clamp, same } from "../base/values.js";
import { added, removed } from "../document/edits.js";

/** @import {Needs} from "../needs.js" */
/** @import {Data} from "../types.js" */
/**
 * @typedef {object} Placed
 * @property {Record<string, number[]>} answers by seat: a point and its class
 * @property {Record<string, number[][]>} places where each seat has put its point, and where the lecturer has moved it since
 */

/** @param {Data} data @param {number[][]} places */
function rowOf({ X }, places = []) {
  return X.findLastIndex(([x, y]) => places.some((place) => x === place[0] && y === place[1]));
}

export class Placing {
  /** @param {Needs<"store" | "page" | "views">} needs @param {number} round which tags the step of undo @param {Placed} placed */
  constructor({ store, page, views }, round, placed = { answers: {}, places: {} }) {
    this.store = store;
    this.page = page;
    this.views = views;
    this.round = round;
    this.placed = placed;
    /** The points at the last look. */
    this.seen = store.doc.data;
    /** @type {{data?: Data, placed?: Placed, seats: string[]}} */
    this.lastMissing = { seats: [] };
  }

  get undone() {
    return this.store.find(this.round) < 0;
  }

  /** Follow the points that the lecturer has moved. Returns whether there were any. */
  track() {
    const [before, { data }] = [this.seen, this.store.doc];
    this.seen = data;
    if (before === data || before.y.length !== data.y.length) return false;
    const moved = Object.values(this.placed.places).filter((each) => rowOf(before, each) >= 0 && rowOf(data, each) < 0);
    for (const places of moved) places.push(data.X[rowOf(before, places)]);
    return moved.length > 0;
  }

  /** The seats whose points are not in the picture, since the lecturer has deleted them. */
  get missing() {
    const [{ data }, { placed }] = [this.store.doc, this];
    if (data !== this.lastMissing.data || placed !== this.lastMissing.placed) {
      const seats = Object.keys(placed.places).filter((seat) => rowOf(data, placed.places[seat]) < 0);
      this.lastMissing = { data, placed, seats };
    }
    return this.lastMissing.seats;
  }

  /** Add or move the points whose answers have changed. Returns whether any have. @param {Placed["answers"]} answers */
  take(answers) {
    const { store, placed } = this;
    const box = this.views.plot.viewport?.visible;
    const changed = Object.entries(answers).filter(([seat, answer]) => !same(answer, placed.answers[seat]));
    if (!changed.length) return false;
    const moves = changed.map(([seat, answer]) => {
      const to = [0, 1].map((k) => (box ? clamp(answer[k], box[0][k], box[1][k]) : answer[k]));
      return { seat, from: placed.places[seat], to, label: answer[2] };
    });
    this.placed = {
      answers: { ...placed.answers, ...answers },
      places: { ...placed.places, ...Object.fromEntries(moves.map(({ seat, to }) => [seat, [to]])) },
    };
    store.extend(this.round, (data) => {
      for (const { from, to, label } of moves) {
        const row = rowOf(data, from);
        if (row >= 0) data = { ...data, X: data.X.with(row, to), y: data.y.with(row, label) };
        else if (data.y.length < this.page.layout.maxPoints) data = added(data, [to], label);
      }
      return data;
    });
    this.seen = store.doc.data;
    return true;
  }

  undoAll() {
    const { store } = this;
    let { data } = store.doc;
    this.track();
    for (const places of Object.values(this.placed.places)) {
      const row = rowOf(data, places);
      if (row >= 0) data = removed(data, row);
    }
    store.checkpoint();
    store.update({ data });
  }
}
