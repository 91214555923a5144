// The way to the server: its WebSocket route, or else a slower way that the host provides.

import { isLoopback } from "../storage/address.js";
import { bytesOf, unpack } from "./wire.js";

/** @import {AnyReply, AnyRequest, RoomMessage, RoomNews} from "../types.js" */

const PATIENCE = 1500; // ms to wait for the socket before using the slower way
const PUSHED = "P".charCodeAt(0); // the first byte of a room's frame
const RETRY = [500, 1000, 2000, 4000];

export class Link {
  /**
   * @param {string} address
   * @param {(text: string | null) => void} viaHost sends the slower way; the reply is given to `receiveFromHost`
   * @param {() => void} onChange called when the socket opens, and whenever it fails
   * @param {boolean} near whether replies come without compression, which pays only over a network
   */
  constructor(address, viaHost, onChange, near = isLoopback(new URL(address).hostname)) {
    this.address = address;
    this.viaHost = viaHost;
    this.onChange = onChange;
    this.near = near;
    this.id = Date.now();
    this.failures = 0;
    /** The latest request. @type {{resolve: (reply: AnyReply) => void, text: string} | null} */
    this.pending = null;
    this.transport = "connecting";
    this.retry = 0;
    this.onOpen = () => {};
    /** Gets a room's messages, which answer no request. @type {(message: RoomNews) => void} */
    this.onNews = () => {};
    this.delivered = Promise.resolve();
    this.patience = setTimeout(() => this.use("streamlit"), PATIENCE);
    this.socket = this.connect();
  }

  connect() {
    const socket = new WebSocket(this.address);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.failures = 0;
      this.use("socket");
      this.onOpen();
    };
    socket.onmessage = ({ data }) => this.receive(typeof data === "string" ? data : new Uint8Array(data));
    socket.onclose = () => {
      this.use("streamlit");
      const wait = RETRY[Math.min(this.failures++, RETRY.length - 1)];
      this.retry = setTimeout(() => {
        this.socket = this.connect();
      }, wait);
    };
    return socket;
  }

  /** Give up a socket that seems open, but has gone silent. */
  reconnect() {
    if (this.transport !== "socket") return;
    this.close();
    this.use("streamlit");
    this.socket = this.connect();
  }

  /** Send a message to a room. Returns false if the socket is not open. @param {RoomMessage} message */
  tell(message) {
    if (this.transport === "socket") this.socket.send(JSON.stringify(message));
    return this.transport === "socket";
  }

  /** @param {string} transport */
  use(transport) {
    clearTimeout(this.patience);
    const before = this.transport;
    this.transport = transport;
    this.onChange();
    if (transport === before) return;
    if (before === "streamlit") this.viaHost(null); // or each rerun answers it again
    this.send();
  }

  /** An earlier request that is still open gets the reply {superseded: true}. @param {AnyRequest} request @returns {Promise<AnyReply>} */
  ask(request) {
    const { ask, ...fields } = request; // the server looks for `ask` at the start
    this.pending?.resolve({ superseded: true });
    return new Promise((resolve) => {
      this.pending = { resolve, text: JSON.stringify({ ask, ...fields, near: this.near, id: ++this.id }) };
      this.send();
    });
  }

  send() {
    if (!this.pending) return;
    if (this.transport === "socket") this.socket.send(this.pending.text);
    if (this.transport === "streamlit") this.viaHost(this.pending.text);
  }

  /** @param {{text?: string, packed?: string}} reply */
  receiveFromHost({ text, packed = "" }) {
    return this.receive(text ?? bytesOf(packed));
  }

  /** News keep their order, although a frame takes a while to unpack. @param {RoomNews | Promise<AnyReply>} news */
  deliver(news) {
    this.delivered = this.delivered
      .then(async () => this.onNews(/** @type {RoomNews} */ (await news)))
      .catch(reportError);
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  async receive(message) {
    if (typeof message === "string" && message.startsWith('{"room":')) return this.deliver(JSON.parse(message));
    if (message[0] === PUSHED) return this.deliver(unpack(/** @type {Uint8Array<ArrayBuffer>} */ (message)));
    if (!this.pending) return;
    const reply = typeof message === "string" ? JSON.parse(message) : await unpack(message);
    if (!this.pending || (reply.id !== this.id && reply.id !== null)) return;
    const { resolve } = this.pending;
    this.pending = null;
    resolve(reply);
  }

  close() {
    clearTimeout(this.retry);
    clearTimeout(this.patience);
    this.socket.onclose = null;
    this.socket.close();
  }
}
