// Seeded walks of several tabs over the real store, storage and navigation. After every step:
// - what a tab shows is in "My work", as it is or by Undo or Redo, unless the visitor has deleted it;
// - a tab that is reloaded shows what it showed, with its Undo and its Redo.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { added } from "../../svmviz/web/document/edits.js";
import { Navigation } from "../../svmviz/web/document/navigation.js";
import { Store } from "../../svmviz/web/document/store.js";
import { Library } from "../../svmviz/web/storage/library.js";
import { document } from "./building.js";

const LAYOUT = { source: [], preparation: [], notation: {}, defaults: {}, lesson: null };
const opening = () => ({ doc: document(), layout: LAYOUT, slot: "canvas", name: "Drawing", origin: null });
const nothing = () => {};
const contentOf = ({ data, viewpoint }) => JSON.stringify([data.X, viewpoint.pins]);
const historyOf = ({ doc, past, future }) =>
  [past, [doc], future].map((steps) => steps.filter((s) => s.data).map(contentOf));

/** The fake database takes one turn of the event loop for each step, however busy the machine is. */
async function settled() {
  for (let turn = 0; turn < 100; turn++) await new Promise(setImmediate);
}

function area(items = new Map()) {
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

function seeded(seed) {
  let state = seed * 7919;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

class Walk {
  constructor(seed) {
    this.below = seeded(seed);
    this.browser = { indexedDB: new IDBFactory(), localStorage: area() };
    this.tabs = [];
    this.made = 0;
    /** The replies that wait while the server is down. */
    this.waiting = null;
    this.deleted = new Set();
  }

  async open(sessionStorage = area()) {
    const library = new Library({ ...this.browser, sessionStorage });
    const store = new Store(document());
    const reply = (value) =>
      new Promise((resolve) => (this.waiting ? this.waiting.push(() => resolve(value)) : resolve(value)));
    const commit = () => navigation.autosave.save();
    const navigation = new Navigation(
      {
        ...{ store, library, commit, host: {}, page: { layout: LAYOUT }, change: nothing, turnTo: nothing },
        presentation: { turn: nothing, isRehearsal: nothing, isUnrevealed: nothing },
        decks: { slide: nothing },
        messages: { keep: nothing, tell: nothing },
        scheduler: { command: () => reply({}) },
        command: () => reply(opening()),
      },
      nothing,
    );
    await navigation.start(opening());
    return { library, store, navigation, sessionStorage, commit };
  }

  edit(tab, change) {
    tab.store.checkpoint();
    tab.store.update(change);
    return tab.commit();
  }

  draw(tab) {
    return this.edit(tab, { data: { ...added(tab.store.doc.data, [[++this.made, 1]], 1), edited: true } });
  }

  pin(tab) {
    return this.edit(tab, { viewpoint: { pins: [...tab.store.doc.viewpoint.pins, { name: String(++this.made) }] } });
  }

  look(tab) {
    tab.store.amend({ box: [++this.made] });
    return tab.commit();
  }

  travel(tab, direction) {
    if (tab.store[direction].at(-1)?.data) tab.store.travel(direction);
    return tab.commit();
  }

  undo(tab) {
    return this.travel(tab, "past");
  }

  redo(tab) {
    return this.travel(tab, "future");
  }

  async another() {
    if (!this.waiting && this.tabs.length < 3) this.tabs.push(await this.open());
  }

  async duplicate(tab) {
    if (!this.waiting && this.tabs.length < 3) this.tabs.push(await this.open(area(new Map(tab.sessionStorage.items))));
  }

  leave(tab) {
    tab.navigation.autosave.leave();
    tab.library.setOpen(false);
    return settled();
  }

  async close(tab) {
    if (this.tabs.length < 2) return;
    await this.leave(tab);
    this.tabs = this.tabs.filter((other) => other !== tab);
  }

  async reload(tab) {
    if (this.waiting) return;
    await this.leave(tab);
    await this.crash(tab);
  }

  /** The page is loaded again with no warning, as after a phone has put it to sleep. */
  async crash(tab) {
    if (this.waiting) return;
    const again = await this.open(tab.sessionStorage);
    if (this.isOwed(tab)) assert.deepEqual(historyOf(again.store.state), historyOf(tab.store.state));
    this.tabs = this.tabs.map((other) => (other === tab ? again : other));
  }

  async remove(tab) {
    const entries = await tab.library.entries();
    const entry = entries[this.below(entries.length || 1)];
    if (!entry) return;
    for (const content of historyOf((await tab.library.read(entry.id)).state).flat()) this.deleted.add(content);
    const removing = tab.navigation.remove(entry.ids);
    await (this.waiting ? settled().then(settled) : removing);
    for (const { navigation } of this.tabs) if (navigation.autosave.deletedElsewhere) await navigation.autosave.save();
  }

  outage() {
    const { waiting } = this;
    this.waiting = waiting ? null : [];
    for (const release of waiting ?? []) release();
  }

  isOwed({ store }) {
    return contentOf(store.doc) !== contentOf(document()) && !this.deleted.has(contentOf(store.doc));
  }

  async check(owed) {
    const { library } = this.tabs[0];
    const works = await Promise.all((await library.entries()).map(({ id }) => library.read(id)));
    const reachable = works.flatMap(({ state }) => historyOf(state).flat());
    for (const content of owed) assert.ok(reachable.includes(content), `${content} is lost`);
  }
}

const MOVES = "draw draw draw pin undo undo undo redo look another duplicate close reload crash remove outage".split(
  " ",
);

for (let seed = 1; seed <= 30; seed++)
  test(`what a tab shows stays within reach, on walk ${seed}`, async (context) => {
    const [chance, tick] = [seeded(1000 + seed), [0, 1, -1][seed % 3]]; // a clock may stand still, or be set back
    let now = 2e12;
    context.mock.method(Date, "now", () => (now += tick));
    context.mock.method(Math, "random", () => chance(2 ** 30) / 2 ** 30);
    const walk = new Walk(seed);
    await walk.another();
    const trail = [];
    context.after(() => context.passed || context.diagnostic(trail.join(" ")));
    for (let step = 0; step < 40; step++) {
      const [move, k] = [MOVES[walk.below(MOVES.length)], walk.below(walk.tabs.length)];
      trail.push(`${move}(${k})`);
      await walk[move](walk.tabs[k]);
      await settled();
      await walk.check(walk.tabs.filter((tab) => walk.isOwed(tab)).map(({ store }) => contentOf(store.doc)));
    }
  });
