// A frame's labels were placed for the lecturer's screen. On a phone they may run into each other.

import { clamp, distance } from "../base/values.js";
import { labelPlace } from "../plot2d/paint.js";
import { Viewport } from "../plot2d/viewport.js";

/** @import {Plot} from "../plot2d/plot.js" */
/** @import {Mark, Pair, Panel} from "../types.js" */
/** @typedef {{middle: number[], half: number[]}} Place in pixels */

const POINT = 5; // half the side of the square that a point is taken to cover
const MOST_AVOIDED = 150; // points; in a crowd a label has to lie on some
const ON_A_POINT = 40; // what that costs, in pixels of distance from the anchor
const TIED = 12; // pixels from its anchor, past which a line ties a label to it
/** Rings around the anchor, as pushes. */
const SIDES = [1.3, 2.2, 3.2, 4.4].flatMap((reach) =>
  [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => (x || y ? [[x * (0.5 + reach / 2), y * reach]] : []))),
);

/** @param {Place} a @param {Place} b */
const meet = (a, b) => [0, 1].every((k) => Math.abs(a.middle[k] - b.middle[k]) < a.half[k] + b.half[k]);

/** @param {Place} place @param {Pair} pixel */
const nearestTo = ({ middle, half }, pixel) =>
  pixel.map((value, k) => clamp(value, middle[k] - half[k], middle[k] + half[k]));

/**
 * If any two labels touch in this plot, each takes the nearest free place, or is left out if there is none.
 * One with no side means something by its place, and stays.
 * @param {Panel} panel @param {Pick<Plot, "context" | "look" | "rect">} plot @returns {Panel}
 */
export function withLabelsApart(panel, { context, look, rect }) {
  const view = new Viewport(panel.box, panel.ratio, rect);
  /** @param {Mark} mark */
  const anchorOf = ({ at }) => view.pixel([at[0], at[1]]);
  /** That of its letters, without their padding. @param {Mark} mark @returns {Place} */
  const placeOf = (mark) => {
    const { middle, half } = labelPlace(context, mark, view, look);
    return { middle, half: half.map((length) => length - 0.25 * half[1]) };
  };
  const labels = panel.marks.filter((mark) => mark.kind === "Label" && view.contains(anchorOf(mark)));
  const places = labels.map(placeOf);
  if (!places.some((place, k) => places.slice(0, k).some((other) => meet(place, other)))) return panel;

  const spots = panel.marks.flatMap(({ kind, at }) => (kind === "Points" ? Array.from(at) : []));
  const points = Array.from({ length: spots.length > 2 * MOST_AVOIDED ? 0 : spots.length / 2 }, (_, k) => ({
    middle: view.pixel(spots.slice(2 * k, 2 * k + 2)),
    half: [POINT, POINT],
  }));
  const movable = labels.filter(({ side }) => side?.some(Boolean));
  const taken = places.filter((_, k) => !movable.includes(labels[k]));
  const marks = panel.marks.filter((mark) => mark.style !== "leader" && !movable.includes(mark));
  for (const label of movable.toSorted((a, b) => placeOf(b).half[0] - placeOf(a).half[0])) {
    const anchor = anchorOf(label);
    const [best] = [label.side, ...SIDES]
      .map((side) => ({ side, place: placeOf({ ...label, side }) }))
      .filter(({ place }) => !taken.some((other) => meet(place, other)))
      .map(({ side, place }) => {
        const gap = distance(anchor, nearestTo(place, anchor));
        return { side, place, gap, cost: gap + ON_A_POINT * points.filter((point) => meet(place, point)).length };
      })
      .sort((a, b) => a.cost - b.cost);
    if (!best) continue;
    const leader = [...view.at(anchor), ...view.at(nearestTo(best.place, anchor))];
    if (best.gap > TIED) marks.push({ kind: "Path", style: "leader", at: leader });
    marks.push({ ...label, side: best.side });
    taken.push(best.place);
  }
  return { ...panel, marks };
}
