// Decides which piece of work is on the stage: for an address, a data set, a lesson, a file or Undo.

import { keysOf, pick, same, without } from "../base/values.js";
import { queryOf } from "../storage/address.js";
import { Autosave, newWork, summaryOf } from "../storage/autosave.js";
import { packed } from "../storage/library.js";
import { opposite } from "./store.js";

/** @import {Needs} from "../needs.js" */
/** @import {AnyRequest, Chosen, Doc, Layout, OpenRequest, Opening, Settings, State, Work} from "../types.js" */
/** @typedef {Needs<"store">["store"]["stated"]} Stated */

const PATIENCE = 1500; // ms
const OTHER_POINTS = "This setting makes other points. Undo brings back those that you edited, and so does My work.";
const FRESH = "Presenting starts the lessons fresh. Undo brings back your rehearsal.";

/** An address that names no notation is given the one that this browser has last used. @param {string} address @param {Needs<"library">["library"] | undefined} library */
export function withKeptNotation(address, library) {
  const kept = JSON.parse(library?.noted("localStorage", "notation") ?? "null");
  const named = new URLSearchParams(address);
  return kept && !kept.names.some((/** @type {string} */ name) => named.has(name))
    ? [address, kept.query].filter(Boolean).join("&")
    : address;
}

/** Work on a slide, before any reveal. A question is asked under its own settings. @param {Doc} doc @param {Doc} fresh */
function atFirstStep(doc, fresh) {
  const own = fresh.slide?.ask ? pick(fresh, ["settings"]) : {};
  return { ...doc, ...own, knobs: { ...doc.knobs, step: 0, pauses: 0 } };
}

export class Navigation {
  /** @param {Needs<"store" | "page" | "host" | "library" | "decks" | "presentation" | "messages" | "scheduler" | "command" | "change" | "commit" | "turnTo">} needs
   * @param {(refusal: Error | null) => void} onStored */
  constructor(
    { store, page, host, library, decks, presentation, messages, scheduler, command, change, commit, turnTo },
    onStored,
  ) {
    this.store = store;
    this.page = page;
    this.host = host;
    this.library = library;
    this.decks = decks;
    this.presentation = presentation;
    this.messages = messages;
    this.scheduler = scheduler;
    this.command = command;
    this.change = change;
    this.commit = commit;
    this.turnTo = turnTo;
    this.autosave = new Autosave(store, library, onStored);
    /** Explore's settings, which a lesson's address carries along. @type {Settings} */
    this.explore = page.layout.defaults;
  }

  /** @param {Opening} opening the reply to the first address */
  async start(opening) {
    await this.library.tidy();
    await this.library.migrate((entry, area) => this.convert(entry, area === "sessionStorage"));
    await this.enter(opening);
  }

  /** A lesson that is a slide goes with that slide. @param {OpenRequest} what @returns {Promise<Opening>} */
  async ask(what) {
    const { doc } = this.store;
    const shown = what.lesson === doc.lesson ? doc.slide : undefined;
    let slide = this.decks.slide(what.lesson);
    if (slide && !this.decks.inRoom()) slide = this.decks.personal(slide, shown?.student, shown?.another);
    return this.command({ ask: "open", ...what, slide: what.slide ?? slide ?? shown }, false);
  }

  /** Turn to another problem of the slide that varies, or with 0 and no name to its example. @param {number} another */
  async vary(another, student = this.decks.student) {
    const example = this.decks.slide(this.store.doc.lesson);
    if (!example) throw new Error("Another problem needs the deck. Drop its file on the page.");
    const slide = this.decks.personal(example, student, another);
    await this.resume(await this.ask({ slide }), { turned: true, atStart: true });
  }

  /** The lessons that the clicker goes through: those of the deck on the stage, or else ours. */
  get course() {
    const { slide } = this.store.doc;
    return slide ? this.decks.course(slide) : this.lessons;
  }

  /** A lesson is in the notation of Explore, and a slide in that of its deck. */
  get notation() {
    const { layout } = this.page;
    const { lesson, slide, settings } = this.store.doc;
    const course = slide?.settings ?? (lesson ? this.explore : settings);
    return pick({ ...layout.defaults, ...course }, keysOf(layout.notation));
  }

  get lessons() {
    return this.page.layout.lessons.map((lesson) => ({ ...lesson, slot: `lesson ${lesson.name}` }));
  }

