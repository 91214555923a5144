import assert from "node:assert/strict";
import { test } from "node:test";
import { exactText } from "../../svmviz/web/base/values.js";
import { roundTicks, Viewport, zoomed } from "../../svmviz/web/plot2d/viewport.js";
import { between, Projection } from "../../svmviz/web/plot3d/camera.js";
import { queryOf } from "../../svmviz/web/storage/address.js";

const SQUARE = [
  [-1, -1],
  [1, 1],
];
const TALL = { x: 10, y: 0, width: 200, height: 400 };
const rounded = (values) => Array.from(values, (value) => Math.round(value * 1e6) / 1e6 + 0);

test("equal axes show more than the box along the longer side", () => {
  const view = new Viewport(SQUARE, 1, TALL);
  assert.deepEqual(view.visible, [
    [-1, -2],
    [1, 2],
  ]);
  assert.deepEqual(view.pixel([0.5, 1]), [160, 100]);
  assert.deepEqual(new Viewport(SQUARE, null, TALL).visible, SQUARE);
});

test("a place is kept inside the plot, with few decimals", () => {
  assert.deepEqual(new Viewport(SQUARE, 1, TALL).place([900, 133.3333]), [0.98, 0.667]);
});

test("a box that holds what is on the screen looks the same there, and shows it in any other shape", () => {
  const view = new Viewport(SQUARE, 1, TALL);
  const box = view.holding([
    [0, 1.9],
    [0, 50],
  ]);
  assert.deepEqual(new Viewport(box, 1, TALL).visible, view.visible);
  const wide = new Viewport(box, 1, { x: 0, y: 0, width: 900, height: 100 });
  assert.deepEqual(
    [
      [0, 1.9],
      [0, 50],
    ].map((at) => wide.contains(wide.pixel(at))),
    [true, false],
  );
  assert.equal(view.holding([[0, 0]]), SQUARE);
});

test("zooming keeps its point, and stops where doubles do", () => {
  assert.deepEqual(zoomed(SQUARE, [1, 1], 0.5), [
    [0, 0],
    [1, 1],
  ]);
  assert.equal(zoomed(SQUARE, [1, 1], 1e-12), SQUARE);
});

test("ticks are round, with a true minus", () => {
  assert.deepEqual(
    roundTicks(-0.31, 0.31, 4).map(([, text]) => text),
    ["−0.2", "0", "0.2"],
  );
});

test("the camera fits the box, with the height upwards from the side and y upwards from the top", () => {
  const panel = {
    box: [
      [0, 0, 0],
      [2, 2, 8],
    ],
    aspect: [1, 1, 1],
  };
  const seen = (elevation, at, rise) =>
    rounded(new Projection(panel, { azimuth: -90, elevation, zoom: 1 }, TALL, rise).project(at).slice(0, 2));
  assert.deepEqual(seen(0, [2, 1, 8]), [210, 100]);
  assert.deepEqual(seen(90, [0, 2, 5]), [10, 100]);
  assert.deepEqual(seen(90, [0, 2, 5], 0), [10, 100]);
  assert.equal(
    between({ azimuth: 170, elevation: 0, zoom: 1 }, { azimuth: -170, elevation: 0, zoom: 1 }, 0.5).azimuth,
    180,
  );
});

test("an address has the settings that differ from their defaults", () => {
  const defaults = { n: 400, noise: null, C: 1, hide: [] };
  assert.equal(queryOf(defaults, defaults, { lesson: null }), "");
  assert.equal(
    queryOf({ n: 400, noise: 0, C: "inf", hide: ["a", "b"] }, defaults, { present: true }),
    "present=true&noise=0&C=inf&hide=a,b",
  );
});

test("a root is read, and written again as one", () => {
  for (const [typed, value, written] of /** @type {[string, number, string][]} */ ([
    ["sqrt(2)", Math.SQRT2, "√2"],
    ["-√3/2", -Math.sqrt(0.75), "−√3/2"],
    ["1/√2", Math.SQRT1_2, "√2/2"],
    ["2*sqrt(2)", Math.sqrt(8), "√8"],
  ])) {
    assert.equal(exactText(value), written, typed);
  }
  assert.equal(exactText(1.73205080757), "1.73205080757");
});
