// The tools that sit on each view.

import { assign, button, div, el, press, refill, tool } from "../base/dom.js";
import { focusNear } from "../base/screen.js";
import { following, nameOf, styleOf } from "../document/classes.js";
import { swatch } from "../plot2d/paint.js";
import { behind } from "./doors.js";

/** @import {Child} from "../base/dom.js" */
/** @import {Needs} from "../needs.js" */
/** @import {Offer} from "../types.js" */

const TOOLS = {
  move: ["Move", "Drag a point to move it. Click an empty place to add one."],
  brush: ["Spray", "Hold to spray new points."],
  erase: ["Erase", "Click points to delete them."],
  flip: ["Flip", "Click a point to change its class."],
  weigh: ["Weigh", "Click a point to make it heavier; with Shift, lighter."],
};

/** @param {Needs<"store" | "page" | "editor" | "commit" | "pin">} needs @param {HTMLElement[]} more further tools, which stand last */
export function editingTools({ store, page, editor, commit, pin: addPin }, ...more) {
  /** @param {object} choice */
  const choose = (choice) => () => {
    Object.assign(editor, choice);
    refresh();
  };
  /** @param {string} label @param {Child} face @param {() => void} move */
  const looking = (label, face, move) =>
    button(
      label,
      () => {
        move();
        commit();
      },
      face,
    );
  const classes = [1, -1].map((label) => ({
    label,
    node: el("button", { type: "button", onclick: choose({ label }) }),
  }));
  // Several classes share one button, which goes round them.
  const next = () => choose({ label: following(store.doc.data, editor.label) })();
  const round = el("button", { type: "button", onclick: next });
  const tools = Object.entries(TOOLS).map(([name, [word, help]]) => ({
    name,
    node: tool(name, word, help, choose({ tool: name })),
  }));
  const editing = [[...classes, { node: round }], tools].map((group) => div("group", ...group.map(({ node }) => node)));
  editing[0].classList.add("sv-classes");
  const pin = tool("pin", "Pin", "Keep this boundary in the picture.", addPin);
  const zoom = div(
    "group",
    looking("Zoom in", "Zoom in", () => editor.zoom(0.8)),
    looking("Zoom out", "out", () => editor.zoom(1.25)),
    looking("Reset the view", "Reset", () => editor.lookAt(null)),
  );
  const node = behind("edit", div("toolbar", ...editing, zoom, pin, ...more));
  node.dataset.group = "Tool";

  function refresh() {
    const { look, frame, layout } = page;
    const { data } = store.doc;
    const count = data.classes.length;
    for (const { label, node } of [...classes, { label: editor.label, node: round }]) {
      const hidden = node === round ? count <= 2 : count !== 2;
      const name = hidden ? "" : (nameOf(data, label) ?? "");
      const title = `New points: class ${name}${node === round ? ". Click for the next" : ""}`;
      assign(node, { title, ariaLabel: title, hidden });
      refill(node, [look.colors, look.scale, label, name], () => [
        swatch(styleOf(layout, label), "Points", look, 1.2),
        el("span", {}, name),
      ]);
      press(node, editor.label === label);
    }
    for (const { name, node } of tools) {
      press(node, editor.tool === name);
      assign(node, { hidden: name === "flip" ? !count : name === "weigh" && Boolean(layout.lesson) });
    }
    for (const group of editing) assign(group, { hidden: !(layout.editable && frame?.main.editable) });
    if (!count) assign(editing[0], { hidden: true });
    assign(pin, { hidden: !frame?.main.editable || frame.tiles.length > 0 });
    for (const part of [zoom, ...(layout.shape ? [pin] : [])]) assign(part, { hidden: Boolean(layout.shape) });
  }

  return { node, refresh };
}

/** Undo and Redo. They appear once the visitor has done something. @param {Needs<"store" | "travel">} needs */
export function historyButtons({ store, travel }) {
  const undo = tool("undo", "Undo", "Ctrl+Z", () => travel("past"));
  const redo = tool("redo", "Redo", "Ctrl+Y", () => travel("future"));
  const node = div("group sv-history", undo, redo);
  function refresh() {
    const { past, future, doc } = store;
    // Turning a lesson's steps can be undone too, but that alone is no reason to show the buttons.
    const answered = doc.helped && !doc.slide?.vary; // which has moved the points or the controls
    const did = doc.lesson
      ? doc.touched || answered || doc.viewpoint.pins.length || past.some((step) => "work" in step)
      : true;
    assign(node, { hidden: !future.length && !(past.length && did) });
    assign(undo, { disabled: !past.length });
    assign(redo, { hidden: !future.length });
  }
  return { node, refresh };
}

/** A button that makes the change that the server offers. @param {Needs<"choose">["choose"]} choose @param {Offer} offer */
export function offerButton(choose, { label, help, settings, shown }) {
  const node = button(label, () => choose(settings));
  if (help) node.title = help;
  if (typeof shown === "boolean") press(node, shown);
  return node;
}

/** The choices for the second view, and those `within` the chosen one. @param {Needs<"choose">["choose"]} choose */
export function viewChoices(choose) {
  const [node, within] = [div("group"), div("group sv-within")];
  for (const group of [node, within]) group.dataset.group = "View";
  /** @param {Offer[][]} groups */
  function refresh(groups) {
    [node, within].forEach((group, k) => {
      const offers = groups[k] ?? [];
      const focused = [...group.children].indexOf(/** @type {Element} */ (focusNear(group)));
      refill(group, offers, () => offers.map((offer) => offerButton(choose, offer)));
      assign(group, { hidden: !offers.length });
      /** @type {HTMLElement | undefined} */ (group.children[focused])?.focus();
    });
  }
  return { node, within, refresh };
}
