// Keeps a visitor's points across reloads. A tab remembers exactly what it showed of each data set;
// the browser remembers the last few that were edited or brought, for when that tab has been closed.

import { pick, same } from "./dom.js";

const KEY = "svmviz-points-1";
const MOST = 8;
const OWN = "own ";

function read(area) {
  try {
    const entries = JSON.parse(window[area].getItem(KEY));
    return Array.isArray(entries) ? entries : [];
  } catch {
    return [];
  }
}

function write(area, slot, entry) {
  const entries = read(area);
  const all = [...(entry ? [entry] : []), ...entries.filter((other) => other?.slot !== slot)];
  // Entries that only say "as generated" must not push out those with points.
  const kept = [true, false].flatMap((full) => all.filter((e) => Boolean(e?.data) === full).slice(0, MOST));
  if (!same(kept, entries)) window[area].setItem(KEY, JSON.stringify(kept));
}

/** The name under which a state's points are kept: its lesson, or where they came from. */
export function slotOf(layout, { settings, data }) {
  if (layout.lesson) return `lesson ${layout.lesson}`;
  if (settings.dataset === "own") return OWN + JSON.stringify([data.name, data.features, data.classes]);
  const used = Object.entries(layout.sources[settings.dataset] ?? {});
  return [settings.dataset, ...used.map(([name, usual]) => settings[name] ?? usual)].join(" ");
}

/** Whether these points would be lost with the page, since the server cannot make them again. */
export const isPersonal = ({ data, settings }) => Boolean(data.X && (data.edited || (settings.dataset === "own" && data.X.length)));

/**
 * Returns false if the browser refuses to store the points. Edits from an earlier visit give way
 * only if `deliberate`: when the visitor has edited or discarded these points.
 */
export function remember(layout, doc, deliberate) {
  const slot = slotOf(layout, doc);
  const entry = isPersonal(doc) && { slot, data: doc.data, settings: pick(doc.settings, layout.preparation) };
  const earlier = read("localStorage").find((other) => other?.slot === slot);
  try {
    write("sessionStorage", slot, entry || { slot });
    if (deliberate || (entry && !earlier?.data?.edited)) write("localStorage", slot, entry);
    return true;
  } catch {
    return !entry;
  }
}

/** The points kept for this state. Unless `exactly`, a visitor's table is the one last shown. */
export function recall(layout, doc, exactly) {
  const slot = slotOf(layout, doc);
  const fits = (other) => other?.slot === slot || (!exactly && slot.startsWith(OWN) && other?.slot?.startsWith?.(OWN));
  const entry = [...read("sessionStorage"), ...read("localStorage")].find(fits);
  return Array.isArray(entry?.data?.X) && Array.isArray(entry.data.y) ? entry : null;
}
