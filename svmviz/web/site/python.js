// The page's end of the worker. One request is with Python, and of each stage only the latest other one waits.

import { unpack } from "../client/wire.js";

/** @import {AnyReply, AnyRequest} from "../types.js" */
/**
 * @typedef {{path: string, bytes: number}} Asset
 * @typedef {{loader: Asset, module: Asset, wasm: Asset, stdlib: Asset, lock: object, parts: Record<string, Asset>}} PythonFiles
 * @typedef {{root: string, files: PythonFiles} | {text: string, token: string}} ToWorker
 * @typedef {{progress?: number, ready?: true, reply?: string | Uint8Array<ArrayBuffer> | null, unreachable?: true, failure?: string}} FromWorker
 * @typedef {{request: AnyRequest, resolve: (reply: AnyReply) => void, from: object | null}} Asked
 */

const STUCK = 4000; // ms in one call of compiled code, after which a new worker is the quicker way
const UNREACHABLE = "This part of the site has not been loaded yet. Go online, and try again or reload.";
const CRASHED = "The browser ran out of room for this fit. Undo goes back.";

export class Python {
  /**
   * @param {string} root the site's address
   * @param {PythonFiles} files
   * @param {(news: Pick<FromWorker, "progress" | "ready" | "failure">) => void} onStart
   */
  constructor(root, files, onStart) {
    this.root = root;
    this.files = files;
    this.onStart = onStart;
    this.ready = false;
    /** @type {Asked | null} */
    this.running = null;
    /** By whom they are from. @type {Map<object | null, Asked>} */
    this.waiting = new Map();
    /** The address whose revoking stops the running request. */
    this.token = "";
    this.stuck = 0;
    /** @type {Worker | null} */
    this.worker = null;
  }

  /** Unless it has been started. */
  start() {
    if (this.worker) return;
    const script = new URL("./worker.js", import.meta.url);
    // A worker's own script must have the page's origin, but what it imports need not.
    const importing = () => URL.createObjectURL(new Blob([`import "${script}";`], { type: "text/javascript" }));
    const worker = new Worker(script.origin === origin ? script : importing(), { type: "module" });
    worker.onmessage = ({ data }) => this.receive(data);
    worker.onerror = () => this.receive({ failure: "A script of the site could not be loaded." });
    worker.postMessage({ root: this.root, files: this.files });
    this.worker = worker;
  }

  restart() {
    clearTimeout(this.stuck);
    this.worker?.terminate();
    Object.assign(this, { ready: false, running: null, worker: null });
    this.start();
  }

  /** An earlier request that is still open gets the reply {superseded: true}. @param {AnyRequest} request @param {object | null} from @returns {Promise<AnyReply>} */
  ask(request, from = null) {
    const running = this.running?.from === from ? this.running : null;
    for (const earlier of [this.waiting.get(from), running]) earlier?.resolve({ superseded: true });
    if (running && this.token) {
      URL.revokeObjectURL(this.token);
      this.token = "";
      this.stuck = setTimeout(() => this.restart(), STUCK);
    }
    return new Promise((resolve) => {
      this.waiting.set(from, { request, resolve, from });
      this.sendNext();
    });
  }

  sendNext() {
    const [next] = this.waiting.values();
    if (!this.ready || this.running || !next) return;
    this.running = next;
    this.waiting.delete(next.from);
    this.token ||= URL.createObjectURL(new Blob(["wanted"]));
    this.worker?.postMessage({
      text: JSON.stringify({ ...this.running.request, near: true, id: 0 }),
      token: this.token,
    });
  }

  /** @param {FromWorker} message */
  receive(message) {
    const { reply, unreachable, failure } = message;
    if (!this.ready) {
      this.ready = Boolean(message.ready);
      this.onStart(message);
      return this.sendNext();
    }
    const resolve = this.running?.resolve ?? (() => {});
    clearTimeout(this.stuck);
    this.running = null;
    if (failure) this.restart();
    else this.sendNext();
    if (failure || unreachable) resolve({ error: failure ? CRASHED : UNREACHABLE });
    else if (typeof reply === "string") resolve(JSON.parse(reply));
    else if (reply) unpack(reply).then(resolve);
    else resolve({ superseded: true });
  }
}
