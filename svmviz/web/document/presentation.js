// A presentation starts its lessons fresh. What was done in them before it stays in "My work".

/** @import {Needs} from "../needs.js" */
/** @import {Area} from "../storage/library.js" */
/** @import {Opening} from "../types.js" */
/** @typedef {{works: string[], revealed: string[]}} Audience the work on lessons that it has seen, and the questions whose answers it has */

const PAUSE = 15 * 60_000; // ms out of presenter mode, after which it begins a new presentation
const PULSE = 60_000; // ms between two notes that it still runs

/** Whether the page was reloaded or returned to, rather than opened. */
function isRevisit() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return Boolean(entry) && entry.type !== "navigate";
}

export class Presentation {
  /** @param {Needs<"page" | "library" | "signal">} needs */
  constructor({ page, library, signal }) {
    this.page = page;
    this.library = library;
    this.loaded = Date.now();
    const noted = (/** @type {Area} */ area) => library.noted(area, "presenting")?.split(" ").map(Number);
    // A tab that replaces one closed in the middle of an activity goes on with that one's presentation.
    const inherited = library.noted("localStorage", "room latest activity") ? noted("localStorage") : undefined;
    const [since, seen] = (isRevisit() ? noted("sessionStorage") : undefined) ?? inherited ?? [0, 0];
    /** When the presentation began, and when it last ran. */
    this.since = since;
    this.seen = seen;
    /** While a room is open. @type {Audience | null} */
    this.audience = isRevisit() ? JSON.parse(library.noted("sessionStorage", "audience") ?? "null") : null;
    if (library.noted("sessionStorage", "room secret")) this.audience ??= { works: [], revealed: [] };
    const timer = setInterval(() => this.page.presenting && this.note(), PULSE);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  note() {
    this.seen = Date.now();
    for (const area of /** @type {Area[]} */ (["sessionStorage", "localStorage"]))
      this.library.note(area, "presenting", `${this.since} ${this.seen}`);
  }

  /** Presenter mode is now on or off. Returns whether that begins a presentation. @param {boolean} on */
  turn(on) {
    if (on === this.page.presenting) return false;
    this.page.presenting = on;
    const begins = on && !this.audience && Date.now() - this.seen > PAUSE;
    if (begins) this.since = Date.now();
    this.note();
    return begins;
  }

  /** @param {Audience | null} audience */
  setAudience(audience) {
    this.audience = audience;
    this.library.note("sessionStorage", "audience", audience && JSON.stringify(audience));
  }

  /** Whether work on a lesson is from before the presentation that is running. @param {{time: number, id: string}} work */
  isRehearsal({ time, id }) {
    return this.audience ? !this.audience.works.includes(id) : this.page.presenting && time < this.since;
  }

  /** Whether a page has a question whose reveal the audience has not had. No stored work may show on it. @param {Opening} opening */
  isUnrevealed({ doc, layout }) {
    const form = layout.lesson?.slide?.form;
    return Boolean(form && this.audience && !this.audience.revealed.includes(doc.lesson + form.version));
  }

  /** Take work that was begun on this page just now as the start of the presentation. Returns whether it was. @param {{time: number}} work */
  adopt({ time }) {
    if (time < this.loaded) return false;
    this.since = time;
    this.note();
    return true;
  }
}
