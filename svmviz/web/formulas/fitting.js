// How wide a formula of a text is. From that, formulas.css makes it fit the screen or the paper.

import { el } from "../base/dom.js";

const EM = 100; // px, on the ruler
const SHORT = 24; // characters of LaTeX, which fit anywhere
const RULER = `position: fixed; top: 0; display: block !important; width: 0; height: 0; overflow: hidden;
  visibility: hidden; font-size: ${EM}px`;

/** Note its `--sv-whole` width and that of its widest unbreakable `--sv-part`, in em. @param {HTMLElement} node */
export function measure(node) {
  const set = node.querySelector(".katex-html");
  if (!set || (node.dataset.latex ?? "").length < SHORT || !node.closest(".sv-text, .sv-paper")) return;
  // Paper has no layout until it is printed, so a copy is measured.
  const ruler = el(
    "div",
    { style: RULER },
    el("span", { class: "katex", style: "font-size: 1em" }, set.cloneNode(true)),
  );
  const tree = node.getRootNode();
  (tree instanceof ShadowRoot ? tree : document.body).append(ruler);
  const parts = /** @type {HTMLElement[]} */ ([...ruler.querySelectorAll(".katex-base")]);
  const widths = parts.map((part) => part.offsetWidth / EM);
  ruler.remove();
  const tag = set.querySelector(".katex-tag") ? 2.5 : 0;
  node.style.setProperty("--sv-part", (Math.max(...widths) + 0.3).toFixed(2));
  node.style.setProperty("--sv-whole", widths.reduce((sum, width) => sum + width, tag + 0.3).toFixed(2));
}

/** Tell the stage the widest part in this text, for which a slide's column grows. @param {HTMLElement} text @param {HTMLElement} root */
export function makeRoomForFormulas(text, root) {
  const nodes = /** @type {HTMLElement[]} */ ([...text.querySelectorAll("sv-tex")]);
  const widest = Math.max(0, ...nodes.map(({ style }) => Number(style.getPropertyValue("--sv-part"))));
  root.style.setProperty("--sv-widest", String(widest));
}
