// What an embed offers: nothing that changes a control which it lacks, and a way back to Compare.

import { keysOf, pick } from "../base/values.js";

/** @import {Chosen, Frame} from "../types.js" */

export class Offers {
  /** @param {(name: string) => boolean} offered whether the teacher has ticked this control */
  constructor(offered) {
    this.offered = offered;
    /** The settings whose controls are left out. */
    this.fixed = new Set(offered("views") ? [] : ["view"]);
    /** What opening a panel of the last Compare has changed, as it was before. @type {Chosen | null} */
    this.compared = null;
  }

  /** Those of these controls that the embed has. @template {{name: string}} T @param {T[]} controls */
  keep(controls) {
    for (const { name } of controls) if (!this.offered(name)) this.fixed.add(name);
    return controls.filter(({ name }) => this.offered(name));
  }

  /** @param {Frame} frame @param {Chosen} settings those that it was made with @returns {Frame} */
  adapt(frame, settings) {
    const free = (/** @type {{settings: Chosen}} */ offer) =>
      keysOf(offer.settings).every((name) => !this.fixed.has(name) || offer.settings[name] === settings[name]);
    const changed = frame.tiles.flatMap((tile) => keysOf(tile.settings));
    if (settings.compare) this.compared = pick(settings, ["compare", ...changed]);
    const back = !settings.compare &&
      this.compared && { label: "Back to Compare", help: "", shown: null, settings: this.compared };
    const { side, offer, views } = frame;
    return {
      ...frame,
      side: side?.kind === "Panel" && !side.targets.every(free) ? { ...side, targets: [] } : side,
      offer: back || (offer && free(offer) ? offer : null),
      views: this.offered("views") ? views.map((group) => group.filter(free)) : [],
    };
  }
}
