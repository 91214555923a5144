// The light page as a seat in a room: it follows the lecturer, answers, or plays with a private copy.

import { button, el, press, refill } from "../base/dom.js";
import { pick, same } from "../base/values.js";
import { keyOf } from "../deck/decks.js";
import { swatch } from "../plot2d/paint.js";
import { KINDS } from "../room/answers.js";
import { mount } from "../stage.js";
import { Library, newId } from "../storage/library.js";
import { element, lightHost, lightLink } from "./light.js";

/** @import {Stage} from "../stage.js" */
/** @import {AnyRequest, DeckSlide, Doc, Frame, Layout, Pair, RoomActivity, RoomNews, Values} from "../types.js" */

const HEARTBEAT = 4000; // ms between two signs of life
const ANSWER_WAIT = 100; // ms between two answers while the finger moves
const WAITING = "Waiting for the lecturer…";
const CLOSED = "The lecturer has closed the room.";
/** @type {Record<string, ("slide" | "images" | "state" | "activity")[]>} */
const PARTS = { slide: ["slide", "images"], state: ["state"], activity: ["activity"] };
const code = location.pathname.split("/").at(-1) ?? "";
const bar = /** @type {HTMLElement} */ (document.querySelector("header"));
const library = new Library(window);

/** What the browser knows of its seat outlives the tab, since each scan of the QR code opens a new one. */
const kept = {
  token: newId() + crypto.getRandomValues(new Uint32Array(2)).join(""),
  /** It lets the phone back into a locked room after the server's restart. @type {number | undefined} */
  seat: undefined,
  /** The place in the order of joining, by which the class of a student's point alternates. */
  order: 0,
  /** The id of the private copy, while the student plays with it. @type {string | null} */
  trying: null,
  /** The activity's round, the knobs of the student's answer, and the answer once there is one. */
  round: 0,
  /** The lesson, if the copy was handed out as its challenge, and so ends with its round. @type {string | null} */
  challenged: null,
  /** The id of the work on this round's challenge, which waits while the student follows. @type {string | null} */
  attempt: null,
  /** @type {Values} */
  knobs: {},
  /** @type {number[] | string} */
  answer: [],
  /** The slide that the answer is to. @type {string | null} */
  asked: null,
  closed: false,
  ...JSON.parse(library.noted("localStorage", `seat ${code}`) ?? "{}"),
};
/** @param {Partial<typeof kept>} change */
const keep = (change) => library.note("localStorage", `seat ${code}`, JSON.stringify(Object.assign(kept, change)));

class Student {
  constructor() {
    /** @type {Stage | null} */
    this.stage = null;
    /** The latest that the room has sent. @type {{frame?: Frame, state?: Values, slide?: DeckSlide, images?: Record<string, string>, activity?: RoomActivity | null}} */
    this.room = {};
    /** The lecturer's state that the stage shows. @type {Values | undefined} */
    this.followed = undefined;
    /** @type {Map<string | null, Layout>} */
    this.layouts = new Map();
    /** Whether the stage has the student's own copy of a slide's question. */
    this.polled = false;
    this.trouble = "Joining…";
    this.away = this.ended = this.moved = this.awaited = this.catchingUp = false;
    this.answering = 0;
    this.link = lightLink("../", () => this.link.transport === "socket" || this.say("Reconnecting…"));
    this.link.onOpen = () => this.join();
    this.link.onNews = (message) => this.receive(message);
    setInterval(() => (this.awaited ? this.link.reconnect() : this.join()), HEARTBEAT);
    document.addEventListener("visibilitychange", () => document.hidden || this.join());
  }

  async start() {
    this.say(this.trouble);
    const ask = (/** @type {AnyRequest} */ request) => this.ask(request);
    const stage = await mount(element, { ...lightHost, ask, storage: library, onTap: (at) => this.tap(at) });
    if (kept.trying) await stage.run(() => stage.navigation.reopen(kept.trying));
    this.stage = stage;
    stage.host.onCommit = () => kept.trying && this.onOwnWork(stage);
    this.update();
  }

  join() {
    const { token, seat, trying } = kept;
    if (!this.ended)
      this.awaited = this.link.tell({ room: "join", code, token, seat, following: !trying && !this.polled });
  }

  /** @param {string} trouble */
  say(trouble) {
    if (!this.ended) this.trouble = trouble;
    this.showBar();
  }

