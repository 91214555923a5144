// The lecturer's end of a room: it publishes what the stage shows, and takes in the room's answers.

import { pick, same } from "../base/values.js";
import { Activities } from "./activities.js";
import { Invitation } from "./invitation.js";
import { Classes, ClassRecord } from "./record.js";
import { forRoom, smallImages } from "./slides.js";

/** @import {Link} from "../client/link.js" */
/** @import {Activity} from "./activities.js" */
/** @import {Asked} from "./record.js" */
/** @import {Stage} from "../stage.js" */
/** @import {DeckSlide, Doc, RoomNews, RoomState} from "../types.js" */

const LOOK = 100; // ms between two looks at the stage
const MOST_VALUES = 50_000; // of a table that students can copy

export class Lecturer {
  /** @param {Stage} stage @param {Link} link @param {string} page the app's address, as others reach it */
  constructor(stage, link, page) {
    this.stage = stage;
    this.link = link;
    this.page = page;
    /** The server's reply to "open", while this tab drives the room. @type {RoomNews | null} */
    this.room = null;
    this.joined = 0;
    /** What the room has last been told. @type {{state?: Omit<RoomState, "pins">, pins?: object, doc?: Doc, slide?: DeckSlide, stage?: number}} */
    this.told = {};
    this.classes = new Classes(window);
    this.record = this.recordOf(0, []);
    this.activities = new Activities(this);
    this.invitation = new Invitation(this);
    this.shrinking = false;
    // The answers to one question must not reach the frames of the next, which are asked for at once.
    const { onCommit } = stage.host;
    stage.host.onCommit = () => {
      onCommit?.();
      this.activities.check();
      this.noteShown();
    };
    link.onNews = (message) => this.receive(message);
    const timer = setInterval(() => this.publish(), LOOK);
    stage.closing.signal.addEventListener("abort", () => clearInterval(timer));
    this.loadClass(this.recalled("class") ?? 0).then(() => {
      link.onOpen = () => this.recalled("secret") && this.open();
      link.onOpen();
    });
  }

  /** @param {number} began @param {Asked[]} questions */
  recordOf(began, questions) {
    const refused = "This browser will not store the room's answers. Download them before you reload.";
    return new ClassRecord(began, questions, (asked) => {
      this.classes.write(asked).catch(() => this.stage.messages.keep("answers", refused));
      this.noteShown();
    });
  }

  /** @param {number} began */
  async loadClass(began) {
    const stored = began ? (await this.classes.list()).find(([first]) => first.began === began) : [];
    this.record = this.recordOf(began, stored ?? []);
  }

  /** Delete an earlier class's answers. @param {Asked[]} questions */
  async remove(questions) {
    await this.classes.remove(questions);
    if (questions[0].began === this.record.began) this.record = this.recordOf(0, []);
  }

  /**
   * Open the room for a class. What was tried on the stage before is put away first.
   * Returns false if the server cannot be told.
   * @param {number | null} began of the class to go on with, or null for a new one
   */
  async begin(began) {
    const { navigation, store, presentation } = this.stage;
    const { library } = navigation;
    if (this.room && began) return true;
    if (this.room) this.close();
    if (!began) library.note("localStorage", "room latest", null);
    if (store.doc.slide?.example) await navigation.vary(0, "");
    await this.loadClass(began ?? Date.now());
    const { slide, knobs, touched, helped, solved } = store.doc;
    // On a question, Undo must not lead back to a rehearsed answer.
    const answered = slide?.ask && (touched || store.past.length + store.future.length > 0);
    const tried = slide && !slide.lesson ? knobs.step > 0 || answered : helped || solved;
    if (tried && !(began && this.wasLeftHere())) await navigation.begin({ undoable: !slide?.ask });
    this.remember("class", this.record.began);
    if (!this.open()) return false;
    presentation.setAudience({ works: [], revealed: [] });
    this.noteShown();
    return true;
  }

  /** Whether the stage shows what this class was looking at when its room lost the lecturer's tab. */
  wasLeftHere() {
    const left = JSON.parse(this.stage.navigation.library.noted("localStorage", "room latest activity") ?? "null");
    if (!left || left.kind === "challenge" || !same(left.about, this.activities.subject(left.kind))) return false;
    return left.kind !== "slide" || Boolean(this.record.find(left.round)?.revealed);
  }

  /** What the audience has seen may be shown to it again. */
  noteShown() {
    const { presentation, navigation, store } = this.stage;
    if (!presentation.audience) return;
    const id = store.doc.lesson && navigation.autosave.identity?.id;
    const works = [...new Set([...presentation.audience.works, ...(id ? [id] : [])])];
    const revealed = this.record.questions.flatMap((asked) => (asked.revealed ? [asked.key + asked.version] : []));
    presentation.setAudience({ works, revealed });
  }

