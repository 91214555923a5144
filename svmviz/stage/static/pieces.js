// Gathers a long computation piece by piece, between frames. The server says what it depends on.

import { assign, div, el, setText } from "./dom.js";

/** @import {Job} from "./pacer.js" */
/** @import {Frame, Message} from "./types.js" */

const REMEMBERED = 8;

export class Pieces {
  constructor() {
    this.bar = el("progress", { "aria-label": "Progress", max: 1, value: 0 });
    this.message = el("div");
    this.node = div("progress", this.message, this.bar);
    this.node.hidden = true;
    /** @type {{key: string, pieces: number, done: number[][], error?: string}[]} */
    this.tasks = [];
    this.wanted = false;
  }

  /** What a request for a frame or a picture carries along. */
  get progress() {
    const [task] = this.tasks;
    return this.wanted ? { key: task.key, done: task.done } : undefined;
  }

  /** Returns true if more is known of this frame's task than it was given. @param {Frame["task"]} task */
  follow(task) {
    const known = this.tasks.find(({ key }) => key === task?.key);
    const returned = Boolean(known?.done.length) && this.progress?.key !== task?.key;
    this.wanted = Boolean(task);
    if (task)
      this.tasks = [known ?? { ...task, done: [] }, ...this.tasks.filter((t) => t !== known)].slice(0, REMEMBERED);
    const [{ done = [], pieces = 0, error = "" } = {}] = this.tasks;
    assign(this.node, { hidden: !task || done.length >= pieces });
    if (!this.node.hidden) {
      setText(this.message, error || "Working…");
      assign(this.bar, { hidden: Boolean(error), value: done.length / pieces });
    }
    return returned;
  }

  /** @param {Message} state the part of a request that describes the document @param {() => void} onPiece @returns {Job | null} */
  job(state, onPiece) {
    const [task] = this.tasks;
    if (!this.wanted || task.error || task.done.length >= task.pieces) return null;
    /** @param {Message} reply */
    const done = ({ piece, error }) => {
      if (piece) task.done.push(piece);
      task.error = error;
      onPiece();
    };
    return { request: { ...state, ask: "piece", piece: task.done.length }, done, quiet: true };
  }
}
