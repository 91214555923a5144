// The two views side by side: what each shows of the latest frame, and when it is painted.

import { assign, div, el, icon, press, refill, setText, tool } from "../base/dom.js";
import { placeOf } from "../base/screen.js";
import { Chunks } from "../client/chunks.js";
import { Editor } from "../input/editor.js";
import { listenToPointers } from "../input/gestures.js";
import { Hover } from "../input/hover.js";
import { listenOnMainView } from "../input/keys.js";
import { Legend, listPins, pinMarks } from "../plot2d/legend.js";
import { Plot } from "../plot2d/plot.js";
import { Tiles } from "../plot2d/tiles.js";
import { nearest } from "../plot2d/viewport.js";
import { Plot3D } from "../plot3d/plot3d.js";
import { Story } from "../plot3d/story.js";
import { Announcer } from "./announcer.js";
import { behind } from "./doors.js";
import { Hint } from "./hint.js";
import { PointsTable } from "./points.js";
import { editingTools, historyButtons, viewChoices } from "./toolbars.js";

/** @import {Needs} from "../needs.js" */
/** @import {Data, Frame} from "../types.js" */

const IN_SIGHT = 0.2; // of the second view. Less shows only its caption or its tools

export class Views {
  /** @param {Needs<"store" | "page" | "host" | "library" | "doors" | "messages" | "read" | "scheduler" | "change" | "choose" | "commit" | "commitSoon" | "invalidate" | "command" | "travel" | "pin" | "setPins">} needs */
  constructor({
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
  }) {
    this.store = store;
    this.page = page;
    this.scale = host.scale;
    this.scheduler = scheduler;
    this.change = change;
    this.choose = choose;
    this.invalidate = invalidate;
    this.command = command;
    this.setPins = setPins;
    const [plot, repaint] = [() => this.plot, () => this.repaint()];
    const repaintBoth = () => {
      this.repaint();
      this.repaint3d();
    };
    const hover = new Hover({ page, scheduler, plot, repaint: repaintBoth });
    const editor = new Editor({ store, page, host, messages, hover, plot, repaint, commit });
    this.hover = hover;
    this.editor = editor;
    this.observer = new ResizeObserver(() => this.measure());
    this.tiles = new Tiles({ page, read, change, invalidate }, (tile, open) => {
      listenToPointers({ page, editor, hover, commitSoon }, tile, open);
      this.adopt(tile);
    });
    this.chart = new Plot(() => this.page.look);
    this.plot3d = new Plot3D(() => this.page.look, host.plotly);
    this.story = new Story(
      { store, page, commit, commitSoon, repaint: () => this.repaint3d() },
      this.plot3d.canvas,
      () => this.paint3d(),
    );
    this.chunks = new Chunks();
    /** @type {PointsTable | null} */
    this.table = null;
    this.legends = [new Legend(), new Legend()];
    this.enlargers = [this.enlarger("main", "first"), this.enlarger("side", "second")];
    const table = tool("table", "List", "The points as a table.", () => this.showPoints());
    this.tools = editingTools({ store, page, editor, commit, pin }, table, this.enlargers[0]);
    this.history = historyButtons({ store, travel });
    this.hint = new Hint({ store, page, host, library });
    this.announcer = new Announcer();
    this.choices = viewChoices(choose);
    this.pins = div("pins");
    this.note = div("note");
    this.working = el("div", { class: "sv-working", role: "status", hidden: true }, "Working…");
    this.surface = div("stack", this.tiles.node, this.hint.node, this.working);
    this.editWord = el("span");
    this.back = el("span", { class: "sv-back", hidden: true });
    const base = div(
      "tools",
      doors.button("edit", icon("edit"), this.editWord),
      this.back,
      this.legends[0].node,
      this.history.node,
    );
    this.main = div("view sv-main", this.surface, this.tools.node, base, this.pins, this.announcer.node);
    this.lift = div("layer", div("stack", this.plot3d.node, this.note));
    this.charted = div("layer", div("stack", this.chart.node, this.chunks.node), this.choices.within);
    this.side = div(
      "view sv-side",
      this.lift,
      this.charted,
      behind("view", div("toolbar", this.choices.node, this.story.cameras, this.enlargers[1])),
      div("tools", this.story.telling, this.legends[1].node, doors.button("view", "View")),
    );
    for (const [plot, label] of /** @type {const} */ ([
      [this.chart, "Chart"],
      [this.plot3d, "3D view"],
    ])) {
      plot.canvas.setAttribute("role", "img");
      plot.canvas.setAttribute("aria-label", label);
    }
    this.surface.dataset.testid = "stage";
    this.lift.dataset.testid = "lift";
    this.charted.dataset.testid = "chart";
    this.chart.canvas.addEventListener("click", (event) => this.clickChart(event));
    for (const plot of [this.chart, this.plot3d]) this.adopt(plot);
    this.plot3d.onPicture = () => {
      this.lift.dataset.frame = String(++this.pictures);
      this.showState();
    };
    this.sideInSight = true;
    this.sight = new IntersectionObserver(
      (entries) => {
        this.sideInSight = entries[entries.length - 1].intersectionRatio >= IN_SIGHT;
      },
      { threshold: IN_SIGHT },
    );
    this.sight.observe(this.side);
    this.frames = this.pictures = 0;
    this.painting = this.painting3d = this.lagging = 0;
    /** The view that has the whole stage. @type {string | null} */
    this.only = null;
    this.hadSide = false;
    this.place = "";
    listenOnMainView({ page, editor, hover }, this.surface);
  }

