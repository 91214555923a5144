// The live stage: a display whose state the visitor changes and the server turns into frames.

import { Display } from "./display.js";
import { assign, el, pick } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToPointers } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { Pacer } from "./pacer.js";
import { pictureMenu } from "./pictures.js";
import { helpMenu, planeToolbar, presenterButton, spaceToolbar } from "./toolbars.js";
import { Tuning } from "./tuning.js";

const SETTLE = 200; // ms; a run of key presses or wheel turns is committed once

export class Stage extends Display {
  canChange = true;

  /** Beyond a display's needs, `host` has `commit(state)`, which tells Streamlit. */
  constructor(parent, store, link, host) {
    super(store, host);
    this.link = link;
    this.editor = new Editor(this);
    this.tuning = new Tuning(this);
    this.pacer = new Pacer(this, link);
    this.working = el("div", { class: "sv-working", role: "status", hidden: true }, "Working…");
    this.plot.surface.append(this.working);
    const { lesson } = this.layout;
    const buttons = [!lesson && pictureMenu(this), presenterButton(this), helpMenu(this)];
    this.assemble(parent, [planeToolbar(this), spaceToolbar(this, !lesson)], buttons);

    const { signal } = this.closing;
    listenToPointers(this);
    listenToKeys(this, signal);
    this.root.addEventListener("pointerdown", () => (this.held = true), true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.held = false), { signal, capture: true });
    addEventListener("pagehide", () => this.save(), { signal });
    link.onTransport = () => (this.plot.surface.dataset.transport = link.transport);
    // A click outside may be on a control of Streamlit's, which must know of the last edit first.
    addEventListener("pointerdown", (event) => this.root.contains(event.target) || this.flush(), { signal, capture: true });
    let last = store.doc;
    store.onChange = () => {
      // Outside the plane of the data, a picture's coordinates change with its model.
      if (this.frame && !this.frame.main.editable && last.data === store.doc.data) store.view.box = null;
      last = store.doc;
      if (!this.held) this.refreshControls(); // in a drag they change with the picture, in one go
      this.invalidate(true);
    };
  }

  invalidate(model) {
    if (model) assign(this.space.surface.dataset, { stale: "true" });
    assign(this.plot.surface, { ariaBusy: "true" });
    this.pacer.invalidate(model);
    // While the server keeps up, drawing waits for its frame; if it does not, the hand still shows.
    this.lagging ??= setTimeout(() => this.repaint(), 80);
  }

  paint() {
    clearTimeout(this.lagging);
    this.lagging = null;
    super.paint();
    if (this.pacer.caughtUp) this.plot.surface.ariaBusy = "false";
  }

  request() {
    const { width, height } = this.plot.rect;
    const view = { ...pick(this.store.view, ["box", "stretch"]), size: [width, height] };
    return { lesson: this.layout.lesson, ...this.store.doc, view };
  }

  show(reply, sent) {
    if (reply.error) {
      this.failed = true;
      this.repaint();
      return this.tell(reply.error, true);
    }
    if (this.failed) this.tell("");
    this.failed = false;
    const { view, doc } = this.store;
    const { main, side } = reply.frame;
    // The plane of the data keeps its window from the first frame on; other pictures choose theirs.
    if (!view.box && !sent.view.box && main.editable && sent.data === doc.data) {
      Object.assign(view, { box: main.box, stretch: !main.ratio });
    }
    const { gutter } = this.plot;
    if (!this.held) this.plot.fitGutter(view.box ?? main.box, main.ticks[1]);
    if (gutter !== this.plot.gutter) this.invalidate(false);
    if (view.box && this.frame && main.editable !== this.frame.main.editable && this.layout.lesson) this.lookAt(null);
    if (side) this.sidePlot.fitGutter(side.box, side.ticks[1]);
    this.present(reply, sent.data);
  }

  spaceShown() {
    this.space.surface.dataset.stale = String(this.pacer.spaceDue || this.space.drawing);
    super.spaceShown();
  }

  refreshControls() {
    super.refreshControls();
    this.tuning.refresh();
  }

  showWorking(working) {
    assign(this.working, { hidden: !working });
  }

  overlay() {
    return [...super.overlay(), ...this.editor.marks()];
  }

  probe(at) {
    this.pacer.probe(at);
  }

  /** Show this box, or with null the one that fits the points. */
  lookAt(box) {
    if (!this.store.view.box && this.frame) this.store.view.stretch = !this.frame.main.ratio;
    this.store.view.box = box;
    this.invalidate(false);
    if (box) this.repaint();
  }

  change(change) {
    this.controls.stop();
    this.store.update(change);
    this.commit();
  }

  travel(direction) {
    this.editor.select(null);
    this.hover.clear();
    this.store[direction]();
    this.commit();
  }

  /** Press one of a lesson's buttons. */
  async act(action) {
    const { change, error } = await this.pacer.errand({ ask: "action", action });
    if (error) return this.tell(error);
    this.store.checkpoint();
    this.editor.select(null);
    if (["restart", "answer"].includes(action)) this.store.view.box = null;
    this.change(change);
  }

  /** Keep the boundary on show as a ghost, or drop the ghost. */
  pin() {
    const { view } = this.store;
    const pieces = [[]];
    for (const { at } of this.frame.main.marks.filter((mark) => mark.style === "boundary")) {
      for (let i = 0; i < at.length; i += 2) {
        if (Number.isNaN(at[i])) pieces.push([]);
        else pieces.at(-1).push(this.plot.viewport.rounded([at[i], at[i + 1]]));
      }
    }
    view.ghost = view.ghost.length ? [] : pieces.filter((piece) => piece.length);
    this.refreshControls();
    this.repaint();
    this.commit();
  }

  save() {
    if (this.store.save() || this.warned) return;
    this.warned = true;
    this.tell("This browser will not store your points, so a reload would lose them. Export the scene.");
  }

  /** The hand has let go: store the points, and tell Streamlit, which updates the address. */
  commit() {
    this.refreshControls();
    this.save();
    clearTimeout(this.committing);
    this.committing = setTimeout(() => (this.held ? this.commit() : this.flush()), SETTLE);
  }

  flush() {
    if (!this.committing) return;
    clearTimeout(this.committing);
    this.committing = null;
    const { session, seen, doc, view } = this.store;
    this.host.commit({ session, seen, id: Math.random(), ...doc, view: { ...view, size: this.request().view.size } });
  }

  close() {
    clearTimeout(this.committing);
    this.store.onChange = () => {};
    this.link.close();
    super.close();
  }
}
