// <svm-figure>: a stage in somebody else's page. All figures of a page share one Python.

import { button, div, el } from "../base/dom.js";
import { placeOf, setZoom } from "../base/screen.js";
import { takeKatexFrom } from "../formulas/element.js";
import { embeddedHost } from "../hosts/iframe.js";
import { mount } from "../stage.js";
import { SiteDecks } from "./decks.js";
import { Fragments } from "./fragments.js";
import { Python } from "./python.js";

/** @import {Stage} from "../stage.js" */
/** @import {Deck} from "../types.js" */
/** @typedef {{python: import("./python.js").PythonFiles, styles: string[], katex: string} & import("./decks.js").DeckFiles} Site */

const NEAR = "600px"; // from the screen, where a figure starts to load
const LEAST = { width: 720, height: 446 }; // that a stage needs side by side. A slide with less room shrinks it.
const TYPED = "textarea, select, input:is([type=text], [type=number], :not([type]))";

/** Whether the page behind an element is dark. @param {Element | null} node @returns {boolean} */
function isDark(node) {
  if (!node) return false;
  const [red, green, blue, alpha = 1] = (getComputedStyle(node).backgroundColor.match(/[\d.]+/g) ?? []).map(Number);
  return alpha < 0.5 ? isDark(node.parentElement) : red + green + blue < 384;
}

