// The browser's storage. docs/scene-format.md describes what is kept where.

import { applied, difference } from "../document/edits.js";
import { Database } from "./database.js";
import { scoped } from "./scope.js";
import { entriesOf } from "./versions.js";

/** @import {Data, Edit, Jump, Snapshot, State, Summary, Work} from "../types.js" */
/** @typedef {(Jump | (Omit<Snapshot, "data"> & {edit: Edit}))[]} PackedSteps */
/** @typedef {{data: Data, past: PackedSteps, future: PackedSteps}} Points */
/** @typedef {"localStorage" | "sessionStorage"} Area */

const NAME = "svmviz-work-2";
const RELEASED = "svmviz-points-1";
const STORES = ["summaries", "points", "names"];
const WEEK = 7 * 24 * 3600 * 1000;

const MOST_HIDDEN = 3; // records that one entry of "My work" stands for, beside its own

/** A record's status. Earlier releases counted its edits, so any positive number means listed. */
export const [DELETED, LISTED] = [-1, 1];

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
function unpacked(summary, { data, past, future }) {
  const { doc, rows: _rows, thumbnail: _thumbnail, digest: _digest, digests: _all, seen: _seen, ...identity } = summary;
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
  if (!doc || data.X.length !== data.y.length) throw new TypeError("This is no piece of work.");
  return { identity, state: { doc: { ...doc, data }, past: unpack(past), future: unpack(future) } };
}

/** Whether a stored value can be listed. @param {any} summary @returns {summary is Summary} */
const isSummary = (summary) =>
  typeof summary?.id === "string" && Boolean(summary.doc) && summary.thumbnail?.every?.(Array.isArray) === true;

export class Library {
  /** @param {Pick<Window, "indexedDB" | Area> & {navigator?: Navigator}} browser */
  constructor(browser) {
    this.browser = browser;
    this.database = new Database(browser, NAME, STORES);
    /** What is not on disk, yet or at all. Where storage is forbidden, this serves the page. @type {Map<string, [Summary, Points]>} */
    this.unwritten = new Map();
    /** The notes that the browser has refused. @type {Map<string, string | null>} */
    this.refused = new Map();
    /** Whether the browser has promised not to clear the storage. @type {Promise<boolean> | null} */
    this.persisted = null;
    if (scoped(NAME) !== NAME) this.inheritNotes();
    /** It outlasts a reload. It is not in the storage meanwhile, so a duplicate of this tab gets another. */
    this.tab = this.noted("sessionStorage", "tab") ?? newId();
    this.setOpen(true);
  }

  /** @param {boolean} open whether this tab's page is, or else is about to be reloaded or left */
  setOpen(open) {
    this.note("sessionStorage", "tab", open ? null : this.tab);
  }

  /** Once, a site copies the notes that all sites had in common. */
  inheritNotes() {
    for (const area of /** @type {Area[]} */ (["localStorage", "sessionStorage"])) {
      try {
        if (this.noted(area, "inherited")) continue;
        for (const [key, value] of Object.entries(this.browser[area]))
          if (key.startsWith(`${NAME} `)) this.note(area, key.slice(NAME.length + 1), value);
        this.note(area, "inherited", "yes");
      } catch {
        // Storage is forbidden, so there are none.
      }
    }
  }

  /** Drop old records of a mere look, and those that another record has made needless. */
  async tidy() {
    const all = await this.list();
    const old = new Set(all.filter(({ seen, time }) => (seen ?? time) < Date.now() - WEEK).map(({ id }) => id));
    const looks = all.filter(
      ({ id, slot, listed, deleted, doc }) =>
        !listed && old.has(id) && (deleted || !doc.lesson || this.noted("localStorage", `latest ${slot}`) !== id),
    );
    const hidden = entriesOf(all).flatMap(({ ids }) => ids.slice(1).filter((id, k) => k >= MOST_HIDDEN || old.has(id)));
    const mine = new Set(all.filter(({ owner }) => owner === this.tab).map(({ id }) => id));
    const stale = [...looks.map(({ id }) => id), ...hidden.filter((id) => !mine.has(id))];
    await Promise.allSettled(stale.map((id) => this.remove(id, 0)));
  }

  /** No results where the browser refuses. @param {(stores: IDBObjectStore[]) => IDBRequest[]} read */
  query(read) {
    return this.database.transact("readonly", read).catch(() => []);
  }

