// A lesson's words beside the views, and the way from step to step and from lesson to lesson.

import {
  assign,
  button,
  div,
  el,
  fill,
  icon,
  markWhetherMore,
  menu,
  press,
  setText,
  shrinkToFit,
} from "../base/dom.js";
import { same } from "../base/values.js";
import { AnswerBox, marked } from "../deck/answer.js";
import { fillImages } from "../deck/decks.js";
import { pausesIn, showUpToPause } from "../deck/pauses.js";
import { onFormulasResized } from "../formulas/element.js";
import { makeRoomForFormulas } from "../formulas/fitting.js";

/** @import {Needs} from "../needs.js" */
/** @import {Change, Frame, Lesson, Opening} from "../types.js" */

/** An item for each lesson, which says whether its challenge is solved. @param {Needs<"page" | "navigation" | "presentation" | "run">} needs */
export async function listLessons({ page, navigation, presentation, run }, course = navigation.lessons) {
  const works = (await navigation.library.list()).filter((work) => !presentation.isRehearsal(work));
  const solved = works.filter(({ doc }) => doc.solved).map(({ slot }) => slot);
  return course.map(({ name, title, slot }, k) => {
    const node = button(`${k + 1}. ${title}`, () => run(() => navigation.turnPage(name)));
    node.dataset.keywords = name;
    const count = new Set(solved.filter((each) => each === slot || each.startsWith(`${slot} `))).size; // with its variants
    if (count) node.append(el("b", {}, count > 1 ? `✓ ${count} solved` : "✓ solved"));
    if (name === page.layout.lesson?.name) node.ariaCurrent = "page";
    return el("li", {}, node);
  });
}

