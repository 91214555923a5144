// What is on show, apart from the document. The stage writes it, and its components read it.

import { focusNear } from "./base/screen.js";
import { same } from "./base/values.js";

/** @import {Data, Frame, Layout, Look, Poll} from "./types.js" */

export class Page {
  /** @param {HTMLElement} root @param {Layout} layout @param {Look} look @param {boolean} owned whether the stage has the browser's page to itself */
  constructor(root, layout, look, owned) {
    this.root = root;
    this.layout = layout;
    this.look = look;
    this.owned = owned;
    /** @type {Frame | null} */
    this.frame = null;
    /** The points that the latest frame was made from. @type {Data | null} */
    this.fitted = null;
    /** Counts the documents, so that a late frame of an earlier one is known. */
    this.number = 0;
    /** Whether a pointer is down on the stage. */
    this.pressed = false;
    this.presenting = false;
    /** Whether a formula has been typed since the last frame, so that the window may have to grow. */
    this.typed = false;
    /** Whether a room is being asked something. */
    this.asking = false;
    /** What a room is being asked, with the answers that frames are to show. @type {Poll | undefined} */
    this.poll = undefined;
    /** How many tasks and commands are running or waiting. */
    this.occupied = 0;
  }

  /** Returns whether the frames are to show other answers now. @param {boolean} asking @param {Poll | undefined} poll */
  takePoll(asking, poll) {
    const changed = !same(poll, this.poll);
    Object.assign(this, { asking, poll });
    return changed;
  }

  /** The frames come from a plot of this shape. @param {Layout["shape"]} shape */
  takeShape(shape) {
    this.layout.shape = shape;
  }

  /** In somebody else's page, the wheel scrolls that page until the stage has been clicked. */
  get takesWheel() {
    return (this.owned && !this.layout.embedded) || this.root.contains(focusNear(this.root));
  }
}
