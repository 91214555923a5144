// The pauses in a slide's text. Python gives what follows one the number of its click.

/** @import {Doc} from "../types.js" */

/** @param {HTMLElement} text */
const waiting = (text) => /** @type {HTMLElement[]} */ ([...text.querySelectorAll("[data-pause]")]);

/** How many the text has. Only a slide's own first step has any. @param {HTMLElement} text @param {Doc} doc */
export const pausesIn = (text, { knobs, slide }) =>
  slide && !slide.lesson && knobs.step === 0
    ? Math.max(0, ...waiting(text).map(({ dataset }) => Number(dataset.pause)))
    : 0;

/** Hide what is still to come, and say whether there is any. It keeps its room, so no line moves. @param {HTMLElement} text @param {Doc} doc */
export function showUpToPause(text, doc) {
  const [count, passed] = [pausesIn(text, doc), doc.knobs.pauses ?? 0];
  for (const node of waiting(text)) node.classList.toggle("sv-later", count > 0 && Number(node.dataset.pause) > passed);
  return passed < count;
}
