// The files behind work on own data, kept so that the form can have them again.

import { Database } from "./database.js";

/** @import {Library} from "./library.js" */
/** @import {Choices, Summary} from "../types.js" */

const database = new Database(globalThis, "svmviz-tables", ["files"]);

/** Those of this page, by their digests, which serve where storage is forbidden. @type {Map<string, Blob>} */
const held = new Map();

/** Where storage is forbidden or full, the result is undefined. @template T @param {(store: IDBObjectStore) => IDBRequest<T>} act */
async function stored(act) {
  const [found] = await database.transact("readwrite", ([files]) => [act(files)]).catch(() => []);
  return /** @type {T | undefined} */ (found);
}

/**
 * Keep the files of these choices, and drop those that no work needs.
 * @param {Library} library
 * @param {Choices} [choices]
 * @param {(Blob | undefined)[]} blobs in the order of the choices' files
 */
export async function keepTables(library, choices, blobs = []) {
  const used = (await library.list()).flatMap((summary) => summary.choices ?? []);
  const needed = new Set([...used, choices].flatMap((each) => each?.files.map(([digest]) => digest) ?? []));
  for (const digest of held.keys()) if (!needed.has(digest)) held.delete(digest);
  for (const digest of (await stored((store) => store.getAllKeys())) ?? [])
    if (!needed.has(String(digest))) await stored((store) => store.delete(digest));
  await dropCommon(library).catch(() => {});
  for (const [k, [digest]] of (choices?.files ?? []).entries()) {
    const blob = blobs[k];
    if (!blob) continue;
    held.set(digest, blob);
    const bytes = await blob.arrayBuffer();
    await stored((store) => store.put(bytes, digest));
  }
}

/** Work that is deleted on a site also leaves the storage that all sites had in common, and so must its file. @param {Library} library */
async function dropCommon(library) {
  const [digests = []] = await database.inCommon(([files]) => [files.getAllKeys()]);
  if (!digests.length) return;
  const [works = []] = await library.database.inCommon(([summaries]) => [summaries.getAll()]);
  const needed = works.flatMap((/** @type {Summary} */ work) => work?.choices?.files.map(([digest]) => digest) ?? []);
  const unused = digests.filter((/** @type {string} */ digest) => !needed.includes(digest));
  await database.inCommon(([files]) => unused.map((/** @type {string} */ digest) => files.delete(digest)));
}

/** The content of each of these files, or null if it is no longer kept. @param {Choices["files"]} files */
export async function recallTables(files) {
  const contents = await Promise.all(files.map(([digest]) => stored((store) => store.get(digest))));
  return contents.map((bytes, k) => (bytes ? new Blob([bytes]) : (held.get(files[k][0]) ?? null)));
}