/** @param {string} root the site's address @param {Site} site */
export function define(root, site) {
  if (customElements.get("svm-figure")) return;
  /** Those that have come near the screen. @type {Set<Figure>} */
  const wanted = new Set();
  let failure = "";
  const python = new Python(root, site.python, (news) => {
    failure = news.failure ? `The solver could not be loaded. ${news.failure}` : "";
    for (const figure of wanted) figure.report(failure, news.progress);
  });
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        const figure = /** @type {Figure} */ (target);
        if (isIntersecting) figure.want();
        figure.stage?.views.setNear(isIntersecting);
      }
    },
    { rootMargin: NEAR },
  );
  // Fonts count only in the page's own styles. The other rules stay within each figure.
  takeKatexFrom(async () => ({ script: `${root}${site.katex}katex.js`, style: `${root}${site.katex}fonts.css` }));

  const published = new SiteDecks(root, site);

  class Figure extends HTMLElement {
    static observedAttributes = ["address"];

    constructor() {
      super();
      /** @type {Stage | null} */
      this.stage = null;
      this.starts = 0;
      this.timer = 0;
      this.scale = 1;
      this.fragments = new Fragments(this);
      this.room = div("cell");
      this.note = el("p", { class: "sv-figure-note", role: "status" });
      this.bar = el("progress", { max: 1, value: 0, hidden: true, "aria-label": "Loading the solver" });
      const reset = button("Reset", () => this.start());
      reset.className = "sv-figure-reset";
      const links = site.styles.map((path) => el("link", { rel: "stylesheet", href: root + path }));
      this.styled = Promise.all(links.map((link) => new Promise((onload) => Object.assign(link, { onload }))));
      this.frame = el("div", { class: "sv-figure", hidden: true }, this.room, reset, this.note, this.bar);
      this.sized = el("style");
      this.attachShadow({ mode: "open" }).append(...links, this.sized, el("slot"), this.frame);
      this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
      this.listen();
    }

    connectedCallback() {
      this.fragments.expect(this.ownDeck?.slides[0].reveal.length ?? 0);
      sight.observe(this);
      const around = this.fragments.inSlides ? (this.closest("section")?.children ?? []) : [];
      for (const node of [this, ...around]) this.sizes.observe(node);
    }

    /** One that is only moved keeps its state. */
    disconnectedCallback() {
      queueMicrotask(() => {
        if (this.isConnected) return;
        sight.unobserve(this);
        this.sizes.disconnect();
        wanted.delete(this);
        this.stop();
      });
    }

    attributeChangedCallback() {
      if (wanted.has(this)) this.start();
    }

    /** The deck of one slide, which the Quarto extension writes into the element. @returns {Deck | null} */
    get ownDeck() {
      return JSON.parse(this.querySelector("script[type='application/json']")?.textContent ?? "null");
    }

    want() {
      if (wanted.has(this)) return;
      wanted.add(this);
      python.start();
      this.start();
    }

    /** @param {string} problem @param {number} [progress] */
    report(problem, progress = 1) {
      this.note.textContent = problem;
      Object.assign(this.bar, { value: 0.8 * progress, hidden: Boolean(problem || this.stage) });
    }

    stop() {
      this.starts++;
      clearInterval(this.timer);
      if (this.stage) this.sizes.unobserve(this.stage.page.root);
      this.stage?.close();
      this.stage = null;
      this.removeAttribute("live");
    }

    async start() {
      this.stop();
      const [start, own] = [this.starts, this.ownDeck];
      const address = own ? `deck=${own.name}` : (this.getAttribute("address") ?? "").replace(/^[^=]*\?/, "");
      const decks = own ? { titles: { [own.name]: own.title }, load: async () => own } : published;
      const asker = {}; // not the figure, or a stage that was closed could still stop the requests of the next one
      const host = embeddedHost(address, (request) => published.answer(request) ?? python.ask(request, asker));
      const dark = () => isDark(this);
      const scale = () => (this.fragments.inSlides ? this.scale : 1);
      /** @param {number} _ @param {boolean} hasStep */
      const takesClicker = (_, hasStep) => hasStep && !this.fragments.inSlides;
      await this.styled;
      this.frame.hidden = false;
      const words = !own || Boolean(own.slides[0].ask || own.slides[0].lesson);
      Object.assign(this.frame.dataset, { bare: Boolean(own), words, dark: dark(), onSlide: this.fragments.inSlides });
      this.report(failure, 0);
      try {
        const stage = await mount(this.room, { ...host, decks, isDark: dark, ownsPage: false, takesClicker, scale });
        if (start !== this.starts) return stage.close();
        this.stage = stage;
        this.sizes.observe(stage.page.root);
        this.report("");
        this.fragments.drive(stage);
        this.timer = setInterval(() => this.watch(stage), 100);
      } catch (error) {
        if (start === this.starts) this.report(/** @type {Error} */ (error).message);
      }
    }

    /** On a slide it takes the room that the words leave. In a narrow page it is as high as its one column. */
    fit() {
      if (!this.offsetWidth) return;
      const [slide, slides] = [this.closest("section"), this.closest(".reveal .slides")];
      if (slide && slides instanceof HTMLElement) {
        const { top, scale } = placeOf(slide);
        const parts = slide.querySelectorAll(":scope > *, :has(svm-figure)"); // columns outgrow their wrapper
        const ends = [this, ...parts].filter((node) => getComputedStyle(node).position !== "absolute");
        const used = (Math.max(...ends.map((node) => node.getBoundingClientRect().bottom)) - top) / scale;
        const left = slides.offsetHeight - used + this.offsetHeight - 8;
        const room = Math.min(Math.max(left, LEAST.height / 2), slides.offsetHeight);
        if (Math.abs(room - this.offsetHeight) > 1)
          this.sized.textContent = `:host { --sv-height: ${Math.floor(room)}px }`;
        const shrunk = Math.min(this.offsetWidth / LEAST.width, this.offsetHeight / LEAST.height, 1);
        this.frame.style.setProperty("--sv-shrunk", String(shrunk));
      } else if (this.stage) {
        const column = this.offsetWidth <= 700 && this.stage.page.root.offsetHeight;
        this.frame.dataset.column = String(Boolean(column));
        this.sized.textContent = column ? `@media screen { :host { height: ${column + 26}px !important } }` : "";
      }
    }

    /** No event tells of a slide's scale. @param {Stage} stage */
    watch(stage) {
      if (stage.page.frame && !this.hasAttribute("live")) {
        this.setAttribute("live", "");
        stage.views.surface.dataset.live = "true";
      }
      if (!this.fragments.inSlides || !this.offsetWidth) return;
      this.scale = placeOf(this.frame).scale;
      this.fragments.keepUp(stage);
      if (setZoom(placeOf(this).scale)) for (const figure of wanted) figure.stage?.invalidate();
      stage.views.showState();
    }

    /** The page gets the keys that the figure has no use for, and the focus once the pointer lets go. */
    listen() {
      this.frame.addEventListener("keydown", (event) => {
        const target = /** @type {HTMLElement} */ (event.target);
        const own =
          target.matches(TYPED) || (target.matches("input, button, summary") && /^( $|Enter|Arrow)/.test(event.key));
        if ((event.defaultPrevented || own || target.closest("dialog")) && !event.key.startsWith("Page"))
          event.stopPropagation();
      });
      this.frame.addEventListener("pointerup", () =>
        setTimeout(() => {
          const focused = /** @type {HTMLElement | null} */ (this.shadowRoot?.activeElement);
          if (this.fragments.inSlides && !focused?.matches(TYPED) && !focused?.closest("dialog")) focused?.blur();
        }),
      );
      this.frame.addEventListener("touchstart", (event) => event.stopPropagation(), { passive: true });
      this.frame.addEventListener("pointerdown", (event) => this.fragments.inSlides && event.stopPropagation());
    }
  }

  customElements.define("svm-figure", Figure);
}
