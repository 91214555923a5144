// The handout: a display whose frames were all computed when the file was made.

import { Display } from "./display.js";
import { el } from "./dom.js";
import { Store } from "./store.js";
import { spaceToolbar } from "./toolbars.js";
import { decode } from "./wire.js";

const REST = 150; // ms without a change, after which the 3D view follows
const content = JSON.parse(document.getElementById("content").textContent);
const { layout, settings, data, stops, frames, arrays } = content;

/** The frame of the stop nearest to C. The hard margin's comes last. */
function frameOf(C) {
  const distances = stops.map((stop) => Math.abs(Math.log(stop / C)));
  return C === "inf" ? stops.length : distances.indexOf(Math.min(...distances));
}

const store = new Store(layout);
store.view.camera = content.camera;
store.update({ settings, data });
const display = new Display(store, { plotly: async () => window.Plotly, isDark: () => false, below: 8 });
display.plot.shape = content.shape;
display.assemble(document.body, [{ node: el("div", { class: "sv-toolbar" }), refresh() {} }, spaceToolbar(display, false)], []);

let resting;
store.onChange = () => {
  const index = frameOf(store.doc.settings.C);
  const C = stops[index] ?? "inf";
  if (C !== store.doc.settings.C) return store.update({ settings: { C } });
  const { frame, space } = decode(frames[index], arrays);
  display.plot.fitGutter(frame.main.box);
  display.present({ frame }, data);
  const { dataset } = display.space.surface;
  dataset.stale = "true";
  clearTimeout(resting);
  resting = setTimeout(async () => {
    await display.space.show(space);
    dataset.stale = String(display.frame !== frame);
    display.spaceShown();
  }, REST);
};
store.onChange();
