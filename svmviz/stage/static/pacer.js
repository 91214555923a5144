// Decides what to ask the server next. One request is in flight and the latest state wins.
// The 3D view comes along during a drag only while it is cheap to draw; else when the hand stops.

const CHEAP = 34; // ms for a 3D drawing that a drag hardly feels
const SHARE = 0.2; // of the time that 3D drawing may take during a drag
const REST = { held: 450, free: 150 }; // ms without a change that count as a stop
const SLOW = 500; // ms after which a request shows that it is being worked on

export class Pacer {
  constructor(stage, link) {
    this.stage = stage;
    this.link = link;
    this.errands = []; // pictures and lessons' buttons
    this.frameDue = this.spaceDue = this.busy = false;
    this.probeAt = null;
    this.changedAt = this.spaceAt = 0;
  }

  /** `model` is false if only the 2D view's window has changed. */
  invalidate(model) {
    this.frameDue = true;
    this.spaceDue ||= model;
    this.changedAt = performance.now();
    queueMicrotask(() => this.pump());
  }

  /** Ask for a frame again although the visitor has changed nothing. */
  redraw() {
    this.frameDue = true;
  }

  /** Whether the last frame is that of the present state. */
  get caughtUp() {
    return !this.frameDue && !this.framing;
  }

  probe(at) {
    this.probeAt = at;
    this.pump();
  }

  errand(request) {
    return new Promise((resolve) => {
      this.errands.push({ request, resolve });
      this.pump();
    });
  }

  async pump() {
    if (this.busy) return;
    const job = this.next();
    if (!job) return;
    this.busy = true;
    this.framing = job.request.ask === "frame";
    const slow = setInterval(() => this.stage.showWorking(!job.quiet || this.frameDue), SLOW);
    const sent = this.stage.request();
    const reply = await this.link.ask({ ...sent, ...job.request });
    clearInterval(slow);
    this.stage.showWorking(false);
    this.busy = this.framing = false;
    // In a drag, the server works on the next frame while this one is drawn.
    if (job.request.ask === "frame" && this.frameDue && this.stage.held) this.pump();
    queueMicrotask(() => this.pump());
    job.resolve(reply, sent);
  }

  next() {
    if (this.errands.length) return this.errands.shift();
    const space = this.spaceDue && this.spaceIsWelcome();
    if (this.frameDue || space) {
      this.frameDue = false;
      if (space) [this.spaceDue, this.spaceAt] = [false, performance.now()];
      const { look, tuning } = this.stage;
      const request = { ask: "frame", space, theme: look.theme, scale: look.scale, scores: tuning.current?.scores };
      return { request, resolve: (reply, sent) => this.stage.show(reply, sent) };
    }
    if (!this.probeAt) {
      const job = this.stage.tuning.job();
      return job && this.atRest() ? job : null;
    }
    const request = { ask: "probe", at: this.probeAt };
    this.probeAt = null;
    return { request, resolve: (reply) => this.stage.hover.showProbe(reply.probe) };
  }

  spaceIsWelcome() {
    const { space, frame } = this.stage;
    if (!frame?.hasSpace) return false;
    if (space.drawing) return this.later();
    return (space.cost <= CHEAP && performance.now() - this.spaceAt >= space.cost / SHARE) || this.atRest();
  }

  atRest() {
    return performance.now() - this.changedAt >= REST[this.stage.held ? "held" : "free"] || this.later();
  }

  /** Says "not now", and looks again soon. */
  later() {
    clearTimeout(this.alarm);
    this.alarm = setTimeout(() => this.pump(), 40);
    return false;
  }
}
