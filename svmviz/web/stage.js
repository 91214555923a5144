// The stage: it mounts on any host, and turns its store's document into frames.

import { assign, button, el } from "./base/dom.js";
import { holds, pick, same } from "./base/values.js";
import { DataSync } from "./client/datasync.js";
import { Pace } from "./client/pace.js";
import { Scheduler } from "./client/scheduler.js";
import { brief, Decks } from "./deck/decks.js";
import { showDecks, takeDroppedDecks } from "./deck/opening.js";
import { Paper } from "./deck/paper.js";
import { Navigation, withKeptNotation } from "./document/navigation.js";
import { Presentation } from "./document/presentation.js";
import { Store } from "./document/store.js";
import { lookOf, restyle, watchPage } from "./hosts/watch.js";
import { listenToKeys } from "./input/keys.js";
import { Page } from "./page.js";
import { Exporter } from "./storage/exporter.js";
import { Library } from "./storage/library.js";
import { Controls } from "./widgets/controls.js";
import { Corner } from "./widgets/corner.js";
import { DataPanel } from "./widgets/data.js";
import { Doors } from "./widgets/doors.js";
import { ExerciseSheet } from "./widgets/exercise.js";
import { Footer } from "./widgets/footer.js";
import { Header } from "./widgets/header.js";
import { Lessons } from "./widgets/lessons.js";
import { Messages } from "./widgets/messages.js";
import { Views } from "./widgets/views.js";

/** @import {Job} from "./client/scheduler.js" */
/** @import {AnyRequest, Ask, Chosen, Doc, Frame, Host, Layout, Opening, Replies, Reply, Requests, SliderControl} from "./types.js" */

const SETTLE = 200; // ms; a run of wheel turns is committed once
/** A host without storage has a library that lasts as long as its page. */
const NO_STORAGE = /** @type {Window} */ ({});

/** @param {() => void} act */
const afterNextPaint = (act) => requestAnimationFrame(() => setTimeout(act));

/** Build a stage in `element`, on what the host's address names. @param {HTMLElement} element @param {Host} host */
export async function mount(element, host) {
  const address = withKeptNotation(host.address?.read() ?? "", host.storage);
  const decks = new Decks(host);
  const opening = await decks.open(address, host.ask);
  const stage = new Stage(element, host, opening, decks);
  await stage.run(() => stage.navigation.start(opening));
  return stage;
}

