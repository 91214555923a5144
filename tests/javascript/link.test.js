import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Link } from "../../svmviz/web/client/link.js";

globalThis.reportError = assert.fail;
globalThis.WebSocket = class {
  close() {}
};

function pushed(message) {
  const text = Buffer.from(JSON.stringify(message));
  const length = Buffer.from(Uint32Array.of(text.length).buffer);
  return Uint8Array.from([...Buffer.from("P"), ...deflateSync(Buffer.concat([length, text]))]);
}

test("a room's news do not overtake a frame that is being unpacked", async () => {
  const ignore = () => {};
  const link = new Link("ws://127.0.0.1/svmviz-live", ignore, ignore);
  const heard = [];
  link.onNews = (message) => heard.push(message);
  link.receive(pushed({ frame: "picture" }));
  link.receive('{"room":"activity"}');
  await link.delivered;
  link.close();
  assert.deepEqual(heard, [{ frame: "picture" }, { room: "activity" }]);
});