  /** The room's secret and its activity last as long as the tab. @param {string} name */
  recalled(name) {
    return JSON.parse(this.stage.navigation.library.noted("sessionStorage", `room ${name}`) ?? "null");
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    this.stage.navigation.library.note("sessionStorage", `room ${name}`, value === null ? null : JSON.stringify(value));
  }

  /** For a reload, and for another tab that takes over. @param {Activity | null} activity */
  keepActivity(activity) {
    if (!this.room) return;
    this.remember("activity", activity);
    const noted =
      activity && JSON.stringify({ ...activity, placed: activity.placed && { ...activity.placed, answers: {} } });
    this.stage.navigation.library.note("localStorage", "room latest activity", noted);
  }

  /**
   * A tab without a room takes over this browser's latest, with its activity, if that is still open.
   * Returns false if the server cannot be told.
   */
  open() {
    const latest = this.stage.navigation.library.noted("localStorage", "room latest");
    const [secret, locked] = ["secret", "locked"].map((name) => this.recalled(name));
    return this.link.tell({ room: "open", secret, locked, latest, page: this.page });
  }

  /** A locked room lets in only those who have had a seat. @param {boolean} locked */
  lock(locked) {
    if (!this.room || !this.link.tell({ room: "lock", locked })) return;
    this.room = { ...this.room, locked };
    this.remember("locked", locked);
    this.invitation.refresh();
  }

  close() {
    this.keepActivity(null);
    this.link.tell({ room: "close" });
    this.forget();
  }

  forget() {
    Object.assign(this, { room: null, joined: 0 });
    for (const name of ["secret", "locked", "activity"]) this.remember(name, null);
    this.stage.presentation.setAudience(null);
    this.activities.set(null);
    this.invitation.refresh();
  }

  /** @param {RoomNews} message */
  receive(message) {
    const { stage } = this;
    if (message.room === "opened") {
      const { library } = stage.navigation;
      const taken = !this.recalled("secret") && message.secret === library.noted("localStorage", "room latest");
      const inherited = JSON.parse(library.noted("localStorage", "room latest activity") ?? "null");
      const activity = this.activities.present ?? (taken ? inherited : this.recalled("activity"));
      Object.assign(this, { room: message, told: {} });
      this.remember("secret", message.secret);
      this.remember("locked", message.locked);
      library.note("localStorage", "room latest", message.secret);
      this.activities.set(activity);
      this.publish();
      stage.invalidate(); // the room gets the frames that are made from now on
    } else if (message.room === "tally") {
      this.joined = message.joined;
      this.activities.take(message);
    } else if (message.room === "moved") {
      this.forget();
      stage.messages.keep("room", "Another tab has taken over the room.");
    } else if (message.room === "refused") {
      if (message.what === "open") this.forget();
      stage.messages.keep("room", message.cause);
    }
    this.invitation.refresh();
  }

  /** The phones get a slide when it appears, when its reveal begins, and with its solution. */
  async publishSlide() {
    const { told, stage } = this;
    const { slide, knobs } = stage.store.doc;
    const reached =
      slide?.reveal[knobs.step - 1] === "solution" ? 2 : Math.min(knobs.step, slide?.choices.length ? 1 : 0);
    if (!slide || this.shrinking || (slide === told.slide && reached === told.stage)) return;
    this.shrinking = true;
    const images = await smallImages(stage.lessons.node);
    this.shrinking = false;
    this.link.tell({ room: "slide", slide: forRoom(slide, knobs.step), images });
    Object.assign(told, { slide, stage: reached });
  }

  publish() {
    const { store, views } = this.stage;
    const { pressed } = this.stage.page;
    const { doc } = store;
    const { data, viewpoint, lesson } = doc;
    if (!this.room) return;
    this.activities.check();
    this.publishSlide();
    const { width, height } = views.plot.rect;
    const state = {
      // A frame says all that a slider changes, so only a lesson's controls need their values.
      ...(lesson ? pick(doc, ["lesson", "settings", "knobs"]) : { lesson }),
      notation: this.stage.navigation.notation,
      data: { ...pick(data, ["classes"]), features: data.features.slice(0, 3), rows: data.y.length },
      camera: views.story.flying ?? viewpoint.camera,
      missing: this.activities.placing?.missing ?? [],
      home: views.story.home,
      position: views.story.position,
      shape: Number((width / height).toFixed(2)),
    };
    if (!same(state, this.told.state) || viewpoint.pins !== this.told.pins) {
      this.link.tell({ room: "state", state: { ...state, pins: viewpoint.pins } });
      Object.assign(this.told, { state, pins: viewpoint.pins });
    }
    if (doc === this.told.doc || pressed || !this.stage.scheduler.resting) return;
    const small = data.y.length * data.features.length <= MOST_VALUES;
    this.link.tell({
      room: "document",
      doc: small ? pick(doc, ["lesson", "settings", "data", "knobs", "viewpoint", "helped"]) : null,
    });
    this.told.doc = doc;
  }
}
