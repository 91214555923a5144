// What the hosts on the light page share: a phone in a room, and an iframe.

import { Link } from "../client/link.js";

export const element = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string} root the app's address, from the page's @param {() => void} onChange @param {boolean} [near] */
export function lightLink(root, onChange, near) {
  const address = new URL(`${root}svmviz-live`, location.href).href.replace(/^http/, "ws");
  return new Link(address, () => {}, onChange, near);
}

/** The canvas draws and turns the 3D view, so this page never loads Plotly's 1.5 MB. */
export const lightHost = {
  plotly: null,
  isDark: () => matchMedia("(prefers-color-scheme: dark)").matches,
  ownsPage: true,
};
