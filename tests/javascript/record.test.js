import assert from "node:assert/strict";
import { test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { answersOf, Classes, ClassRecord, latestOf } from "../../svmviz/web/room/record.js";

const slide = (version) => ({ kind: "slide", key: "week6/rings", version, title: "Rings", about: {} });

function begun(classes, began) {
  const writes = [];
  return [new ClassRecord(began, [], (asked) => writes.push(classes.write(asked))), () => Promise.all(writes)];
}

test("answers to a question that changes while it is open are void, until the change is undone", () => {
  const record = new ClassRecord(1, [], () => {});
  const first = record.ask(slide("a"));
  record.take(latestOf(first).round, { 7: "1" });
  const second = record.ask(slide("b"));
  assert.deepEqual([first.void, answersOf(latestOf(second))], [true, {}]);
  assert.notEqual(latestOf(first).round, latestOf(second).round);
  assert.equal(record.ask(slide("a")), first);
  assert.deepEqual([first.void, answersOf(latestOf(first))], [false, { 7: "1" }]);
});

test("a question that has been revealed stays valid when it is changed", () => {
  const record = new ClassRecord(1, [], () => {});
  const first = record.ask(slide("a"));
  record.reveal(first);
  record.ask(slide("b"));
  assert.equal(first.void, false);
});

test("a late tally reaches its own round, and each class is stored apart", async () => {
  const classes = new Classes({ indexedDB: new IDBFactory() });
  for (const began of [900, 1000]) {
    const [record, written] = begun(classes, began);
    const asked = record.ask(slide("a"));
    const { round } = latestOf(asked);
    record.take(round, { 7: "0" });
    record.askAgain(asked);
    record.take(round, { 8: String(began) });
    await written();
  }
  const rounds = (await classes.list()).map(([asked]) => asked.rounds.map(answersOf));
  assert.deepEqual(rounds, [
    [{ 7: "0", 8: "1000" }, {}],
    [{ 7: "0", 8: "900" }, {}],
  ]);
});