  /** @param {RoomNews} message */
  receive(message) {
    const { room: kind } = message;
    this.awaited = false;
    if (message.frame || ["slide", "state", "activity"].includes(kind)) {
      Object.assign(this.room, pick(message, message.frame ? ["frame"] : PARTS[kind]));
      this.link.tell({ room: "seen" });
      if (kind === "activity") this.sendAnswer(); // the room may have missed it, while frozen or out of reach
      this.update();
    } else if (kind === "joined") {
      keep({ seat: message.seat, order: message.order, closed: false });
      this.away = message.away;
      this.say("");
    } else if (kind === "copy") this.stage?.run(() => this.play(message.doc));
    else if (kind === "refused" && message.what === "join") {
      const cause = this.followed || kept.trying ? WAITING : message.cause;
      this.say(kept.closed ? CLOSED : cause);
    } else if (kind === "closed") {
      keep({ closed: true });
      this.end(CLOSED);
    } else if (kind === "moved") {
      this.moved = true;
      this.end("The lecture is open in another tab.");
    }
  }

  /** This tab no longer asks for its seat. @param {string} cause */
  end(cause) {
    this.say(cause);
    this.ended = true;
    this.room.activity &&= { ...this.room.activity, open: false };
    this.update();
  }

  /** The kind of answer that is drawn on the lecturer's frame now, if any. */
  get drawing() {
    const { activity, frame } = this.room;
    const takenUp = activity && activity.round === kept.round;
    return takenUp && !kept.trying && frame?.main.editable ? KINDS[activity.kind] : undefined;
  }

  /** The slide that the lecturer shows, if it is one and has arrived. */
  get slide() {
    const { slide, state } = this.room;
    return slide && keyOf(slide) === state?.lesson ? slide : undefined;
  }

  /** Whether the lecturer has deleted the student's point. */
  get removed() {
    return Boolean(this.room.state?.missing?.includes(String(kept.seat)));
  }

  /** While it follows, the stage gets the room's frame whatever it asks for. @param {AnyRequest} request */
  async ask(request) {
    if (this.polled && request.ask === "frame") return this.answerBy(request);
    if (request.ask === "open" || kept.trying) return this.link.ask(request);
    const { frame, activity } = this.room;
    if (request.ask !== "frame" || !frame || !this.followed) return {};
    const { drawing } = this;
    if (!drawing || this.removed || !(activity?.open || kept.answer.length)) return { frame };
    const { knobs = {} } = request;
    const dragged = Object.keys(kept.knobs).filter((name) => name in knobs);
    this.answer(pick(knobs, dragged));
    const marks = drawing.marks(kept.knobs).map((mark) => (activity?.open ? mark : { ...mark, knob: "" }));
    return { frame: { ...frame, main: { ...frame.main, marks: [...frame.main.marks, ...marks] } } };
  }

  /** The frame says whether the answer can be read. Text is sent once it is confirmed. @param {AnyRequest & {ask: "frame"}} request */
  async answerBy(request) {
    const reply = await this.link.ask(request);
    const { answer, checked } = request.knobs ?? {};
    const typing = document.activeElement === this.stage?.lessons.answer.box && answer !== checked;
    const given = reply.frame?.solved ? answer : "";
    if (reply.frame && this.polled && request.lesson === kept.asked && !typing && given !== kept.answer) {
      keep({ answer: given });
      this.answering ||= setTimeout(() => this.sendAnswer(), ANSWER_WAIT);
      this.showBar();
    }
    return reply;
  }

  /** @param {Pair} at */
  tap(at) {
    if (this.drawing) this.turnKnobs(this.drawing.tap(kept.knobs, at));
  }

  /** @param {Values} knobs */
  turnKnobs(knobs) {
    this.answer(knobs);
    this.stage?.store.update({ knobs: kept.knobs });
  }

  /** @param {Values} change */
  answer(change) {
    const knobs = { ...kept.knobs, ...change };
    if (!this.drawing || !this.room.activity?.open || same(knobs, kept.knobs)) return;
    keep({ knobs, answer: this.drawing.numbers(knobs) });
    this.answering ||= setTimeout(() => this.sendAnswer(), ANSWER_WAIT);
    this.showBar();
  }

  sendAnswer() {
    this.answering = 0;
    if (kept.answer.length || this.polled) this.link.tell({ room: "answer", round: kept.round, values: kept.answer });
  }

  /** Bring the stage up to date with the room. */
  update() {
    const { stage } = this;
    if (stage && !this.catchingUp && !this.moved) {
      this.catchingUp = true;
      stage.run(async () => {
        this.catchingUp = false;
        await this.takeUpActivity(stage);
        if (!kept.trying && !this.polled) await this.follow(stage);
        this.showBar();
      });
    }
  }

