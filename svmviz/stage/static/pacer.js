// Decides what to ask the server next. One request is in flight, and the latest state wins.

/** @import {Message} from "./types.js" */
/** @typedef {{request: Message, done: (reply: Message) => void, quiet?: boolean}} Job */

export const REST = 250; // ms without a change, after which the hand counts as resting
export const SLOW = 500; // ms after which a request shows that it is being worked on

export class Pacer {
  /**
   * @param {object} stage
   * @param {(request: Message) => Promise<Message>} stage.send
   * @param {() => Job} stage.frame the job that draws the present state
   * @param {(resting: boolean) => Job | null} stage.spare a job for when no frame is due
   * @param {(working: boolean) => void} stage.onWorking
   */
  constructor(stage) {
    this.stage = stage;
    /** @type {(() => Job)[]} */
    this.errands = [];
    this.frameDue = false;
    this.framing = false;
    this.busy = false;
    this.resting = true;
    this.alarm = 0;
  }

  /** The hand is not at rest. */
  stir() {
    this.resting = false;
    clearTimeout(this.alarm);
    this.alarm = setTimeout(() => {
      this.resting = true;
      this.pump();
    }, REST);
  }

  /** Ask for a frame. Changes made in one go share it. */
  redraw() {
    this.frameDue = true;
    queueMicrotask(() => this.pump());
  }

  /** Whether the last frame is that of the present state. */
  get caughtUp() {
    return !this.frameDue && !this.framing;
  }

  /** A request that goes before any frame. It is made when its turn comes. @param {() => Message} request @returns {Promise<Message>} */
  errand(request) {
    return new Promise((done) => {
      this.errands.push(() => ({ request: request(), done }));
      this.pump();
    });
  }

  next() {
    if (this.errands.length) return this.errands.shift()?.();
    if (!this.frameDue) return this.stage.spare(this.resting);
    [this.frameDue, this.framing] = [false, true];
    return this.stage.frame();
  }

  async pump() {
    const job = this.busy ? null : this.next();
    if (!job) return;
    this.busy = true;
    const slow = setInterval(() => this.stage.onWorking(!job.quiet || this.frameDue), SLOW);
    const reply = await this.stage.send(job.request);
    clearInterval(slow);
    this.stage.onWorking(false);
    const dragging = this.framing && this.frameDue;
    this.busy = this.framing = false;
    if (dragging) this.pump(); // the server works on the next frame while this one is drawn
    queueMicrotask(() => this.pump());
    job.done(reply);
  }
}
