// The lecturer's end of a room: it publishes what the stage shows, and takes in the room's answers.

import { pick, same } from "../base/values.js";
import { Activities } from "./activities.js";
import { Invitation } from "./invitation.js";
import { forRoom, smallImages } from "./slides.js";

/** @import {Link} from "../client/link.js" */
/** @import {Stage} from "../stage.js" */
/** @import {DeckSlide, Doc, RoomActivity, RoomNews} from "../types.js" */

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
    /** What the room has last been told. @type {{state?: object, pins?: object, doc?: Doc, slide?: DeckSlide, stage?: number}} */
    this.told = {};
    this.activities = new Activities(this);
    this.invitation = new Invitation(this);
    this.shrinking = false;
    // The answers to one question must not reach the frames of the next.
    const { onCommit } = stage.host;
    stage.host.onCommit = () => {
      onCommit?.();
      if (this.activities.present?.kind === "question") this.activities.check();
    };
    link.onNews = (message) => this.receive(message);
    link.onOpen = () => this.recalled("secret") && this.open();
    const timer = setInterval(() => this.publish(), LOOK);
    stage.closing.signal.addEventListener("abort", () => clearInterval(timer));
    link.onOpen();
  }

  /** The room's secret and its activity last as long as the tab. @param {string} name */
  recalled(name) {
    return JSON.parse(this.stage.navigation.library.noted("sessionStorage", `room ${name}`) ?? "null");
  }

  /** @param {string} name @param {unknown} value */
  remember(name, value) {
    this.stage.navigation.library.note("sessionStorage", `room ${name}`, value === null ? null : JSON.stringify(value));
  }

  /** The activity as another tab needs it to take over. The room has the answers. @param {RoomActivity | null} activity */
  handOver(activity) {
    const noted = activity && JSON.stringify({ ...activity, answers: {} });
    if (this.room) this.stage.navigation.library.note("localStorage", "room latest activity", noted);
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
    this.handOver(null);
    this.link.tell({ room: "close" });
    this.forget();
  }

  forget() {
    Object.assign(this, { room: null, joined: 0 });
    this.remember("secret", null);
    this.remember("locked", null);
    this.activities.set(null);
    this.invitation.refresh();
  }

  /** @param {RoomNews} message */
  receive(message) {
    const { stage } = this;
    if (message.room === "opened") {
      const { library } = stage.navigation;
      if (!this.recalled("secret") && message.secret === library.noted("localStorage", "room latest"))
        this.activities.present = JSON.parse(library.noted("localStorage", "room latest activity") ?? "null");
      Object.assign(this, { room: message, told: {} });
      this.remember("secret", message.secret);
      this.remember("locked", message.locked);
      library.note("localStorage", "room latest", message.secret);
      this.publish();
      this.activities.set(this.activities.present);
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
      slide?.reveal[knobs.step - 1] === "solution" ? 2 : Math.min(knobs.step, slide?.ask === "choice" ? 1 : 0);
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
      missing: this.activities.missing,
      home: views.story.home,
      position: views.story.position,
      shape: Number((width / height).toFixed(2)),
    };
    if (!same(state, this.told.state) || viewpoint.pins !== this.told.pins) {
      this.link.tell({ room: "state", state: { ...state, pins: viewpoint.pins } });
      Object.assign(this.told, { state, pins: viewpoint.pins });
    }
    if (doc.slide === this.told.slide) this.activities.pose();
    if (doc === this.told.doc || pressed || !this.stage.scheduler.resting) return;
    const small = data.y.length * data.features.length <= MOST_VALUES;
    this.link.tell({
      room: "document",
      doc: small ? pick(doc, ["lesson", "settings", "data", "knobs", "viewpoint", "helped"]) : null,
    });
    this.told.doc = doc;
  }
}
