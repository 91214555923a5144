// Each tab writes only records of its own, so one piece of work can have several: a family.
// "My work" leaves out a record whose content another one has too, on the stage or by Undo or Redo.

/** @import {Doc, Snapshot, State, Summary} from "../types.js" */
/** @typedef {Summary & {ids: string[]}} Entry `ids` has its own, and those of the records that it stands for */

/** @param {string} text @returns {number} FNV-1a, twice with different primes, as 53 bits */
function hash(text) {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let k = 0; k < text.length; k++) {
    low = Math.imul(low ^ text.charCodeAt(k), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(k), 0x85ebca6b) ^ (high >>> 15);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The steps of undo share most of their parts, so each is hashed once. @type {WeakMap<object, number>} */
const hashes = new WeakMap();

/** @template {object} Part @param {Part} part @param {(part: Part) => unknown} content */
function hashOf(part, content = (whole) => whole) {
  const known = hashes.get(part) ?? hash(JSON.stringify(content(part)));
  hashes.set(part, known);
  return known;
}

/** @param {number[][]} rows */
const mixed = (rows) =>
  [1, 7].map((seed) => rows.reduce((sum, row) => (Math.imul(sum, 31 * seed) + hashOf(row)) | 0, 0));

/** Of the points, the pins and what is typed or drawn in a lesson. @param {Doc | Snapshot} step */
export function digestOf({ data, viewpoint, knobs = {} }) {
  const points = hashOf(data, ({ X, y, names, weights }) => [mixed(X), y, names, weights]);
  const pins = (viewpoint?.pins ?? []).map((pin) => hashOf(pin));
  const made = Object.entries(knobs).filter(([, value]) => typeof value === "string" || Array.isArray(value));
  return hash(JSON.stringify([points, pins, made.sort()]));
}

/** All that Undo and Redo reach. @param {State} state */
export function digestsOf({ doc, past, future }) {
  return [...new Set([doc, ...past, ...future].flatMap((step) => ("work" in step ? [] : [digestOf(step)])))];
}

/** @param {Summary} summary */
export const familyOf = ({ family, id }) => family ?? id;

/** The work that the visitor has made, the newest first. @param {Summary[]} summaries @returns {Entry[]} */
export function entriesOf(summaries) {
  /** @type {Entry[]} */
  const entries = [];
  const ranked = summaries
    .filter(({ listed }) => listed)
    .sort((a, b) => b.time - a.time || (b.seen ?? 0) - (a.seen ?? 0));
  for (const summary of ranked) {
    const relatives = entries.filter((entry) => familyOf(entry) === familyOf(summary));
    // A record of an earlier release has no digest, but its copies know what it was.
    const digest = summary.digest ?? ranked.find(({ source }) => source?.id === summary.id)?.source?.digest;
    const holder = relatives.find(({ digests }) => digest !== undefined && digests?.includes(digest));
    if (holder) holder.ids.push(summary.id);
    else entries.push({ ...summary, ids: [summary.id] });
  }
  /** An id starts with its time, so this is the record with which an entry began. @param {Entry} entry */
  const first = ({ ids }) => [...ids].sort()[0];
  /** @param {Entry} entry */
  const isCopy = (entry) =>
    entries.some(
      (other) => familyOf(other) === familyOf(entry) && other.name === entry.name && first(other) < first(entry),
    );
  return entries.map((entry) => (isCopy(entry) ? { ...entry, name: `${entry.name} (copy)` } : entry));
}
