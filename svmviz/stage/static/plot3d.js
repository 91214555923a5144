// The 3D view. Whatever moves is drawn on a canvas; at rest, Plotly's picture takes its place.

import { Projection } from "./camera.js";
import { assign, el } from "./dom.js";
import { flatAxes, flatten } from "./flatten.js";
import { contextOf, labelPlace, paintMark, prepare } from "./paint.js";
import { rowsOf } from "./plot.js";
import { PlotlyPicture } from "./plotly.js";
import { same } from "./values.js";

/** @import {Mapping} from "./paint.js" */
/** @import {Camera, Look, Mark, Pair, Panel3D} from "./types.js" */
/** @typedef {{camera: Camera, rise: number, alpha: Record<string, number>}} Pose `alpha` has the styles that are faded */

const ROOM = { left: 36, right: 26, top: 44, bottom: 42 }; // pixels around the outline, for labels

export class Plot3D {
  /** @param {() => Look} look @param {(() => Promise<any>) | null} getPlotly */
  constructor(look, getPlotly) {
    this.getLook = look;
    this.plotly = new PlotlyPicture(getPlotly);
    this.canvas = el("canvas");
    this.context = contextOf(this.canvas);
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
    const key = [pose, size, look.theme, look.scale];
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

  paint() {
    const { context, size, look, picture } = this;
    if (!picture) return;
    const { panel, pose, projection } = picture;
    const byPlotly = this.renderer === "plotly";
    /** @type {Mapping} */
    const view = { x: (x) => x, y: (y) => y, rect: { x: 0, y: 0, width: size[0], height: size[1] } };
    const marks = panel.marks
      .map((mark) => ({ ...mark, alpha: (mark.alpha ?? 1) * (pose.alpha[mark.style] ?? 1) }))
      .filter(({ alpha, kind }) => alpha > 0 && (!byPlotly || kind === "Label" || kind === "Arrows"));
    const flat = [...flatten(marks, projection), ...flatAxes(panel.axes, projection)];
    const ring = this.ringed === null ? null : this.rows().find(([row]) => row === this.ringed);
    if (ring) flat.push({ kind: "Points", style: "chosen", at: ring[1] });
    prepare(context, size);
    context.clearRect(0, 0, size[0] + 1, size[1] + 1);
    for (const mark of this.uncrowded(flat, view)) paintMark(context, mark, view, look);
    assign(this.plotly.node.style, { visibility: byPlotly ? "visible" : "hidden" });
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
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** Where each row of the data is on the screen. @returns {[number, Pair][]} */
  rows() {
    const { picture } = this;
    if (!picture) return [];
    return rowsOf(picture.panel.marks, 3).map(([row, at]) => [row, [...picture.projection.project(at)].slice(0, 2)]);
  }
}
