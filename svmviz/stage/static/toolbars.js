// The buttons over each view, and those for the whole stage.

import { assign, button, el, icon, menu, press, setText } from "./dom.js";
import { KEY_HELP } from "./keys.js";
import { swatch } from "./paint.js";

const TOOLS = {
  move: "Move and add points",
  brush: "Spray points",
  erase: "Delete points",
  flip: "Flip a point's class",
};
const group = (...buttons) => el("div", { class: "sv-group" }, ...buttons);

/** Each toolbar is {node, refresh}. */
export function planeToolbar(stage) {
  const { editor, store } = stage;
  const choose = (change) => () => {
    Object.assign(editor, change);
    refresh();
  };
  const classes = [1, -1].map((label) => [label, el("button", { type: "button", onclick: choose({ label }) })]);
  const tools = Object.entries(TOOLS).map(([tool, name]) => [tool, button(name, choose({ tool }), icon(tool))]);
  const editing = [group(...classes.map(([, node]) => node)), group(...tools.map(([, node]) => node))];
  const undo = button("Undo", () => stage.travel("undo"), icon("undo"));
  const redo = button("Redo", () => stage.travel("redo"), icon("redo"));
  const pin = button("Pin this boundary", () => stage.pin(), icon("pin"));
  const zoom = (factor) => () => {
    editor.zoom(factor);
    stage.commit();
  };
  const reset = () => {
    stage.lookAt(null);
    stage.commit();
  };
  const looking = group(
    !stage.layout.lesson && button("Zoom in", zoom(0.8), icon("in")),
    !stage.layout.lesson && button("Zoom out", zoom(1.25), icon("out")),
    button("Reset the view", reset, icon("fit")),
  );
  let drawnFor = null;

  function refresh() {
    const { look, frame } = stage;
    const names = store.doc.data.classes;
    for (const [label, node] of classes) {
      const title = `New points: class ${names[Number(label > 0)]}`;
      if (node.title !== title) Object.assign(node, { title, ariaLabel: title });
      if (drawnFor !== look.theme + look.scale) node.replaceChildren(swatch(label > 0 ? "positive" : "negative", "Points", look, 1.2));
      press(node, editor.label === label);
    }
    drawnFor = look.theme + look.scale;
    for (const [tool, node] of tools) press(node, editor.tool === tool);
    for (const node of editing) assign(node, { hidden: !(stage.layout.editable && frame?.main.editable) });
    assign(undo, { disabled: !store.past.length });
    assign(redo, { disabled: !store.future.length });
    assign(pin, { hidden: !frame?.main.editable });
    press(pin, store.view.ghost.length);
  }

  return { node: el("div", { class: "sv-toolbar" }, ...editing, group(undo, redo), looking, pin), refresh };
}

/** With `choices`, the visitor can pick what the second view shows. */
export function spaceToolbar(stage, choices) {
  const { space, store } = stage;
  const lifts = () => ["linear", "lift"].includes(store.doc.settings.kernel);
  const planar = () => stage.frame?.main.editable;
  const set = (settings) => stage.change({ settings });
  const own = button("Paraboloid", () => set(lifts() || !planar() ? { view: "auto" } : { view: "auto", kernel: "lift" }));
  const surface = button("Surface", () => set({ view: lifts() ? "surface" : "auto" }));
  const features = button("Feature space", () => set({ view: "features" }));
  const map = button("Tune", () => set({ view: "map" }));
  const held = button("Held out", () => set({ view: "held" }));
  surface.title = "The decision surface z = f(x)";
  map.title = "Choose C and γ by cross-validation";
  held.title = "The ROC curve and confusion matrix of the held-out rows";
  const play = button("Play the lift", () => space.play(), icon("play"));
  const camera = button("Reset the camera", () => space.resetCamera(), icon("fit"));
  space.surface.append(el("div", { class: "sv-over" }, play, camera));

  function refresh() {
    const { view, kernel, holdout } = store.doc.settings;
    assign(play, { hidden: !space.figure?.layout.meta.rising.length });
    const three = store.doc.data.features?.length === 3 && kernel === "linear";
    assign(own, { hidden: !planar() && !three });
    assign(surface, { hidden: !planar() });
    assign(held, { hidden: !holdout });
    const usual = !planar() ? (three ? own : features) : view === "surface" || !lifts() ? surface : own;
    const shown = { features, map, held: holdout ? held : null }[view] ?? usual;
    setText(own, !planar() ? "Three features" : lifts() ? "Paraboloid" : "Switch to lift");
    for (const node of [own, surface, features, map, held]) press(node, node === shown);
  }

  const groups = choices ? [group(own, surface, features), group(map, held)] : [];
  return { node: el("div", { class: "sv-toolbar" }, ...groups), refresh };
}

export function presenterButton(stage) {
  const page = document.documentElement.classList;
  const node = button("Presenter mode", () => {
    press(node, page.toggle("sv-presenting"));
    stage.resize();
  }, icon("presenter"));
  press(node, page.contains("sv-presenting"));
  return node;
}

export function helpMenu(stage) {
  const keys = KEY_HELP.flatMap(([key, effect]) => [el("dt", {}, key), el("dd", {}, effect)]);
  const explained = new Map(stage.layout.rows.flat().filter((c) => c.help).map((c) => [c.label, c.help]));
  const controls = [...explained].flatMap(([label, help]) => [el("dt", {}, label), el("dd", {}, help)]);
  return menu("Help", "help", el("dl", {}, ...keys, ...controls));
}