  /** A new round calls the student back from a copy, or hands out the challenge. @param {Stage} stage */
  async takeUpActivity(stage) {
    const { activity, frame, state } = this.room;
    if (this.polled) return activity?.open && activity.round === kept.round ? undefined : this.rejoin();
    if (activity?.kind === "question") return activity.open ? this.takeQuestion(stage, activity.round) : undefined;
    if (activity === null && kept.challenged) return this.rejoin();
    if (!activity || activity.round === kept.round) return;
    if (kept.trying) return this.rejoin();
    if (!frame || !state || (activity.kind === "challenge" && !state.lesson)) return;
    const knobs = { ...KINDS[activity.kind]?.start(frame.main.box), label: kept.order % 2 ? -1 : 1 };
    keep({ round: activity.round, knobs, answer: [], asked: null, attempt: null });
    stage.store.update({ knobs });
    if (activity.kind === "challenge") await this.takeChallenge(stage, state.lesson);
  }

  /** The copy has nothing to reveal, and is not stored. A slide that is asked again has its answer still. @param {Stage} stage @param {number} round */
  async takeQuestion(stage, round) {
    const { slide } = this;
    if (kept.trying) return this.rejoin();
    if (!slide?.ask) return;
    const { layout, doc } = await stage.navigation.ask({ slide: { ...slide, polled: true } });
    const answer = kept.asked === doc.lesson ? String(kept.answer) : "";
    keep({ round, knobs: {}, answer, asked: doc.lesson, attempt: null });
    Object.assign(this, { polled: true, followed: undefined });
    this.load(stage, { ...doc, knobs: { ...doc.knobs, answer, checked: answer } });
    stage.turnTo({ ...layout, polled: true });
    this.join();
    this.sendAnswer();
  }

  /** Show a document that is not kept. @param {Stage} stage @param {Doc} doc */
  load({ navigation, store }, doc) {
    navigation.autosave.leave();
    navigation.autosave.drop();
    navigation.decks.images = this.room.images ?? {};
    store.load({ doc, past: [], future: [] });
  }

  /** During a challenge the copy is the challenge, since the lecturer's may show its answer. @param {Stage} stage */
  tryIt(stage) {
    const { activity, state } = this.room;
    if (activity?.kind === "challenge" && state?.lesson) stage.run(() => this.takeChallenge(stage, state.lesson));
    else this.link.tell({ room: "copy" });
  }

  /** @param {Stage} stage @param {string} lesson */
  async takeChallenge(stage, lesson) {
    const { attempt } = kept;
    if (attempt && (await library.read(attempt))) {
      const layout = await this.layoutOf(stage, lesson);
      this.stopFollowing(attempt, lesson);
      stage.page.layout = layout;
      await stage.navigation.reopen(attempt);
      return this.showBar();
    }
    await this.play((await stage.navigation.ask({ lesson, slide: this.slide })).doc, lesson);
    await stage.lessons.turn(stage.page.layout.lesson?.steps.findIndex(({ kind }) => kind === "challenge") ?? 0);
  }

  /** @param {Stage} stage @param {string | null} lesson */
  async layoutOf(stage, lesson) {
    const { slide } = this;
    if (slide) return (await stage.navigation.ask({ slide })).layout;
    const layout =
      this.layouts.get(lesson) ?? (await stage.navigation.ask(lesson ? { lesson } : { settings: {} })).layout;
    this.layouts.set(lesson, layout);
    return layout;
  }

  /** @param {Stage} stage */
  async follow(stage) {
    const { room, followed } = this;
    const { state } = room;
    const { slide } = this;
    if (!state || (state.lesson?.includes("/") && !slide)) return;
    const turned = !followed || state.lesson !== followed.lesson || slide !== stage.store.doc.slide;
    if (state !== followed || turned) {
      const layout = turned ? await this.layoutOf(stage, state.lesson) : stage.page.layout;
      const { lesson, settings = layout.defaults, knobs = {}, camera, pins, shape } = state;
      const { rows, ...names } = state.data;
      const data = { ...stage.store.doc.data, ...names, X: Array(rows).fill([0, 0]), y: Array(rows).fill(0), held: [] };
      const viewpoint = { box: null, stretch: false, camera, pins };
      // The student's own turn of the 3D view stays until the lecturer's changes.
      const looks = turned || !same(pick(state, ["camera", "position"]), pick(followed, ["camera", "position"]));
      if (!looks) viewpoint.camera = stage.store.doc.viewpoint.camera;
      const own = slide?.ask ? { answer: kept.asked === lesson ? kept.answer : "" } : {};
      this.load(stage, { lesson, slide, settings, data, knobs: { ...knobs, ...kept.knobs, ...own }, viewpoint });
      this.followed = state;
      stage.navigation.explore = { ...stage.navigation.explore, ...state.notation };
      if (turned) stage.turnTo({ ...layout, editable: false, following: true });
      stage.page.layout.shape = shape;
      stage.views.story.lead(state.home, looks ? state.position : stage.views.story.position);
    }
    stage.scheduler.redraw();
  }

