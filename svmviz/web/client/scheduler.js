// Decides what to ask the server next. One request is in flight, and the latest state wins.
// A slow request gives way to a newer one, unless it is a command.

/** @import {AnyReply, AnyRequest} from "../types.js" */
/** @typedef {{request: AnyRequest, done: (reply: AnyReply) => void, quiet?: boolean, draft?: boolean}} Job */
/** @typedef {{job: Job, kind: "command" | "frame" | "idle", slow: boolean, timer: number}} Pending */

export const REST = 250; // ms without a change, after which the hand counts as resting
export const SLOW = 500; // ms after which a request shows that it is being worked on

export class Scheduler {
  /**
   * @param {object} hooks
   * @param {(request: AnyRequest) => Promise<AnyReply>} hooks.send
   * @param {() => Job} hooks.frame the job that draws the present state
   * @param {(resting: boolean) => Job | null} hooks.idle a job for when no frame is due
   * @param {(working: boolean) => void} hooks.onWorking
   */
  constructor(hooks) {
    this.hooks = hooks;
    /** @type {(() => Job)[]} */
    this.commands = [];
    this.frameDue = false;
    /** Whether the last frame was a draft, so that an exact one is owed when the hand rests. */
    this.drafted = false;
    /** @type {Pending | null} */
    this.pending = null;
    this.resting = true;
    this.restTimer = 0;
  }

  /** The hand is not at rest. */
  markActive() {
    this.resting = false;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.resting = true;
      this.sendNext();
    }, REST);
  }

  /** Ask for a frame. Changes made in one go share it. */
  redraw() {
    this.frameDue = true;
    queueMicrotask(() => this.sendNext());
  }

  /** Whether the last frame is the exact one of the present state. */
  get caughtUp() {
    return !this.frameDue && !this.drafted && this.pending?.kind !== "frame";
  }

  /** A request that goes before any frame. It is made when its turn comes. @param {() => AnyRequest} request @returns {Promise<AnyReply>} */
  command(request) {
    return new Promise((done) => {
      this.commands.push(() => ({ request: request(), done }));
      this.sendNext();
    });
  }

  /** @returns {[Pending["kind"], Job | null | undefined]} */
  next() {
    if (this.commands.length) return ["command", this.commands.shift()?.()];
    if (!this.frameDue && !(this.drafted && this.resting)) return ["idle", this.hooks.idle(this.resting)];
    const job = this.hooks.frame();
    [this.frameDue, this.drafted] = [false, Boolean(job.draft)];
    return ["frame", job];
  }

  /**
   * Whether a request is no longer worth its wait. While the hand moves, a slow frame is: if each
   * gave way to the next, none would ever be drawn.
   * @param {Pending} pending
   */
  isOutdated({ job, kind, slow }) {
    if (kind === "command" || !(this.frameDue || this.commands.length)) return false;
    if (kind === "idle") return slow || Boolean(job.quiet);
    return slow && (this.resting || this.commands.length > 0);
  }

  /** @param {Pending} pending */
  finish(pending) {
    clearInterval(pending.timer);
    this.pending = null;
    this.hooks.onWorking(false);
  }

  async sendNext() {
    const older = this.pending;
    if (older && !this.isOutdated(older)) return;
    if (older) this.finish(older);
    if (older?.kind === "frame") this.frameDue = true;
    const [kind, job] = this.next();
    if (!job) return;
    const onSlow = () => {
      pending.slow = true;
      this.hooks.onWorking(!job.quiet || this.frameDue);
      this.sendNext();
    };
    /** @type {Pending} */
    const pending = { job, kind, slow: false, timer: setInterval(onSlow, SLOW) };
    this.pending = pending;
    const sending = this.hooks.send(job.request);
    if (older?.kind === "idle") older.job.done({ superseded: true });
    const reply = await sending;
    if (this.pending !== pending) return;
    this.finish(pending);
    // The server works on the next frame while this one, or the rest of it, is drawn.
    if ((kind === "frame" || job.draft) && this.frameDue) this.sendNext();
    queueMicrotask(() => this.sendNext());
    job.done(reply);
  }
}