  /** A request whose refusal is not thrown. @param {AnyRequest} request */
  send = (request) => this.scheduler.command(() => request);

  /** Make an entry of the first release's storage a piece of work. @param {object} entry @param {boolean} ofThisTab */
  async convert(entry, ofThisTab) {
    const opening = await this.ask({ entry }).catch(() => null);
    if (!opening) return false;
    const work = newWork(opening);
    const { slot, id } = Object.assign(work.identity, { id: `carried-${opening.origin}`, origin: null });
    if (!(await this.library.read(id))) await this.library.write(summaryOf(work), packed(work.state));
    if (ofThisTab) this.library.note("sessionStorage", `shown ${slot}`, id);
    return true;
  }

  /** Follow Back or Forward, or go to another address. @param {string} [other] */
  async followAddress(other) {
    if (other) this.host.address?.write(other, true);
    const query = new URLSearchParams(this.host.address?.read());
    // The notation was chosen for every page, so Back does not undo it.
    if (!other) for (const name of keysOf(this.page.layout.notation)) query.delete(name);
    await this.enter(await this.decks.open(withKeptNotation(String(query), this.library), this.send));
  }

  /** @param {Opening} opening of an address */
  async enter(opening) {
    const { doc, layout } = opening;
    const file = this.host.opening;
    const named = [...new URLSearchParams(this.host.address?.read()).keys()];
    const bare = named.every((name) => ["lesson", "present"].includes(name));
    this.explore = file && bare ? file.doc.settings : (opening.explore ?? doc.settings);
    this.presentation.turn(Boolean(opening.present));
    if (opening.origin) await this.bring(opening);
    else if (file && bare && !doc.lesson) await this.bring(file);
    else {
      const work = await this.resume(opening);
      const { data } = this.store.doc;
      const edited = work?.state.past.some((step) => "data" in step) || work?.identity.id.startsWith("carried-");
      if (!layout.lesson && data.edited && edited) this.messages.tell("Your edited points are back.");
    }
    this.messages.keep("address", opening.notices?.join(" ") ?? "");
  }

  /**
   * Show the latest work on the opening's data set or lesson, or else begin one.
   * @param {Opening} opening
   * @param {{turned?: boolean, atStart?: boolean, from?: string, settings?: () => Settings, stated?: () => Stated}} how
   *   `from` is the work that Undo leads back to; `settings` is asked last, as sliders move meanwhile
   * @returns {Promise<Work | null>} the stored work that was found
   */
  async resume(opening, { turned, from, settings = () => opening.doc.settings, stated, atStart } = {}) {
    const { autosave } = this;
    const file = this.host.opening;
    const { store, presentation } = this;
    const here = autosave.identity?.slot === opening.slot;
    const last = here ? null : await this.repaired(await this.library.resume(opening.slot));
    const hidden =
      last?.state.doc.lesson && (presentation.isRehearsal(last.identity) || presentation.isUnrevealed(opening));
    const kept = hidden ? null : last;
    const work = kept ?? newWork(file?.slot === opening.slot && !opening.doc.data.y.length ? file : opening);
    const { slide } = opening.doc; // its words may have changed since the work was stored
    if (slide) work.state = { ...work.state, doc: { ...work.state.doc, slide } };
    if (slide && !slide.lesson && atStart) work.state.doc = atFirstStep(work.state.doc, opening.doc);
    const doc = here ? store.doc : work.state.doc;
    const adaptation = doc.lesson ? null : await this.adaptation(doc, opening.doc.settings, opening.layout);
    // Points that were edited in the meantime need another adaptation.
    if (here && store.doc.data !== doc.data) return this.resume(opening, { turned, from, settings, stated });
    const { finite } = store.doc;
    const [chosen, carried] = [settings(), stated?.()];
    if (!here) this.show(work, opening.layout, from);
    if (adaptation) store.checkpoint(true);
    if (!doc.lesson) store.update({ ...adaptation, settings: chosen }, carried);
    if (from) store.update({ finite });
    this.arrived(turned);
    return kept;
  }

