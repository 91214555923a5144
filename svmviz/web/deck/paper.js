// What the browser's Print gives of a deck: a question sheet, or its key.
// A page cannot ask for anything once printing has begun, so the sheets are gathered in idle time.

import { button, div, el, fill } from "../base/dom.js";
import { readyForPaper } from "../formulas/element.js";
import { marked } from "./answer.js";
import { fillImages } from "./decks.js";

/** @import {Job} from "../client/scheduler.js" */
/** @import {Needs} from "../needs.js" */
/** @import {DeckSlide, Reply} from "../types.js" */

const NOT_READY = "This slide is not ready yet. Wait a moment, and print again.";

/** @param {string} name @param {string | undefined} markup which Python has made, and has checked */
const block = (name, markup) => markup && Object.assign(div(name), { innerHTML: markup });

/** @param {string} svg */
const picture = (svg) =>
  el("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "The slide's picture" });

/** @param {Reply<"sheet">} sheet @param {number} number @param {boolean} key */
function section(sheet, number, key) {
  const { heading = "", form, points = [], error } = sheet;
  const groups = (form?.parts ?? [])
    .flatMap(({ groups }) => groups)
    .map(({ label, options }) =>
      div("listed", label, el("ol", { type: "A" }, ...options.map((option) => el("li", {}, marked(option))))),
    );
  const rows = points.map((row) => el("tr", {}, ...row.map((cell, k) => el(k ? "td" : "th", {}, cell))));
  const pictures = (key && sheet.keyPictures) || sheet.pictures || [];
  return el(
    "section",
    {},
    el("h2", {}, `${number}. `, marked(heading)),
    error && el("p", {}, error),
    block("prose", sheet.text),
    rows.length > 0 && el("table", {}, ...rows),
    div("figures", ...pictures.map(picture)),
    ...groups,
    ...(form?.parts ?? []).map(({ prompt }) => !key && prompt && el("p", { class: "sv-blank" }, `${prompt}:`)),
    key && sheet.key && el("p", {}, el("b", {}, sheet.key)),
    key && block("prose", sheet.solution),
    key && block("notes", sheet.notes),
  );
}

export class Paper {
  /** @param {Needs<"store" | "navigation" | "scheduler" | "run" | "signal">} needs */
  constructor({ store, navigation, scheduler, run, signal }) {
    this.store = store;
    this.decks = navigation.decks;
    /** For each slide, its part of the question sheet and of the key. @type {WeakMap<DeckSlide, HTMLElement[]>} */
    this.sections = new WeakMap();
    /** @type {Promise<void> | null} */
    this.fonts = null;
    this.node = el("article", { class: "sv-paper" });
    this.key = el("input", { type: "checkbox" });
    const print = async () => {
      for (let job = this.job(); job; job = this.job()) {
        const { request, done } = job;
        done(await scheduler.command(() => request));
      }
      await this.fonts;
      await Promise.allSettled([...this.compose().querySelectorAll("img")].map((image) => image.decode()));
      window.print();
    };
    this.tools = div(
      "printing",
      button("Print", () => run(print)),
      el("label", { class: "sv-toggle" }, this.key, "With the answers"),
    );
    /** @param {boolean} printing */
    const turn = (printing) =>
      printing && this.slides.length ? document.body.append(this.compose()) : this.node.remove();
    addEventListener("beforeprint", () => turn(true), { signal });
    addEventListener("afterprint", () => turn(false), { signal });
    matchMedia("print").addEventListener("change", ({ matches }) => turn(matches), { signal });
  }

  get slides() {
    const { deck } = this.decks;
    return deck && deck.name === this.store.doc.slide?.deck ? deck.slides : [];
  }

  /** @returns {Job | null} */
  job() {
    const { slides, sections } = this;
    const slide = slides.find((each) => !sections.has(each));
    if (!slide) return null;
    /** @param {Reply<"sheet">} sheet */
    const done = (sheet) => {
      if (sheet.superseded) return;
      const both = [false, true].map((key) => section(sheet, slides.indexOf(slide) + 1, key));
      for (const node of both) fillImages(node, this.decks.images);
      if (both[1].querySelector("sv-tex")) this.fonts ??= readyForPaper();
      sections.set(slide, both);
    };
    return { request: { ask: "sheet", slide: this.decks.personal(slide) }, done, quiet: true };
  }

  compose() {
    const key = this.key.checked;
    const sections = this.slides.map(
      (slide, k) => this.sections.get(slide)?.[Number(key)] ?? section({ error: NOT_READY }, k + 1, key),
    );
    return fill(this.node, el("h1", {}, this.decks.deck?.title, key && ": the key"), ...sections);
  }
}
