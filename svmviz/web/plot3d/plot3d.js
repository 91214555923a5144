// The 3D view. Whatever moves is drawn on a canvas; at rest, Plotly's picture takes its place.

import { assign, el } from "../base/dom.js";
import { density, placeOf, within } from "../base/screen.js";
import { same } from "../base/values.js";
import { contextOf, labelPlace, paintMarks, prepare, release } from "../plot2d/paint.js";
import { colorOf, Pixels } from "../plot2d/pixels.js";
import { rowsOf } from "../plot2d/plot.js";
import { Projection } from "./camera.js";
import { paint3d } from "./paint3d.js";
import { PlotlyPicture } from "./plotly.js";

/** @import {Mapping} from "../plot2d/paint.js" */
/** @import {Camera, Look, Mark, Pair, Panel3D} from "../types.js" */
/** @typedef {{camera: Camera, rise: number, alpha: Record<string, number>}} Pose `alpha` has the styles that are faded */

const ROOM = { left: 36, right: 26, top: 44, bottom: 42 }; // pixels around the outline, for labels
const SHORTEST_AXIS = 70; // pixels; one that points at the eye is left out
const EDGE_ON = 0.09; // the sine of the elevation below which the floor looks like a line

/** A mark where the camera sees it. @param {Mark} mark @param {Projection} projection @returns {Mark} */
const flat = (mark, projection) => {
  const at = [];
  for (let i = 0, p = projection.project(mark.at); i < p.length; i += 3) at.push(p[i], p[i + 1]);
  return { ...mark, at };
};

/**
 * The lines and labels of those axes that do not point at the eye. svmviz/figures/flatten.py has its twin.
 * Where the floor is seen edge-on, only its longer axis has room, and that one runs through the origin.
 * @param {Panel3D} panel @param {Projection} projection
 */
export function flatAxes({ axes, aspect, box: [low, high] }, projection) {
  const { forward, right } = projection;
  const edgeOn = Math.abs(forward[2]) < EDGE_ON;
  const longer = Number(aspect[1] * Math.abs(right[1]) > aspect[0] * Math.abs(right[0]));
  const other = 1 - longer;
  const origin = low[other] < 0 && high[other] > 0 ? 0 : (low[other] + high[other]) / 2;
  /** @param {Mark} mark */
  const throughOrigin = (mark) => ({
    ...mark,
    at: Array.from(mark.at, (value, i) => (i % 3 === other ? origin : value)),
  });
  return axes.flatMap((marks) => {
    const along = [0, 1, 2].find((k) => marks[0].at[k] !== marks[0].at[3 + k]);
    if (edgeOn && along === other) return [];
    const seen = (edgeOn && along === longer ? marks.map(throughOrigin) : marks).map((mark) => flat(mark, projection));
    const [{ at }] = seen;
    return Math.hypot(at[2] - at[0], at[3] - at[1]) >= SHORTEST_AXIS ? seen : [];
  });
}

export class Plot3D {
  /** @param {() => Look} look @param {(() => Promise<any>) | null} getPlotly */
  constructor(look, getPlotly) {
    this.getLook = look;
    this.plotly = new PlotlyPicture(getPlotly);
    this.canvas = el("canvas");
    this.context = contextOf(this.canvas);
    this.pixels = new Pixels();
    this.node = el("div", { class: "sv-plot" }, this.plotly.node, this.canvas);
    this.size = [0, 0];
    /** @type {{panel: Panel3D, pose: Pose, key: unknown, projection: Projection} | null} */
    this.picture = null;
    /** Who draws the picture: "canvas" until Plotly has been tried, then "plotly" or "canvas only". */
    this.renderer = "canvas";
    this.drawing = false;
    /** @type {number | null} */
    this.ringed = null;
    this.onPicture = () => {};
  }

  get look() {
    const look = this.getLook();
    return {
      ...look,
      styles: look.styles3d,
      scale: look.scale * (Math.min(...this.size) < 380 * look.scale ? 0.85 : 1),
    };
  }

  measure() {
    this.size = [this.node.clientWidth, this.node.clientHeight];
  }

