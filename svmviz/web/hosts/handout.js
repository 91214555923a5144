// The handout as the stage's host: its replies were all made when the file was.

import { bytesOf, unpack } from "../client/wire.js";
import { takeKatexFrom } from "../formulas/element.js";
import { mount } from "../stage.js";

/** @import {AnyReply, AnyRequest, Values} from "../types.js" */

const DECIMAL = /^\+?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const THOUSANDS = /^\+?[1-9]\d{0,2},\d{3}$/; // or three decimals

const { opening, replies, katex } = JSON.parse(document.getElementById("content")?.textContent ?? "");

takeKatexFrom(async () => {
  const { script, style } = /** @type {Values} */ (await unpack(bytesOf(katex)));
  const address = (/** @type {string} */ type, /** @type {string} */ text) =>
    `data:text/${type};charset=utf-8,${encodeURIComponent(text)}`;
  return { script: address("javascript", script), style: address("css", style) };
});

/** Its sliders go to the stop that is nearest, so a decimal will do. @param {AnyRequest & {ask: "number"}} request */
function numberIn({ text, label, low = 0, infinite, unit }) {
  const hard = replies.find((/** @type {{when: Values}} */ { when }) => Object.values(when).includes("inf"));
  const limit = Object.values(hard?.stated ?? {}).find((stated) => stated.unit === unit)?.shown ?? "inf";
  if (infinite && hard && text.trim().replace("∞", "inf") === String(limit)) return { value: "inf" };
  const typed = text.trim();
  if (THOUSANDS.test(typed)) return { error: `“${typed}” can be read in two ways. Type it without a comma.` };
  const value = DECIMAL.test(typed) ? Number(typed.replace(",", ".")) : Number.NaN;
  if (value < Infinity && (value > 0 || low <= 0)) return { value };
  const least = low > 0 ? "above 0" : "of at least 0";
  return { error: `In a handout, ${label} must be a decimal number ${least}, such as 0.5. “${text}” is not one.` };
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