  /** @param {Plot | Plot3D} plot */
  adopt(plot) {
    this.observer.observe(plot.node);
    this.hover.watch(plot);
  }

  /** @param {string} view @param {string} ordinal */
  enlarger(view, ordinal) {
    const toggle = () => {
      this.only = this.only === view ? null : view;
      this.arrange();
    };
    const node = tool("enlarge", "Enlarge", "Give this view the whole stage.", toggle);
    node.ariaLabel = `Enlarge the ${ordinal} view`;
    node.classList.add("sv-enlarge");
    return node;
  }

  /** The plot whose size the server is told. */
  get plot() {
    return this.tiles.plots[0];
  }

  get shows3d() {
    return this.page.frame?.side?.kind === "Panel3D" && !this.side.hidden;
  }

  /** Forget what belongs to the last page, or to the last step of a lesson. */
  reset() {
    this.hadSide = false;
    if (this.page.layout.lesson) this.only = null;
    for (const legend of this.legends) legend.tallest = 0;
    this.hover.clear();
  }

  /** Returns whether the first view has another share of the stage than before. */
  arrange() {
    const { frame, root } = this.page;
    const before = root.dataset.views;
    // Once there has been a second view its room is kept, so the first never jumps under the hand.
    // A question's bars come and go by the lecturer's keys, and leave no room behind.
    if (this.store.doc.slide?.ask && !this.page.pressed) this.hadSide = false;
    this.hadSide ||= Boolean(frame?.side) || !this.page.layout.lesson;
    const step = this.page.layout.lesson?.steps[this.store.doc.knobs.step];
    const two = this.hadSide && !frame?.tiles.length && step?.views !== "main";
    setText(this.editWord, this.page.layout.editable && frame?.main.editable ? "Edit points" : "Tools");
    assign(this.story.cameras, { hidden: frame?.side?.kind !== "Panel3D" });
    assign(this.legends[1].node, { hidden: frame?.side?.kind !== "Panel" });
    assign(this.main, { hidden: two && this.only === "side" });
    assign(this.side, { hidden: !two || this.only === "main" });
    assign(root.dataset, { views: two && !this.only ? "2" : "1", first: step?.views === "side" ? "side" : "main" });
    assign(this.lift, { hidden: frame?.side?.kind !== "Panel3D" });
    assign(this.charted, { hidden: frame?.side?.kind !== "Panel" });
    for (const node of this.enlargers) {
      assign(node, { hidden: !two });
      press(node, this.only);
    }
    return root.dataset.views !== before;
  }

