// The Plotly picture of a 3D panel at rest.

import { el, nextFrame } from "../base/dom.js";

/** @import {Projection} from "./camera.js" */

/** @type {Promise<any> | null} */
let loading = null;

/** Streamlit has its own, different Plotly, so ours is kept out of `window`. @param {string} address */
export function loadPlotly(address) {
  const page = /** @type {{Plotly?: unknown}} */ (window);
  loading ??= new Promise((resolve, reject) => {
    const theirs = page.Plotly;
    const onload = () => {
      resolve(page.Plotly);
      page.Plotly = theirs;
    };
    const onerror = () => {
      loading = null;
      reject(new Error("Plotly could not be loaded."));
    };
    document.head.append(el("script", { src: address, onload, onerror }));
  });
  return loading;
}

export class PlotlyPicture {
  /** @param {(() => Promise<any>) | null} getPlotly */
  constructor(getPlotly) {
    this.getPlotly = getPlotly;
    this.node = el("div", { class: "sv-plotly" });
    this.used = false;
  }

  /**
   * Resolves to whether the figure is on the screen; without WebGL it is not.
   * @param {{data: object[], layout: any}} figure
   * @param {Projection} projection
   * @param {number[]} size
   * @param {() => boolean} stillWanted
   */
  async draw({ data, layout }, projection, size, stillWanted) {
    try {
      const Plotly = await this.getPlotly?.();
      if (!stillWanted()) return false;
      const scene = { ...structuredClone(layout.scene), ...projection.forPlotly(size) };
      const config = { displayModeBar: false, plotGlPixelRatio: Math.max(devicePixelRatio, 1.5) };
      this.used = true;
      await Plotly.react(this.node, data, { ...layout, width: size[0], height: size[1], scene }, config);
      await nextFrame().then(nextFrame);
      return Boolean(this.node.querySelector("canvas")) && !this.node.querySelector(".no-webgl");
    } catch {
      return false;
    }
  }

  close() {
    if (this.used) this.getPlotly?.().then((Plotly) => Plotly.purge(this.node));
  }
}

const PHONE = "(max-width: 700px), (pointer: coarse) and (max-height: 500px)";

/** A phone does without Plotly, which would take a third of its page's memory. The canvas draws at rest too. @param {string} address */
export const plotlyAt = (address) => (matchMedia(PHONE).matches ? null : () => loadPlotly(address));
