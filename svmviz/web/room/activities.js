// What the room is being asked now, and what of its answers the stage shows.

import { assign, button, div, el, refill, setText } from "../base/dom.js";
import { pick, same } from "../base/values.js";
import { Placing } from "./placing.js";
import { answersOf, latestOf } from "./record.js";

/** @import {Lecturer} from "./lecturer.js" */
/** @import {Placed} from "./placing.js" */
/** @import {Asked} from "./record.js" */
/** @import {Poll, RoomActivity, RoomNews} from "../types.js" */
/** @typedef {RoomActivity & {about: unknown[], placed?: Placed}} Activity `about` names the picture that it belongs to */

/** @type {Record<string, string>} */
export const ASKS = { line: "Draw your line", point: "Add one point", challenge: "Solve this challenge" };
/** @type {Record<string, string>} */
const COUNTED = {
  line: "have drawn",
  point: "have placed a point",
  challenge: "have solved it",
  slide: "have answered",
};
const TYPING = "textarea, select, input:not([type=radio], [type=checkbox], [type=range]), dialog *";

export class Activities {
  /** @param {Lecturer} lecturer */
  constructor(lecturer) {
    this.lecturer = lecturer;
    this.stage = lecturer.stage;
    /** @type {Activity | null} */
    this.present = null;
    /** @type {Placing | null} */
    this.placing = null;
    /** The open round whose answers so far are on show. */
    this.peeked = 0;
    /** The slide that the record was last told of. @type {object | undefined} */
    this.posed = undefined;
    this.count = el("b", { role: "status" });
    this.buttons = div("group");
    this.node = div("activity", this.count, this.buttons);
    this.node.hidden = true;
    document.addEventListener("keydown", (event) => this.onKey(event), { signal: this.stage.closing.signal });
  }

  /** The record's entry of the present question. */
  get asked() {
    return this.lecturer.record.find(this.present?.round);
  }

  /** @param {KeyboardEvent} event */
  onKey({ key, ctrlKey, metaKey, altKey, repeat, target }) {
    const other = ctrlKey || metaKey || altKey || repeat || /** @type {Element} */ (target).matches?.(TYPING);
    if (other || !["slide", "line"].includes(this.present?.kind ?? "")) return;
    if (key?.toLowerCase() === "r") this.peek();
    if (key?.toLowerCase() === "g") this.askAgain();
  }

  /** Why the room cannot be asked this now, if it cannot. @param {string} kind */
  obstacle(kind) {
    const { editor, store, lessons } = this.stage;
    const { layout, frame } = this.stage.page;
    if (layout.lesson?.slide?.form) return "This slide asks its own question.";
    const challenging = layout.lesson?.steps.some((step) => step.kind === "challenge");
    if (kind === "challenge") return challenging ? "" : "Open a lesson first.";
    if (lessons.step?.kind === "derivation" || lessons.step?.views === "none") return "This step has no picture.";
    if (store.doc.data.classes.length !== 2) return "This is for two classes.";
    if (!frame?.main.editable || frame.tiles.length) return "This needs one picture of points in a plane.";
    if (kind === "line") return new Set(store.doc.data.y).size === 2 ? "" : "This needs points of both classes.";
    return editor.editable ? "" : "This lesson's points are fixed.";
  }

  /** @param {RoomActivity["kind"]} kind */
  start(kind) {
    const { stage, lecturer } = this;
    return stage.run(async () => {
      const { lesson } = stage.page.layout;
      if (kind === "challenge") await stage.lessons.turn(lesson?.steps.findIndex((step) => step.kind === kind) ?? 0);
      if (kind === "line" && !lesson) stage.change({ kernel: "linear" });
      lecturer.publish(); // the phones must have the picture before the question about it
      if (kind === "point") {
        const round = Date.now();
        stage.store.begin(round);
        this.set({ kind, round, open: true, about: this.subject(kind) });
      } else {
        const title = `${ASKS[kind]}: ${lesson?.title ?? stage.navigation.autosave.identity?.name}`;
        const key = `${kind} ${Date.now()}`;
        this.follow(
          lecturer.record.ask({
            kind: /** @type {Asked["kind"]} */ (kind),
            key,
            version: "",
            title,
            about: this.document(),
          }),
        );
      }
      stage.commit();
    });
  }

