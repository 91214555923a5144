// A notebook's cell as the stage's host. Its requests go to the kernel, as the widget's messages.

import { el } from "../base/dom.js";
import { unpack } from "../client/wire.js";
import { takeKatexFrom } from "../formulas/element.js";
import { mount } from "../stage.js";
import { newId } from "../storage/library.js";

/** @import {Stage} from "../stage.js" */
/** @import {AnyReply, AnyRequest, Data, Values} from "../types.js" */
/**
 * @typedef {{to: string, text: string | null, set?: Values}} FromKernel a reply, or settings to show
 *
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(message: {from: string, request: string | null} | {from: string, katex: true} | {copy: string}) => void} send
 * @property {(event: string, listener: (message: FromKernel, buffers: DataView<ArrayBuffer>[]) => void) => void} on
 * @property {(event: string, listener: (message: FromKernel, buffers: DataView<ArrayBuffer>[]) => void) => void} off
 */

const isDark = () => document.body.dataset.jpThemeLight === "false" || document.body.classList.contains("vscode-dark");

/** Returns the function that takes the stage away again. @param {Model} model @param {HTMLElement} cell */
export function render(model, cell) {
  const view = newId();
  /** @type {Map<string, (reply: AnyReply) => void>} */
  const waiting = new Map();
  let asked = 0;
  /** @type {{data?: Data, settings?: Values}} */
  let copied = {};
  /** @type {Stage | null} */
  let stage = null;
  // JupyterLab leaves the keys and the right-click to an element with these attributes.
  const own = { "data-lm-suppress-shortcuts": "true", "data-jp-suppress-context-menu": "true" };
  const element = el("div", {
    class: "sv-cell",
    ...own,
    onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
  });
  const hideStill = el("style", {}, `.${model.get("_still")} { display: none !important; }`);
  cell.append(element);

  /** The first request, for an address, gets what `show` was given. @param {AnyRequest} request @returns {Promise<AnyReply>} */
  const ask = (request) =>
    new Promise((resolve) => {
      const from = `${view} ${++asked}`;
      waiting.set(from, resolve);
      model.send({ from, request: "address" in request ? null : JSON.stringify({ ...request, id: asked }) });
    });

  takeKatexFrom(async () => {
    /** @type {Values} */
    const { script, style } = await new Promise((resolve) => {
      const from = `${view} ${++asked}`;
      waiting.set(from, resolve);
      model.send({ from, katex: true });
    });
    const address = (/** @type {string} */ type, /** @type {string} */ text) =>
      URL.createObjectURL(new Blob([text], { type }));
    return { script: address("text/javascript", script), style: address("text/css", style) };
  });

  /** @param {FromKernel} message @param {DataView<ArrayBuffer>[]} buffers */
  async function receive({ to, text, set }, [packed] = []) {
    if (set) return mounting.then((stage) => stage.run(() => stage.navigation.set(set)));
    const resolve = waiting.get(to);
    waiting.delete(to);
    resolve?.(
      text ? JSON.parse(text) : await unpack(new Uint8Array(packed.buffer, packed.byteOffset, packed.byteLength)),
    );
  }

  function onCommit() {
    if (!stage) return;
    const { settings, data } = stage.store.doc;
    if (settings === copied.settings && data === copied.data) return;
    model.send({ copy: JSON.stringify({ settings, data: data === copied.data ? undefined : data }) });
    copied = { settings, data };
  }

  model.on("msg:custom", receive);
  const mounting = mount(element, { ask, plotly: null, isDark, onCommit }).then((mounted) => {
    stage = mounted;
    copied = mounted.store.doc;
    cell.append(hideStill);
    return mounted;
  });
  return () => {
    model.off("msg:custom", receive);
    stage?.close();
  };
}
