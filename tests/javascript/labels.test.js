import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { fonts: { status: "loaded" } };
const { labelPlace } = await import("../../svmviz/web/plot2d/paint.js");
const { Viewport } = await import("../../svmviz/web/plot2d/viewport.js");
const { withLabelsApart } = await import("../../svmviz/web/room/labels.js");

const context = { measureText: (text) => ({ width: 9 * text.length }) };
const look = { scale: 1, font: "", styles: { text: { text: 16 } } };
const plotOf = (size) => ({ context, look, rect: { x: 0, y: 0, width: size, height: size } });
const places = [3, 4, 5, 6].flatMap((x) => [4, 5, 6].map((y) => [x, y]));
const panel = {
  box: [
    [0, 0],
    [10, 10],
  ],
  ratio: 1,
  marks: [
    { kind: "Points", style: "dot", at: places.flat() },
    { kind: "Label", style: "text", at: [5, 7], text: "fixed", side: [0, 0] },
    ...places.map((at) => ({ kind: "Label", style: "text", at, text: `p ${at.join("")}`, side: [0, 1] })),
  ],
};
const labelsOf = ({ marks }) => marks.filter(({ kind }) => kind === "Label");

function overprinted(shown, { rect }) {
  const view = new Viewport(shown.box, 1, rect);
  const set = labelsOf(shown).map((mark) => [...labelPlace(context, mark, view, look).middle, 4.5 * mark.text.length]);
  return set.filter(([x, y, a], k) =>
    set.slice(0, k).some(([u, v, b]) => Math.abs(x - u) < a + b && Math.abs(y - v) < 16),
  );
}

test("labels that have room on the lecturer's screen stay, and on a phone they move apart", () => {
  assert.equal(withLabelsApart(panel, plotOf(900)), panel);
  const phone = plotOf(300);
  const apart = withLabelsApart(panel, phone);
  assert.ok(overprinted(panel, phone).length > 0);
  assert.deepEqual(overprinted(apart, phone), []);
  assert.equal(labelsOf(apart).length, 13);
  assert.ok(apart.marks.includes(panel.marks[1]));
});
