// A student's own line or point, which the phone draws over the lecturer's frame.

import { distance } from "../base/values.js";

/** @import {Box, Mark, Pair, Values} from "../types.js" */

/**
 * @typedef {object} Kind
 * @property {string} task
 * @property {(box: Box) => Values} start the knobs before the student has done anything
 * @property {(knobs: Values, at: Pair) => Values} tap
 * @property {(knobs: Values) => Mark[]} marks
 * @property {(knobs: Values) => number[] | string} answer what the room is sent
 */

/** @type {Record<string, Kind>} */
export const KINDS = {
  line: {
    task: "Drag the two squares to draw your line.",
    start: ([[x0, y0], [x1, y1]]) => ({
      from: [(x0 + x1) / 2, 0.8 * y0 + 0.2 * y1],
      to: [(x0 + x1) / 2, 0.2 * y0 + 0.8 * y1],
    }),
    tap: ({ from, to }, at) => (distance(from, at) < distance(to, at) ? { from: at } : { to: at }),
    marks({ from, to }) {
      const far = [-200, 200].flatMap((times) => [0, 1].map((k) => from[k] + times * (to[k] - from[k])));
      return [
        { kind: "Path", style: "own", name: "your line", at: far },
        { kind: "Points", style: "handle", size: 1.3, knob: "from", at: from },
        { kind: "Points", style: "handle", size: 1.3, knob: "to", at: to },
      ];
    },
    answer: ({ from, to }) => (distance(from, to) ? `through (${from.join(", ")}) and (${to.join(", ")})` : ""),
  },
  point: {
    task: "Tap to place your point. Drag it to move it.",
    start: () => ({}),
    tap: (_, at) => ({ mine: at }),
    marks: ({ mine, label }) =>
      mine
        ? [
            { kind: "Points", style: label > 0 ? "positive" : "negative", size: 1.8, at: mine },
            { kind: "Points", style: "chosen", size: 1.2, name: "yours", knob: "mine", at: mine },
          ]
        : [],
    answer: ({ mine, label }) => (mine ? [...mine, label] : []),
  },
};
