// The deck on the stage, and where a deck comes from: the host, a drop, or svmviz itself.

import { Database } from "../storage/database.js";

/** @import {AnyReply, AnyRequest, Deck, DeckSlide, Host, OpenRequest, Opening} from "../types.js" */
/** @typedef {(request: AnyRequest) => Promise<AnyReply>} Send */

export const OWN = "own-"; // starts the name of a deck that was dropped
const IMAGE = /^data:image\/(png|jpeg|gif|webp|svg\+xml);base64,/;
const database = new Database(globalThis, "svmviz-decks", ["decks", "titles"]);

/** What a document has as its `lesson`. @param {DeckSlide} slide */
export const keyOf = ({ deck, id }) => `${deck}/${id}`;

/** A slide without the words and the points, which a frame does not need. @param {DeckSlide} slide @returns {DeckSlide} */
export function brief(slide) {
  const choices = slide.choices.map(() => "");
  return { ...slide, heading: "", text: "", solution: "", notes: "", macros: "", mistakes: [], choices, data: null };
}

/** Python's markup has only the name of an image's file. @param {Element} node @param {Record<string, string>} images */
export function fillImages(node, images) {
  for (const image of node.querySelectorAll("img")) {
    const address = images[image.dataset.file ?? ""];
    if (typeof address === "string" && IMAGE.test(address)) image.src = address;
  }
}

/** The decks that were dropped in this browser, the latest first. @returns {Promise<{name: string, title: string, time: number}[]>} */
export async function keptDecks() {
  const [all = []] = await database.transact("readonly", ([, titles]) => [titles.getAll()]).catch(() => []);
  return all.sort((/** @type {{time: number}} */ a, /** @type {{time: number}} */ b) => b.time - a.time);
}

/** Rejects if the browser refuses. @param {Deck} deck */
export async function keepDeck(deck) {
  const { name, title } = deck;
  await database.transact("readwrite", ([decks, titles]) => [
    decks.put(deck, name),
    titles.put({ name, title, time: Date.now() }, name),
  ]);
}

/** @param {string} name */
export const forgetDeck = (name) =>
  database.transact("readwrite", (stores) => stores.map((store) => store.delete(name)));

export class Decks {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    /** The latest that was opened. @type {Deck | null} */
    this.deck = null;
    /** Those of the deck or, on a phone in a room, of the lecturer's slide. @type {Record<string, string>} */
    this.images = {};
    /** What could not be done as the last address asked. */
    this.notice = "";
    /** The name in the last address, which decides the points of each slide that varies. */
    this.student = "";
    /** In a room, all get the example itself. */
    this.inRoom = () => Boolean(host.storage?.noted("sessionStorage", "room secret"));
  }

  /** A slide that varies, with whose problem it is to be. @param {DeckSlide} slide */
  personal(slide, student = this.student, another = 0) {
    return slide.vary && !slide.example && (student || another) ? { ...slide, student, another } : slide;
  }

  /** @param {Deck} deck */
  take(deck) {
    Object.assign(this, { deck, images: deck.images });
  }

  /** Throws if there is no such deck. @param {string} name @param {Send} send */
  async load(name, send) {
    if (this.deck?.name === name) return this.deck;
    const read = () => database.transact("readonly", ([decks]) => [decks.get(name)]).catch(() => []);
    /** @type {Deck | undefined} */
    let deck;
    if (Object.hasOwn(this.host.decks?.titles ?? {}, name)) deck = await this.host.decks?.load(name);
    else if (name.startsWith(OWN)) [deck] = await read();
    else {
      const reply = await send({ ask: "deck", name });
      if (reply.error) throw new Error(reply.error);
      ({ deck } = reply);
    }
    if (!deck?.slides?.length) throw new Error(`This browser has no deck “${name}”. Drop its file on the page.`);
    this.take(deck);
    return deck;
  }

  /** @param {string | null | undefined} key */
  slide(key) {
    return this.deck?.slides.find((slide) => keyOf(slide) === key);
  }

  /** The slides that this one stands among, as a list of lessons. @param {DeckSlide} shown */
  course(shown) {
    const { slides, slots } = this.deck && this.slide(keyOf(shown)) ? this.deck : { slides: [shown], slots: [] };
    return slides.map((slide, k) => ({ name: keyOf(slide), title: slide.title, slot: slots[k] }));
  }

  /** Python's opening of an address, with the slide that it names. @param {string} address @param {Send} send */
  async open(address, send) {
    const request = await this.requestFor(address, send);
    let reply = await send({ ask: "open", ...request });
    if (reply.error && request.slide) {
      this.notice = `The slide cannot be opened. ${reply.error}`;
      reply = await send({ ask: "open", address });
    }
    if (reply.error) throw new Error(reply.error);
    return /** @type {Opening} */ ({ ...reply, notices: [this.notice, ...(reply.notices ?? [])].filter(Boolean) });
  }

  /** The request that opens an address, with the slide that it names. @param {string} address @param {Send} send @returns {Promise<OpenRequest>} */
  async requestFor(address, send) {
    const query = new URLSearchParams(address);
    const { decks, storage } = this.host;
    const bare = !["deck", "lesson", "scene", "dataset", "task"].some((name) => query.has(name));
    if (bare && decks?.first) {
      query.set("deck", decks.first);
      if (!query.has("present")) query.set("present", "true");
    }
    const [name, wanted] = [query.get("deck"), query.get("slide")];
    this.notice = "";
    this.student = query.get("student")?.trim().slice(0, 200) ?? "";
    if (name === null) return { address };
    try {
      const { slides, mistakes } = await this.load(name, send);
      const last = query.has("present") ? null : storage?.noted("localStorage", `slide ${name}`);
      const slide = slides.find(({ id }, k) => id === (wanted ?? last) || String(k + 1) === wanted);
      this.notice = wanted && !slide ? `The deck has no slide “${wanted}”, so it starts at its first.` : "";
      this.notice ||= summary(mistakes);
      const another = Number(/^\d{1,9}$/.exec(query.get("another") ?? ""));
      const shown = slide ?? slides[0];
      return { address: String(query), slide: this.inRoom() ? shown : this.personal(shown, this.student, another) };
    } catch (error) {
      this.notice = /** @type {Error} */ (error).message;
      return { address };
    }
  }
}

/** @param {string[]} mistakes */
export function summary([first, ...others]) {
  if (!first) return "";
  return others.length ? `The deck has ${others.length + 1} mistakes. ${first}` : `The deck has a mistake. ${first}`;
}