export class Stage {
  /** @param {HTMLElement} element @param {Host} host @param {Opening} opening @param {Decks} decks */
  constructor(element, host, { layout, doc }, decks) {
    const root = el("div", { class: "sv-root" });
    element.append(root);
    this.host = host;
    this.tasks = Promise.resolve();
    this.committing = 0;
    this.pace = new Pace();
    /** The request of the first view on show, while the rest of its frame is owed. @type {ReturnType<Stage["frameRequest"]> | null} */
    this.owed = null;
    /** The first views that are drawn, but not yet on the screen. */
    this.unseen = 0;
    this.rewording = false;
    this.closing = new AbortController();
    const { signal } = this.closing;
    // Components are handed these methods by themselves.
    const run = this.run.bind(this);
    const command = this.command.bind(this);
    const read = this.read.bind(this);
    const commit = this.commit.bind(this);
    const commitSoon = this.commitSoon.bind(this);
    const change = this.change.bind(this);
    const choose = this.choose.bind(this);
    const pickData = this.pickData.bind(this);
    const withRules = this.withRules.bind(this);
    const invalidate = this.invalidate.bind(this);
    const travel = this.travel.bind(this);
    const click = this.click.bind(this);
    const present = this.present.bind(this);
    const pin = this.pin.bind(this);
    const setPins = this.setPins.bind(this);
    const turnTo = this.turnTo.bind(this);
    Object.assign(this, { run, invalidate }); // hosts pass these two on as well

    const page = new Page(root, layout, lookOf(root, layout, host), Boolean(host.ownsPage));
    const store = new Store(doc, (before, restated) => this.onChange(before, restated));
    const messages = new Messages();
    const library = host.storage ?? new Library(NO_STORAGE);
    const sync = new DataSync(host.ask);
    const scheduler = new Scheduler({
      send: (request) => sync.ask(request),
      frame: () => this.frameJob(),
      idle: (resting) => this.idleJob(resting),
      onWorking: (working) => assign(this.views.working, { hidden: !working }),
    });
    const presentation = new Presentation({ page, library, signal });
    const navigation = new Navigation(
      { store, page, host, library, decks, presentation, messages, scheduler, command, change, commit, turnTo },
      (refusal) => host.storage && this.onStored(refusal),
    );
    const doors = new Doors({ page, library }, () => this.commit());
    const controls = new Controls({
      store,
      page,
      read,
      commit,
      withRules,
      act: (action) => this.lessons.act(action),
      submit: () => this.lessons.submit(),
    });
    const views = new Views({
      store,
      page,
      host,
      library,
      doors,
      messages,
      read,
      scheduler,
      change,
      choose,
      commit,
      commitSoon,
      invalidate,
      command,
      travel,
      pin,
      setPins,
    });
    const { editor } = views;
    const exporter = new Exporter({ store, page, views, command });
    this.page = page;
    this.store = store;
    this.messages = messages;
    this.scheduler = scheduler;
    this.presentation = presentation;
    this.navigation = navigation;
    this.controls = controls;
    this.views = views;
    this.editor = editor;
    this.exporter = exporter;
    this.doors = doors;
    this.deckNeeds = { store, page, host, messages, navigation, run, command };
    this.paper = new Paper({ store, navigation, scheduler, run, signal });
    if (host.home) takeDroppedDecks(this.deckNeeds, signal);
    this.header = new Header({ store, page, host, controls, doors, run, pickData });
    this.data = new DataPanel({ store, page, host, read, scheduler, doors, navigation, run, command, pickData });
    this.corner = new Corner(
      {
        store,
        page,
        host,
        messages,
        controls,
        doors,
        navigation,
        presentation,
        exporter,
        run,
        command,
        choose,
        pickData,
        present,
      },
      {
        showPoints: () => views.showPoints(),
        showExercise: () => this.exercise.show(),
        showDecks: () => showDecks(this.deckNeeds),
        loadData: () => this.data.load(),
      },
    );
    this.lessons = new Lessons({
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
      paper: this.paper,
    });
    this.footer = new Footer({ page, messages, choose, invalidate });
    const showNumbers = () => {
      this.exercise.show(false);
      this.footer.open(true);
    };
    this.exercise = new ExerciseSheet(
      { store, page, navigation, read, commit, withRules, invalidate },
      { "Type the points": () => views.showPoints(), "Show the exact answer": showNumbers },
    );
    this.footer.node.append(this.exercise.node);
    const { header, data, lessons, footer } = this;
    root.append(
      header.node,
      data.node,
      lessons.node,
      views.main,
      views.side,
      footer.node,
      messages.node,
      views.hover.tip,
    );
    listenToKeys(
      { page, click, travel, signal },
      {
        search: () => this.corner.search(),
        goBack: () => this.goBack(),
        takesClicker: (by) => host.takesClicker?.(by, this.lessons.hasStep(by)) ?? true,
      },
    );
    watchPage({ page, host, views, scheduler, navigation, run, invalidate, signal });
  }

  /** Tasks that replace the document run one after another. One that fails says why. @param {() => Promise<unknown>} task */
  run(task) {
    this.page.occupied++;
    this.views.showState();
    this.tasks = this.tasks.then(async () => {
      try {
        await task();
        this.messages.keep("task", "");
      } catch (error) {
        this.messages.keep("task", /** @type {Error} */ (error).message);
      }
      this.page.occupied--;
      this.views.showState();
    });
    return this.tasks;
  }

