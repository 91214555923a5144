// "Copy embed code": a figure or an iframe of the present scene or lesson, with the controls that the teacher picks.

import { button, div, el, fill } from "../base/dom.js";
import { OWN } from "../deck/decks.js";
import { queryOf } from "../storage/address.js";
import { copyable } from "./copyable.js";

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

/** @param {string} site @param {string} address @param {string} svg */
function figureTag(site, address, svg, alt = "A support vector machine, with its points and its boundary") {
  const inert = document.implementation.createHTMLDocument(); // it loads and runs nothing
  const [script, figure, image] = ["script", "svm-figure", "img"].map((name) => inert.createElement(name));
  Object.assign(script, { type: "module", src: `${site}svmviz.js` });
  figure.setAttribute("address", address);
  figure.append(Object.assign(image, { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }));
  return `${script.outerHTML}\n${figure.outerHTML}`;
}

/** @param {Needs<"store" | "page" | "host" | "messages" | "controls" | "exporter" | "run">} needs @param {HTMLElement} place where the choices and the code appear @param {string} home the page for an iframe */
export function embedButton({ store, page, host, messages, controls: { widgets }, exporter, run }, place, home) {
  return button("Copy embed code", () =>
    run(async () => {
      const query = await queryFor({ store, page, host, exporter });
      const { lesson, controls } = page.layout;
      const inUse = widgets.filter(({ node }) => !node.hidden).map(({ control }) => control.name);
      const names = new Map([...controls].reverse().map(({ name, label }) => [name, label]));
      const labels = [...[...names].reverse(), ["tools", "Editing points"], ["views", "Choice of view"]];
      const boxes = (lesson ? [] : labels).map(([name, label]) => {
        const checked = inUse.includes(name) || !names.has(name);
        const input = el("input", { type: "checkbox", value: name, checked, onchange: () => write() });
        return { input, node: el("label", { class: "sv-toggle" }, input, label) };
      });
      const code = el("div");
      const site = host.address?.site;
      const still = site && (await exporter.make("main", { theme: "light" })).text;
      function write() {
        const picked = boxes.flatMap(({ input }) => (input.checked ? [input.value] : []));
        const address = [query, !lesson && `controls=${picked}`].filter(Boolean).join("&");
        const frame = el("iframe", {
          src: `${home}?${address}`,
          title: "svmviz",
          width: 760,
          height: lesson ? 720 : 620,
          style: "border: 0; max-width: 100%",
        });
        const figure = still && copyable(messages, "Figure tag", figureTag(site, address, still, lesson?.title));
        fill(code, figure, copyable(messages, "Embed code", frame.outerHTML));
        code.querySelector("button")?.click();
      }
      fill(place, div("picked", ...boxes.map(({ node }) => node)), code);
      write();
    }),
  );
}
