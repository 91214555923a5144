// The light page as a seat in a room: it follows the lecturer, answers, or plays with a private copy.

import { button, el, press, refill } from "../base/dom.js";
import { pick, same } from "../base/values.js";
import { knobsOf, submission } from "../deck/answer.js";
import { keyOf } from "../deck/decks.js";
import { swatch } from "../plot2d/paint.js";
import { KINDS } from "../room/answers.js";
import { withLabelsApart } from "../room/labels.js";
import { Seat } from "../room/seat.js";
import { mount } from "../stage.js";
import { Library, newId } from "../storage/library.js";
import { element, lightHost, lightLink } from "./light.js";

/** @import {Stage} from "../stage.js" */
/** @import {AnyRequest, DeckSlide, Doc, Layout, Mark, Pair, RoomActivity, RoomState, Values} from "../types.js" */
/** @typedef {"following" | "answering" | "trying"} Mode the stage has the lecturer's frames, its own copy of a slide's question, or private work */

const WAITING = "Waiting for the lecturer…";
/** @type {Partial<Record<import("../room/seat.js").SeatState, string>>} */
const TROUBLES = {
  joining: "Joining…",
  reconnecting: "Reconnecting…",
  closed: "The lecturer has closed the room.",
  moved: "The lecture is open in another tab.",
};
const bar = /** @type {HTMLElement} */ (document.querySelector("header"));
const library = new Library(window);
/** A seat gets its replies compressed on any address, as it does the room's frames. @param {() => void} onChange */
const connect = (onChange) => lightLink("../", onChange, false);

class Student {
  constructor() {
    /** @type {Stage | null} */
    this.stage = null;
    /** The lecturer's state that the stage shows. @type {RoomState | undefined} */
    this.followed = undefined;
    /** The slide and the round that are being answered. @type {{slide: DeckSlide, round: number} | null} */
    this.question = null;
    /** @type {Map<string | null, Layout>} */
    this.layouts = new Map();
    /** The update that waits for its turn. @type {Promise<void> | null} */
    this.queued = null;
    this.seat = new Seat(location.pathname.split("/").at(-1) ?? "", library, connect, {
      follows: () => this.mode === "following",
      onChange: () => this.showBar(),
      onNews: () => this.update(),
      onCopy: (doc) => this.stage?.run(() => this.play(doc)),
    });
  }

  async start() {
    const { kept } = this.seat;
    this.showBar();
    const ask = (/** @type {AnyRequest} */ request) => this.ask(request);
    const stage = await mount(element, { ...lightHost, ask, storage: library, onTap: (at) => this.tap(at) });
    this.layouts.set(null, stage.page.layout);
    if (kept.trying) await stage.run(() => stage.navigation.reopen(kept.trying ?? ""));
    this.stage = stage;
    stage.host.onCommit = () => this.mode === "trying" && this.onOwnWork(stage);
    this.update();
  }

  /** @returns {Mode} */
  get mode() {
    if (this.seat.kept.trying) return "trying";
    return this.question ? "answering" : "following";
  }

  /** The kind of answer that is drawn on the lecturer's frame now, if any. */
  get drawing() {
    const { activity, frame } = this.seat.room;
    const takenUp = activity && activity.round === this.seat.kept.round;
    return takenUp && this.mode === "following" && frame?.main.editable ? KINDS[activity.kind] : undefined;
  }

  /** The slide that the lecturer shows, if it is one and has arrived. */
  get slide() {
    const { slide, state } = this.seat.room;
    return slide && keyOf(slide) === state?.lesson ? slide : undefined;
  }

  /** Whether the lecturer has deleted the student's point. */
  get removed() {
    return Boolean(this.seat.room.state?.missing.includes(String(this.seat.kept.seat)));
  }

  get judgement() {
    return this.seat.room.frame?.assessment.seats[String(this.seat.kept.seat)];
  }

