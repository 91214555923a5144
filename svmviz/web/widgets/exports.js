// The one menu for taking things away, and for bringing a scene back.

import { button, div, el, fill, menu, showDialog } from "../base/dom.js";
import { isLoopback } from "../storage/address.js";
import { copyable } from "./copyable.js";
import { qrCode } from "./qr.js";
import { queryFor } from "./query.js";

/** @import {Needs} from "../needs.js" */

const LARGEST_SCENE = 20_000_000; // bytes
const LOCAL_ONLY =
  "Only this computer can reach that address. For a class, publish the site, and give svmviz its address.";

/** @param {Needs<"store" | "page" | "host" | "messages" | "navigation" | "exporter" | "run" | "command">} needs */
export function exportMenu({ store, page, host, messages, navigation, exporter, run, command }) {
  const withModel = el("input", { type: "checkbox", checked: true });
  const [pictures, files, link] = [div("pictures"), div("files"), el("div")];

  /** @param {string} what @param {string} title */
  const picture = (what, title) => [
    el("span", {}, title),
    ...["PNG", "SVG"].map((format) => {
      const saving = () => exporter.save(what, { model: withModel.checked }, format === "PNG");
      return button(`${title}, ${format}`, () => run(saving), format);
    }),
  ];
  const showLink = async () => {
    fill(link, copyable(messages, "Link", `${host.address?.linked}?scene=${await exporter.link()}`));
  };
  const showCode = async () => {
    node.open = false;
    const query = await queryFor({ store, page, host, exporter });
    const address = `${host.address?.linked}${query && `?${query}`}`;
    const { squares } = await command({ ask: "qrCode", address }, false);
    const local = isLoopback(new URL(address).hostname) && el("p", { class: "sv-local" }, LOCAL_ONLY);
    const words = [copyable(messages, "Address in the QR code", address), local];
    showDialog(page.root, "Open it on your phone", qrCode(squares), ...words).classList.add("sv-scan");
  };
  const showSlide = async () => {
    fill(link, copyable(messages, "The slide", (await exporter.make("slide")).text));
    link.querySelector("button")?.click();
  };
  const chooser = el("input", { type: "file", accept: ".json", hidden: true });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    node.open = false;
    chooser.value = "";
    if (!file) return;
    run(async () => {
      if (file.size > LARGEST_SCENE) throw new Error("This file is past the limit of 20 MB for a scene.");
      await navigation.bring(await navigation.ask({ file: await file.text() }), Boolean(page.layout.lesson));
    });
  });

  function list() {
    const { frame, layout } = page;
    const second = frame?.side && (frame.side.kind === "Panel" ? "Chart" : "3D view");
    fill(
      pictures,
      ...picture("main", frame?.tiles.length ? "Compare" : "2D view"),
      ...(second ? picture("side", second) : []),
    );
    const offered = layout.exports
      .filter(({ what }) => what !== "link" || host.address)
      .flatMap(({ what, label, help }) => [
        button(label, () => run(what === "link" ? showLink : () => exporter.save(what))),
        el("span", {}, help),
      ]);
    fill(
      files,
      ...offered,
      ...(host.address ? [button("QR code", () => run(showCode)), el("span", {}, "A link for a hall to scan.")] : []),
      button("Copy as a slide", () => run(showSlide)),
      el("span", {}, "Markdown for a deck of your own."),
      button("Open a scene…", () => chooser.click()),
      el("span", {}, "From a scene file."),
    );
    const embed = host.embedButton?.(link);
    if (embed)
      files.append(
        embed,
        el("span", {}, `${host.address?.site ? "A live figure, or an iframe," : "An iframe"} for a course page.`),
      );
    fill(link);
  }

  const model = el("label", { class: "sv-toggle" }, withModel, "With the model");
  const node = menu(["Share"], pictures, model, files, link, chooser);
  node.classList.add("sv-share");
  node.dataset.group = "Share";
  node.firstElementChild?.addEventListener("click", list);
  const open = () => {
    list();
    node.open = true;
  };
  return { node, list, open };
}
