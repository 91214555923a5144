// The stage inside Streamlit. `render` is called on every rerun; the stage is built once.

import { el } from "./dom.js";
import { Link } from "./link.js";
import { loadPlotly } from "./space.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

const stores = new Map(); // by lesson, so that undo outlives a visit to another page
const mounts = new WeakMap();

const styled = new Promise((resolve) => {
  const href = new URL("stage.css", import.meta.url).href;
  document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

// Streamlit adds to the browser's history whenever the address changes. Only turning a page should:
// otherwise Back would first have to get through every position of a slider.
const push = history.pushState.bind(history);
history.pushState = (state, title, address) => {
  const lessonOf = (href) => new URL(href, location.href).searchParams.get("lesson");
  if (lessonOf(address) === lessonOf(location.href)) history.replaceState(state, title, address);
  else push(state, title, address);
};

// A presenter's clicker turns the lessons' pages, whose buttons presenter mode hides.
addEventListener("keydown", (event) => {
  const button = { PageDown: "next", PageUp: "previous" }[event.key];
  const node = button && document.querySelector(`.sv-presenting .st-key-${button} button`);
  if (!node) return;
  event.preventDefault();
  node.click();
});

function isDark(root) {
  const page = root.closest(".stApp") ?? document.body;
  const [red, green, blue] = getComputedStyle(page).backgroundColor.match(/[\d.]+/g).map(Number);
  return red + green + blue < 384;
}

export async function render(component, page) {
  await styled;
  const { parentElement, data } = component;
  const { layout, state, reply } = data;
  if (!parentElement.isConnected) return;
  if (!stores.has(layout.lesson)) stores.set(layout.lesson, new Store(layout));
  const store = stores.get(layout.lesson);
  const before = store.doc?.data;
  const news = store.receive(state);
  const returned = !news && !mounts.has(parentElement); // from another page, perhaps before a commit
  if (!mounts.has(parentElement)) {
    const mount = { component };
    const tell = (name) => (value) => mount.component.setStateValue(name, value);
    const link = new Link(`${page.replace(/^http/, "ws")}svmviz-live`, tell("request"));
    const host = { plotly: () => loadPlotly(page + data.plotly), isDark, commit: tell("commit"), below: layout.lesson ? 8 : 56 };
    mount.stage = new Stage(parentElement, store, link, host);
    mounts.set(parentElement, mount);
  }
  const { stage } = Object.assign(mounts.get(parentElement), { component });
  if (news === "restored" && store.doc.data.edited) stage.tell("Your edited points are back.");
  if (news === "opened") stage.space.forgetCamera();
  if (news === "restored" || news === "ahead" || returned) stage.commit();
  else if (news) stage.save();
  if (news && store.doc.data !== before) stage.editor.select(null);
  if (reply) stage.link.receive(reply);
}

export function unmount({ parentElement }) {
  mounts.get(parentElement)?.stage.close();
  mounts.delete(parentElement);
}