  /** While it follows, the stage gets the room's frame whatever it asks for. @param {AnyRequest} request */
  async ask(request) {
    const { seat, mode, stage } = this;
    if (mode === "answering" && request.ask === "frame") return this.answerBy(request);
    if (request.ask === "open" || mode === "trying") return seat.link.ask(request);
    const { frame } = seat.room;
    if (request.ask !== "frame" || !frame || !stage || !this.followed) return {};
    const { knobs = {} } = request;
    const dragged = Object.keys(seat.kept.knobs).filter((name) => name in knobs);
    if (!this.removed) this.draw(pick(knobs, dragged));
    const { plot, chart } = stage.views;
    const main = withLabelsApart({ ...frame.main, marks: [...frame.main.marks, ...this.ownMarks()] }, plot);
    const second = chart.size[0] ? chart : plot; // it has no size until it is shown
    const side = frame.side?.kind === "Panel" ? withLabelsApart(frame.side, second) : frame.side;
    const assessment = { ...frame.assessment, solved: false, message: this.judgement?.why ?? "" };
    return { frame: { ...frame, main, side, assessment } };
  }

  /** @returns {Mark[]} */
  ownMarks() {
    const { drawing, seat, judgement } = this;
    if (drawing && seat.room.activity?.open) return this.removed ? [] : drawing.marks(seat.kept.knobs);
    if (judgement?.path.length) return [{ kind: "Path", style: "own", name: "your line", at: judgement.path }];
    const answered = drawing && !this.removed && seat.answer.given.length;
    return answered ? drawing.marks(seat.kept.knobs).map((mark) => ({ ...mark, knob: "" })) : [];
  }

  /** The frame says whether the answer can be read. Text is sent once it is confirmed. @param {AnyRequest & {ask: "frame"}} request */
  async answerBy(request) {
    const { question, seat, stage } = this;
    const reply = await seat.link.ask(request);
    const { knobs = {} } = request;
    const text = submission(knobs, knobsOf(stage?.page.layout));
    const typing = stage?.lessons.answer.typing && text !== knobs.checked;
    const current = question === this.question && question?.round === seat.room.activity?.round;
    if (reply.frame && current && !typing) seat.give(reply.frame.assessment.complete ? text : "");
    return reply;
  }

  /** @param {Pair} at */
  tap(at) {
    if (this.drawing) this.turnKnobs(this.drawing.tap(this.seat.kept.knobs, at));
  }

  /** @param {Values} knobs */
  turnKnobs(knobs) {
    this.draw(knobs);
    this.stage?.store.update({ knobs: this.seat.kept.knobs });
  }

  /** @param {Values} change */
  draw(change) {
    const { seat, drawing } = this;
    const knobs = { ...seat.kept.knobs, ...change };
    if (!drawing || !seat.room.activity?.open || same(knobs, seat.kept.knobs)) return;
    seat.keep({ knobs });
    const answer = drawing.answer(knobs);
    if (answer.length) seat.give(answer);
    this.showBar();
  }

  /** Bring the stage up to date with the room. */
  update() {
    const { stage } = this;
    if (!stage || this.seat.state === "moved") return;
    this.queued ??= stage.run(async () => {
      this.queued = null;
      await this.takeUpActivity(stage);
      if (this.mode === "following") await this.follow(stage);
      if (this.mode === "answering") stage.lessons.pauseAt(this.seat.room.activity?.pauses ?? 0);
      this.showBar();
    });
  }

  /** A new round calls the student back from a copy, or hands out the challenge. @param {Stage} stage */
  async takeUpActivity(stage) {
    const { seat, mode } = this;
    const { activity, frame, state } = seat.room;
    const asking = activity?.kind === "slide" && activity.open;
    if (mode === "answering" && !asking) return this.rejoin();
    if (asking) return mode === "trying" ? this.rejoin() : this.takeQuestion(stage, activity);
    if (activity === null && seat.kept.challenged) return this.rejoin();
    if (!activity || activity.kind === "slide" || activity.round === seat.kept.round) return;
    if (mode === "trying") return this.rejoin();
    if (!frame || !state) return;
    const knobs = { ...KINDS[activity.kind]?.start(frame.main.box), label: seat.kept.order % 2 ? -1 : 1 };
    seat.keep({ round: activity.round, knobs, attempt: null });
    stage.store.update({ knobs });
    if (activity.lesson) await this.takeChallenge(stage, activity.lesson);
  }