  /** What a question is asked on, as a request has it. */
  document() {
    return pick(this.stage.state(), ["lesson", "slide", "settings", "data", "knobs"]);
  }

  /** Tell the room of this question's latest round. @param {Asked} asked */
  follow(asked) {
    const { kind, version, about } = asked;
    const { round, open } = latestOf(asked);
    const lesson = kind === "challenge" ? { lesson: about.slide?.lesson || about.lesson || "" } : {};
    const pauses = this.stage.store.doc.knobs.pauses ?? 0;
    const activity = { kind, round, open, version, pauses, ...lesson, about: this.subject(kind) };
    if (!same(activity, this.present)) this.set(activity);
  }

  /** @param {Activity | null} activity */
  set(activity) {
    const { lecturer } = this;
    if (activity?.kind !== "point") this.placing = null;
    else if (activity.round !== this.placing?.round)
      this.placing = new Placing(this.stage, activity.round, activity.placed);
    this.present = activity;
    const { about: _about, placed: _placed, ...told } = activity ?? {};
    if (lecturer.room)
      lecturer.link.tell({ room: "activity", activity: activity && /** @type {RoomActivity} */ (told) });
    this.show();
  }

  /** A challenge goes on wherever the lecturer turns, until it is ended. @param {string} kind */
  subject(kind) {
    const { lesson, knobs, settings, data } = this.stage.store.doc;
    if (kind === "challenge") return [];
    if (kind === "slide") return [lesson, this.stage.page.layout.lesson?.slide?.form?.version];
    const slot = this.stage.navigation.autosave.identity?.slot;
    return [slot, knobs.step ?? null, settings.compare, data.name, data.features, data.classes.length];
  }

  /** Follow the stage. An activity ends when the lecturer turns to another picture, or undoes the room's points. */
  check() {
    const { present, placing, asked } = this;
    if (!this.lecturer.room) return;
    if (this.stage.page.layout.lesson?.slide?.form) this.pose();
    else if (present && (placing?.undone || !same(this.subject(present.kind), present.about))) this.set(null);
    else if (placing?.track()) this.show();
    else if (asked?.kind === "line" && !this.stage.page.pressed && asked.about.data !== this.stage.store.doc.data)
      this.lecturer.record.change(asked, { about: this.document() });
    this.showCount();
  }

  /** A slide asks its question by itself, and takes answers until the reveal begins. */
  pose() {
    const { record } = this.lecturer;
    const { slide, lesson, knobs } = this.stage.store.doc;
    const version = this.stage.page.layout.lesson?.slide?.form?.version ?? "";
    let { asked } = this;
    if (!slide || !lesson) return;
    if (slide !== this.posed || asked?.key !== lesson || asked.version !== version) {
      const about = { ...this.document(), settings: slide.settings };
      asked = record.ask({ kind: "slide", key: lesson, version, title: slide.title, about });
    }
    this.posed = slide;
    const latest = latestOf(asked);
    if (knobs.step > 0) record.reveal(asked);
    else if (!latest.open && !Object.keys(answersOf(latest)).length) record.askAgain(asked);
    this.follow(asked);
  }

  /** Show the answers so far, or hide them again. */
  peek() {
    const { present } = this;
    if (!present?.open) return;
    this.peeked = this.peeked === present.round ? 0 : present.round;
    this.show();
  }

  /** After a discussion. The earlier round stays, to stand beside the new one. */
  askAgain() {
    const { stage } = this;
    return stage.run(async () => {
      const { asked } = this;
      if (!asked) return;
      if (asked.kind === "slide") await stage.lessons.turn(0);
      this.lecturer.record.askAgain(asked);
      this.follow(asked);
    });
  }

