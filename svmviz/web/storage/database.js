// One IndexedDB database, whose connection is opened when it is needed, and again when it is lost.

import { scoped } from "./scope.js";

/** @typedef {[IDBValidKey[], unknown[]][]} Contents the keys and the values of each store */

export class Database {
  /** @param {Pick<Window, "indexedDB">} browser @param {string} name @param {string[]} stores */
  constructor(browser, name, stores) {
    this.browser = browser;
    this.name = name;
    this.stores = stores;
    /** @type {Promise<IDBDatabase> | null} */
    this.connection = null;
  }

  /** A site's database begins as a copy of the one that all sites had in common, which the others still need. */
  async connect() {
    const name = scoped(this.name);
    const db = await this.open(name, name === this.name ? [] : null);
    return db ?? /** @type {IDBDatabase} */ (await this.open(name, await this.commonContents()));
  }

  /** @param {string} name @param {Contents | null} contents of a new one. With null none is made, and the result is null. */
  async open(name, contents) {
    if (!this.browser.indexedDB) throw new DOMException("Storage is forbidden.", "SecurityError");
    const request = this.browser.indexedDB.open(name, 1);
    let missing = false;
    request.onupgradeneeded = () => {
      missing = !contents;
      if (!contents) return request.transaction?.abort();
      for (const [k, title] of this.stores.entries()) {
        const [store, [keys, values] = [[], []]] = [request.result.createObjectStore(title), contents[k]];
        for (const [row, key] of keys.entries()) store.put(values[row], key);
      }
    };
    await new Promise((resolve, reject) => {
      request.onsuccess = resolve;
      request.onerror = (event) => (missing ? resolve(event.preventDefault()) : reject(request.error));
    });
    if (missing) return null;
    const db = request.result;
    db.onversionchange = () => db.close();
    return db;
  }

  /** @returns {Promise<Contents>} */
  async commonContents() {
    const found = await this.inCommon((stores) => stores.flatMap((store) => [store.getAllKeys(), store.getAll()]));
    return found.length ? this.stores.map((_, k) => [found[2 * k], found[2 * k + 1]]) : [];
  }

  /** Make requests of the database that all sites had in common. It gives nothing unless this is a site, and there is one. @param {(stores: IDBObjectStore[]) => IDBRequest[]} act */
  async inCommon(act) {
    const db = scoped(this.name) === this.name ? null : await this.open(this.name, null);
    if (!db) return [];
    const common = Object.assign(new Database(this.browser, this.name, this.stores), {
      connection: Promise.resolve(db),
    });
    return common.transact("readwrite", act, 0).finally(() => db.close());
  }

  /**
   * Make some requests in one transaction, and give their results. Rejects if the browser refuses.
   * iOS drops the connection of a page in the background, so a failure is tried on a new one.
   * @param {IDBTransactionMode} mode
   * @param {(stores: IDBObjectStore[]) => IDBRequest[]} act
   * @returns {Promise<any[]>}
   */
  async transact(mode, act, retries = 1) {
    this.connection ??= this.connect();
    const { connection } = this;
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      const begun = (await connection).transaction(this.stores, mode);
      transaction = begun;
      const ended = new Promise((resolve, reject) => {
        begun.oncomplete = resolve;
        begun.onabort = () => reject(begun.error);
      });
      const stores = this.stores.map((name) => begun.objectStore(name));
      ended.catch(() => {}); // if `act` throws, its error is the one that counts
      const requests = act(stores);
      begun.commit(); // at once, so that a write outlives a page that closes right after
      await ended;
      return requests.map((request) => request.result);
    } catch (error) {
      try {
        transaction?.abort();
      } catch {
        // It has ended by itself.
      }
      if (this.connection === connection) this.connection = null;
      connection.then(
        (db) => db.close(),
        () => {},
      );
      if (!retries) throw error;
      return this.transact(mode, act, retries - 1);
    }
  }
}
