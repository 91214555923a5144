// The dragged point, drawn under the finger at once. The fit catches up with it a frame later.

import { assign, div, refill } from "../base/dom.js";
import { swatch } from "../plot2d/paint.js";

/** @import {Look, Pair} from "../types.js" */

export class Follower {
  constructor() {
    this.node = div("follower");
    this.node.hidden = true;
  }

  /** Moving it paints nothing. @param {HTMLElement} plot @param {Pair} pixel @param {string} style @param {Look} look */
  show(plot, [x, y], style, look) {
    if (this.node.parentNode !== plot) plot.append(this.node);
    refill(this.node, [style, look.colors, look.scale], () => [swatch(style, "Points", look, 1.1)]);
    this.node.style.transform = `translate(${x}px, ${y}px) translate(-50%, -50%)`;
    assign(this.node, { hidden: false });
  }

  hide() {
    assign(this.node, { hidden: true });
  }
}
