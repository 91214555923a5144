// A stage may stand in a shadow tree, and on a slide that its host scales with CSS.

/** @import {Pair} from "../types.js" */

let zoom = 1;

/** Returns whether it has changed. @param {number} scale of the page's figures */
export function setZoom(scale) {
  const before = zoom;
  zoom = Math.ceil(4 * scale - 0.05) / 4 || 1;
  return zoom !== before;
}

/** The pixels of a canvas for each of the layout's. */
export const density = () => devicePixelRatio * Math.max(zoom, 1);

/** Where a node is on the screen, and how many of the screen's pixels one of its own takes. @param {HTMLElement} node */
export function placeOf(node) {
  const { left, top, width } = node.getBoundingClientRect();
  const scale = width / node.offsetWidth;
  // The second width is rounded, which is no scaling.
  return { left, top, scale: scale && Math.abs(width - node.offsetWidth) > 1 ? scale : 1 };
}

/** A place on the screen, in a node's own pixels. @param {ReturnType<typeof placeOf>} node @param {number} x @param {number} y @returns {Pair} */
export const within = ({ left, top, scale }, x, y) => [(x - left) / scale, (y - top) / scale];

/** The element that has the focus, in this node's tree. @param {Node} node */
export const focusNear = (node) => /** @type {Document | ShadowRoot} */ (node.getRootNode()).activeElement ?? null;
