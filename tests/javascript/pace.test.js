import assert from "node:assert/strict";
import { test } from "node:test";
import { Pace } from "../../svmviz/web/client/pace.js";

/** A pace that has seen many frames of this length, the last of which has just ended. */
function after(milliseconds) {
  const clock = { now: 0 };
  const pace = new Pace(() => clock.now);
  for (let k = 0; k < 60; k++) {
    const end = pace.begin(k % 2 ? "whole" : "first");
    clock.now += milliseconds;
    end();
  }
  return { pace, clock };
}

test("a quick device gets every frame whole, in full detail", () => {
  const { pace } = after(8);
  assert.equal(pace.detail, 1);
  assert.ok(pace.hasTime);
});

test("a slow device gets coarser drafts, and the rest of a frame within a second and a half", () => {
  const { pace, clock } = after(200);
  assert.ok(pace.detail <= 0.5);
  assert.ok(!pace.hasTime && !pace.isOverdue);
  clock.now += 1500;
  assert.ok(pace.hasTime && pace.isOverdue);
});

test("a device that is only just too slow gets the rest a few times a second", () => {
  const { pace, clock } = after(35);
  clock.now += 50;
  assert.ok(!pace.hasTime && !pace.isOverdue);
  clock.now += 250;
  assert.ok(pace.hasTime && pace.isOverdue);
});

test("one long frame does not make the next ones the coarsest", () => {
  const { pace, clock } = after(8);
  const end = pace.begin("first");
  clock.now += 5000;
  end();
  assert.ok(pace.detail >= 0.75);
});

test("a hand that never pauses gets whole frames only from a quick device", () => {
  const splits = (milliseconds, gap) => {
    const { pace, clock } = after(milliseconds);
    for (let k = 0; k < 30; k++) {
      clock.now += gap;
      pace.noteMove();
    }
    return pace.splits;
  };
  assert.deepEqual([splits(15, 16), splits(15, 40), splits(90, 16)], [false, true, true]);
});
