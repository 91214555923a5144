// What the site's two pages share: Python in a worker, and stored replies until it is ready.

import { button, div, el, fill } from "../base/dom.js";
import { pick, same, without } from "../base/values.js";
import { bytesOf, unpack } from "../client/wire.js";
import { setScope } from "../storage/scope.js";
import { SiteDecks } from "./decks.js";
import { Python } from "./python.js";
import { keepSnapshot, showSnapshot } from "./snapshot.js";

/** @import {Stage} from "../stage.js" */
/** @import {AnyReply, AnyRequest, Doc, OpenRequest} from "../types.js" */
/** @typedef {Record<string, string>} Stored replies in base64, by what they are to */

const HEAD_START = 1500; // ms for which a stored picture has the network to itself
const DOWNLOAD_SHARE = 0.8; // of the bar; the rest stands for starting Python

/** @type {{python: import("./python.js").PythonFiles, plotly: string, first: Stored, lessons: Record<string, string>, notation: Record<string, string>} & import("./decks.js").DeckFiles} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
export const root = new URL(".", location.href).href;
setScope(new URL(root).pathname);

const bar = el("progress", { max: 1, value: 0, "aria-label": "Loading the solver" });
const loading = div("loading", el("span", {}, "Loading the solver…"), bar);
loading.role = "status";
document.body.append(loading);

const snapshot = showSnapshot(/** @type {HTMLElement} */ (document.querySelector("main")));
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

/** Python's megabytes would hold up a picture that is on its way. */
const starting = setTimeout(() => python.start(), HEAD_START);
function startPython() {
  clearTimeout(starting);
  python.start();
}

export const decks = new SiteDecks(root, site);
/** Those that `storedDoc` came with. @type {Stored | undefined} */
let stored;

/** Those of a page, if the address asks for just that page. @param {OpenRequest} request @returns {Promise<Stored | undefined>} */
async function storedFor({ address, slide }) {
  const query = new URLSearchParams(address ?? "");
  const asksOnly = (/** @type {string[]} */ ...names) => [...query.keys()].every((name) => names.includes(name));
  if (address === undefined || address === null || snapshot) return undefined;
  if (!slide && asksOnly()) return site.first;
  const file = slide
    ? asksOnly("deck", "slide", "present") && decks.replies.get(slide)
    : asksOnly("lesson", "present") &&
      Object.hasOwn(site.lessons, query.get("lesson") ?? "") &&
      site.lessons[query.get("lesson") ?? ""];
  const response = file ? await fetch(root + file).catch(() => null) : null;
  return response?.ok ? response.json() : undefined;
}

/** Whether a request is about the document that the stored replies show. @param {Partial<Pick<Doc, "data" | "knobs">> & {settings?: object}} request */
function isAboutStored(request) {
  const [theirs, ours] = [request, storedDoc].map((doc) => [
    pick(doc ?? {}, ["data", "knobs"]),
    without(doc?.settings ?? {}, storedDoc?.lesson ? site.notation : {}),
  ]);
  return same(theirs, ours);
}

/** @param {string | undefined} reply */
async function unpacked(reply) {
  if (!reply) return undefined;
  const { hash: _, ...rest } = await unpack(bytesOf(reply));
  return rest;
}

/** @param {AnyRequest} request @returns {Promise<AnyReply | undefined>} */
async function storedReply(request) {
  if (request.ask === "open") {
    const found = await storedFor(request);
    const reply = await unpacked(found?.opening);
    if (!reply) return undefined;
    [stored, storedDoc] = [found, reply.doc];
    return {
      ...reply,
      present: ["true", "1"].includes(new URLSearchParams(request.address ?? "").get("present") ?? ""),
    };
  }
  if (!stored || !["frame", "dataControls", "repair"].includes(request.ask)) return undefined;
  if (!isAboutStored(/** @type {Doc} */ (/** @type {unknown} */ (request)))) return undefined;
  if (request.ask === "dataControls") return unpacked(request.all ? stored.allData : stored.someData);
  if (request.ask !== "frame") return { parts: null };
  const [width, height] = request.viewpoint?.size ?? [];
  return unpacked(width > height ? stored.wide : stored.tall);
}

/** @param {AnyRequest} request @returns {Promise<AnyReply>} */
export async function ask(request) {
  const shipped = decks.answer(request);
  if (shipped) return shipped;
  const early = python.ready ? undefined : await storedReply(request);
  if (!early || early.frame) startPython();
  if (early) return early;
  const reply = await python.ask(request);
  if (reply.frame && !stage?.views.surface.dataset.live)
    requestAnimationFrame(() => {
      snapshot?.remove();
      stage?.views.surface.setAttribute("data-live", "true");
    });
  else if (reply.error) snapshot?.remove();
  return reply;
}

/** @param {Stage} mounted */
export function started(mounted) {
  stage = mounted;
  if (python.ready) stage.invalidate();
  if (window !== parent) return;
  addEventListener("pagehide", () => {
    if (snapshot?.isConnected || !mounted.page.frame) return;
    mounted.views.plot3d.drawOnCanvas();
    keepSnapshot(mounted.page.root);
  });
}
