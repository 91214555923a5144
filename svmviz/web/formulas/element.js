// Every formula is an <sv-tex>, which sets its `data-latex`. KaTeX is loaded for the first one.

import { el } from "../base/dom.js";
import { measure } from "./fitting.js";
import { markupOf, wordsOf } from "./options.js";

/** @import {Katex} from "./options.js" */
/** @typedef {{script: string, style: string}} KatexSource their addresses */

const NAME = "sv-tex";

/** @param {string} folder @returns {KatexSource} */
export const katexIn = (folder) => ({ script: `${folder}katex.js`, style: `${folder}katex.css` });

/** @type {() => Promise<KatexSource>} */
let source = async () => katexIn(new URL("../katex/", import.meta.url).href);
/** @type {Katex | null} */
let katex = null;
/** @type {Promise<void> | null} */
let loading = null;
/** Some are in shadow trees, where no selector finds them. @type {Set<HTMLElement>} */
const connected = new Set();

/** For a host whose KaTeX is not in the stage's folder. @param {typeof source} get */
export function takeKatexFrom(get) {
  source = get;
}

/** If it fails, formulas show their LaTeX, and the next one tries again. */
function load() {
  loading ??= (async () => {
    try {
      const { script, style } = await source();
      const styled = new Promise((onload, onerror) => {
        document.head.append(el("link", { rel: "stylesheet", href: style, onload, onerror }));
      });
      const [module] = await Promise.all([import(script), styled]);
      await Promise.allSettled(["1em KaTeX_Main", "italic 1em KaTeX_Math"].map((font) => document.fonts.load(font)));
      katex = module.default;
    } catch {
      loading = null;
    }
    for (const node of connected) set(node);
    document.dispatchEvent(new Event(NAME));
  })();
  return loading;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** Change only what differs. In a drag that is a few digits, and new elements would each need their style. @param {Element} node @param {Node} fresh */
function update(node, fresh) {
  const [olds, news] = [[...node.childNodes], [...fresh.childNodes]];
  if (olds.length !== news.length) return node.replaceChildren(...news);
  olds.forEach((old, k) => {
    const next = news[k];
    if (old.isEqualNode(next)) return;
    if (old instanceof Text && next instanceof Text) old.data = next.data;
    else if (old instanceof Element && old.cloneNode().isEqualNode(next.cloneNode())) update(old, next);
    else old.replaceWith(next);
  });
}

/** @param {Element} node */
function set(node) {
  const latex = node.getAttribute("data-latex") ?? "";
  if (shown.get(node) === latex) return;
  try {
    if (!katex) throw new Error("KaTeX could not be loaded.");
    shown.set(node, latex);
    const fresh = el("template");
    fresh.innerHTML = markupOf(katex, latex, node.hasAttribute("data-display"));
    update(node, fresh.content);
    measure(/** @type {HTMLElement} */ (node));
  } catch (error) {
    node.replaceChildren(el("code", { class: "sv-unset", title: wordsOf(error) }, latex));
  }
}

class Formula extends HTMLElement {
  static observedAttributes = ["data-latex"];

  disconnectedCallback() {
    connected.delete(this);
  }

  connectedCallback() {
    connected.add(this);
    if (katex) set(this);
    else load();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.connectedCallback();
  }
}

if (!customElements.get(NAME)) customElements.define(NAME, Formula);

document.fonts.addEventListener("loadingdone", () => {
  for (const node of connected) measure(node);
});

/** To change it, set its `dataset.latex`. @param {string} latex */
export function formula(latex) {
  const node = document.createElement(NAME);
  node.dataset.latex = latex;
  return node;
}

/** Calls `listener` when formulas have changed their size, as KaTeX or a font arrives. @param {() => void} listener @param {AbortSignal} [signal] */
export function onFormulasResized(listener, signal) {
  document.addEventListener(NAME, listener, { signal });
  document.fonts.addEventListener("loadingdone", listener, { signal });
}

/** A page that is being printed waits for nothing, so its fonts must be there before. */
export async function readyForPaper() {
  await load();
  /** @type {Promise<unknown>[]} */
  const fonts = [];
  document.fonts.forEach((font) => {
    if (font.family.includes("KaTeX")) fonts.push(font.load());
  });
  await Promise.allSettled(fonts);
}
