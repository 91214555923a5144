// The browser's storage. docs/scene-format.md describes what is kept where.

import { applied, difference } from "./edits.js";

/** @import {Data, Edit, Jump, Snapshot, State, Summary, Work} from "./types.js" */
/** @typedef {(Jump | (Omit<Snapshot, "data"> & {edit: Edit}))[]} PackedSteps */
/** @typedef {{data: Data, past: PackedSteps, future: PackedSteps}} Points */
/** @typedef {"localStorage" | "sessionStorage"} Area */

const NAME = "svmviz-work-2";
const RELEASED = "svmviz-points-1";
const STORES = ["summaries", "points", "names"];
const WEEK = 7 * 24 * 3600 * 1000;

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

/** Each step keeps only its difference from its neighbour. @param {State} state @returns {Points} */
export function packed({ doc, past, future }) {
  /** @param {State["past"]} steps */
  const pack = (steps) => {
    let near = doc.data;
    return [...steps].reverse().map((step) => {
      if ("work" in step) return step;
      const { data, ...rest } = step;
      const edit = difference(near, data);
      near = data;
      return { ...rest, edit };
    });
  };
  return { data: doc.data, past: pack(past), future: pack(future) };
}

/** @param {Summary} summary @param {Points} points @returns {Work} */
function unpacked({ doc, rows: _rows, thumbnail: _thumbnail, ...identity }, { data, past, future }) {
  /** @param {PackedSteps} steps */
  const unpack = (steps) => {
    let near = data;
    const whole = steps.map((step) => {
      if ("work" in step) return step;
      const { edit, ...rest } = step;
      near = applied(near, edit);
      return { ...rest, data: near };
    });
    return whole.reverse();
  };
  return { identity, state: { doc: { ...doc, data }, past: unpack(past), future: unpack(future) } };
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Library {
  /** @param {Pick<Window, "indexedDB" | Area>} browser */
  constructor(browser) {
    this.browser = browser;
    this.tab = newId();
    /** @type {IDBDatabase | null} */
    this.db = null;
    /** What is not on disk, yet or at all. @type {Map<string, [Summary, Points]>} */
    this.unwritten = new Map();
    /** The notes that the browser has refused. @type {Map<string, string | null>} */
    this.refused = new Map();
  }

  /** Where storage is forbidden, the library still serves this page from memory. */
  async open() {
    try {
      const request = this.browser.indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => {
        for (const name of STORES) request.result.createObjectStore(name);
      };
      this.db = await result(request);
      this.db.onversionchange = () => this.db?.close();
      const stale = (await this.list()).filter((s) => !s.listed && !s.doc.lesson && s.time < Date.now() - WEEK);
      await Promise.all(stale.map(({ id }) => this.remove(id)));
    } catch {
      this.db = null;
    }
  }

  /**
   * The writing starts at once, so that it outlives a page that closes right after.
   * @param {(stores: IDBObjectStore[]) => void} write
   * @returns {Promise<void>}
   */
  transact(write) {
    return new Promise((resolve, reject) => {
      if (!this.db) throw new DOMException("Storage is forbidden.", "SecurityError");
      const transaction = this.db.transaction(STORES, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      try {
        write(STORES.map((name) => transaction.objectStore(name)));
        transaction.commit();
      } catch (error) {
        transaction.abort();
        throw error;
      }
    });
  }

  /**
   * @template T
   * @param {string} store
   * @param {(store: IDBObjectStore) => IDBRequest<T>} read
   * @returns {Promise<T | undefined>}
   */
  async query(store, read) {
    try {
      return this.db ? await result(read(this.db.transaction(store).objectStore(store))) : undefined;
    } catch {
      return undefined;
    }
  }

  /** The newest first. @returns {Promise<Summary[]>} */
  async list() {
    /** @type {Summary[]} */
    const stored = (await this.query("summaries", (store) => store.getAll())) ?? [];
    const names = new Map(await this.query("names", (store) => store.getAll()));
    const all = new Map([...stored, ...[...this.unwritten.values()].map(([s]) => s)].map((s) => [s.id, s]));
    return [...all.values()].map((s) => ({ ...s, name: names.get(s.id) ?? s.name })).sort((a, b) => b.time - a.time);
  }

  /** @param {string} id @returns {Promise<Work | null>} */
  async read(id) {
    const [summary, points, named] =
      this.unwritten.get(id) ?? (await Promise.all(STORES.map((name) => this.query(name, (store) => store.get(id)))));
    return summary && points ? unpacked({ ...summary, name: named?.[1] ?? summary.name }, points) : null;
  }

  /** Rejects if the browser refuses. @param {Summary} summary @param {Points} points */
  async write(summary, points, pointsChanged = true) {
    const { id } = summary;
    const both = pointsChanged || this.unwritten.has(id);
    /** @type {[Summary, Points]} */
    const entry = [summary, points];
    this.unwritten.set(id, entry);
    await this.transact(([summaries, allPoints]) => {
      if (both) allPoints.put(points, id);
      summaries.put(summary, id);
    });
    if (this.unwritten.get(id) === entry) this.unwritten.delete(id);
  }

  /** A name is kept apart from its work, which another tab may be writing. @param {string} id @param {string} name */
  rename(id, name) {
    return this.transact(([, , names]) => names.put([id, name], id));
  }

  /** @param {string} id */
  async remove(id) {
    this.unwritten.delete(id);
    this.note("localStorage", `writer ${id}`, null);
    if (!this.db) return;
    await this.transact((stores) => {
      for (const store of stores) store.delete(id);
    });
  }

  /** @param {Area} area @param {string} key */
  noted(area, key) {
    if (this.refused.has(key)) return this.refused.get(key) ?? null;
    try {
      return this.browser[area].getItem(`${NAME} ${key}`);
    } catch {
      return null;
    }
  }

  /** Returns false if the browser refuses. @param {Area} area @param {string} key @param {string | null} value */
  note(area, key, value) {
    try {
      if (value === null) this.browser[area].removeItem(`${NAME} ${key}`);
      else this.browser[area].setItem(`${NAME} ${key}`, value);
      this.refused.delete(key);
      return true;
    } catch {
      this.refused.set(key, value);
      return false;
    }
  }

  /** Become the one tab that may write this work, unless another is. @param {string} id */
  claim(id) {
    if (!this.noted("localStorage", `writer ${id}`)) this.note("localStorage", `writer ${id}`, this.tab);
    return this.mayWrite(id);
  }

  /** @param {string} id */
  mayWrite(id) {
    return this.noted("localStorage", `writer ${id}`) === this.tab;
  }

  /** @param {string} id */
  release(id) {
    if (this.mayWrite(id)) this.note("localStorage", `writer ${id}`, null);
  }

  /**
   * The work that an address resumes: what this tab shows or has made there, or else the latest.
   * @param {string} slot
   */
  async resume(slot) {
    const own = await this.read(this.noted("sessionStorage", `shown ${slot}`) ?? "");
    if (own?.identity.listed) return own;
    const noted = this.noted("localStorage", `latest ${slot}`);
    const latest = await this.read(noted ?? (await this.list()).find((s) => s.listed && s.slot === slot)?.id ?? "");
    const shown = own && (own.state.doc.lesson || own.identity.id === this.noted("sessionStorage", "explore"));
    return shown && !(latest?.identity.listed && latest.identity.time > own.identity.time) ? own : latest;
  }

  /**
   * Hand each entry of the first release's storage to `convert`, and drop those that it has taken.
   * @param {(entry: object, area: Area) => Promise<boolean>} convert
   */
  async carryOver(convert) {
    for (const area of /** @type {Area[]} */ (["localStorage", "sessionStorage"])) {
      try {
        const left = [];
        const entries = JSON.parse(this.browser[area].getItem(RELEASED) ?? "[]");
        for (const entry of entries.reverse()) if (entry?.data && !(await convert(entry, area))) left.unshift(entry);
        if (left.length) this.browser[area].setItem(RELEASED, JSON.stringify(left));
        else this.browser[area].removeItem(RELEASED);
      } catch {
        // Forbidden, damaged or full: what is there stays, for the next visit.
      }
    }
  }
}