  /**
   * The copy has nothing to reveal, and is not stored. If only the slide's words change, what is typed stays.
   * @param {Stage} stage
   * @param {RoomActivity} activity
   */
  async takeQuestion(stage, { round, version }) {
    const { seat, question: before } = this;
    const { slide } = seat.room;
    if (before?.round === round && before.slide === slide) return;
    const opening = slide?.ask ? await stage.navigation.ask({ slide: { ...slide, polled: true } }) : null;
    // The slide that this round is about may still be on its way.
    if (!slide || !opening || opening.layout.lesson?.slide?.form?.version !== version)
      return before ? this.rejoin() : undefined;
    const { layout, doc } = opening;
    const knobs = before?.round === round ? stage.store.doc.knobs : { ...doc.knobs, ...this.ownAnswer(layout, round) };
    seat.keep({ round, knobs: {}, attempt: null });
    Object.assign(this, { question: { slide, round }, followed: undefined });
    this.load(stage, { ...doc, knobs });
    stage.turnTo({ ...layout, polled: true });
    seat.join();
  }

  /** The knobs of the answer that was given in a round. @param {Layout} layout @param {number | undefined} round */
  ownAnswer(layout, round) {
    const checked = String(this.seat.kept.answers[String(round)]?.given ?? "");
    const parts = checked.split("\n");
    return { ...Object.fromEntries(knobsOf(layout).map((name, k) => [name, parts[k] ?? ""])), checked };
  }

  /** Show a document that is not kept. @param {Stage} stage @param {Doc} doc */
  load({ navigation, store }, doc) {
    navigation.autosave.leave();
    navigation.autosave.drop();
    navigation.decks.images = this.seat.room.images ?? {};
    store.load({ doc, past: [], future: [] });
  }

  /** During a challenge the copy is the challenge, since the lecturer's may show its answer. @param {Stage} stage */
  tryIt(stage) {
    const lesson = this.seat.room.activity?.lesson;
    if (lesson) stage.run(() => this.takeChallenge(stage, lesson));
    else this.seat.link.tell({ room: "copy" });
  }

  /** @param {Stage} stage @param {string} name of the lesson, which the lecturer may show as a slide */
  async takeChallenge(stage, name) {
    const { attempt } = this.seat.kept;
    const work = attempt && (await library.read(attempt));
    if (attempt && work) {
      this.stopFollowing(attempt, work.state.doc.lesson);
      await stage.navigation.reopen(attempt);
      return this.showBar();
    }
    const slide = this.slide?.lesson === name ? this.slide : undefined;
    const { doc } = await stage.navigation.ask({ lesson: name, slide });
    await this.play(doc, doc.lesson);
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
    const { seat, followed, slide } = this;
    const { state, activity } = seat.room;
    if (!state || (state.lesson?.includes("/") && !slide)) return;
    const turned = !followed || state.lesson !== followed.lesson || slide !== stage.store.doc.slide;
    if (state !== followed || turned) {
      const layout = turned ? await this.layoutOf(stage, state.lesson) : stage.page.layout;
      const { lesson, knobs = {}, camera, pins, shape } = state;
      const settings = { ...layout.defaults, ...state.settings };
      const { rows, ...names } = state.data;
      const data = { ...stage.store.doc.data, ...names, X: Array(rows).fill([0, 0]), y: Array(rows).fill(0), held: [] };
      const viewpoint = { box: null, stretch: false, camera, pins };
      // The student's own turn of the 3D view stays until the lecturer's changes.
      const looks = turned || !same(pick(state, ["camera", "position"]), pick(followed, ["camera", "position"]));
      if (!looks) viewpoint.camera = stage.store.doc.viewpoint.camera;
      this.load(stage, { lesson, slide, settings, data, knobs: { ...knobs, ...seat.kept.knobs }, viewpoint });
      this.followed = state;
      stage.navigation.explore = { ...stage.navigation.explore, ...state.notation };
      if (turned) stage.turnTo({ ...layout, editable: false, following: true });
      stage.page.takeShape(shape);
      stage.views.story.lead(state.home, looks ? state.position : stage.views.story.position);
    }
    const own = slide?.ask ? this.ownAnswer(stage.page.layout, activity?.round) : {};
    if (!same(own, pick(stage.store.doc.knobs, Object.keys(own)))) stage.store.update({ knobs: own });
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
    this.seat.keep({ trying, challenged });
    this.followed = undefined;
    this.seat.join();
  }