  /** The newest first. @returns {Promise<Summary[]>} */
  async list() {
    const [stored = [], named = []] = await this.query(([summaries, , names]) => [summaries.getAll(), names.getAll()]);
    const names = new Map(named.filter(Array.isArray));
    const summaries = [...stored, ...[...this.unwritten.values()].map(([summary]) => summary)].filter(isSummary);
    const all = new Map(summaries.map((summary) => [summary.id, summary]));
    return [...all.values()].map((s) => ({ ...s, name: names.get(s.id) ?? s.name })).sort((a, b) => b.time - a.time);
  }

  /** What "My work" lists. */
  async entries() {
    return entriesOf(await this.list());
  }

  /** Null if it is missing, or too damaged to be unpacked. @param {string} id @returns {Promise<Work | null>} */
  async read(id) {
    const [summary, points, named] =
      this.unwritten.get(id) ?? (await this.query((stores) => stores.map((store) => store.get(id))));
    try {
      return { ...unpacked({ ...summary, name: named?.[1] ?? summary.name }, points), stored: true };
    } catch {
      return null;
    }
  }

  /**
   * LISTED, DELETED, or else 0. It is a note and not a part of the record, so
   * that a closing page can check it and write without waiting.
   * @param {string} id
   */
  status(id) {
    return Number(this.noted("localStorage", `revision ${id}`));
  }

  /** @param {string} id @param {number} status */
  setStatus(id, status) {
    this.note("localStorage", `revision ${id}`, status ? String(status) : null);
  }

  /** Rejects if the browser refuses. @param {Summary} summary @param {Points} points */
  async write(summary, points, pointsChanged = true) {
    const { id } = summary;
    const both = pointsChanged || this.unwritten.has(id);
    /** @type {[Summary, Points]} */
    const entry = [summary, points];
    this.unwritten.set(id, entry);
    if (summary.listed) this.persisted ??= this.browser.navigator?.storage?.persist?.().catch(() => false) ?? null;
    await this.database.transact("readwrite", ([summaries, allPoints]) =>
      both ? [allPoints.put(points, id), summaries.put(summary, id)] : [summaries.put(summary, id)],
    );
    if (this.unwritten.get(id) === entry) this.unwritten.delete(id);
  }

  /** A name is kept apart from its work, which another tab may be writing. @param {string} id @param {string} name */
  async rename(id, name) {
    await this.database.transact("readwrite", ([, , names]) => [names.put([id, name], id)]);
  }

  /** Other tabs hear of it through a storage event. @param {string} id */
  async remove(id, status = DELETED) {
    this.setStatus(id, status);
    this.unwritten.delete(id);
    /** @param {IDBObjectStore[]} stores */
    const drop = (stores) => stores.map((store) => store.delete(id));
    const removing = this.database.transact("readwrite", drop).then(() => this.database.inCommon(drop));
    await removing.catch((error) => error?.name === "SecurityError" || Promise.reject(error));
  }

  /** @param {Area} area @param {string} key */
  noted(area, key) {
    if (this.refused.has(key)) return this.refused.get(key) ?? null;
    try {
      return this.browser[area].getItem(`${scoped(NAME)} ${key}`);
    } catch {
      return null;
    }
  }

  /** Returns false if the browser refuses. @param {Area} area @param {string} key @param {string | null} value */
  note(area, key, value) {
    try {
      if (value === null) this.browser[area].removeItem(`${scoped(NAME)} ${key}`);
      else this.browser[area].setItem(`${scoped(NAME)} ${key}`, value);
      this.refused.delete(key);
      return true;
    } catch {
      this.refused.set(key, value);
      return false;
    }
  }

  /**
   * The work that an address resumes: what this tab shows or has made there, or else the latest.
   * @param {string} slot
   */
  async resume(slot) {
    const own = await this.read(this.noted("sessionStorage", `shown ${slot}`) ?? "");
    if (own?.identity.listed || own?.identity.deleted) return own;
    const noted = this.noted("localStorage", `latest ${slot}`);
    const newest = async () => (await this.list()).find((s) => s.listed && s.slot === slot)?.id ?? "";
    const latest = (await this.read(noted ?? "")) ?? (noted === "" ? null : await this.read(await newest()));
    const shown = own && (own.state.doc.lesson || own.identity.id === this.noted("sessionStorage", "explore"));
    return shown && !(latest?.identity.listed && latest.identity.time > own.identity.time) ? own : latest;
  }

  /**
   * Hand each entry of the first release's storage to `convert`, and drop those that it has taken.
   * @param {(entry: object, area: Area) => Promise<boolean>} convert
   */
  async migrate(convert) {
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
