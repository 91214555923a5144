// The site's worker. It holds Pyodide, and answers one request at a time.

/** @import {Asset, FromWorker, PythonFiles, ToWorker} from "./python.js" */

const APP = "/app";
const PART = "zstdtar"; // the format of a part
const GRACE = 150; // ms before a request first looks whether it is still wanted, and between looks
const DRAFT_GRACE = 500; // a draft gives way no sooner, and on a slow phone a look costs much
const SIGINT = 2;

/** @param {FromWorker} message @param {Transferable[]} transfer */
const tell = (message, transfer = []) => postMessage(message, { transfer });

/** @param {string} root @param {Asset} asset @param {(bytes: number) => void} count */
async function download(root, { path }, count = () => {}) {
  const { ok, body } = await fetch(root + path);
  if (!ok || !body) throw new Error(`${path} is missing.`);
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>} */
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return body.pipeThrough(counter);
}

/** @param {ReadableStream} stream */
const bufferOf = (stream) => new Response(stream).arrayBuffer();

/**
 * A busy worker gets no messages, and a static host allows no shared memory. But the page can
 * revoke a blob's address at any time, and the worker can try that address without returning.
 * Python reads element 0 every few instructions, and raises KeyboardInterrupt on a signal.
 */
const interrupt = {
  token: "",
  due: Infinity,
  reads: 0,
  get 0() {
    if (++this.reads % 16 || performance.now() < this.due) return 0;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", this.token, false);
      request.send();
      this.due = performance.now() + GRACE;
      return 0;
    } catch {
      this.due = Infinity;
      return SIGINT;
    }
  },
  set 0(_) {},
};

/**
 * Pyodide with the first part. It is compiled as it comes: a whole copy in this worker would stay in
 * memory for long, since little here starts a collection.
 * @param {string} root @param {PythonFiles} files
 */
async function load(root, files) {
  const first = [files.wasm, files.stdlib, files.parts.start];
  const total = first.reduce((sum, { bytes }) => sum + bytes, 0);
  let received = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    tell({ progress: received / total });
  };
  const [wasm, stdlib] = [new DecompressionStream("gzip"), new DecompressionStream("gzip")];
  const downloads = first.map((asset) => download(root, asset, count));

  async function boot() {
    const code = [files.loader, files.module].map(({ path }) => import(root + path));
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(code);
    // Pyodide can only fetch these two, so for a moment `fetch` gives what is on its way already.
    const network = self.fetch;
    self.fetch = async (address) =>
      String(address).endsWith(".wasm")
        ? new Response(wasm.readable, { headers: { "Content-Type": "application/wasm" } })
        : new Response(stdlib.readable);
    const booted = await loadPyodide({ indexURL: root, lockFileContents: files.lock, createPyodideModule });
    self.fetch = network;
    return booted;
  }

  // Pyodide would wait for ever for a stream that breaks off.
  const inflating = [wasm, stdlib].map(async ({ writable }, k) => (await downloads[k]).pipeTo(writable));
  const [pyodide, app] = await Promise.all([boot(), downloads[2].then(bufferOf), ...inflating]);
  pyodide.unpackArchive(app, PART, { extractDir: APP });
  return pyodide;
}

/** Returns the function that answers a request. @param {string} root @param {PythonFiles} files */
async function start(root, files) {
  const pyodide = await load(root, files);
  pyodide.runPython(`import sys; sys.path.insert(0, "${APP}")`);
  const python = pyodide.pyimport("svmviz.site.worker");
  python.start(APP);
  pyodide.setInterruptBuffer(interrupt);
  const { respond } = python;

  /** @param {string} text @returns {Promise<FromWorker>} */
  return async function answer(text) {
    interrupt.due = performance.now() + (text.includes('"draft":true') ? DRAFT_GRACE : GRACE);
    const result = respond(text);
    interrupt.due = Infinity;
    const { reply, missing } = result.toJs({ dict_converter: Object.fromEntries });
    result.destroy();
    if (!missing) return { reply: reply ?? null };
    const archive = await download(root, files.parts[missing])
      .then(bufferOf)
      .catch(() => null);
    if (!archive) return { unreachable: true };
    pyodide.unpackArchive(archive, PART, { extractDir: APP });
    python.look_again(APP);
    return answer(text);
  };
}

/** @type {ReturnType<typeof start>} */
let starting;

addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if ("files" in data) {
      starting = start(data.root, data.files);
      await starting;
      return tell({ ready: true });
    }
    interrupt.token = data.token;
    const message = await (await starting)(data.text);
    tell(message, message.reply instanceof Uint8Array ? [message.reply.buffer] : []);
  } catch (error) {
    console.error(error);
    tell({ failure: String(error).split("\n")[0] });
  }
});