  measure() {
    const { size } = this.plot;
    for (const plot of [...this.tiles.plots, this.chart, this.plot3d]) plot.measure();
    if (String(size) !== String(this.plot.size)) this.invalidate();
    this.paint();
    this.paint3d();
    this.scheduler.sendNext();
  }

  /** Show a frame's first view, ahead of the rest. @param {Frame} frame @param {Data} data */
  showFirst(frame, data) {
    this.paintFirst();
    Object.assign(this.surface.dataset, { frame: ++this.frames, n: data.y.length, margin: frame.margin ?? "" });
  }

  /** Show a frame that has just arrived. @param {Frame} frame @param {Data} data @param {{first: boolean, second: boolean}} anew the views that have changed */
  show(frame, data, anew) {
    const { chart, legends } = this;
    const { side } = frame;
    const rearranged = [this.tiles.arrange(frame), this.arrange()].includes(true);
    for (const plot of this.tiles.plots) plot.shape = this.page.layout.shape;
    if (rearranged) this.measure(); // the observer would say so only with the next screen frame
    this.choices.refresh(frame.views);
    const back = this.page.layout.following || this.page.layout.shape ? null : frame.back;
    refill(this.back, back, () => [back && tool("back", back.label, "Escape", () => this.choose(back.settings))]);
    assign(this.back, { hidden: !back });
    this.story.follow(side?.kind === "Panel3D" ? side : null);
    if (this.chunks.follow(this.page.layout.following ? null : frame.computation)) this.scheduler.redraw();
    const [across, up] = frame.main.titles;
    const marks = [frame.main, ...frame.tiles.map(({ panel }) => panel)].flatMap((panel) => panel.marks);
    if (frame.tiles.length && frame.main.editable) marks.push(...pinMarks(this.store.doc.viewpoint.pins));
    legends[0].show(marks, this.page.look, frame.tiles.length ? `→ ${across}  ↑ ${up}   ` : "");
    if (side?.kind === "Panel") {
      legends[1].show(side.marks, this.page.look);
      chart.fitGutter(side, side.box);
      assign(chart.canvas, {
        ariaLabel: `Chart: ${side.invitation || side.titles.filter(Boolean).toReversed().join(" against ")}`,
      });
      assign(chart.canvas.style, { cursor: side.targets.length ? "pointer" : "" });
    }
    if (!this.page.pressed) {
      const moved = this.tiles.plots.filter((plot) => plot.fitGutter(frame.main, this.editor.box ?? frame.main.box));
      if (moved.length) this.scheduler.redraw();
      for (const legend of legends) legend.fit();
    }
    if (anew.first) this.showFirst(frame, data); // now, so that it is done by the next screen frame
    this.paintAround();
    if (anew.second) this.paint3d();
    this.hover.refresh();
    if (this.table?.dialog.open) this.table.refresh();
  }

  /** While the server keeps up, drawing waits for its frame; if it does not, the hand still shows. */
  expectFrame() {
    if (this.editor.follower.node.hidden) this.lagging ||= setTimeout(() => this.repaint(), 80);
    this.showState();
  }

  /** A stage that is far from the screen needs no pixels. @param {boolean} near */
  setNear(near) {
    if (!near) for (const plot of [...this.tiles.plots, this.chart, this.plot3d]) plot.release();
    else {
      this.paint();
      this.plot3d.paint();
    }
  }

  repaint() {
    this.painting ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    this.paintFirst();
    this.paintAround();
  }

  paintFirst() {
    const { hover } = this;
    const { box } = this.editor;
    const { frame } = this.page;
    cancelAnimationFrame(this.painting);
    clearTimeout(this.lagging);
    this.painting = this.lagging = 0;
    if (!frame || !box) return;
    const pins = frame.main.editable ? this.store.doc.viewpoint.pins : [];
    const extra = [...pinMarks(pins), ...this.editor.marks()];
    this.tiles.plots.forEach((plot, k) => {
      const index = this.tiles.enlarged ?? k;
      const panel = frame.tiles[index]?.panel ?? frame.main;
      plot.draw(panel, index && !panel.editable ? panel.box : box, [...extra, ...hover.marks(panel)]);
    });
  }

