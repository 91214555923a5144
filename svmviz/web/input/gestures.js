// Mouse, pen and touch on a plot of the main view.

import { distance, same } from "../base/values.js";
import { wheelFactor } from "../plot3d/story.js";

/** @import {Editor, Thing} from "./editor.js" */
/** @import {Plot} from "../plot2d/plot.js" */
/** @import {Needs} from "../needs.js" */
/** @import {Pair} from "../types.js" */
/** @typedef {{move: (pixel: Pair) => void, click?: () => void, stop?: () => void, scrolls?: boolean}} Gesture `scrolls` leaves a swipe to the page */

/** @type {Record<string, number>} */
const REACH = { mouse: 9, pen: 12, touch: 22 }; // pixels
const SLOP = 4; // pixels that a click may wander
const DOUBLE_CLICK = 500; // ms
const BRUSH = { radius: 26, every: 45 }; // pixels, ms

/** @param {Editor} editor @param {Thing} thing @param {Pair} start @param {(() => void) | null} onClick @returns {Gesture} */
function drag(editor, thing, start, onClick) {
  const [x, y] = editor.pixelOf(thing) ?? start;
  let moving = false;
  editor.select(thing);
  return {
    move(pixel) {
      moving ||= distance(pixel, start) > SLOP;
      if (moving) editor.move(thing, [pixel[0] + x - start[0], pixel[1] + y - start[1]]);
    },
    click: () => moving || onClick?.(),
  };
}

/** @param {Editor} editor @param {Pair} start @param {() => void} onClick @param {boolean} scrolls whether a swipe is the page's @returns {Gesture} */
function pan(editor, start, onClick, scrolls) {
  let last = start;
  return {
    scrolls,
    move(pixel) {
      if (last === start && distance(pixel, start) <= SLOP) return;
      if (!scrolls) editor.pan(pixel[0] - last[0], pixel[1] - last[1]);
      last = pixel;
    },
    click() {
      editor.select(null);
      if (last === start) onClick();
    },
  };
}

/** @param {Editor} editor @param {Pair} start @param {boolean} otherClass @returns {Gesture} */
function spray(editor, start, otherClass) {
  let at = start;
  const puff = () => {
    const [r, angle] = [BRUSH.radius * editor.page.look.scale * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    editor.add([at[0] + r * Math.cos(angle), at[1] + r * Math.sin(angle)], otherClass);
  };
  const timer = setInterval(puff, BRUSH.every);
  puff();
  return {
    move(pixel) {
      at = pixel;
    },
    stop: () => clearInterval(timer),
  };
}

/** Act once on each point that the pointer passes. @param {Editor} editor @param {Pair} start @param {number} reach @param {"remove" | "flip" | "heavier" | "lighter"} act @returns {Gesture} */
function sweep(editor, start, reach, act) {
  const done = new Set();
  /** @param {Pair} pixel */
  const move = (pixel) => {
    const row = editor.thingAt(pixel, reach);
    if (typeof row !== "number" || done.has(editor.data.X[row])) return;
    done.add(editor.data.X[row]);
    editor[act](row);
  };
  move(start);
  return { move };
}

/** @param {Editor} editor @param {Map<number, Pair>} pointers @returns {Gesture} */
function pinch(editor, pointers) {
  const measure = () => {
    const [a, b] = [...pointers.values()];
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], width: distance(a, b) || 1 };
  };
  let last = measure();
  return {
    move() {
      const now = measure();
      editor.pan(now.middle[0] - last.middle[0], now.middle[1] - last.middle[1]);
      editor.zoom(last.width / now.width, now.middle);
      last = now;
    },
  };
}

