// The 3D view: a Plotly plot that keeps its camera, and can play its points up from the floor.

import { el, nextFrame, same, setText } from "./dom.js";

const RISE = 2200; // ms
const PARTS = ["eye", "center", "up"];
let loading = null;

/** Streamlit has its own, different Plotly, so ours is kept out of `window`. */
export function loadPlotly(address) {
  loading ??= new Promise((resolve, reject) => {
    const theirs = window.Plotly;
    const onload = () => {
      resolve(window.Plotly);
      window.Plotly = theirs;
    };
    const onerror = () => {
      loading = null;
      reject(new Error("Plotly could not be loaded."));
    };
    document.head.append(el("script", { src: address, onload, onerror }));
  });
  return loading;
}

const toPlotly = (camera) =>
  Object.fromEntries(PARTS.map((part) => [part, { x: camera[part][0], y: camera[part][1], z: camera[part][2] }]));
const fromPlotly = (camera) => Object.fromEntries(PARTS.map((part) => [part, [..."xyz"].map((k) => camera[part][k])]));
const times = (m, v) => [0, 1, 2, 3].map((i) => m[i] * v[0] + m[4 + i] * v[1] + m[8 + i] * v[2] + m[12 + i] * v[3]);

export class Space {
  /** `view.camera` is the camera to keep; `onCamera` is called when the user has moved it. */
  constructor(getPlotly, view, onCamera) {
    this.getPlotly = getPlotly;
    this.view = view;
    this.onCamera = onCamera;
    this.plot = el("div", { class: "sv-plotly" });
    this.note = el("div", { class: "sv-note" });
    this.ring = el("div", { class: "sv-ring", hidden: true });
    this.surface = el("div", { class: "sv-surface", "data-testid": "lift" }, this.plot, this.note, this.ring);
    this.cost = Infinity; // ms, of the last drawing
    this.drawing = false;
    this.figure = null;
    this.count = 0;
  }

  /** Plotly has no public way to read a camera in motion, or to project a point. */
  get scene() {
    return this.plot._fullLayout?.scene?._scene;
  }

  /** Draw this figure as soon as the one before it is done. Resolves when the latest is on show. */
  show(figure) {
    this.figure = this.waiting = figure;
    this.rise = null;
    this.queue = (this.queue ?? Promise.resolve()).then(() => this.drawWaiting());
    this.drawing = true;
    return this.queue;
  }

  async drawWaiting() {
    const figure = this.waiting;
    if (!figure) return;
    this.waiting = null;
    try {
      await this.getPlotly();
      await nextFrame().then(nextFrame); // the 2D view gets to the screen first
      const start = performance.now();
      await this.react(figure.data, figure.layout);
      await nextFrame().then(nextFrame);
      this.cost = Math.max(performance.now() - start - 25, 1); // less the wait for those frames
      setText(this.note, figure.layout.meta.note);
      this.surface.dataset.frame = ++this.count;
    } catch (error) {
      setText(this.note, `The 3D view cannot be drawn here. ${error.message}`);
    }
    this.drawing = Boolean(this.waiting);
  }

  /** The camera on show, unless another has been put into the view since. */
  camera(layout) {
    if (this.scene?.getCamera && same(this.view().camera, this.kept)) return this.scene.getCamera();
    this.kept = this.view().camera;
    this.turns = (this.turns ?? 0) + 1;
    return this.kept ? toPlotly(this.kept) : structuredClone(layout.scene.camera);
  }

  layoutFor(layout, size = { width: this.surface.clientWidth, height: this.surface.clientHeight }) {
    const scene = { ...structuredClone(layout.scene), camera: this.camera(layout), hovermode: false };
    // Plotly fits its camera to the height alone, so a narrow view needs a smaller box.
    const shrink = Math.min(1, (0.78 * size.width) / size.height);
    for (const axis of "xyz") scene.aspectratio[axis] *= shrink;
    return { ...layout, ...size, scene, showlegend: false, uirevision: this.turns };
  }

  async react(data, layout) {
    const Plotly = await this.getPlotly();
    const config = { displayModeBar: false, plotGlPixelRatio: devicePixelRatio };
    await Plotly.react(this.plot, data, this.layoutFor(layout), config);
    if (this.listening) return;
    this.listening = true;
    this.plot.on("plotly_relayout", (change) => {
      if (!change["scene.camera"]) return;
      this.view().camera = this.kept = fromPlotly(change["scene.camera"]);
      this.onCamera();
    });
  }

  redraw() {
    if (this.figure) this.show(this.figure);
  }

  /** The next figure is drawn with the view's camera, or its own. */
  forgetCamera() {
    this.kept = undefined;
  }

  resetCamera() {
    this.view().camera = null;
    this.forgetCamera();
    this.redraw();
    this.onCamera();
  }

  /** Raise the points from the floor; the rest of the picture appears when they have arrived. */
  async play() {
    if (!this.figure || this.rise) return;
    await this.queue;
    const { data, layout } = this.figure;
    const { rising, floor } = layout.meta;
    const rise = (this.rise = {});
    this.surface.dataset.playing = "true";
    for (let time = 0, last = null; time < RISE && this.rise === rise; ) {
      const share = (1 - Math.cos((Math.PI * time) / RISE)) / 2;
      const raised = (k) => ({ ...data[k], z: data[k].z.map((z) => floor + share * (z - floor)) });
      await this.react(rising.map(raised), layout);
      const now = await nextFrame();
      time += last === null ? 1 : Math.min(now - last, RISE / 8); // a slow screen still shows steps
      last = now;
    }
    if (this.rise === rise) await this.show(this.figure);
    this.surface.dataset.playing = "false";
  }

  /** Where each row of the data is on the screen, as [row, x, y] in pixels. */
  *rows() {
    const { glplot, dataScale } = this.scene ?? {};
    if (!glplot?.cameraParams || !this.figure || this.rise) return;
    const { model, view, projection } = glplot.cameraParams;
    const { clientWidth, clientHeight } = this.surface;
    for (const [rows, at] of this.figure.rows) {
      for (let i = 0; i < rows.length; i++) {
        const point = [...dataScale.map((scale, k) => at[3 * i + k] * scale), 1];
        const [x, y, , w] = times(projection, times(view, times(model, point)));
        yield [rows[i], ((1 + x / w) / 2) * clientWidth, ((1 - y / w) / 2) * clientHeight];
      }
    }
  }

  /** Ring one row, or none. The ring lies over the plot, so nothing has to be drawn again. */
  mark(row) {
    const found = row === null ? null : [...this.rows()].find(([other]) => other === row);
    this.ring.hidden = !found;
    if (found) this.ring.style.translate = `${found[1]}px ${found[2]}px`;
  }

  async image(figure, width, height) {
    const Plotly = await this.getPlotly();
    const size = { width: width / 2, height: height / 2 };
    const layout = this.layoutFor(figure.layout, size);
    return Plotly.toImage({ data: figure.data, layout }, { format: "png", ...size, scale: 2 });
  }

  close() {
    this.rise = this.waiting = null;
    if (this.listening) this.getPlotly().then((Plotly) => Plotly.purge(this.plot));
  }
}
