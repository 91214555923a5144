import assert from "node:assert/strict";
import test from "node:test";
import { queryFor } from "../../svmviz/web/widgets/query.js";

function query(story) {
  const doc = { settings: { dataset: "moons" }, data: {}, viewpoint: { pins: [], story } };
  const page = { layout: { defaults: { dataset: "rings" } } };
  return queryFor({ store: { doc }, page, exporter: { link: async () => "LINK" } });
}

test("embed code at a stop of the story holds a scene, since an address has no stop", async () => {
  for (const stop of [0, 2]) assert.equal(await query(stop), "scene=LINK");
  for (const whole of [null, undefined]) assert.equal(await query(whole), "dataset=moons");
});