  /** The chart, and what stands around the first view. */
  paintAround() {
    const { hover } = this;
    const { frame } = this.page;
    if (!frame || !this.editor.box) return;
    const pins = frame.main.editable ? this.store.doc.viewpoint.pins : [];
    if (frame.side?.kind === "Panel") this.chart.draw(frame.side, frame.side.box, hover.marks(frame.side));
    listPins(this.pins, frame.tiles.length ? [] : pins, this);
    this.tools.refresh();
    this.history.refresh();
    this.hint.show(this.plot, this.editor.editable, !this.history.node.hidden);
    if (this.page.fitted) this.announcer.show(frame, this.page.fitted, this.editor.selected);
    this.showState();
  }

  repaint3d() {
    this.painting3d ||= requestAnimationFrame(() => this.paint3d());
    this.scheduler.markActive();
    this.showState();
  }

  paint3d() {
    const { story, hover } = this;
    cancelAnimationFrame(this.painting3d);
    this.painting3d = 0;
    if (story.panel && this.shows3d) {
      this.plot3d.draw(story.panel, story.pose, hover.row);
      setText(this.note, story.caption ?? story.panel.note);
      story.refresh();
    }
    this.showState();
  }

  /** Say in the page where the plot is, and whether each view has caught up. */
  showState() {
    const { plot, plot3d, story } = this;
    const busy = !this.scheduler.caughtUp || this.page.occupied > 0;
    assign(this.surface, { ariaBusy: String(busy || Boolean(this.painting || this.lagging)) });
    const moving = Boolean(story.motion || this.painting3d);
    const stale = busy || moving || (plot3d.wantsFigure && !this.page.pressed);
    assign(this.lift.dataset, {
      stale: String(stale),
      playing: String(Boolean(story.motion)),
      renderer: plot3d.renderer,
    });
    const place = JSON.stringify([plot.viewport?.rect, plot.viewport?.visible, plot.size, this.scale?.()]);
    if (!plot.viewport || place === this.place) return; // asking where it is costs a layout
    this.place = place;
    const [outer, inner] = [this.surface, plot.canvas].map(placeOf);
    const { rect, visible } = plot.viewport;
    const [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map((length) => length * inner.scale);
    const corner = { x: x + inner.left - outer.left, y: y + inner.top - outer.top, width, height };
    assign(this.surface.dataset, { window: JSON.stringify({ ...rect, ...corner, box: visible }) });
  }

  /** @param {MouseEvent} event */
  clickChart(event) {
    const { viewport, panel } = this.chart;
    const pixel = this.chart.pixel(event);
    if (!viewport?.contains(pixel) || !panel) return;
    const targets = panel.targets.map((target) => /** @type {const} */ ([target, viewport.pixel(target.at)]));
    const target = nearest(targets, pixel, Number.POSITIVE_INFINITY);
    if (target) this.change(target.settings, target.opens && !this.page.layout.lesson);
  }

  showPoints() {
    /** @param {number} row */
    const select = (row) => {
      this.surface.focus();
      this.editor.select(row);
    };
    const { store, page, editor, command } = this;
    this.table = new PointsTable({ store, page, editor, command }, select);
    if (!page.layout.following) this.invalidate(); // for its fractions
  }

  /** Grow the document's window to the points on the screen, so that any other shape shows them too. */
  holdWhatIsSeen() {
    const { viewport } = this.plot;
    const { data, viewpoint } = this.store.doc;
    if (this.page.frame?.main.editable && viewport && viewport.box === viewpoint.box) {
      this.store.amend({ box: viewport.holding(data.X) });
    }
  }

  close() {
    this.observer.disconnect();
    this.sight.disconnect();
    clearTimeout(this.announcer.timer);
    this.story.motion = null;
    this.plot3d.plotly.close();
  }
}
