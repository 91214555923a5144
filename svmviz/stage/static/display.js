// What the app's stage and the handout share: the two views and the footer, showing a frame.

import { Controls } from "./controls.js";
import { assign, el, setText } from "./dom.js";
import { Footer } from "./footer.js";
import { Hover } from "./hover.js";
import { Plot } from "./plot.js";
import { Space } from "./space.js";

export class Display {
  /** `host` gives `plotly()`, `isDark()` and `below`, the pixels to leave free under the stage. */
  constructor(store, host) {
    this.store = store;
    this.host = host;
    this.layout = store.layout;
    this.look = { styles: this.layout.styles, theme: null, scale: 1 };
    this.frame = null;
    this.shown = null; // the data that the frame was made from
    this.frames = 0;
    this.closing = new AbortController();
    this.plot = new Plot(this.look, "stage");
    this.sidePlot = new Plot(this.look, "chart");
    this.space = new Space(host.plotly, () => store.view, () => this.commit());
    this.hover = new Hover(this);
    this.controls = new Controls(this);
    this.footer = new Footer(this);
    this.status = el("div", { class: "sv-status", role: "status", hidden: true });
  }

  /** Put the parts together under `parent`, with these toolbars and buttons for the whole stage. */
  assemble(parent, toolbars, buttons) {
    const { plot, sidePlot, space, controls } = this;
    this.toolbars = toolbars;
    controls.rows.at(-1).append(el("div", { class: "sv-corner" }, ...buttons));
    plot.surface.append(this.status);
    sidePlot.surface.hidden = true;
    const left = el("div", { class: "sv-view" }, toolbars[0].node, plot.surface);
    this.right = el("div", { class: "sv-view" }, toolbars[1].node, space.surface, sidePlot.surface);
    this.right.hidden = Boolean(this.layout.lesson);
    this.views = el("div", { class: "sv-views" }, left, this.right);
    const legends = el("div", { class: "sv-legends" }, plot.legend, sidePlot.legend);
    const kind = this.layout.lesson ? "sv-root sv-lesson" : "sv-root";
    this.root = el("div", { class: kind }, ...controls.rows, this.views, legends, this.footer.node, this.hover.tip);
    parent.append(this.root);

    const observer = new ResizeObserver(() => this.measure());
    for (const view of [plot, sidePlot, space]) observer.observe(view.surface);
    const watch = setInterval(() => this.restyle(), 400); // a theme or a notice can come at any time
    const { signal } = this.closing;
    addEventListener("resize", () => this.resize(), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      clearInterval(watch);
    });
    this.resize();
    this.refreshControls();
  }

  resize() {
    this.tallest = 0;
    this.restyle();
  }

  /** Follow the theme and the text size, and give the views the height that the window leaves. */
  restyle() {
    const { look, root, views } = this;
    const style = getComputedStyle(root);
    const theme = this.host.isDark(root) ? "dark" : "light";
    const scale = Math.round((parseFloat(style.fontSize) / 16) * 20) / 20;
    if (theme !== look.theme || scale !== look.scale) {
      Object.assign(look, { theme, scale, palette: this.layout.palettes[theme], font: style.fontFamily });
      for (const [name, color] of Object.entries(look.palette)) root.style.setProperty(`--sv-${name}`, color);
      root.style.colorScheme = theme;
      this.refreshControls();
      this.invalidate(true);
    }
    if (this.held) return;
    let top = root.getBoundingClientRect().top;
    for (let node = root.parentElement; node; node = node.parentElement) top += node.scrollTop;
    // The rest only ever claims more, so that a longer sentence does not make the axes jump to and fro.
    if (root.clientWidth !== this.width) [this.width, this.tallest] = [root.clientWidth, 0];
    const { node, slack } = this.footer;
    const needed = node.offsetTop + node.offsetHeight - root.offsetTop - slack.offsetHeight - this.plot.surface.offsetHeight;
    this.tallest = Math.max(this.tallest, needed);
    root.style.minHeight = `${Math.floor(innerHeight - top - this.host.below)}px`;
    views.style.setProperty("--sv-height", `${Math.floor(innerHeight - top - this.tallest - this.host.below)}px`);
  }

  measure() {
    this.plot.measure();
    this.sidePlot.measure();
    this.invalidate(false);
    this.paint();
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      const { clientWidth, clientHeight } = this.space.surface;
      const drawn = this.space.plot.layout;
      if (drawn && clientWidth && (drawn.width !== clientWidth || drawn.height !== clientHeight)) this.space.redraw();
    }, 150);
  }

  refreshControls() {
    const { store, frame, look, space } = this;
    const { settings, knobs, data } = store.doc;
    const history = [store.past.length > 0, store.future.length > 0, store.view.ghost.length];
    const pictures = [frame?.main.editable, space.figure?.layout.meta.rising.length, look.theme, look.scale];
    const key = JSON.stringify([settings, knobs, data.classes, data.features?.length, history, pictures]);
    if (key === this.controlsKey) return;
    this.controlsKey = key;
    this.controls.refresh();
    for (const toolbar of this.toolbars) toolbar.refresh();
  }

  /** The region that the 2D view must show. */
  get box() {
    return this.store.view.box ?? this.frame.main.box;
  }

  present({ frame, space }, data) {
    this.frame = frame;
    this.shown = data;
    this.unpainted = true;
    // Once there has been a second view its room is kept, so the first never jumps under the hand.
    if (frame.side || frame.hasSpace) assign(this.right, { hidden: false });
    assign(this.space.surface, { hidden: !frame.hasSpace });
    for (const node of [this.sidePlot.surface, this.sidePlot.legend]) assign(node, { hidden: !frame.side });
    if (space) this.space.show(space).then(() => this.spaceShown());
    this.paint(); // now, so that the work is done by the time the next screen frame is due
  }

  spaceShown() {
    this.refreshControls();
    this.hover.refresh();
  }

  repaint() {
    this.painting ??= requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { frame, plot, sidePlot, hover } = this;
    cancelAnimationFrame(this.painting);
    this.painting = null;
    if (!frame || !plot.size[0]) return;
    plot.draw(frame.main, this.box, [...this.overlay(), ...hover.marks(frame.main)]);
    if (frame.side && sidePlot.size[0]) sidePlot.draw(frame.side, frame.side.box, hover.marks(frame.side));
    assign(plot.surface.dataset, { window: JSON.stringify({ ...plot.viewport.rect, box: plot.viewport.visible }) });
    this.refreshControls();
    if (!this.unpainted) return;
    this.unpainted = false;
    this.footer.show(frame);
    hover.refresh();
    if (!this.frames) this.restyle();
    const n = this.shown.y?.length ?? this.shown.n;
    Object.assign(plot.surface.dataset, { frame: ++this.frames, n, margin: frame.margin ?? "" });
  }

  overlay() {
    const { ghost } = this.store.view;
    const at = ghost.flatMap((piece) => [...piece.flat(), NaN, NaN]);
    return at.length && this.frame.main.editable ? [{ kind: "Path", style: "ghost", name: "pinned", at }] : [];
  }

  /** A short message over the 2D view. It stays if `lasting`, until the next one. */
  tell(text, lasting = false) {
    clearTimeout(this.telling);
    setText(this.status, text);
    this.status.hidden = !text;
    if (text && !lasting) this.telling = setTimeout(() => this.tell(""), 5000);
  }

  // What a live stage does with these, a handout has no need of.
  invalidate() {}
  commit() {}
  probe() {}

  close() {
    this.controls.sweeping = null;
    this.closing.abort();
    this.space.close();
    this.root.remove();
  }
}