export class Lessons {
  /** @param {Needs<"store" | "page" | "messages" | "controls" | "doors" | "views" | "editor" | "navigation" | "presentation" | "run" | "command" | "commit" | "click" | "paper">} needs */
  constructor({
    store,
    page,
    messages,
    controls,
    doors,
    views,
    editor,
    navigation,
    presentation,
    run,
    command,
    commit,
    click,
    paper,
  }) {
    this.store = store;
    this.page = page;
    this.messages = messages;
    this.controls = controls;
    this.doors = doors;
    this.views = views;
    this.editor = editor;
    this.navigation = navigation;
    this.presentation = presentation;
    this.run = run;
    this.command = command;
    this.commit = commit;
    this.click = click;
    this.paper = paper;
    this.answer = new AnswerBox({ store, page, commit });
    this.index = el("ol", { class: "sv-index", "data-group": "Lesson" });
    this.title = el("h1");
    this.list = menu([this.title], this.index);
    this.index.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest("button")) this.list.open = false;
    });
    this.list.firstElementChild?.addEventListener("click", (event) =>
      this.page.root.dataset.role !== "own" ? event.preventDefault() : this.fillIndex(),
    );
    this.dots = el("nav", { class: "sv-dots", "aria-label": "Steps" });
    this.back = button("Previous step", () => this.click(-1), icon("back"));
    this.next = button("Next", () => this.click(1));
    this.next.className = "sv-primary";
    this.text = el("div", { class: "sv-text", "aria-live": "polite" });
    new ResizeObserver(() => page.layout.lesson && this.fit(true)).observe(page.root);
    onFormulasResized(() => page.layout.lesson && this.fit(true));
    this.verdict = el("b", { role: "status" });
    this.check = button("Check", () => this.submit());
    const answers = div(
      "group",
      this.check,
      button("Show me", () => this.act("answer")),
      button("Start over", () => this.act("restart")),
    );
    this.challenge = el("div", { class: "sv-challenge", "data-testid": "challenge" }, this.verdict, answers);
    this.restart = button("Start over", () => this.act("restart"));
    this.leave = button("Explore", () => this.run(() => this.explore()));
    this.skip = button("Next slide", () => this.click(1, true));
    this.exits = div("exits", this.restart, this.leave, this.skip);
    this.head = div("head", this.list, div("pager", this.back, this.dots, this.next));
    this.showMe = button("Show me", () => this.run(() => this.turn((page.layout.lesson?.steps.length ?? 1) - 1)));
    const another = button("Another one", () =>
      this.run(() => navigation.vary(1 + Math.floor(Math.random() * 999_999))),
    );
    this.practice = div("practice", this.showMe, another);
    this.node = div("lesson", this.head, this.text, this.answer.node);
    this.text.addEventListener("load", () => this.fit(true), true);
    this.text.addEventListener("scroll", () => markWhetherMore(this.text), { passive: true });
    /** @type {object | undefined} */
    this.shown = undefined;
    /** Whether the step is the first of the whole course, and whether its last. */
    this.ends = [false, false];
    /** The stop that the story is to play to, once the step's frame is there. @type {number | null | undefined} */
    this.stop = undefined;
  }

  get step() {
    const { store } = this;
    const { layout } = this.page;
    return layout.lesson?.steps[store.doc.knobs.step];
  }

  /** Show the present step, with the stage's controls and corner, and the line of read-outs. @param {Lesson} lesson @param {HTMLElement} corner @param {HTMLElement} line */
  refresh(lesson, corner, line) {
    const { step } = this;
    this.answer.refresh();
    const { doc } = this.store;
    const alone = !this.page.layout.polled && !this.page.layout.following && !this.navigation.decks.inRoom();
    if (doc.slide?.vary && this.practice.parentNode !== this.answer.node) this.answer.node.append(this.practice);
    assign(this.practice, { hidden: !doc.slide?.vary || !alone });
    assign(this.showMe, { hidden: doc.knobs.step === lesson.steps.length - 1 });
    if (!step) return;
    if (step === this.shown) return this.showPager();
    const [{ slide }, { course }] = [lesson, this.navigation];
    const at = lesson.steps.indexOf(step);
    const number = course.findIndex(({ name }) => name === lesson.name) + 1;
    const last = this.neighbour(1) === undefined;
    Object.assign(this, { shown: step, stop: step.story });
    const count = course.length > 1 && el("small", {}, `${number}/${course.length}`);
    if (slide) fill(this.title, count, marked(slide.heading));
    else setText(this.title, this.page.layout.embedded ? lesson.title : `${number}. ${lesson.title}`);
    setText(this.leave, lesson.carries ? "Open in Explore" : "Explore");
    const derives = step.kind === "derivation";
    const dots = lesson.steps.flatMap(({ kind, name }, k) => {
      if (slide && (slide.order.length < 2 || !slide.order.includes(k))) return [];
      // The derivation is one text that grows, so it has one dot.
      if (kind === "derivation" && (derives ? k !== at : lesson.steps[k - 1].kind === kind)) return [];
      const dot = button(
        name ?? `Step ${k + 1}${kind === "idea" ? "" : `, ${kind}`}`,
        () => this.run(() => this.turn(k)),
        el("i"),
      );
      dot.className = "sv-dot";
      dot.dataset.kind = kind;
      press(dot, k === at);
      return dot;
    });
    fill(this.dots, ...dots);
    const shown = derives ? lesson.steps.slice(0, at + 1).filter(({ kind }) => kind === "derivation") : [step];
    // The server makes this markup from the lesson's own Markdown, or checks it if it is a deck's.
    this.text.innerHTML = shown.map(({ html }) => `<div>${html}</div>`).join("");
    fillImages(this.text, this.navigation.decks.images);
    const revealing = Boolean(step.name) && !last; // only a slide's own steps have names
    this.ends = [number === 1 && this.neighbour(-1) === undefined, number === course.length && last];
    this.showPager();
    assign(this.leave, { hidden: revealing });
    assign(this.skip, { hidden: !revealing || number === course.length });
    assign(this.challenge, { hidden: step.kind !== "challenge" });
    assign(this.check, { hidden: !step.typed.length });
    this.showVerdict({ solved: false, message: "" });
    assign(this.restart, {
      hidden: !["idea", "question"].includes(step.kind) || (step.views === "none" && !slide?.form),
    });
    this.controls.build(step.controls);
    if (corner.parentNode !== this.exits) {
      this.exits.append(corner);
      this.node.append(this.controls.node, this.challenge, line, this.exits);
    }
    const { dataset } = this.page.root;
    dataset.step = step.views === "none" ? "derivation" : step.kind; // both have the whole width
    if (slide) dataset.slide = step.name ? "own" : "lesson";
    else delete dataset.slide;
    this.editor.reset();
    this.views.reset();
    this.doors.hold(step.tools ? ["edit"] : []);
    this.fit(true);
  }

  showPager() {
    const { doc } = this.store;
    const paused = Boolean(doc.slide) && showUpToPause(this.text, doc);
    setText(this.next, this.step?.kind === "question" && !paused ? "Reveal" : "Next");
    assign(this.back, { disabled: this.ends[0] && !(doc.knobs.pauses && pausesIn(this.text, doc)) });
    assign(this.next, { hidden: this.ends[1] && !paused });
  }

  /** Show the text up to this pause. @param {number} pauses */
  pauseAt(pauses) {
    if ((this.store.doc.knobs.pauses ?? 0) === pauses) return;
    this.store.update({ knobs: { pauses } });
    this.commit();
  }

  /** Have the texts of the challenge judged. */
  submit() {
    if (this.step?.typed.length) this.answer.submit(this.step.typed);
  }

  /** @param {Pick<Frame["assessment"], "solved" | "message">} assessment */
  showVerdict({ solved, message }) {
    const { store } = this;
    const { helped } = store.doc;
    assign(this.challenge.dataset, { solved: String(solved) });
    setText(
      this.verdict,
      solved ? (helped ? "This is one answer. Start over to solve it yourself." : "✓ Solved") : message,
    );
    if (solved && !helped && !store.doc.solved) {
      store.update({ solved });
      this.commit();
    }
  }

  /** What a hand only passes through is not judged. @param {Frame} frame @param {boolean} draft */
  show(frame, draft) {
    const { views } = this;
    const { pressed } = this.page;
    if (!draft && !pressed) this.showVerdict(frame.assessment);
    if (!pressed) this.fit();
    if (this.stop === undefined) return;
    if (this.stop === 0 && views.story.position === null) views.story.stop(0);
    else views.story.playTo(this.stop);
    this.stop = undefined;
  }

  async fillIndex() {
    const back = button("Back to Explore", () => this.run(() => this.navigation.turnPage(null)));
    const printing = this.paper.slides.length > 0 && el("li", {}, this.paper.tools);
    fill(this.index, ...(await listLessons(this, this.navigation.course)), printing, el("li", {}, back));
  }

  /** Make the text smaller where the column has no room for it. */
  fit(afresh = false) {
    if (afresh) {
      this.text.style.removeProperty("--sv-fit");
      makeRoomForFormulas(this.text, this.page.root);
    }
    shrinkToFit(this.text);
    const { scrollHeight, clientHeight, offsetTop } = this.text;
    const solution = /** @type {HTMLElement | null} */ (this.text.querySelector(".sv-solution"));
    // A derivation grows at its end. A slide is read from its start, or from that of its solution.
    if (!this.step?.name) this.text.scrollTop = scrollHeight;
    else if (afresh) this.text.scrollTop = solution ? solution.offsetTop - offsetTop : 0;
    assign(this.text, { tabIndex: scrollHeight > clientHeight ? 0 : -1 });
    markWhetherMore(this.text);
  }

  /** Press one of the lesson's buttons. @param {string} action */
  act(action) {
    this.run(async () => {
      const { change } = await this.command({ ask: "act", action, slide: this.store.doc.slide });
      const afresh = ["restart", "answer"].includes(action);
      if (afresh) this.editor.reset();
      const { slide, helped: before } = this.store.doc;
      const helped = action === "answer" || Boolean(slide?.vary && before);
      this.apply(afresh ? { ...change, helped } : { ...change, touched: true }, afresh);
    });
  }

  /** @param {number} step */
  async turn(step) {
    const { store, messages } = this;
    if (step === store.doc.knobs.step) return;
    const { change, afresh } = await this.command({ ask: "turn", step });
    const { data, drawn } = store.doc;
    const replaced = change.data !== undefined && !same([change.data.X, change.data.y], [data.X, data.y]);
    messages.clearPassing();
    // An audience has no use for this, and it would cover their picture.
    if (replaced && drawn && !this.page.presenting)
      messages.tell("This step has its own points. Undo brings yours back.");
    const setUp = Object.keys(change.settings).length > 0;
    // Once any of a problem's answer has been shown, solving it does not count.
    const helped =
      store.doc.slide?.vary && step > 0 && !store.doc.solved ? { helped: true } : afresh && { helped: false };
    this.apply({ ...change, ...(setUp && { viewpoint: { box: null } }), ...helped }, replaced);
    if (this.step?.sweeps) this.controls.widgets[0].sweep?.();
  }

  /** Make a change from the server one step of undo. @param {Change} change @param {boolean} afresh whether the window and the pins go */
  apply(change, afresh) {
    const { store, editor, controls } = this;
    store.checkpoint(afresh || Boolean(change.viewpoint));
    editor.select(null);
    controls.sweeping = null;
    store.update(afresh ? { ...change, drawn: false, viewpoint: { box: null, pins: [] } } : change);
    this.commit();
  }

  /** The next step or the previous one, of those that a deck has chosen. @param {number} by */
  neighbour(by) {
    const { lesson } = this.page.layout;
    const order = lesson?.slide?.order ?? [...(lesson?.steps.keys() ?? [])];
    const { step } = this.store.doc.knobs;
    return by > 0 ? order.find((other) => other > step) : order.findLast((other) => other < step);
  }

  /** Whether the clicker has a step or a pause left in this direction. @param {number} by */
  hasStep(by) {
    const { doc } = this.store;
    const pauses = (doc.knobs.pauses ?? 0) + by;
    return (
      Boolean(doc.lesson) && (this.neighbour(by) !== undefined || (pauses >= 0 && pauses <= pausesIn(this.text, doc)))
    );
  }

  /** Go to the next or the previous step, and from a lesson's ends to its neighbour. @param {number} by @param {boolean} wholeLesson */
  async advance(by, wholeLesson) {
    const [step, { course }] = [this.neighbour(by), this.navigation];
    const count = () => pausesIn(this.text, this.store.doc);
    const pauses = Math.min(this.store.doc.knobs.pauses ?? 0, count()) + by;
    if (!wholeLesson && pauses >= 0 && pauses <= count()) return this.pauseAt(pauses);
    if (!wholeLesson && step !== undefined) return this.turn(step);
    const other = course[course.findIndex(({ name }) => name === this.store.doc.lesson) + by];
    if (!other) return;
    await this.navigation.turnPage(other.name, by > 0 || wholeLesson);
    const { steps = [], slide } = this.page.layout.lesson ?? {};
    const order = slide?.order ?? [...steps.keys()];
    // Going back to a question reveals nothing that was not revealed before.
    if (by > 0 || wholeLesson) await this.turn(order[0]);
    else if (!slide?.form) await this.turn(order[order.length - 1]);
    if (count()) this.pauseAt(by > 0 || wholeLesson ? 0 : count());
  }

  async explore() {
    const { navigation } = this;
    const { layout } = this.page;
    if (!layout.lesson?.carries) return navigation.turnPage(null);
    await navigation.bring(await this.command({ ask: "openInExplore" }), true);
  }
}