  /** Take a document as the student's own. @param {Doc | null} doc @param {string | null} challenged */
  async play(doc, challenged = null) {
    const { stage } = this;
    if (!stage) return;
    if (!doc) throw new Error("The lecturer's table is too large to copy.");
    const slide = this.slide && keyOf(this.slide) === doc.lesson ? this.slide : undefined;
    const opening = await stage.navigation.ask(doc.lesson ? { lesson: doc.lesson, slide } : { settings: doc.settings });
    this.stopFollowing("opening", challenged);
    await stage.navigation.bring({
      ...opening,
      doc: { ...doc, slide },
      name: `From the lecture: ${opening.name}`,
      origin: newId(),
    });
    this.showBar();
  }

  /** @param {string} trying @param {string | null} challenged */
  stopFollowing(trying, challenged) {
    keep({ trying, challenged });
    this.followed = undefined;
    this.join();
  }

  /** @param {Stage} stage */
  onOwnWork({ store, navigation }) {
    const { solved, lesson } = store.doc;
    keep({ trying: navigation.autosave.identity?.id ?? kept.trying });
    if (!lesson || lesson !== kept.challenged) return;
    keep({ attempt: kept.trying });
    if (!solved || kept.answer.length) return;
    keep({ answer: [1] });
    this.sendAnswer();
    this.showBar();
  }

  /** The picture from before the copy is out of date, so the room sends it anew. */
  rejoin() {
    keep({ trying: null, challenged: null });
    this.polled = false;
    this.room = pick(this.room, ["activity"]);
    this.join();
    this.update();
  }

  get words() {
    const { activity, frame } = this.room;
    if (this.trouble) return this.trouble;
    if (kept.challenged) return kept.answer.length ? "Solved, and counted." : "Solve this challenge.";
    if (kept.trying) return "This copy is yours.";
    if (this.polled) return kept.answer.length ? "Your answer is in. You can still change it." : "Answer the question.";
    const answered = activity?.kind === "question" && activity.round === kept.round && kept.answer.length;
    if (!this.drawing && !answered) return this.away ? WAITING : "Following the lecture";
    if (activity?.open && this.drawing)
      return this.removed ? "Your point was taken out. Tap to place another." : this.drawing.task;
    return frame?.verdicts[kept.seat] ?? "No more answers are taken.";
  }

  /** What the page is laid out for: an activity's kind, or one of three other things. */
  get doing() {
    if (this.moved) return "waiting";
    if (kept.trying || this.polled) return "trying";
    if (!this.followed || !this.room.frame) return "waiting";
    return this.drawing ? this.room.activity?.kind : "following";
  }

  showBar() {
    const { stage, drawing, words, trouble } = this;
    const choosing = stage && drawing === KINDS.point && this.room.activity?.open;
    /** @param {number} label */
    const choice = (label) => {
      const style = label > 0 ? "positive" : "negative";
      const name = `Class ${stage?.store.doc.data.classes[Number(label > 0)]}`;
      const node = button(
        name,
        () => this.turnKnobs({ label }),
        stage && swatch(style, "Points", stage.page.look, 1.4),
      );
      press(node, kept.knobs.label === label);
      return node;
    };
    const own = kept.attempt && this.room.activity?.kind === "challenge" ? "Back to the challenge" : "Try it myself";
    bar.hidden = false;
    element.dataset.doing = this.doing;
    refill(
      bar,
      [words, own, Boolean(kept.trying), choosing && kept.knobs.label, Boolean(stage), Boolean(drawing), this.polled],
      () => [
        el("span", { role: "status" }, words),
        ...(choosing ? [1, -1].map(choice) : []),
        this.moved && button("Use this tab", () => location.reload()),
        kept.trying && !trouble && button("Back to the lecture", () => this.rejoin()),
        stage && !kept.trying && !drawing && !this.polled && !trouble && button(own, () => this.tryIt(stage)),
      ],
    );
  }
}

keep({});
new Student().start();