  /** Stored work without what is damaged in it, or null if it cannot be shown at all. @param {Work | null} work */
  async repaired(work) {
    if (!work) return null;
    const { doc, past, future } = work.state;
    /** @type {AnyRequest} */
    const request = { ask: "repair", ...pick(doc, ["lesson", "slide", "settings", "data", "knobs", "viewpoint"]) };
    const { parts, error } = await this.scheduler.command(() => request);
    this.messages.keep("damage", error ? `“${work.identity.name}” cannot be opened. ${error}` : "");
    if (error || !parts) return error ? null : work;
    /** @param {State["past"]} steps */
    const mended = (steps) => steps.map((step) => ("work" in step ? step : { ...step, ...pick(parts, ["knobs"]) }));
    return { ...work, state: { doc: { ...doc, ...parts }, past: mended(past), future: mended(future) } };
  }

  /** The change that suits a document's points to other settings, if they need one. @param {Doc} doc @param {Settings} settings @param {Layout} layout */
  async adaptation(doc, settings, { source, preparation }) {
    const names = [...source, ...preparation];
    if (same(pick(doc.settings, names), pick(settings, names))) return null;
    const sent = pick(doc, ["settings", "data", "viewpoint"]);
    const { data, viewpoint } = await this.command({ ask: "adapt", ...sent, to: settings }, false);
    return data ? { data: { ...doc.data, ...data }, viewpoint } : null;
  }

  /** Show a table, a scene or a lesson's points as new work, with Undo leading back. @param {Opening} opening */
  async bring(opening, turned = false) {
    const { library, autosave } = this;
    const inExplore = autosave.identity && !this.store.doc.lesson;
    const covered = inExplore ? autosave.identity : (await library.resume(opening.slot))?.identity;
    const twin = (await library.list()).find(({ origin }) => origin === opening.origin);
    const known = twin ? await library.read(twin.id) : null;
    const work = known ? { ...known, state: { ...known.state, doc: opening.doc } } : newWork(opening);
    work.identity.choices = opening.choices ?? work.identity.choices;
    this.show(work, opening.layout, covered?.id);
    this.arrived(turned);
  }

  /** @param {Work} work @param {Layout} layout @param {string} [from] */
  show(work, layout, from) {
    this.autosave.take(work);
    this.store.undoable = layout.lesson ? null : [...layout.source, ...layout.preparation];
    if (from && from !== work.identity.id) this.store.record({ work: from });
    this.messages.keep("storage", "");
    this.turnTo(layout);
  }

  arrived(turned = false) {
    this.publish(turned);
    this.commit();
  }

  /** Write the address. */
  publish(turned = false) {
    const { host, store } = this;
    const { layout, presenting } = this.page;
    const { lesson, slide, settings } = store.doc;
    if (slide && !presenting) this.library.note("localStorage", `slide ${slide.deck}`, slide.id);
    if (!lesson) {
      this.explore = settings;
      this.library.note("sessionStorage", `task ${settings.task}`, JSON.stringify(settings));
    }
    if (!slide) {
      const names = keysOf(layout.notation);
      const query = queryOf(pick(this.explore, names), layout.defaults);
      this.library.note("localStorage", "notation", query ? JSON.stringify({ names, query }) : null);
    }
    // Where the app was started on a file, a bare address stands for that file.
    const dataset = host.opening || (host.decks?.first && !lesson) ? this.explore.dataset : null;
    const whose = {
      student: (slide?.example ? slide.student : this.decks.student) || null,
      another: slide?.another || null,
    };
    const place = slide ? { deck: slide.deck, slide: slide.id, ...whose } : { lesson };
    const more = { ...place, present: presenting || null, dataset };
    host.address?.write(queryOf(this.explore, layout.defaults, more), turned);
  }

  /** The settings in which this tab left a task, if it has been there. @param {string} [task] @returns {Chosen | null} */
  leftIn(task) {
    try {
      return JSON.parse(this.library.noted("sessionStorage", `task ${task}`) ?? "null");
    } catch {
      return null;
    }
  }

  /** Change some settings, which may name other points. @param {Chosen} chosen */
  async set(chosen) {
    const { store } = this;
    const { layout } = this.page;
    const settings = () => ({ ...store.doc.settings, ...chosen });
    const decisive = [...layout.source, ...layout.preparation];
    if (store.doc.lesson) return;
    if (same(pick(settings(), decisive), pick(store.doc.settings, decisive))) return this.change(chosen);
    const opening = await this.ask({ settings: settings() });
    const { identity } = this.autosave;
    const [before, after] = [store.doc, opening.doc].map((doc) => pick(doc.settings, ["task", "dataset"]));
    // A canvas has no points of its own to show, so those that were drawn go along.
    if (identity && same(before, after) && store.doc.data.y.length && !opening.doc.data.y.length)
      identity.slot = opening.slot;
    const hides = store.doc.data.edited && same(before, after) && identity?.slot !== opening.slot;
    await this.resume(opening, { from: identity?.id, settings, stated: () => without(store.stated, chosen) });
    if (hides) this.messages.tell(OTHER_POINTS);
  }

