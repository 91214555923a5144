import assert from "node:assert/strict";
import { test } from "node:test";
import { Link } from "../../svmviz/web/client/link.js";
import { Seat } from "../../svmviz/web/room/seat.js";

const ignore = () => {};
globalThis.document = { addEventListener: ignore };

/** A seat on a clock that the test turns, and the sockets that it has made. */
function seated({ mock }) {
  const sockets = [];
  mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  globalThis.WebSocket = class {
    constructor() {
      sockets.push(this);
    }
    send() {}
    close() {
      this.onclose?.();
    }
  };
  const hooks = { follows: () => true, onChange: ignore, onNews: ignore };
  const connect = (onChange) => new Link("ws://127.0.0.1/svmviz-live", ignore, onChange);
  const seat = new Seat("code", { noted: () => null, note: ignore }, connect, hooks);
  const wait = (ms) => {
    for (let k = 0; k < ms; k += 100) mock.timers.tick(100);
  };
  return { seat, sockets, wait };
}

test("a socket that opens just before a sign of life is due has its full time to answer", (context) => {
  const { seat, sockets, wait } = seated(context);
  wait(3900);
  sockets[0].onopen();
  wait(3000);
  seat.receive({ room: "joined", seat: 1, order: 0 });
  wait(3000);
  assert.deepEqual([sockets.length, seat.state], [1, "seated"]);
});

test("a socket that has gone silent is replaced", (context) => {
  const { sockets, wait } = seated(context);
  sockets[0].onopen();
  wait(4100);
  assert.equal(sockets.length, 2);
});

test("a socket that never opens is replaced", (context) => {
  const { sockets, wait } = seated(context);
  wait(9000);
  assert.equal(sockets.length, 1);
  wait(6000);
  assert.equal(sockets.length, 2);
});
