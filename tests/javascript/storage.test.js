import assert from "node:assert/strict";
import { test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { added } from "../../svmviz/web/document/edits.js";
import { Store } from "../../svmviz/web/document/store.js";
import { Autosave, newWork } from "../../svmviz/web/storage/autosave.js";
import { Library } from "../../svmviz/web/storage/library.js";
import { document } from "./building.js";

function area() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

let drawn = 0; // so that no two points are the same
const profile = () => ({ indexedDB: new IDBFactory(), localStorage: area() });

/** A tab that opens the address of one data set. */
async function visit(browser, sessionStorage = area()) {
  const library = new Library({ ...browser, sessionStorage });
  await library.tidy();
  const store = new Store(document());
  const outcomes = [];
  const autosave = new Autosave(store, library, (refusal) => outcomes.push(refusal?.name));
  autosave.take((await library.resume("moons")) ?? newWork({ doc: document(), slot: "moons", name: "", origin: null }));
  const add = async (count) => {
    for (let k = 0; k < count; k++) {
      store.checkpoint();
      store.update({ data: added(store.doc.data, [[k, ++drawn]], 1) });
    }
    await autosave.save();
  };
  const listed = async () => library.entries();
  const sizes = async () => (await listed()).map(({ thumbnail }) => thumbnail.length).sort();
  return { library, store, autosave, outcomes, add, sizes, sessionStorage, n: () => store.doc.data.y.length };
}

test("the whole state comes back, with its undo and redo", async () => {
  const browser = profile();
  const tab = await visit(browser);
  await tab.add(3);
  tab.store.travel("past");
  await tab.autosave.save();
  tab.autosave.leave();
  const again = await visit(browser);
  assert.deepEqual(again.store.state, tab.store.state);
});

test("two tabs keep two pieces of work, each reloads its own, and the last to close is resumed", async () => {
  const browser = profile();
  const [a, b] = [await visit(browser), await visit(browser)];
  await a.add(5);
  await b.add(1);
  b.autosave.leave();
  a.autosave.leave();
  assert.deepEqual(await a.sizes(), [4, 8]);
  assert.equal((await visit(browser)).n(), 8);
  assert.equal((await visit(browser, b.sessionStorage)).n(), 4);
});

test("of two tabs on one piece of work, the second to change it gets a copy", async () => {
  const browser = profile();
  const a = await visit(browser);
  await a.add(2);
  const b = await visit(browser);
  b.store.update({ settings: { C: 5 } });
  await b.autosave.save();
  assert.deepEqual(await b.sizes(), [5]);
  await b.add(1);
  await Promise.all([a.add(1), a.add(1)]);
  assert.deepEqual(await b.sizes(), [6, 7]);
  assert.deepEqual((await a.library.entries()).map(({ name }) => name).sort(), ["", " (copy)"]);
});

test("a tab that was killed locks nothing, and one that comes back from the cache goes on", async () => {
  const browser = profile();
  await (await visit(browser)).add(1);
  const next = await visit(browser);
  await next.add(1);
  next.autosave.leave();
  await next.add(1);
  assert.deepEqual(await next.sizes(), [6]);
});

test("a connection that was dropped is opened again", async () => {
  const browser = profile();
  const tab = await visit(browser);
  await tab.add(1);
  (await tab.library.database.connection).close();
  await tab.add(1);
  assert.deepEqual(tab.outcomes, [undefined, undefined]);
  assert.equal((await visit(browser)).n(), 5);
});

test("persistent storage is asked for once there is work to keep", async () => {
  let asked = 0;
  const tab = await visit({ ...profile(), navigator: { storage: { persist: async () => ++asked } } });
  await tab.autosave.save();
  assert.equal(asked, 0);
  await tab.add(1);
  await tab.add(1);
  assert.equal(asked, 1);
});

test("a record that is no piece of work is passed over", async () => {
  const browser = profile();
  const a = await visit(browser);
  await a.add(1);
  const { id } = a.autosave.identity;
  await a.library.database.transact("readwrite", ([summaries, points]) => [
    summaries.put("junk", "other"),
    points.put({ data: null }, id),
  ]);
  assert.equal((await visit(browser)).n(), 3);
});

test("work that is deleted elsewhere stays with the tab that shows it, unlisted until it is kept", async () => {
  const browser = profile();
  const [a, b] = [await visit(browser), await visit(browser)];
  await a.add(2);
  await b.library.remove(a.autosave.identity.id);
  await a.autosave.save();
  assert.deepEqual(await b.sizes(), []);
  assert.equal((await visit(browser)).n(), 3);
  const reloaded = await visit(browser, a.sessionStorage);
  assert.deepEqual([reloaded.n(), reloaded.autosave.identity.deleted], [5, true]);
  await reloaded.autosave.save(true);
  assert.deepEqual(await b.sizes(), [5]);
});

test("work that is resumed after its tab has closed stays one entry, under its new name", async () => {
  const browser = profile();
  const a = await visit(browser);
  await a.add(1);
  await a.library.rename(a.autosave.identity.id, "mine");
  await a.add(1);
  a.autosave.leave();
  const b = await visit(browser);
  await b.add(1);
  assert.deepEqual(
    (await b.library.entries()).map(({ name }) => name),
    ["mine"],
  );
});

for (const [clock, step] of Object.entries({ "stands still": 0, "is set back": -1000 }))
  test(`work that passes through several tabs stays one entry, though the clock ${clock}`, async (context) => {
    let now = 2e12;
    context.mock.method(Date, "now", () => (now += step));
    const browser = profile();
    for (let size = 4; size < 12; size++) {
      const tab = await visit(browser);
      await tab.add(1);
      tab.autosave.leave();
      assert.deepEqual(await tab.sizes(), [size]);
    }
  });

test("the copy stays the copy when the original goes on in a third tab", async (context) => {
  let now = 2e12;
  context.mock.method(Date, "now", () => ++now);
  const browser = profile();
  const a = await visit(browser);
  await a.add(1);
  const b = await visit(browser);
  await b.add(5);
  await a.add(1);
  a.autosave.leave();
  await (await visit(browser)).add(1);
  const sizes = Object.fromEntries((await b.library.entries()).map(({ name, rows }) => [name, rows]));
  assert.deepEqual(sizes, { "": 6, " (copy)": 9 });
});

test("deleting work that another tab has open does not cost that tab its next change", async () => {
  const browser = profile();
  const [a, b] = [await visit(browser), await visit(browser)];
  await a.add(2);
  await b.library.remove(a.autosave.identity.id);
  await a.add(1);
  a.autosave.leave();
  assert.equal((await visit(browser)).n(), 6);
});

test("mere looking is not listed, and reaches no other tab", async () => {
  const browser = profile();
  const a = await visit(browser);
  a.store.update({ viewpoint: { box: "zoomed" } });
  await a.autosave.save();
  a.autosave.leave();
  assert.deepEqual(await a.sizes(), []);
  assert.equal((await visit(browser)).store.doc.viewpoint.box, null);
  assert.equal((await visit(browser, a.sessionStorage)).store.doc.viewpoint.box, "zoomed");
});

test("forbidden storage is reported once there is work, which stays at hand", async () => {
  const tab = await visit({});
  await tab.autosave.save();
  assert.deepEqual(tab.outcomes, []);
  await tab.add(1);
  await tab.add(1);
  assert.deepEqual(tab.outcomes, ["SecurityError", "SecurityError"]);
  assert.deepEqual(await tab.sizes(), [5]);
});

test("of the first release's entries, only those that were taken are dropped", async () => {
  const browser = profile();
  const entries = [{ slot: "new", data: 1 }, { slot: "bad", data: 2 }, { slot: "old", data: 3 }, { slot: "plain" }];
  browser.localStorage.setItem("svmviz-points-1", JSON.stringify(entries));
  const seen = [];
  await (await visit(browser)).library.migrate(async ({ slot }) => seen.push(slot) && slot !== "bad");
  assert.deepEqual(seen, ["old", "bad", "new"]);
  assert.deepEqual(JSON.parse(browser.localStorage.getItem("svmviz-points-1")), [entries[1]]);
});

test("work that an earlier release stored is one entry after it is resumed and changed", async () => {
  const browser = profile();
  const { library, store } = await visit(browser);
  const { data, ...doc } = store.doc;
  const summary = {
    id: "old",
    slot: "moons",
    name: "",
    time: 1,
    listed: true,
    origin: null,
    doc,
    rows: 3,
    thumbnail: [],
  };
  await library.write(summary, { data, past: [], future: [] });
  const tab = await visit(browser);
  await tab.add(2);
  assert.deepEqual(await tab.sizes(), [5]);
});