  reveal() {
    const { asked } = this;
    if (!asked) return;
    this.lecturer.record.reveal(asked);
    this.follow(asked);
  }

  /** Go back to a question of this class, with its answers. @param {Asked} asked */
  revisit(asked) {
    const { stage } = this;
    const { navigation } = stage;
    const { lesson, slide, settings, data, knobs } = asked.about;
    return stage.run(async () => {
      if (slide) await navigation.decks.load(slide.deck, navigation.send);
      if (asked.kind === "slide") return navigation.turnPage(asked.key);
      if (asked.kind === "line" && data !== stage.store.doc.data) {
        const opening = await navigation.ask({ lesson, settings });
        const doc = /** @type {typeof opening.doc} */ ({ ...opening.doc, settings, data, knobs });
        await navigation.bring({ ...opening, doc, name: asked.title, origin: asked.key }, true);
      }
      this.follow(asked);
    });
  }

  /** @param {RoomNews} tally */
  take({ round, answers }) {
    this.check();
    const { placing } = this;
    this.lecturer.record.take(round, answers);
    if (placing?.round === round && placing.take(/** @type {Placed["answers"]} */ (answers))) this.stage.commitSoon();
    this.show();
  }

  /** While a round is open, the frames get none of the answers, so that nobody follows the crowd. @returns {Poll | undefined} */
  get poll() {
    const { present, asked } = this;
    if (!present || !asked || asked.kind === "challenge") return undefined;
    const hidden = present.open && this.peeked !== present.round;
    return { question: asked.kind, rounds: hidden ? [] : asked.rounds.map(answersOf), revealed: !present.open };
  }

  show() {
    const { present, stage, lecturer, poll } = this;
    lecturer.keepActivity(present && { ...present, placed: this.placing?.placed });
    if (stage.page.takePoll(Boolean(present), poll)) stage.invalidate();
    this.showCount();
  }

  /** It stands under the picture, or among the lesson's buttons on a step that has none. */
  showCount() {
    const { present, stage, lecturer, node, asked, placing } = this;
    assign(node, { hidden: !present });
    if (!present) return;
    const { lessons, footer } = stage;
    const parent = stage.page.root.dataset.step === "derivation" ? lessons.exits : footer.line;
    if (node.parentNode !== parent) parent.append(node);
    const { kind, open, round } = present;
    const answered = Object.keys(placing?.placed.answers ?? (asked ? answersOf(latestOf(asked)) : {})).length;
    const count = answered - (placing?.missing.length ?? 0);
    const again = asked && asked.rounds.length > 1 ? `Round ${asked.rounds.length}: ` : "";
    setText(this.count, `${again}${count} of ${Math.max(lecturer.joined, answered)} ${COUNTED[kind]}`);
    const [polled, peeking] = [kind === "slide" || kind === "line", this.peeked === round];
    /** @param {string} label @param {string} key @param {() => unknown} act */
    const keyed = (label, key, act) => Object.assign(button(label, act), { title: `Or press ${key}.` });
    const undoAll = () => {
      this.placing?.undoAll();
      this.set(null);
      stage.commit();
    };
    const freeze = () => {
      this.set({ ...present, open: !open });
      stage.commit(); // the room's last moves may not be stored yet
    };
    refill(this.buttons, [kind, open, peeking, answered > 0], () => [
      polled && open && keyed(peeking ? "Hide answers" : "Show answers", "R", () => this.peek()),
      polled && answered > 0 && (peeking || !open) && keyed("Ask again", "G", () => this.askAgain()),
      kind === "line" && open && button("Reveal the SVM", () => this.reveal()),
      kind === "point" && button(open ? "Freeze" : "Unfreeze", freeze),
      kind === "point" && button("Undo all", undoAll),
      kind !== "slide" && button("End", () => this.set(null)),
    ]);
  }
}
