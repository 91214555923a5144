// The handout as the stage's host: its replies were all made when the file was.

import { bytesOf, unpack } from "../client/wire.js";
import { takeKatexFrom } from "../formulas/element.js";
import { mount } from "../stage.js";

/** @import {AnyReply, AnyRequest, Values} from "../types.js" */

const { opening, replies, katex } = JSON.parse(document.getElementById("content")?.textContent ?? "");

takeKatexFrom(async () => {
  const { script, style } = /** @type {Values} */ (await unpack(bytesOf(katex)));
  const address = (/** @type {string} */ type, /** @type {string} */ text) =>
    `data:text/${type};charset=utf-8,${encodeURIComponent(text)}`;
  return { script: address("javascript", script), style: address("css", style) };
});

/** Its sliders go to the stop that is nearest, so a decimal will do. @param {AnyRequest & {ask: "number"}} request */
function numberIn({ text, label, infinite, unit }) {
  const hard = replies.find((/** @type {{when: Values}} */ { when }) => Object.values(when).includes("inf"));
  const limit = Object.values(hard?.stated ?? {}).find((stated) => stated.unit === unit)?.shown ?? "inf";
  if (infinite && hard && text.trim().replace("∞", "inf") === String(limit)) return { value: "inf" };
  const value = Number(text.replace(",", "."));
  return text.trim() && value >= 0 && value < Infinity
    ? { value }
    : { error: `${label} must be a decimal number, not “${text}”.` };
}

/** @param {AnyRequest} request @returns {Promise<AnyReply>} */
async function ask(request) {
  if (request.ask === "open") return opening;
  if (request.ask === "number") return numberIn(request);
  if (request.ask !== "frame") return {};
  const { settings, stated = {} } = request;
  const stop = replies.find((/** @type {{when: Values, stated: Values}} */ reply) =>
    Object.keys(reply.when).every((name) =>
      name in stated
        ? reply.stated[name]?.shown === stated[name].shown
        : String(reply.when[name]) === String(Reflect.get(settings, name)),
    ),
  );
  if (stop && stop.shape !== opening.layout.shape) {
    opening.layout.shape = stop.shape;
    scrollTo(0, 0); // on a phone, the panel that was opened may lie far down
  }
  return stop ? unpack(bytesOf(stop.frame)) : {};
}

mount(/** @type {HTMLElement} */ (document.querySelector("main")), {
  ask,
  plotly: null, // the canvas draws the 3D view; Plotly and its figures would treble the file
  isDark: () => false,
  ownsPage: true,
});