  /** Fetch the page's words and controls again, if they are in another notation than the one in force. */
  reword() {
    const outdated = () => this.page.number > 0 && !same(this.navigation.notation, this.page.layout.notation);
    if (this.rewording || !outdated()) return;
    this.rewording = true;
    this.run(async () => {
      try {
        while (outdated()) {
          const { layout } = await this.navigation.ask({
            lesson: this.store.doc.lesson,
            settings: this.navigation.notation,
          });
          const worded = pick(layout, [
            "notation",
            "lesson",
            "lessons",
            "controls",
            "exercise",
            "comparisons",
            "shortcuts",
          ]);
          this.page.layout = { ...this.page.layout, ...worded };
        }
        if (!this.page.layout.lesson) this.controls.build(this.page.layout.controls);
        this.refresh();
      } finally {
        this.rewording = false;
      }
    });
  }

  /**
   * Python reads what was typed in a control's box, or says why it cannot.
   * @param {string} text
   * @param {SliderControl} control
   * @param {(value: any) => unknown} onValue is a part of the same task, so it goes before whatever was clicked next
   */
  read(text, { label, low, high, step, log, infinite, typed, unit }, onValue) {
    const range = { low: Math.min(low, typed?.[0] ?? low), high: Math.max(high, typed?.[1] ?? high) };
    const { y, held } = this.store.doc.data;
    const [whole, rows] = [step === 1 && !log, y.length - held.length];
    this.run(() =>
      this.command({ ask: "number", text, label, ...range, whole, infinite, unit, rows }, false).then(
        ({ value }) => onValue(value),
        (error) => this.messages.tell(error.message),
      ),
    );
  }

  /** The part of a request that describes the document. */
  state() {
    const { doc } = this.store;
    const { width, height } = this.views.plot.rect;
    const { scale } = this.views.plot.look;
    const viewpoint = { ...pick(doc.viewpoint, ["box", "stretch"]), size: [width, height], scale };
    const settings = doc.lesson ? { ...doc.settings, ...this.navigation.notation } : doc.settings;
    // The hard margin is the same in every unit.
    const stated = Object.entries(this.store.stated).flatMap(([name, { unit, shown }]) =>
      typeof shown === "number" && shown > 0 ? [[name, { unit, shown }]] : [],
    );
    const slide = doc.slide && brief(doc.slide);
    return {
      ...pick(doc, ["lesson", "data", "knobs"]),
      slide,
      settings,
      stated: Object.fromEntries(stated),
      viewpoint,
      poll: this.page.poll,
    };
  }

  /**
   * Ask the server, ahead of any frame. A refusal is thrown.
   * @template {Ask} Name
   * @param {{ask: Name} & Partial<Requests[Name]>} request
   * @param {boolean} aboutDocument whether the present document is added to it
   * @returns {Promise<Replies[Name]>}
   */
  async command(request, aboutDocument = true) {
    const whole = () => /** @type {AnyRequest} */ (aboutDocument ? { ...this.state(), ...request } : request);
    this.page.occupied++;
    this.views.showState();
    const reply = await this.scheduler.command(whole).finally(() => this.page.occupied--);
    setTimeout(() => this.views.showState()); // once the caller has acted on it
    if (reply.error) throw new Error(reply.error);
    return /** @type {Replies[Name]} */ (reply);
  }

  /** The store has another document. @param {Layout} layout */
  turnTo(layout) {
    this.page.layout = layout;
    this.page.number++;
    this.page.frame = null;
    this.page.root.dataset.page = layout.lesson ? "lesson" : "explore";
    this.page.root.dataset.role = layout.following
      ? "following"
      : layout.embedded
        ? "embedded"
        : layout.shape
          ? "fixed"
          : layout.polled
            ? "polled"
            : "own";
    this.controls.node.inert = Boolean(layout.following);
    this.lessons.shown = undefined;
    if (!layout.lesson) {
      delete this.page.root.dataset.step;
      delete this.page.root.dataset.slide;
      this.controls.build(layout.controls);
      this.doors.hold(layout.editable && !this.store.doc.data.y.length ? ["edit"] : []); // a canvas needs its tools
    }
    this.editor.reset();
    this.views.reset();
    this.views.story.stop(layout.lesson ? null : (this.store.doc.viewpoint.story ?? null));
    this.messages.keep("address", "");
    this.messages.clearPassing();
    this.refresh();
    this.invalidate();
  }

