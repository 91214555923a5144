// The keyboard on the main view; undo and the clicker anywhere on the stage, or on a page that it owns.

import { assign } from "../base/dom.js";

/** @import {Thing} from "./editor.js" */
/** @import {Needs} from "../needs.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const RUN = 600; // ms between presses of an arrow that are one step of undo
const TYPED = "textarea, input:is([type=text], [type=number], :not([type])):not([role=combobox], .sv-value)";
const TEXT_BOX = "textarea, select, input:not([type=range], [type=radio], [type=checkbox])";
const CONTROL = "a, button, summary, input, [tabindex]:not([tabindex='-1'], :has(.sv-root))";
const OPEN_MENU = ".sv-menu[open]";

const KEYS = "N selects the next point, the arrows move it, A adds one, and Delete removes it.";

export const TOUCH_HELP = [
  ["Tap", "add a point of the class that is chosen under “Edit points”"],
  ["Drag", "move a point; elsewhere pan, or in a lesson scroll; sideways, turn the 3D view"],
  ["Two fingers", "zoom and pan"],
];
export const KEY_HELP = [
  ["Click", "add a point; with Shift, of the next class"],
  ["Drag", "move a point, pan, or turn the 3D view"],
  ["Right-click", "delete a point"],
  ["Wheel, + −", "zoom; 0 resets"],
  ["N, P, S", "select the next point, the previous one, or the next with a ring"],
  ["Arrows", "move it, or pan; with Shift, further"],
  ["Delete, F, A", "delete it, flip its class, add a point"],
  ["W", "double its weight; with Shift, halve it"],
  ["Ctrl+Z, Ctrl+Y", "undo, redo"],
  ["Ctrl+K", "search for a data set, a lesson, a view or an action"],
  ["Page Down, Up", "step through a lesson, or the story of the lift"],
  ["Arrows, Space", "in presenter mode, step through a lesson or a deck"],
  ["Escape", "close a sheet, or go back from a panel or a machine to all of them"],
];

/** @param {Needs<"page" | "editor" | "hover">} needs @param {HTMLElement} surface */
export function listenOnMainView({ page, editor, hover }, surface) {
  let lastArrow = Number.NEGATIVE_INFINITY;

  /** @param {number} by @param {(thing: Thing) => boolean} wanted */
  function step(by, wanted = () => true) {
    const things = editor.things().flatMap(([thing]) => (thing === editor.selected || wanted(thing) ? [thing] : []));
    const index = editor.selected === null ? -1 : things.indexOf(editor.selected);
    editor.select(things.at(index < 0 ? Math.min(by, 0) : (index + by) % things.length) ?? null);
  }

  /** @param {KeyboardEvent} event */
  function arrow(event) {
    const [dx, dy] = ARROWS[event.key].map((part) => part * (event.shiftKey ? 20 : 4));
    const pixel = editor.pixelOf(editor.selected);
    if (!pixel || editor.selected === null) return editor.pan(-5 * dx, -5 * dy);
    if (event.timeStamp - lastArrow < RUN) editor.starting = false;
    lastArrow = event.timeStamp;
    editor.move(editor.selected, [pixel[0] + dx, pixel[1] + dy]);
  }

  /** @param {KeyboardEvent} event */
  function add(event) {
    const { x, y, width, height } = editor.plot().rect;
    const beside = editor.pixelOf(editor.selected)?.map((value) => value + 16);
    const before = editor.data;
    editor.add(beside ?? [x + width / 2, y + height / 2], event.shiftKey);
    if (editor.data !== before) editor.select(editor.data.X.length - 1);
  }

  /** @param {"flip" | "remove" | "heavier" | "lighter"} act */
  const onSelected = (act) => () => editor.pixelOf(editor.selected) && editor[act](editor.selected);
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const commands = {
    n: () => step(1),
    p: () => step(-1),
    s() {
      const notable = new Set(Array.from(page.frame?.notable ?? []));
      step(1, (row) => notable.has(Number(row)));
    },
    a: add,
    f: onSelected("flip"),
    w: (event) => onSelected(event.shiftKey ? "lighter" : "heavier")(),
    delete: onSelected("remove"),
    backspace: onSelected("remove"),
    escape: () => editor.select(null),
    "+": () => editor.zoom(0.8),
    "=": () => editor.zoom(0.8),
    "-": () => editor.zoom(1.25),
    0: () => editor.lookAt(null),
  };

  surface.tabIndex = 0;
  surface.setAttribute("role", "application");
  surface.setAttribute("aria-label", `2D view. ${KEYS}`);
  surface.dataset.keys = KEYS;
  surface.addEventListener("keydown", (event) => {
    const command = event.key in ARROWS ? arrow : commands[event.key.toLowerCase()];
    if (!command || event.target !== surface || page.pressed || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    editor.begin();
    command(event);
    editor.end();
    if (typeof editor.selected === "number") hover.describe(editor.selected, editor.plot());
    else hover.clear();
  });
}

/**
 * A browser takes any key as a sign that the focus should show, also a clicker's. So the root notes
 * whether the focus came by a pointer, and the style sheet then keeps it quiet.
 * @param {Needs<"page" | "click" | "travel" | "signal">} needs
 * @param {{search: () => void, goBack: () => void, takesClicker: (by: number) => boolean}} actions
 */
export function listenToKeys({ page, click, travel, signal }, { search, goBack, takesClicker }) {
  const { root } = page;
  const [around, options] = [page.owned ? document : root, { signal, capture: true }];
  /** @param {boolean} pointed */
  const notePointed = (pointed) => assign(root.dataset, { pointed: String(pointed) });

  /** How far an arrow or Space turns a presented slide. @param {KeyboardEvent} event @param {Element} target */
  function slideTurn({ key, shiftKey, altKey, metaKey }, target) {
    const by = key === " " ? (shiftKey ? -1 : 1) : ARROWS[key]?.reduce((dx, dy) => dx + dy);
    if (!by || !page.presenting || !page.layout.lesson || altKey || metaKey) return 0;
    const reached = root.dataset.pointed !== "true" && target.matches?.(CONTROL);
    return reached || target.matches?.(TEXT_BOX) || root.querySelector(OPEN_MENU) ? 0 : by;
  }

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = /** @type {HTMLInputElement} */ (event.target);
    const key = event.key?.toLowerCase();
    const searches = (event.ctrlKey || event.metaKey) && key === "k";
    if (searches || key === "tab") notePointed(false);
    if (searches) {
      event.preventDefault();
      return search();
    }
    if (page.pressed || target.closest?.("dialog, [role=dialog]")) return;
    if (key === "escape") {
      // An open menu takes it first, and so does a box with half-typed text.
      const typing = target.matches?.(TEXT_BOX) && target.value !== target.defaultValue;
      return typing || root.querySelector(OPEN_MENU) ? undefined : goBack();
    }
    const paged = { pagedown: 1, pageup: -1 }[key];
    const turn = event.ctrlKey ? 0 : (paged ?? slideTurn(event, target));
    const undoes = (event.ctrlKey || event.metaKey) && ["z", "y"].includes(key) && !target.matches?.(TYPED);
    if (!undoes && !(turn && takesClicker(turn))) return;
    event.preventDefault();
    event.stopPropagation();
    if (turn) click(turn, Boolean(paged) && event.shiftKey);
    else travel(key === "y" || event.shiftKey ? "future" : "past");
  };
  around.addEventListener("keydown", /** @type {EventListener} */ (onKey), options);
  around.addEventListener("pointerdown", () => notePointed(true), options);
}
