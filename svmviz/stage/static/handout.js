// The handout as the stage's host: its replies were all made when the file was.

import { mount } from "./stage.js";
import { decode } from "./wire.js";

/** @import {Message} from "./types.js" */

const { opening, varies, replies, arrays } = JSON.parse(document.getElementById("content")?.textContent ?? "");

/** @param {Message} request @returns {Promise<Message>} */
async function ask({ ask, settings }) {
  if (ask === "open") return opening;
  const stop = replies.find((/** @type {Message} */ { value }) => value === settings[varies]);
  return stop?.[ask] ? decode(stop[ask], arrays) : {};
}

const plotly = async () => /** @type {{Plotly?: unknown}} */ (window).Plotly;
mount(/** @type {HTMLElement} */ (document.querySelector("main")), {
  ask,
  plotly,
  isDark: () => false,
  ownsPage: true,
});
