import assert from "node:assert/strict";
import { test } from "node:test";
import { DataSync } from "../../svmviz/web/client/datasync.js";
import { REST, Scheduler, SLOW } from "../../svmviz/web/client/scheduler.js";
import { moved } from "../../svmviz/web/document/edits.js";
import { points } from "./building.js";

const settled = () => new Promise(setImmediate);

function stage(t, idle = () => null) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const seen = { state: 0, sent: [], waiting: [], drawn: [], working: false };
  const scheduler = new Scheduler({
    send: (request) => new Promise((resolve) => seen.sent.push(request) && seen.waiting.push(() => resolve(request))),
    frame: () => ({ request: seen.state, done: (reply) => seen.drawn.push(reply) }),
    idle,
    onWorking: (working) => Object.assign(seen, { working }),
  });
  const change = async (state) => {
    seen.state = state;
    scheduler.markActive();
    scheduler.redraw();
    await settled();
  };
  const reply = async () => {
    seen.waiting.shift()();
    await settled();
  };
  return { scheduler, seen, change, reply };
}

test("one request is in flight, and the latest state wins", async (t) => {
  const { scheduler, seen, change, reply } = stage(t);
  for (const state of [1, 2, 3]) await change(state);
  assert.deepEqual(seen.sent, [1]);
  await reply();
  assert.equal(scheduler.caughtUp, false);
  await reply();
  assert.deepEqual([seen.drawn, scheduler.caughtUp], [[1, 3], true]);
});

test("a command goes before a frame, and is made from the state when its turn comes", async (t) => {
  const { scheduler, seen, change, reply } = stage(t);
  await change(1);
  const answer = scheduler.command(() => `command at ${seen.state}`);
  await change(2);
  for (let k = 0; k < 3; k++) await reply();
  assert.deepEqual([seen.sent, await answer], [[1, "command at 2", 2], "command at 2"]);
});

test("idle work waits until the hand rests", async (t) => {
  const jobs = [{ request: "idle", done() {} }];
  const { seen, change, reply } = stage(t, (resting) => (resting ? jobs.pop() : null));
  await change(1);
  await reply();
  t.mock.timers.tick(REST - 1);
  assert.deepEqual(seen.sent, [1]);
  t.mock.timers.tick(1);
  assert.deepEqual(seen.sent, [1, "idle"]);
});

test("the next frame is asked for before the rest of a draft is drawn", async (t) => {
  let sentBefore = null;
  const jobs = [{ request: "rest", draft: true, done: () => (sentBefore = [...seen.sent]) }];
  const { seen, change, reply } = stage(t, () => jobs.pop());
  await change(1);
  await reply();
  await change(2);
  await reply();
  assert.deepEqual(sentBefore, [1, "rest", 2]);
});

test("a slow request shows that it is being worked on, until its reply", async (t) => {
  const { seen, change, reply } = stage(t);
  await change(1);
  t.mock.timers.tick(SLOW);
  assert.equal(seen.working, true);
  await reply();
  assert.equal(seen.working, false);
});

test("a slow frame is waited for while the hand moves, and gives way when it rests", async (t) => {
  const { scheduler, seen, change, reply } = stage(t);
  for (let state = 1; state <= 4; state++) {
    await change(state);
    t.mock.timers.tick(REST - 1);
  }
  assert.deepEqual(seen.sent, [1]);
  t.mock.timers.tick(1);
  assert.deepEqual(seen.sent, [1, 4]);
  await reply();
  await reply();
  assert.deepEqual([seen.drawn, scheduler.caughtUp], [[4], true]);
});

test("a slow command gives way to nothing", async (t) => {
  const { scheduler, seen, change, reply } = stage(t);
  const answer = scheduler.command(() => "export");
  await change(1);
  t.mock.timers.tick(4 * SLOW);
  assert.deepEqual(seen.sent, ["export"]);
  await reply();
  assert.deepEqual([await answer, seen.sent], ["export", ["export", 1]]);
});

test("one exact frame follows the drafts when the hand rests", async (t) => {
  const { scheduler, seen, change, reply } = stage(t);
  scheduler.hooks.frame = () => ({
    request: scheduler.resting ? "exact" : "draft",
    done() {},
    draft: !scheduler.resting,
  });
  await change(1);
  await reply();
  assert.equal(scheduler.caughtUp, false);
  t.mock.timers.tick(REST);
  await reply();
  assert.deepEqual([seen.sent, scheduler.caughtUp], [["draft", "exact"], true]);
});

test("points are sent once, then as a hash and one row, and again if the server has forgotten", async () => {
  const [sent, replies] = [[], [{ hash: "h" }, {}, { unknown: true }, { hash: "i" }]];
  const sync = new DataSync(async ({ data }) => sent.push(data) && replies.shift());
  const first = { ...points(50), edited: true };
  const later = moved(first, 7, [1, 2]);
  for (const data of [first, later, later]) await sync.ask({ data });
  const short = { hash: "h", edit: { at: 7, remove: 1, X: [[1, 2]], y: [1] } };
  assert.deepEqual(sent, [first, short, short, later]);
});
