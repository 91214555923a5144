// The query by which others open what is on the stage: from a QR code, an iframe or a figure.

import { OWN } from "../deck/decks.js";
import { queryOf } from "../storage/address.js";

/** @import {Needs} from "../needs.js" */
/** @import {Host} from "../types.js" */

const UNPUBLISHED =
  "Others cannot open this deck yet. Publish it with “svmviz site OUT --deck”, and share it from there.";

/** Whether zooming or panning has left points outside the window. @param {Needs<"store" | "page">} needs */
function isCloseUp({ store, page: { frame } }) {
  const { data, viewpoint } = store.doc;
  if (!viewpoint.box) return false;
  const [low, high] = viewpoint.box;
  return !frame?.main.editable || data.X.some((point) => point.some((x, k) => x < low[k] || x > high[k]));
}

/** A dropped deck is in one browser, and a server gives its deck only to its own machine. @param {Host} host @param {string} deck */
const isUnpublished = ({ decks, address }, deck) =>
  deck.startsWith(OWN) || (deck === decks?.first && address?.linked === address?.shared);

/** An address is enough for points as they come; others need a scene. @param {Needs<"store" | "page" | "host" | "exporter">} needs */
export async function queryFor({ store, page, host, exporter }) {
  const { lesson, slide, settings, data, viewpoint } = store.doc;
  if (slide && isUnpublished(host, slide.deck)) throw new Error(UNPUBLISHED);
  if (slide) {
    const whose = Object.entries({ student: slide.student, another: slide.another }).filter(([, value]) => value);
    return String(new URLSearchParams({ deck: slide.deck, slide: slide.id, ...Object.fromEntries(whose) }));
  }
  if (lesson) return `lesson=${lesson}`;
  const plain = !data.edited && settings.dataset !== "own" && !viewpoint.pins.length && !viewpoint.camera;
  const wholeStory = (viewpoint.story ?? null) === null;
  return plain && wholeStory && !isCloseUp({ store, page })
    ? queryOf(settings, page.layout.defaults)
    : `scene=${await exporter.link()}`;
}
