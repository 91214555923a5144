// "Copy embed code": a figure or an iframe of the present scene or lesson, with the controls that the teacher picks.

import { button, div, el, fill } from "../base/dom.js";
import { copyable } from "./copyable.js";
import { queryFor } from "./query.js";

/** @import {Needs} from "../needs.js" */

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
