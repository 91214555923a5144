// Mouse, pen and touch on the 2D view.

import { same } from "./dom.js";

const REACH = { mouse: 9, pen: 12, touch: 22 }; // pixels
const SLOP = 4; // pixels that a click may wander
const BRUSH = { radius: 26, every: 45 }; // pixels, ms

export function listenToPointers(stage) {
  const { editor, plot, hover } = stage;
  const { surface } = plot;
  const pointers = new Map();
  let gesture = null;

  const reachOf = (event) => REACH[event.pointerType] ?? REACH.mouse;
  const far = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) > SLOP;

  function drag(thing, start) {
    const [x, y] = editor.positionOf(thing);
    const grip = [editor.viewport.x(x) - start[0], editor.viewport.y(y) - start[1]];
    let moving = false;
    editor.select(thing);
    return {
      move(pixel) {
        moving ||= far(pixel, start);
        if (moving) editor.move(thing, [pixel[0] + grip[0], pixel[1] + grip[1]]);
      },
    };
  }

  function panOrAdd(start) {
    let last = null;
    return {
      move(pixel) {
        if (!last && !far(pixel, start)) return;
        editor.pan(pixel[0] - (last ?? start)[0], pixel[1] - (last ?? start)[1]);
        last = pixel;
      },
      click(event) {
        editor.select(null);
        if (!last) editor.add([start], event.shiftKey);
      },
    };
  }

  function spray(start, otherClass) {
    let at = start;
    const puff = () => {
      const [r, angle] = [BRUSH.radius * stage.look.scale * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      editor.add([[at[0] + r * Math.cos(angle), at[1] + r * Math.sin(angle)]], otherClass);
    };
    const timer = setInterval(puff, BRUSH.every);
    puff();
    return { move: (pixel) => (at = pixel), stop: () => clearInterval(timer) };
  }

  function sweep(start, reach, act) {
    const done = new Set();
    const move = (pixel) => {
      const row = editor.thingAt(pixel, reach);
      if (typeof row !== "number" || done.has(editor.data.X[row])) return;
      done.add(editor.data.X[row]);
      act(row);
    };
    move(start);
    return { move };
  }

  function pinch() {
    const measure = () => {
      const [a, b] = [...pointers.values()];
      return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], width: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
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

  function choose(event, pixel) {
    if (pointers.size > 1) return pinch();
    const thing = editor.thingAt(pixel, reachOf(event));
    const tool = !editor.editable || typeof thing === "string" ? "move" : event.button === 2 ? "erase" : editor.tool;
    if (tool === "brush") return spray(pixel, event.shiftKey);
    if (tool === "erase") return sweep(pixel, reachOf(event) + 3, (row) => editor.remove(row));
    if (tool === "flip") return sweep(pixel, reachOf(event) + 3, (row) => editor.flip(row));
    return thing === null ? panOrAdd(pixel) : drag(thing, pixel);
  }

  function finish(event) {
    if (!pointers.delete(event.pointerId)) return;
    gesture?.stop?.();
    if (event.type === "pointerup") gesture?.click?.(event);
    gesture = null;
    editor.end();
    if (event.pointerType === "touch") hover.over(plot, plot.pixel(event), REACH.touch);
  }

  surface.addEventListener("pointerdown", (event) => {
    const pixel = plot.pixel(event);
    if (![0, 2].includes(event.button) || !editor.viewport?.contains(...pixel)) return;
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    gesture?.stop?.();
    if (pointers.size === 2 && gesture) editor.cancel(); // the first finger was the start of a pinch
    hover.clear();
    editor.begin();
    gesture = choose(event, pixel);
  });
  function follow(event) {
    const pixel = plot.pixel(event);
    if (!pointers.has(event.pointerId) || same(pixel, pointers.get(event.pointerId))) return;
    pointers.set(event.pointerId, pixel);
    gesture?.move(pixel);
  }

  // Where there is one, the raw event comes at once rather than with the next frame.
  surface.addEventListener("pointerrawupdate", (event) => pointers.size && follow(event));
  surface.addEventListener("pointermove", (event) => {
    if (pointers.size) return follow(event);
    const pixel = plot.pixel(event);
    const grabs = editor.tool === "move" && editor.thingAt(pixel, REACH.mouse) !== null;
    surface.style.cursor = grabs ? "grab" : editor.editable ? "crosshair" : "default";
  });
  surface.addEventListener("pointerup", finish);
  surface.addEventListener("pointercancel", finish);
  surface.addEventListener("contextmenu", (event) => editor.editable && event.preventDefault());
  surface.addEventListener(
    "wheel",
    (event) => {
      const pixel = plot.pixel(event);
      if (!editor.viewport?.contains(...pixel)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      editor.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, pixels / (event.ctrlKey ? 100 : 600)))), pixel);
      stage.commit();
    },
    { passive: false },
  );
}