  /** @param {Doc} before @param {boolean} restated */
  onChange(before, restated) {
    const { doc } = this.store;
    const modelled =
      restated || ["settings", "data", "knobs"].some((key) => Reflect.get(doc, key) !== Reflect.get(before, key));
    // Outside the plane of the data, a picture's coordinates change with its model.
    const sameWindow = doc.viewpoint.box === before.viewpoint.box;
    if (modelled && sameWindow && this.page.frame?.main.editable === false) this.store.amend({ box: null });
    if (doc.data.y.length < before.data.y.length) this.editor.selected = null;
    if (!this.page.pressed) this.refresh(); // in a drag the controls change with the picture, in one go
    if (modelled || !sameWindow) this.invalidate();
    else if (doc.viewpoint.pins !== before.viewpoint.pins) this.views.repaint();
  }

  invalidate() {
    if (!this.page.number) return;
    this.pace.noteMove();
    this.scheduler.markActive();
    this.scheduler.redraw();
    this.views.expectFrame();
  }

  refresh() {
    const { corner, footer } = this;
    const { layout, root, presenting } = this.page;
    assign(root.dataset, { presenting: String(presenting) });
    corner.refresh();
    if (layout.lesson) this.lessons.refresh(layout.lesson, corner.node, footer.line);
    else {
      this.header.refresh(corner.node);
      footer.takeLineBack();
    }
    this.controls.refresh();
    this.exercise.refresh();
    this.reword();
  }

  /** @param {boolean} draft */
  frameRequest(draft) {
    const { views, footer } = this;
    const sent = this.state();
    const options = {
      numbers: footer.wantsNumbers || Boolean(views.table?.dialog.open && !sent.lesson),
      progress: views.chunks.progress,
      draft,
      detail: draft && this.page.frame ? this.pace.detail : 1,
      // The phones of a room show the second view, wherever the lecturer's is.
      side: !draft || !this.page.frame || views.sideInSight || Boolean(this.presentation.audience),
    };
    return { sent, options, page: this.page.number, choices: this.store.choices };
  }

  /** @returns {Job} */
  frameJob() {
    const { frame, layout, pressed } = this.page;
    const moving = pressed || this.controls.sweeping;
    // A page's first frames are drafts too: more follow while its views find their sizes.
    const draft = Boolean(moving || !frame || this.scheduler.drafted) && !this.scheduler.resting;
    const request = this.frameRequest(draft);
    const fixed = layout.following || layout.polled || layout.shape; // its host has whole frames only
    const apart = draft && moving && frame && !frame.tiles.length && !fixed && !this.views.main.hidden;
    // After a pause of the hand nothing is owed, so the first view goes first.
    const overdue = this.owed && this.pace.isOverdue;
    return apart && this.pace.splits && !overdue ? this.firstViewJob(request) : this.wholeJob(request, false);
  }

  /** Whether a reply is about another page or step by now. @param {ReturnType<Stage["frameRequest"]>} request */
  isPast({ page, sent }) {
    return page !== this.page.number || sent.knobs.step !== this.store.doc.knobs.step;
  }

  /** @param {ReturnType<Stage["frameRequest"]>} request @returns {Job} */
  firstViewJob(request) {
    const { sent, options } = request;
    const end = this.pace.begin("first");
    /** @param {Reply<"firstView">} reply */
    const done = ({ main, margin = null }) => {
      if (this.isPast(request) || !this.page.frame) return;
      this.owed = request;
      if (!main) return;
      const frame = { ...this.page.frame, main, margin };
      Object.assign(this.page, { frame, fitted: sent.data });
      this.views.showFirst(frame, sent.data);
      // The rest would compete with this picture on its way to the screen.
      this.unseen++;
      afterNextPaint(() => {
        this.unseen--;
        this.scheduler.sendNext();
      });
      end();
    };
    return { request: { ask: "firstView", ...sent, ...options }, done, draft: true };
  }

