// The page's address, for a stage that owns its page.

import { keysOf, same } from "../base/values.js";

/** @import {Chosen, Settings, Values} from "../types.js" */

/** The settings that differ from their defaults, after any `more`. @param {Chosen} settings @param {Settings} defaults @param {Values} more */
export function queryOf(settings, defaults, more = {}) {
  const changed = keysOf(defaults).filter((name) => !same(settings[name] ?? null, defaults[name]));
  const entries = [...Object.entries(more), ...changed.map((name) => [name, settings[name]])];
  const given = entries.filter(([, value]) => value !== null && value !== undefined);
  return String(new URLSearchParams(Object.fromEntries(given))).replaceAll("%2C", ",");
}

/** @param {string} host */
export const isLoopback = (host) => /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(host);

export class Address {
  /**
   * @param {string | null} sharedHost this machine's name on the network, if the server listens there
   * @param {string | null} site the static site's address, if there is one
   */
  constructor(sharedHost = null, site = null) {
    this.site = site;
    // A page such as about:srcdoc has no address that others could start from.
    const shared = new URL(location.href);
    Object.assign(shared, { pathname: shared.pathname.replace(/\/*$/, "/"), search: "", hash: "" });
    if (sharedHost && isLoopback(shared.hostname)) shared.hostname = sharedHost;
    /** The app's address, as others reach it. */
    this.shared = shared.href;
    /** The page that a link opens, and the one that an iframe shows. */
    this.linked = site ?? this.shared;
    this.embedded = site ? `${site}embed.html` : `${this.shared}embed`;
  }

  read() {
    return location.search.slice(1);
  }

  /** Only a turned page enters the history, so Back skips the positions of sliders. @param {string} query */
  write(query, turned = false) {
    if (query !== this.read())
      history[turned ? "pushState" : "replaceState"]({}, "", location.pathname + (query && `?${query}`));
  }

  /** @param {() => void} onTravel @param {AbortSignal} signal */
  listen(onTravel, signal) {
    addEventListener("popstate", onTravel, { signal });
  }
}
