// What was last on the screen, shown again after a reload until Python has drawn it anew.

import { scoped } from "../storage/scope.js";

const key = () => scoped("svmviz-snapshot");
const where = () => JSON.stringify([location.href, innerWidth]);

/** A copy of the stage that needs no script: its canvases are images. @param {HTMLElement} root */
function still(root) {
  const copy = /** @type {HTMLElement} */ (root.cloneNode(true));
  const canvases = root.querySelectorAll("canvas");
  copy.querySelectorAll("canvas").forEach((canvas, k) => {
    const { width, height, offsetParent } = canvases[k];
    if (width && height && offsetParent && !canvas.closest(".js-plotly-plot"))
      canvas.style.background = `url(${canvases[k].toDataURL()}) 0 0 / 100% 100%`;
  });
  const inputs = root.querySelectorAll("input");
  copy.querySelectorAll("input").forEach((input, k) => {
    input.toggleAttribute("checked", inputs[k].checked);
    if (input.type !== "file") input.setAttribute("value", inputs[k].value);
    input.name &&= `${input.name} before`;
  });
  for (const node of copy.querySelectorAll(".js-plotly-plot, dialog, .sv-messages, .sv-tip")) node.remove();
  for (const node of copy.querySelectorAll("[data-testid]")) node.removeAttribute("data-testid");
  return copy.outerHTML;
}

/** @param {HTMLElement} root the stage's, with all its views on their canvases */
export function keepSnapshot(root) {
  try {
    sessionStorage.removeItem(key());
    sessionStorage.setItem(key(), JSON.stringify({ where: where(), markup: still(root) }));
  } catch {
    // Storage is full or forbidden, so a reload waits for Python.
  }
}

/** Returns its element, if there is one of this address. @param {HTMLElement} place */
export function showSnapshot(place) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(key()) ?? "null");
    if (kept?.where !== where()) return null;
    const node = Object.assign(document.createElement("div"), { className: "sv-snapshot", inert: true });
    node.ariaHidden = "true";
    node.innerHTML = kept.markup;
    place.prepend(node);
    return node;
  } catch {
    return null;
  }
}