  /** @param {ReturnType<Stage["frameRequest"]>} request @param {boolean} after whether its first view is on show already @returns {Job} */
  wholeJob(request, after) {
    const { sent, options, choices } = request;
    const end = options.draft && this.page.frame ? this.pace.begin("whole") : null;
    this.owed = null;
    /** @param {Reply<"frame">} reply */
    const done = ({ frame, error, superseded }) => {
      this.owed = null; // again, since this may have been asked for before the last first view was shown
      if (this.isPast(request) || (after && superseded)) return;
      this.messages.keep("frame", error ?? "");
      if (!frame) return this.views.repaint();
      const settled = choices === this.store.choices && this.store.settle(frame.stated);
      const side = options.side ? frame.side : (this.page.frame?.side ?? null);
      this.show({ ...frame, side }, sent, { draft: options.draft, first: !after, second: options.side });
      end?.();
      if (settled && !this.page.pressed && !this.controls.sweeping && !this.page.layout.following) this.keep();
    };
    return { request: { ask: "frame", ...sent, ...options, after }, done, draft: options.draft };
  }

  /** @param {Frame} frame @param {ReturnType<Stage["state"]>} sent @param {{draft: boolean, first: boolean, second: boolean}} what views are new */
  show(frame, sent, { draft, ...anew }) {
    const { store } = this;
    const { main } = frame;
    const current = sent.data === store.doc.data;
    Object.assign(this.page, { frame, fitted: sent.data });
    restyle(this);
    // The plane of the data keeps its window from the first frame on; other pictures choose theirs.
    if (!store.doc.viewpoint.box && !sent.viewpoint.box && main.editable && current && !this.page.layout.shape) {
      store.amend({ box: main.box, stretch: !main.ratio });
    }
    if (this.page.typed && sent.viewpoint.box === store.doc.viewpoint.box && this.scheduler.caughtUp) {
      this.page.typed = false;
      if (main.wider) store.update({ viewpoint: { box: main.wider } });
    }
    this.refresh();
    this.footer.show(frame);
    this.views.show(frame, sent.data, anew);
    this.lessons.answer.show(frame);
    if (this.page.layout.lesson && !this.page.layout.following && current && sent.knobs === store.doc.knobs)
      this.lessons.show(frame, draft);
  }

  /** @param {boolean} resting @returns {Job | null} */
  idleJob(resting) {
    const { hover, chunks, plot3d, story, shows3d } = this.views;
    if (!this.page.frame) return null;
    if (this.owed && !this.isPast(this.owed))
      return this.pace.hasTime && !this.unseen ? this.wholeJob(this.owed, true) : null;
    const probe = hover.job(this.state()) ?? this.data.job(this.state());
    if (probe || !resting) return probe;
    const atRest = () => !this.page.pressed && !story.motion && !this.controls.sweeping && this.scheduler.caughtUp;
    if (!shows3d || !plot3d.wantsFigure || plot3d.drawing || !atRest())
      return chunks.job(this.state(), () => this.scheduler.redraw()) ?? (this.host.home ? this.paper.job() : null);
    const { picture, look } = plot3d;
    plot3d.drawing = true;
    /** @param {Reply<"figure">} reply */
    const done = async ({ figure }) => {
      await plot3d.settle(picture, figure, atRest);
      plot3d.drawing = false;
      this.views.showState();
      this.scheduler.sendNext();
    };
    return { request: { ...this.state(), ask: "figure", ...pick(look, ["theme", "scale"]) }, done, quiet: true };
  }

  /** These settings, with those that the layout's rules add to them. @param {Chosen} settings */
  withRules(settings) {
    const now = { ...this.store.doc.settings, columns: this.store.doc.data.features.length };
    let all = settings;
    for (const rule of this.page.layout.rules)
      if (holds(all, rule.picked) && holds(now, rule.when)) all = { ...rule.settings, ...all };
    return all;
  }

  /** @param {Chosen} settings @param {boolean} turned whether Back is to lead to what is shown now */
  change(settings, turned = false) {
    if (this.page.layout.following) return;
    this.controls.stopSweep();
    this.messages.clearPassing();
    this.store.update({ settings: this.withRules(settings) });
    if (turned) this.navigation.publish(true);
    this.commit();
  }

