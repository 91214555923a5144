// A host inside an iframe or a figure. It takes the app's address, and `controls` names those that it offers.

import { Address } from "../storage/address.js";
import { lightHost } from "./light.js";
import { Offers } from "./offers.js";

/** @import {AnyRequest, Host} from "../types.js" */

/** An iframe starts from the same picture on each visit, and leaves its page's history alone. */
class FixedAddress extends Address {
  /** @param {string} query */
  constructor(query) {
    super();
    this.query = query;
  }

  read() {
    return this.query;
  }

  write() {}

  listen() {}
}

/** An iframe's steps come first. Then the slides around it get the focus, and reveal.js its click. @param {number} by @param {boolean} hasStep */
function takesClicker(by, hasStep) {
  if (hasStep || window === parent) return true;
  parent.focus();
  parent.postMessage(JSON.stringify({ method: by > 0 ? "next" : "prev" }), "*");
  return false;
}

/** @param {Host["ask"]} askPython @returns {Host} */
export const iframeHost = (askPython) => ({ ...embeddedHost(location.search.slice(1), askPython), takesClicker });

/** @param {string} address @param {Host["ask"]} askPython @returns {Host} */
export function embeddedHost(address, askPython) {
  const chosen = new URLSearchParams(address).get("controls")?.split(",");
  const offers = new Offers((name) => !chosen || chosen.includes(name));

  /** @param {AnyRequest} request */
  async function ask(request) {
    const reply = await askPython(request);
    const { layout, frame } = reply;
    if (frame && request.ask === "frame") reply.frame = offers.adapt(frame, request.settings);
    if (!layout) return reply;
    layout.controls = offers.keep(layout.controls);
    layout.editable &&= offers.offered("tools");
    layout.embedded = true;
    if (layout.lesson) layout.lessons = [layout.lesson];
    return reply;
  }

  return { ...lightHost, ask, address: new FixedAddress(address) };
}
