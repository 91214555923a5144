// The decks that were read when the site was built: the lecturer's, and those that come with svmviz.

/** @import {AnyReply, AnyRequest, Deck} from "../types.js" */
/** @typedef {{decks: Record<string, {path: string, title: string}>, shipped: Record<string, string>}} DeckFiles */

export class SiteDecks {
  /** @param {string} root the site's address @param {DeckFiles} files */
  constructor(root, files) {
    this.root = root;
    this.files = files;
    this.titles = Object.fromEntries(Object.entries(files.decks).map(([name, { title }]) => [name, title]));
    /** The file of each slide's stored replies. @type {WeakMap<object, string>} */
    this.replies = new WeakMap();
  }

  /** One of the lecturer's. @param {string} name */
  load(name) {
    return this.read(this.files.decks[name].path);
  }

  /** The reply to a request for a deck that comes with svmviz, or null for any other. @param {AnyRequest} request @returns {Promise<AnyReply> | null} */
  answer(request) {
    if (request.ask !== "deck" || !request.name || !Object.hasOwn(this.files.shipped, request.name)) return null;
    return this.read(this.files.shipped[request.name]).then(
      (deck) => ({ deck }),
      ({ message }) => ({ error: message }),
    );
  }

  /** @param {string} path @returns {Promise<Deck>} */
  async read(path) {
    const response = await fetch(this.root + path).catch(() => null);
    if (!response?.ok) throw new Error("The deck could not be loaded. Go online, and reload.");
    const { deck, replies } = await response.json();
    for (const [k, slide] of deck.slides.entries()) this.replies.set(slide, replies[k]);
    return deck;
  }
}
