// Keeps a visitor's points across reloads. A tab remembers exactly what it showed; the browser
// remembers the last few edited data sets, for when that tab has been closed.

import { pick, same } from "./dom.js";

const KEY = "svmviz-points-1";
const MOST = 8;

function read(area) {
  try {
    const entries = JSON.parse(window[area].getItem(KEY));
    return Array.isArray(entries) ? entries : [];
  } catch {
    return [];
  }
}

const slotOf = (layout, doc) => layout.lesson ?? JSON.stringify(pick(doc.settings, layout.source));

/** Returns false if the browser refuses to store the points. */
export function remember(layout, doc) {
  const slot = slotOf(layout, doc);
  const worthKeeping = doc.data.X && (doc.data.edited || (doc.settings.dataset === "own" && doc.data.X.length));
  const entry = worthKeeping ? { slot, data: doc.data, settings: pick(doc.settings, layout.preparation) } : { slot };
  try {
    for (const area of ["sessionStorage", "localStorage"]) {
      const entries = read(area);
      const others = entries.filter((other) => other?.slot !== slot);
      const kept = [...(worthKeeping || area === "sessionStorage" ? [entry] : []), ...others];
      if (!same(kept, entries)) window[area].setItem(KEY, JSON.stringify(kept.slice(0, MOST)));
    }
    return true;
  } catch {
    return !worthKeeping;
  }
}

export function recall(layout, doc) {
  const slot = slotOf(layout, doc);
  const entry = [...read("sessionStorage"), ...read("localStorage")].find((other) => other?.slot === slot);
  return Array.isArray(entry?.data?.X) && Array.isArray(entry.data.y) ? entry : null;
}