  /** The same for settings that may also say how the points are prepared. @param {Chosen} settings */
  choose(settings) {
    if (!this.page.layout.preparation.some((name) => name in settings)) this.change(settings);
    else if (!this.page.layout.following) this.run(() => this.navigation.set(this.withRules(settings)));
  }

  /** What a control of the data asks for. A task comes back as this tab left it. It is a task for `run`. @param {Chosen} settings */
  pickData(settings) {
    const left = this.navigation.leftIn(settings.task);
    return this.navigation.set(left ? { ...left, ...this.navigation.notation } : this.withRules(settings));
  }

  /** Undo or redo. @param {"past" | "future"} direction */
  travel(direction) {
    this.run(async () => {
      this.editor.select(null);
      this.views.hover.clear();
      const jump = this.store.travel(direction);
      this.commit();
      if (jump) await this.navigation.reopen(jump.work, direction);
    });
  }

  /** The clicker, or a lesson's Next and Back. @param {number} by */
  click(by, wholeLesson = false) {
    if (this.page.layout.following || this.page.layout.polled) return;
    if (this.page.layout.lesson) this.run(() => this.lessons.advance(by, wholeLesson));
    else this.views.story.click(by);
  }

  /** What Escape does: close a sheet, or else lead from one picture back to all of them. */
  goBack() {
    const back = this.page.frame?.back;
    // The click that opens a panel may select a point too, which must not cost a second Escape.
    const deselects = this.editor.selected !== null && this.page.root.dataset.pointed !== "true";
    if (!this.exercise.node.hidden) this.exercise.show(false);
    else if (this.footer.wantsNumbers) this.footer.open(false);
    else if (back && !deselects) this.choose(back.settings);
  }

  /** @param {boolean} presenting */
  present(presenting) {
    if (this.presentation.turn(presenting)) this.run(() => this.navigation.restartLesson());
    this.views.reset();
    this.commit();
  }

  pin() {
    this.run(async () => {
      const { maxPins } = this.page.layout;
      const { pin } = await this.command({ ask: "pin" });
      const { pins } = this.store.doc.viewpoint;
      if (pins.some(({ name, paths }) => same([name, paths], [pin.name, pin.paths]))) return;
      if (pins.length >= maxPins) throw new Error(`There can be ${maxPins} pins. Remove one first.`);
      this.setPins([...pins, pin]);
    });
  }

  /** @param {Doc["viewpoint"]["pins"]} pins */
  setPins(pins) {
    this.store.checkpoint();
    this.store.update({ viewpoint: { pins } });
    this.commit();
  }

  /** The hand has let go: store the document, and bring the address and the host up to date. */
  commit() {
    clearTimeout(this.committing);
    this.views.holdWhatIsSeen();
    const story = this.views.story.position;
    if (!this.page.layout.lesson && story !== (this.store.doc.viewpoint.story ?? null)) this.store.amend({ story });
    this.refresh();
    this.keep();
    this.views.repaint();
    queueMicrotask(() => this.scheduler.sendNext()); // a door may have opened
  }

  keep() {
    this.navigation.publish();
    this.navigation.autosave.save();
    this.host.onCommit?.();
  }

  commitSoon() {
    clearTimeout(this.committing);
    this.committing = setTimeout(() => this.commit(), SETTLE);
  }

  /** @param {Error | null} refusal of the browser's storage */
  onStored(refusal) {
    const { autosave } = this.navigation;
    if (!refusal && autosave.identity?.deleted) {
      const keep = button("Keep it", () => autosave.save(true));
      return this.messages.keep("storage", "This work was deleted in another tab. Only this tab still has it.", keep);
    }
    const cause =
      refusal?.name === "QuotaExceededError" ? "This browser's storage is full" : "This browser forbids storage";
    const text = `${cause}, so a reload would lose your work.`;
    this.messages.keep(
      "storage",
      refusal ? text : "",
      button("Save it as a file", () => this.run(() => this.exporter.save("scene"))),
    );
  }

  close() {
    clearTimeout(this.committing);
    this.navigation.autosave.leave();
    this.controls.sweeping = null;
    this.closing.abort();
    this.views.close();
    this.page.root.remove();
  }
}
