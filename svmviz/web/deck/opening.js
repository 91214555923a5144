// The ways to a deck: the list in the menu, a dropped file, and the file that the server follows.

import { button, div, el, showDialog } from "../base/dom.js";
import { base64Of } from "../client/wire.js";
import { forgetDeck, keepDeck, keptDecks, keyOf, summary } from "./decks.js";

/** @import {Needs} from "../needs.js" */
/** @import {Deck} from "../types.js" */
/** @typedef {Needs<"store" | "page" | "host" | "messages" | "navigation" | "run" | "command">} Opening */

const LARGEST = 20_000_000; // bytes
const KINDS = [".md", ".markdown", ".qmd", ".rmd", ".zip"];
const UNSTORED = "This browser cannot store the deck, so after a reload drop it again.";

/** Show a deck in the place of the one before, at the same slide if it is a new version. @param {Opening} needs @param {Deck} deck */
export async function showDeck({ store, messages, navigation }, deck) {
  const { decks } = navigation;
  const { slide, lesson } = store.doc;
  const place = Math.max(decks.deck?.slides.findIndex((each) => keyOf(each) === lesson) ?? 0, 0);
  const again = slide?.deck === deck.name;
  decks.take(deck);
  const shown = again ? (decks.slide(lesson) ?? deck.slides[place] ?? deck.slides.at(-1)) : deck.slides[0];
  if (again) await navigation.renewSlide(keyOf(shown));
  else await navigation.turnPage(keyOf(shown));
  messages.keep("address", summary(deck.mistakes));
}

/** @param {Opening} needs @param {File[]} files */
function openFiles(needs, files) {
  needs.run(async () => {
    if (!files.some(({ name }) => KINDS.some((kind) => name.toLowerCase().endsWith(kind))))
      throw new Error("Drop a deck here: a Markdown file, or a zip file. A table goes into “Your own data”.");
    if (files.reduce((sum, { size }) => sum + size, 0) > LARGEST)
      throw new Error("The deck is larger than the limit of 20 MB.");
    const contents = await Promise.all(files.map(async (file) => [file.name, await base64Of(file)]));
    const { deck } = await needs.command({ ask: "deck", files: Object.fromEntries(contents) }, false);
    const refused = await keepDeck(deck).catch(() => true);
    await showDeck(needs, deck);
    needs.messages.keep("deck", refused ? UNSTORED : "");
  });
}

/** @param {Opening} needs @param {AbortSignal} signal */
export function takeDroppedDecks(needs, signal) {
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    needs.page.root.querySelector("dialog")?.close();
    openFiles(needs, [...event.dataTransfer.files]);
  };
  document.addEventListener("dragover", onDrag, { signal });
  document.addEventListener("drop", onDrag, { signal });
}

/** @param {Opening} needs */
export async function showDecks(needs) {
  const { page, host, navigation, run } = needs;
  const own = (await keptDecks()).map(({ name, title }) => /** @type {const} */ ([name, title]));
  const titles = new Map([...Object.entries(host.decks?.titles ?? {}), ...own]);
  for (const [name, title] of Object.entries(page.layout.decks)) if (!titles.has(name)) titles.set(name, title);
  const items = [...titles].map(([name, title]) => {
    const open = () => {
      dialog.close();
      run(() => navigation.followAddress(String(new URLSearchParams({ deck: name, ...presenting }))));
    };
    const remove = async () => {
      if (eraser.textContent === "Delete") return eraser.replaceChildren("Delete for good");
      await forgetDeck(name);
      item.remove();
    };
    const eraser = button("Delete", () => run(remove));
    /** @type {HTMLElement} */
    const item = el("li", { class: "sv-deck" }, button(title, open), own.some(([kept]) => kept === name) && eraser);
    return item;
  });
  const presenting = page.presenting ? { present: "true" } : undefined;
  const chooser = el("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () => {
    openFiles(needs, [...(chooser.files ?? [])]);
    dialog.close();
  });
  const dialog = showDialog(
    page.root,
    "Decks",
    el("ol", { class: "sv-index" }, ...items),
    div(
      "own-deck",
      button("Open your own…", () => chooser.click()),
      el("small", {}, "A Markdown file, or a zip file with its images and tables. You can also drop it on the page."),
      chooser,
    ),
  );
}
