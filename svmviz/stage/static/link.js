// The way to the server: its WebSocket route, or else Streamlit's reruns. One request at a time.

import { decode } from "./wire.js";

const PATIENCE = 1500; // ms to wait for the socket before using the slower way
const RETRY = [500, 1000, 2000, 4000];

export class Link {
  /** `viaStreamlit(text)` sends a request the slower way; its reply is given to `receive`. */
  constructor(address, viaStreamlit) {
    this.address = address;
    this.viaStreamlit = viaStreamlit;
    this.id = Date.now();
    this.failures = 0;
    this.pending = null;
    this.transport = "connecting";
    this.onTransport = () => {};
    this.patience = setTimeout(() => this.use("streamlit"), PATIENCE);
    this.connect();
  }

  connect() {
    const socket = (this.socket = new WebSocket(this.address));
    socket.onopen = () => {
      this.failures = 0;
      this.use("socket");
    };
    socket.onmessage = (event) => this.receive(event.data);
    socket.onclose = () => {
      this.use("streamlit");
      const wait = RETRY[Math.min(this.failures++, RETRY.length - 1)];
      this.retry = setTimeout(() => this.connect(), wait);
    };
  }

  use(transport) {
    clearTimeout(this.patience);
    if (transport === this.transport) return;
    if (this.transport === "streamlit") this.viaStreamlit(null); // or each rerun answers it again
    this.transport = transport;
    this.onTransport();
    this.send();
  }

  ask(request) {
    return new Promise((resolve) => {
      this.pending = { resolve, text: JSON.stringify({ ...request, id: ++this.id }) };
      this.send();
    });
  }

  send() {
    if (!this.pending) return;
    if (this.transport === "socket") this.socket.send(this.pending.text);
    if (this.transport === "streamlit") this.viaStreamlit(this.pending.text);
  }

  receive(text) {
    if (!this.pending) return;
    const reply = decode(text);
    if (reply.id !== this.id && reply.id !== null) return;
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