/** @param {Needs<"page" | "editor" | "hover" | "commitSoon">} needs @param {Plot} plot @param {(() => void) | null} onClick what a click does, if it is not to add a point */
export function listenToPointers({ page, editor, hover, commitSoon }, plot, onClick) {
  const { canvas } = plot;
  /** @type {Map<number, Pair>} */
  const pointers = new Map();
  /** @type {Gesture | null} */
  let gesture = null;
  /** Where the gesture began, and the points then, for as long as it may be a tap. @type {{pixel: Pair, data: unknown} | null} */
  let tap = null;

  /** @param {PointerEvent} event @param {Pair} pixel */
  function choose(event, pixel) {
    if (pointers.size > 1) return pinch(editor, pointers);
    const reach = REACH[event.pointerType] ?? REACH.mouse;
    const thing = editor.thingAt(pixel, reach);
    // A Mac's Ctrl-click is its right-click, but arrives as the first button.
    const chosen = event.button === 2 || event.ctrlKey ? "erase" : editor.tool;
    const tool = !editor.editable || typeof thing === "string" ? "move" : chosen;
    if (tool === "brush") return spray(editor, pixel, event.shiftKey);
    if (tool === "weigh") return sweep(editor, pixel, reach + 3, event.shiftKey ? "lighter" : "heavier");
    if (tool !== "move") return sweep(editor, pixel, reach + 3, tool === "erase" ? "remove" : "flip");
    if (thing !== null) return drag(editor, thing, pixel, onClick);
    const amidText = Boolean(page.layout.lesson || page.layout.embedded || page.layout.shape || page.layout.following);
    const scrolls = event.pointerType === "touch" && amidText;
    return pan(editor, pixel, onClick ?? (() => editor.add(pixel, event.shiftKey)), scrolls);
  }

  /** @param {PointerEvent} event */
  function finish(event) {
    if (!pointers.delete(event.pointerId)) return;
    gesture?.stop?.();
    if (event.type === "pointerup") gesture?.click?.();
    if (onClick) editor.opened = event.timeStamp;
    gesture = null;
    editor.end();
    // A tap on a tile has replaced the plot that the tooltip would describe, and one that edits asks nothing.
    const asks = event.type === "pointerup" && tap?.data === editor.data && !onClick;
    if (asks && event.pointerType === "touch" && !page.layout.following)
      hover.tapped(plot, plot.pixel(event), REACH.touch);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!pointers.has(event.pointerId)) return;
    if (!event.buttons && event.type === "pointermove") return finish(event); // its release never arrived
    const pixel = plot.pixel(event);
    if (!event.buttons || same(pixel, pointers.get(event.pointerId))) return;
    pointers.set(event.pointerId, pixel);
    if (tap && distance(pixel, tap.pixel) > SLOP) tap = null;
    gesture?.move(pixel);
  }

  canvas.addEventListener("pointerdown", (event) => {
    const pixel = plot.pixel(event);
    if (![0, 2].includes(event.button) || !editor.viewport?.contains(pixel)) return;
    // The second half of a double click on a tile would land on the view that has replaced it.
    if (!onClick && event.timeStamp - editor.opened < DOUBLE_CLICK) return;
    if (event.isPrimary) pointers.clear();
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    gesture?.stop?.();
    if (pointers.size === 2) editor.cancel(); // the first finger was the start of a pinch
    hover.clear();
    editor.begin();
    tap = pointers.size === 1 ? { pixel, data: editor.data } : null;
    gesture = choose(event, pixel);
  });
  // The style sheet lets the page scroll under a finger. A gesture that needs the finger says no, in time.
  for (const type of /** @type {const} */ (["touchstart", "touchmove"])) {
    /** @param {TouchEvent} event */
    const keepFinger = (event) => gesture && !gesture.scrolls && event.cancelable && event.preventDefault();
    canvas.addEventListener(type, keepFinger, { passive: false });
  }
  // Where there is one, the raw event comes at once rather than with the next frame.
  canvas.addEventListener("pointerrawupdate", (event) => follow(/** @type {PointerEvent} */ (event)));
  canvas.addEventListener("pointermove", (event) => {
    if (pointers.size) return follow(event);
    const grabs = editor.tool === "move" && editor.thingAt(plot.pixel(event), REACH.mouse) !== null;
    const clicks = onClick && editor.tool === "move";
    canvas.style.cursor = grabs ? "grab" : clicks ? "zoom-in" : editor.editable ? "crosshair" : "default";
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    canvas.addEventListener(type, finish);
  }
  canvas.addEventListener("contextmenu", (event) => editor.editable && event.preventDefault());
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    const pixel = plot.pixel(event);
    if (!editor.viewport?.contains(pixel) || page.layout.shape || !page.takesWheel) return;
    event.preventDefault();
    editor.zoom(wheelFactor(event), pixel);
    commitSoon();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