  /** @param {Stage} stage */
  onOwnWork({ store, navigation }) {
    const { seat } = this;
    const { solved, lesson } = store.doc;
    seat.keep({ trying: navigation.autosave.identity?.id ?? seat.kept.trying });
    if (!lesson || lesson !== seat.kept.challenged || seat.room.activity?.round !== seat.kept.round) return;
    seat.keep({ attempt: seat.kept.trying });
    if (solved) seat.give("solved");
  }

  rejoin() {
    this.seat.keep({ trying: null, challenged: null });
    this.question = null;
    this.seat.rejoin();
    this.update();
  }

  get trouble() {
    const { state, cause } = this.seat;
    if (state !== "refused") return TROUBLES[state];
    return this.followed || this.mode !== "following" ? WAITING : cause;
  }

  get words() {
    const { seat, mode, drawing, trouble, judgement } = this;
    const { activity } = seat.room;
    const { given, taken } = seat.answer;
    if (trouble) return trouble;
    if (given.length && !taken && !drawing && activity?.open) return "Sending your answer…";
    if (seat.kept.challenged) return given.length ? "Solved, and counted." : "Solve this challenge.";
    if (mode === "trying") return "This copy is yours.";
    if (mode === "answering")
      return given.length ? "Your answer is in. You can still change it." : "Answer the question.";
    if (activity?.open && drawing)
      return this.removed ? "Your point was taken out. Tap to place another." : drawing.task;
    if (judgement) return judgement.said;
    if (drawing || (given.length && activity?.kind === "slide"))
      return given.length && !taken ? "Your answer came too late." : "No more answers are taken.";
    return seat.state === "lecturer away" ? WAITING : "Following the lecture";
  }

  /** What the page is laid out for: an activity's kind, or one of three other things. */
  get doing() {
    if (this.seat.state === "moved") return "waiting";
    if (this.mode !== "following") return "trying";
    if (!this.followed || !this.seat.room.frame) return "waiting";
    return this.drawing ? this.seat.room.activity?.kind : "following";
  }

  showBar() {
    const { stage, seat, mode, drawing, words, trouble } = this;
    const { kept } = seat;
    const choosing = stage && drawing === KINDS.point && seat.room.activity?.open;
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
    const own = kept.attempt && seat.room.activity?.lesson ? "Back to the challenge" : "Try it myself";
    bar.hidden = false;
    element.dataset.doing = this.doing;
    refill(bar, [words, own, mode, choosing && kept.knobs.label, Boolean(stage), Boolean(drawing)], () => [
      el("span", { role: "status" }, words),
      ...(choosing ? [1, -1].map(choice) : []),
      seat.state === "moved" && button("Use this tab", () => location.reload()),
      mode === "trying" && !trouble && button("Back to the lecture", () => this.rejoin()),
      stage && mode === "following" && !drawing && !trouble && button(own, () => this.tryIt(stage)),
    ]);
  }
}

new Student().start();