  /** @param {Panel3D} panel @param {Pose} pose @param {number | null} ringed a row of the data */
  draw(panel, pose, ringed) {
    const { size, look } = this;
    if (!size[0] || !size[1]) return;
    const key = [pose, size, look.colors, look.scale];
    const fresh = panel !== this.picture?.panel || !same(key, this.picture.key);
    if (!fresh && ringed === this.ringed) return;
    this.ringed = ringed;
    if (fresh) {
      const [x, y, right, bottom] = [ROOM.left, ROOM.top, ROOM.right, ROOM.bottom].map((room) => room * look.scale);
      const rect = { x, y, width: size[0] - x - right, height: size[1] - y - bottom };
      this.picture = { panel, pose, key, projection: new Projection(panel, pose.camera, rect, pose.rise) };
      this.renderer = this.plotly.getPlotly ? "canvas" : "canvas only";
    }
    this.paint();
    if (fresh) this.onPicture();
  }

  release() {
    release(this.context);
    this.pixels = new Pixels();
  }

  paint() {
    const { context, size, look, picture } = this;
    if (!picture || !size[0] || !size[1]) return;
    const { panel, pose, projection } = picture;
    const byPlotly = this.renderer === "plotly";
    /** @type {Mapping} */
    const view = { x: (x) => x, y: (y) => y, rect: { x: 0, y: 0, width: size[0], height: size[1] } };
    const marks = panel.marks
      .map((mark) => ({ ...mark, alpha: (mark.alpha ?? 1) * (pose.alpha[mark.style] ?? 1) }))
      .filter(({ alpha, at }) => alpha > 0 && at.length);
    prepare(context, size);
    if (byPlotly) context.clearRect(0, 0, size[0] + 1, size[1] + 1);
    else {
      const seen = marks.map((mark) => ({ mark, p: projection.project(mark.at, density()) }));
      this.pixels.begin(context.canvas.width, context.canvas.height, colorOf(look.palette.paper));
      paint3d(this.pixels, seen, look);
      context.putImageData(this.pixels.image, 0, 0);
    }
    const over = marks
      .filter(({ kind }) => kind === "Arrows" || kind === "Label")
      .map((mark) => flat(mark, projection));
    over.push(...flatAxes(panel, projection));
    const ring = this.ringed === null ? null : this.rows().find(([row]) => row === this.ringed);
    if (ring) over.push({ kind: "Points", style: "chosen", at: ring[1] });
    paintMarks(context, this.uncrowded(over, view), view, look);
    assign(this.plotly.node.style, { visibility: byPlotly ? "visible" : "hidden" });
  }

  /** Take the picture back from Plotly, whose pixels cannot be copied. */
  drawOnCanvas() {
    if (this.renderer !== "plotly") return;
    this.renderer = "canvas";
    this.paint();
  }

  /** These marks without the labels that would overlap an earlier one. @param {Mark[]} marks @param {Mapping} view */
  uncrowded(marks, view) {
    /** @type {{middle: Pair, half: Pair}[]} */
    const taken = [];
    return marks.filter((mark) => {
      if (mark.kind !== "Label") return true;
      const { middle, half } = labelPlace(this.context, mark, view, this.look);
      const apart = taken.every((other) =>
        [0, 1].some((k) => Math.abs(middle[k] - other.middle[k]) > (k ? 0.7 : 0.95) * (half[k] + other.half[k])),
      );
      if (apart) taken.push({ middle, half });
      return apart;
    });
  }

  /** Whether Plotly has yet to draw the present picture. It draws only whole ones. */
  get wantsFigure() {
    const pose = this.picture?.pose;
    return this.renderer === "canvas" && pose?.rise === 1 && !Object.keys(pose.alpha).length;
  }

  /**
   * Hand the picture over to Plotly, unless it has changed since the figure was asked for.
   * @param {Plot3D["picture"]} picture
   * @param {{data: object[], layout: object} | undefined} figure
   * @param {() => boolean} atRest
   */
  async settle(picture, figure, atRest) {
    const wanted = () => picture === this.picture && atRest();
    const drawn = picture && figure && (await this.plotly.draw(figure, picture.projection, this.size, wanted));
    if (!wanted()) return;
    this.renderer = drawn ? "plotly" : "canvas only";
    this.paint();
    if (drawn) this.onPicture();
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pixel(event) {
    return within(placeOf(this.canvas), event.clientX, event.clientY);
  }

  /** Where each row of the data is on the screen. @returns {[number, Pair][]} */
  rows() {
    const { picture } = this;
    if (!picture) return [];
    return rowsOf(picture.panel.marks, 3).map(([row, at]) => [row, [...picture.projection.project(at)].slice(0, 2)]);
  }
}
