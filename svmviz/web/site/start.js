// What the site's two pages share: Python in a worker, and stored replies until it is ready.

import { button, div, el, fill } from "../base/dom.js";
import { same } from "../base/values.js";
import { bytesOf, unpack } from "../client/wire.js";
import { setScope } from "../storage/scope.js";
import { Python } from "./python.js";

/** @import {Stage} from "../stage.js" */
/** @import {AnyReply, AnyRequest, Doc} from "../types.js" */

const DOWNLOAD_SHARE = 0.8; // of the bar; the rest stands for starting Python

/** @type {{python: import("./python.js").PythonFiles, plotly: string, first: Record<string, string>, decks: Record<string, {path: string, title: string}>}} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
export const root = new URL(".", location.href).href;
setScope(new URL(root).pathname);

const bar = el("progress", { max: 1, value: 0, "aria-label": "Loading the solver" });
const loading = div("loading", el("span", {}, "Loading the solver…"), bar);
loading.role = "status";
document.body.append(loading);

/** @type {Stage | null} */
let stage = null;
/** The document that the stored frames show. @type {Doc | undefined} */
let storedDoc;

const python = new Python(root, site.python, ({ progress, ready, failure }) => {
  if (progress) bar.value = DOWNLOAD_SHARE * progress;
  if (failure) {
    const again = button("Try again", () => location.reload());
    fill(loading, el("span", {}, `The solver could not be loaded. ${failure}`), again);
  }
  if (!ready) return;
  loading.remove();
  stage?.invalidate();
  // A page on plain http has no service worker, and a browser may refuse one to a frame.
  navigator.serviceWorker?.register(`${root}service-worker.js`).catch(() => {});
});

/** The stored replies for the first slide of each deck that has been loaded. @type {WeakMap<object, Record<string, string>>} */
const firstSlides = new WeakMap();
/** Those that `storedDoc` came with. */
let first = site.first;

/** @type {import("../types.js").HostDecks} */
export const decks = {
  titles: Object.fromEntries(Object.entries(site.decks).map(([name, { title }]) => [name, title])),
  async load(name) {
    const response = await fetch(root + site.decks[name].path).catch(() => null);
    if (!response?.ok) throw new Error("The deck could not be loaded. Go online, and reload.");
    const published = await response.json();
    firstSlides.set(published.deck.slides[0], published.first);
    return published.deck;
  },
};

/** @param {AnyRequest} request @returns {string | undefined} */
function storedReply(request) {
  if (request.ask === "open") {
    const named = [...new URLSearchParams(request.address ?? "").keys()];
    const ofSlide = request.slide && named.every((name) => ["deck", "slide"].includes(name));
    const found = ofSlide ? firstSlides.get(request.slide ?? {}) : request.address === "" && site.first;
    first = found || first;
    return found ? found.opening : undefined;
  }
  if (request.ask !== "frame" && request.ask !== "dataControls") return;
  if (request.data !== storedDoc?.data || !same(request.settings, storedDoc.settings)) return;
  if (!same(request.knobs, storedDoc.knobs)) return;
  if (request.ask === "dataControls") return request.all ? site.first.allData : site.first.someData;
  const [width, height] = request.viewpoint?.size ?? [];
  return width > height ? first.wide : first.tall;
}

/** @param {AnyRequest} request @returns {Promise<AnyReply>} */
export async function ask(request) {
  const stored = python.ready ? undefined : storedReply(request);
  if (stored) {
    const { hash: _, ...reply } = await unpack(bytesOf(stored));
    storedDoc = reply.doc ?? storedDoc;
    return reply;
  }
  const reply = await python.ask(request);
  if (reply.frame) requestAnimationFrame(() => stage?.views.surface.setAttribute("data-live", "true"));
  return reply;
}

/** @param {Stage} mounted */
export function started(mounted) {
  stage = mounted;
  if (python.ready) stage.invalidate();
}