  /**
   * Begin anew on this data set or lesson. What was there stays in "My work".
   * @param {{wanted?: () => boolean, undoable?: boolean}} how `wanted` is asked once the server has replied
   */
  async begin({ wanted = () => true, undoable = true } = {}) {
    const { doc, stated } = this.store;
    const { lesson, settings } = doc;
    const opening = await this.ask({ lesson, settings: lesson ? this.explore : settings });
    if (!wanted()) return;
    const { identity, discarded } = this.autosave;
    this.show(newWork(opening), opening.layout, undoable && identity !== discarded ? identity?.id : undefined);
    if (!lesson) this.store.update({}, stated);
    if (!lesson) this.library.note("localStorage", `latest ${opening.slot}`, "");
    this.arrived();
  }

  /** A presentation has begun. Its lesson begins anew too, unless it has only had its steps turned, and just now. */
  async restartLesson() {
    const { identity } = this.autosave;
    const { lesson, knobs } = this.store.doc;
    if (!lesson || !identity || (!identity.listed && this.presentation.adopt(identity))) return;
    await this.begin();
    if (identity.listed || knobs.step > 0) this.messages.tell(FRESH);
  }

  /** Turn to a lesson, or with null to Explore. @param {string | null} lesson */
  async turnPage(lesson, atStart = false) {
    await this.resume(await this.ask({ lesson, settings: this.explore }), { turned: true, atStart });
  }

  /** The deck has been saved again. Show this slide of it, at the step that was on show. @param {string} lesson */
  async renewSlide(lesson) {
    const { store } = this;
    const before = store.doc;
    const opening = await this.ask({ lesson });
    const unchanged = opening.slot === this.autosave.identity?.slot;
    await this.resume(opening);
    const steps = opening.layout.lesson?.steps ?? [];
    const step = unchanged || opening.doc.slide?.lesson ? store.doc.knobs.step : before.knobs.step;
    const knobs = { step: lesson === before.lesson && steps[step] ? step : store.doc.knobs.step };
    this.turnTo(opening.layout);
    store.update({ slide: opening.doc.slide, knobs, viewpoint: opening.doc.viewpoint });
    this.commit();
  }

  /**
   * Show a stored piece of work as it was left.
   * @param {string} id
   * @param {"past" | "future"} [direction] if undo or redo leads there
   */
  async reopen(id, direction) {
    const { autosave } = this;
    const from = autosave.identity?.id;
    if (id === from) return;
    const stored = await this.library.read(id);
    if (!stored) throw new Error("That work is no longer in this browser.");
    const work = await this.repaired(stored);
    if (!work) return;
    const { lesson, slide } = work.state.doc;
    const { following, polled } = this.page.layout; // such a layout is not for work of one's own
    const turned = lesson !== this.store.doc.lesson || Boolean(slide || following || polled);
    if (slide) await this.decks.load(slide.deck, this.send).catch(() => null); // without it, the slide stands alone
    const notation = pick(this.explore, keysOf(this.page.layout.notation));
    this.show(work, turned ? (await this.ask({ lesson, slide, settings: this.explore })).layout : this.page.layout);
    if (direction && from) {
      const back = opposite(direction);
      this.store.load({ ...work.state, [back]: [...work.state[back], { work: from }] });
    }
    if (direction && !lesson) this.store.update({ settings: notation }); // Undo leaves it as it is
    this.arrived(turned);
  }

  /** Delete an entry of "My work". Returns its work, so that it can be put back. @param {string[]} ids of its records, its own first */
  async remove(ids) {
    const { autosave, library } = this;
    const work = await library.read(ids[0]);
    const shown = ids.includes(autosave.identity?.id ?? "");
    if (shown) autosave.discard();
    await Promise.all(ids.map((id) => library.remove(id)));
    // Nothing here waits long for the server, which may be out of reach.
    const wanted = () => autosave.identity === autosave.discarded;
    if (shown) await Promise.race([this.begin({ wanted }), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    this.scheduler.command(() => ({ ask: "forget" })); // it may still have the points
    return work;
  }
}
