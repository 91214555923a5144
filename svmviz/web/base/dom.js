// Building elements. Text always goes in as text, never as markup.

import { focusNear } from "./screen.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An attribute whose name starts with "on" is a listener; a false one is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value || value === 0) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  // A browser confirms half-typed text when its box is removed, and so would set it on the next page.
  const typing = focusNear(node);
  if (typing instanceof HTMLInputElement && typing.type === "text" && node.contains(typing))
    typing.value = typing.defaultValue;
  node.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return node;
}

/** @param {string} name a class, without its prefix @param {Child[]} children */
export const div = (name, ...children) => el("div", { class: `sv-${name}` }, ...children);

/** @type {Record<string, string>} */
const ICONS = {
  move: "M5 3v13l3.6-3.2 2.3 5 2.2-1-2.3-4.9H16z",
  brush: "M5 6h.1M10 4h.1M15 7h.1M9 10h.1M4 13h.1M14 12h.1M9 16h.1M16 16h.1",
  erase: "M8 16l-4.5-4.5L11 4l6 6-6 6zM7 8l6 6M8 16h9",
  flip: "M3 7h13l-3-3M17 13H4l3 3",
  weigh: "M6 8h8l2.5 9h-13zM10 8a2.3 2.3 0 110-4.6A2.3 2.3 0 0110 8",
  undo: "M7 4L3 8l4 4M3 8h9a4.5 4.5 0 010 9H8",
  redo: "M13 4l4 4-4 4M17 8H8a4.5 4.5 0 000 9h4",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v6",
  in: "M10 4v12M4 10h12",
  out: "M4 10h12",
  enlarge: "M12 3h5v5M17 3l-5.5 5.5M8 17H3v-5M3 17l5.5-5.5",
  play: "M6 4l10 6-10 6z",
  stop: "M7 4v12M13 4v12",
  close: "M5 5l10 10M15 5L5 15",
  back: "M12 4l-6 6 6 6",
  down: "M5 8l5 5 5-5",
  edit: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  search: "M13 13l4.5 4.5M8.5 3a5.5 5.5 0 110 11 5.5 5.5 0 010-11",
  menu: "M3 5h14M3 10h14M3 15h14",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12",
};

/** @param {string} name */
export function icon(name) {
  const node = el("span", { class: `sv-icon sv-icon-${name}`, "aria-hidden": "true" });
  node.innerHTML = `<svg viewBox="0 0 20 20"><path d="${ICONS[name]}"/></svg>`;
  return node;
}

/**
 * With `content`, the label is its tooltip and its accessible name.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Child[]} content
 */
export function button(label, onclick, ...content) {
  const named = content.length ? { "aria-label": label, title: label } : {};
  return el("button", { type: "button", onclick, ...named }, ...(content.length ? content : [label]));
}

/**
 * A button with an icon and a word.
 * @param {string} name of the icon
 * @param {string} word
 * @param {string} help its tooltip
 * @param {() => unknown} onclick
 */
export const tool = (name, word, help, onclick) =>
  el("button", { type: "button", class: "sv-tool", title: help, onclick }, icon(name), word);

/** @param {Element} node @param {unknown} pressed */
export function press(node, pressed) {
  assign(node, { ariaPressed: String(Boolean(pressed)) });
}

/**
 * Set only the properties that differ: in a drag, each write would cost a style calculation.
 * @template {object} T
 * @param {T} target
 * @param {Partial<T>} values
 */
export function assign(target, values) {
  for (const key in values) if (target[key] !== values[key]) Object.assign(target, { [key]: values[key] });
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.childNodes.length === 1 && node.firstChild instanceof Text) assign(node.firstChild, { data: text });
  else node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Fill a node anew only when `key` differs from the last time.
 * @param {Element} node
 * @param {unknown} key
 * @param {() => Child[]} build
 */
export function refill(node, key, build) {
  const text = JSON.stringify(key);
  if (keys.get(node) === text) return;
  keys.set(node, text);
  fill(node, ...build());
}

/**
 * A button that folds out a small panel, which Escape or a click elsewhere folds away.
 * @param {Child[]} face
 * @param {Child[]} content
 */
export function menu(face, ...content) {
  const summary = el("summary", {}, ...face);
  const node = el("details", { class: "sv-menu" }, summary, el("div", {}, ...content));
  /** @param {Event} event */
  const close = (event) => {
    const escaped = event instanceof KeyboardEvent && event.key === "Escape";
    if (escaped && node.contains(focusNear(node))) summary.focus();
    if (escaped || !event.composedPath().includes(node)) node.open = false;
  };
  node.addEventListener("toggle", () => {
    const listen = node.open ? "addEventListener" : "removeEventListener";
    for (const type of ["pointerdown", "keydown"]) document[listen](type, close, true);
  });
  return node;
}

/**
 * Show a modal dialog, which is gone once it is closed.
 * @param {HTMLElement} root
 * @param {string} title
 * @param {Child[]} content
 */
export function showDialog(root, title, ...content) {
  const close = button("Close", () => node.close(), icon("close"));
  const attributes = { class: "sv-dialog", "aria-label": title, onclose: () => node.remove() };
  const node = el("dialog", attributes, div("heading", el("h2", {}, title), close), ...content);
  root.append(node);
  node.showModal();
  return node;
}

/** Whether the visitor has asked for less motion. */
export const prefersStillness = () => matchMedia("(prefers-reduced-motion)").matches;

/** Make a node's text smaller, if it has to be, until all of it shows. @param {HTMLElement} node */
export function shrinkToFit(
  node,
  smallest = 0.7,
  overflows = () => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1,
) {
  let share = Number(node.style.getPropertyValue("--sv-fit") || 1);
  while (share > smallest && overflows()) {
    share -= 0.03;
    node.style.setProperty("--sv-fit", share.toFixed(2));
  }
}

/** A phone shows no scroll bar, so tell the style sheet whether a box has more below. @param {HTMLElement} node */
export function markWhetherMore(node) {
  const { scrollTop, scrollHeight, clientHeight } = node;
  assign(node.dataset, { more: String(scrollHeight - scrollTop - clientHeight > 24) });
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {Promise<number>} */
export const nextFrame = () => new Promise(requestAnimationFrame);
