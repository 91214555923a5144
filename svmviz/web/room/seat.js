// A phone's seat in a room: its connection, and the answers that it has given.

import { pick, same } from "../base/values.js";
import { newId } from "../storage/library.js";

/** @import {Link} from "../client/link.js" */
/** @import {Library} from "../storage/library.js" */
/** @import {RoomNews, Values} from "../types.js" */
/** @typedef {Partial<Pick<RoomNews, "frame" | "state" | "slide" | "images" | "activity">>} Shown */
/** @typedef {"joining" | "seated" | "lecturer away" | "refused" | "reconnecting" | "closed" | "moved"} SeatState */
/** @typedef {number[] | string} Answer */

const HEARTBEAT = 4000; // ms between two signs of life, and for the answer to one
const HANDSHAKE = 10_000; // ms for a socket to open. A browser would wait for minutes.
const ANSWER_WAIT = 100; // ms between two answers while the finger moves
const MOST_KEPT = 100; // rounds whose answers the phone remembers
/** @type {Record<string, (keyof Shown)[]>} */
const PARTS = { slide: ["slide", "images"], state: ["state"], activity: ["activity"] };

export class Seat {
  /**
   * @param {string} code of the room
   * @param {Library} library
   * @param {(onChange: () => void) => Link} connect
   * @param {{follows: () => boolean, onChange: () => void, onNews: () => void, onCopy: (doc: RoomNews["doc"]) => void}} hooks
   */
  constructor(code, library, connect, hooks) {
    this.code = code;
    this.library = library;
    this.hooks = hooks;
    /** @type {SeatState} */
    this.state = "joining";
    /** Why it was refused. */
    this.cause = "";
    /** The latest that the room has sent. @type {Shown} */
    this.room = {};
    /** The timer that gives the socket up, while the server owes an answer. */
    this.deadline = 0;
    this.sending = 0;
    /** What the browser knows of its seat outlives the tab, since each scan of the QR code opens a new one. */
    this.kept = {
      token: newId() + crypto.getRandomValues(new Uint32Array(2)).join(""),
      /** It lets the phone back into a locked room after the server's restart. @type {number | undefined} */
      seat: undefined,
      /** The place in the order of joining, by which the class of a student's point alternates. */
      order: 0,
      closed: false,
      /** The round that has been taken up, and the knobs of what is drawn in it. */
      round: 0,
      /** @type {Values} */
      knobs: {},
      /** By round, each with whether the room has confirmed it. @type {Record<string, {given: Answer, taken: boolean}>} */
      answers: {},
      /** The id of the private copy, while the student plays with it. @type {string | null} */
      trying: null,
      /** The lesson, if the copy was handed out as its challenge, and so ends with its round. @type {string | null} */
      challenged: null,
      /** The id of the work on this round's challenge, which waits while the student follows. @type {string | null} */
      attempt: null,
    };
    this.keep(JSON.parse(library.noted("localStorage", `seat ${code}`) ?? "{}"));
    this.link = connect(() => this.link.transport === "socket" || this.become("reconnecting"));
    this.link.onOpen = () => {
      this.heard();
      this.join();
    };
    this.link.onNews = (message) => this.receive(message);
    setInterval(() => this.join(), HEARTBEAT);
    document.addEventListener("visibilitychange", () => document.hidden || this.join());
  }

  /** @param {Partial<Seat["kept"]>} change */
  keep(change) {
    this.library.note("localStorage", `seat ${this.code}`, JSON.stringify(Object.assign(this.kept, change)));
  }

  /** Whether this tab no longer asks for its seat. */
  get ended() {
    return this.state === "closed" || this.state === "moved";
  }

  /** @param {SeatState} state */
  become(state) {
    if (this.ended) return;
    this.state = state;
    if (this.ended) this.room.activity &&= { ...this.room.activity, open: false };
    if (this.ended) this.hooks.onNews();
    this.hooks.onChange();
  }

  join() {
    const { token, seat } = this.kept;
    const { link } = this;
    const { socket } = link;
    if (this.ended) return;
    const told = link.tell({ room: "join", code: this.code, token, seat, following: this.hooks.follows() });
    const giveUp = () => {
      this.deadline = 0;
      if (socket !== link.socket) return;
      if (told) link.reconnect();
      else socket.close(); // and the link tries again
    };
    this.deadline ||= setTimeout(giveUp, told ? HEARTBEAT : HANDSHAKE);
  }

  heard() {
    clearTimeout(this.deadline);
    this.deadline = 0;
  }

  /** @param {RoomNews} message */
  receive(message) {
    const { room: kind } = message;
    this.heard();
    if (message.frame || kind in PARTS) {
      Object.assign(this.room, pick(message, message.frame ? ["frame"] : PARTS[kind]));
      this.link.tell({ room: "seen" });
      if (kind === "activity") this.send(); // the room may have missed it, while frozen or out of reach
      this.hooks.onNews();
    } else if (kind === "joined") {
      this.keep({ seat: message.seat, order: message.order, closed: false });
      this.become(message.away ? "lecturer away" : "seated");
    } else if (kind === "taken") {
      const mine = this.kept.answers[String(message.round)];
      if (mine && same(mine.given, message.answer)) this.note(String(message.round), mine.given, true);
    } else if (kind === "copy") this.hooks.onCopy(message.doc);
    else if (kind === "refused" && message.what === "join") {
      this.cause = message.cause;
      this.become(this.kept.closed ? "closed" : "refused");
    } else if (kind === "closed") {
      this.keep({ closed: true });
      this.become("closed");
    } else if (kind === "moved") this.become("moved");
  }

  /** The student's answer in the present round. */
  get answer() {
    return this.kept.answers[String(this.room.activity?.round)] ?? { given: "", taken: false };
  }

  /** @param {Answer} given */
  give(given) {
    const { activity } = this.room;
    if (!activity?.open || same(given, this.answer.given)) return;
    this.note(String(activity.round), given, false);
    this.sending ||= setTimeout(() => this.send(), ANSWER_WAIT);
  }

  /** @param {string} round @param {Answer} given @param {boolean} taken */
  note(round, given, taken) {
    const others = Object.entries(this.kept.answers).slice(-MOST_KEPT);
    this.keep({ answers: { ...Object.fromEntries(others), [round]: { given, taken } } });
    this.hooks.onChange();
  }

  send() {
    const round = this.room.activity?.round;
    const mine = this.kept.answers[String(round)];
    this.sending = 0;
    if (mine) this.link.tell({ room: "answer", round, values: mine.given });
  }

  /** The picture from before is out of date, so the room sends it anew. */
  rejoin() {
    this.room = pick(this.room, ["activity", "slide", "images"]);
    this.join();
  }
}
