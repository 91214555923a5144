// Saving the views as files for slides.

import { button, el, menu } from "./dom.js";

const SLIDE = [1920, 1080];

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function png(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const canvas = new OffscreenCanvas(...SLIDE);
  canvas.getContext("2d").drawImage(image, 0, 0, ...SLIDE);
  return canvas.convertToBlob();
}

export function pictureMenu(stage) {
  const withModel = el("input", { type: "checkbox", checked: true });

  async function ask(request) {
    const { settings } = stage.store.doc;
    const hide = [...settings.hide.filter((layer) => layer !== "model"), ...(withModel.checked ? [] : ["model"])];
    const view = { ...stage.request().view, ghost: withModel.checked ? stage.store.view.ghost : [] };
    const second = ["map", "held"].includes(settings.view) ? "auto" : settings.view;
    const reply = await stage.pacer.errand({ ...request, theme: stage.look.theme, settings: { ...settings, hide, view: second }, view });
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  const svg = async () => (await ask({ ask: "picture" })).svg;
  const makers = [
    ["2D view, PNG", "2d.png", async () => png(`data:image/svg+xml,${encodeURIComponent(await svg())}`)],
    ["2D view, SVG", "2d.svg", async () => new Blob([await svg()], { type: "image/svg+xml" })],
    ["3D view, PNG", "3d.png", async () => png(await stage.space.image((await ask({ ask: "frame", space: true })).space, ...SLIDE))],
  ];
  const buttons = makers.map(([label, ending, make]) =>
    button(label, async () => {
      try {
        download(await make(), `svmviz-${withModel.checked ? "" : "data-"}${ending}`);
      } catch (error) {
        stage.tell(`The picture could not be saved. ${error.message}`);
      }
    }),
  );
  return menu("Save a picture", "picture", el("label", { class: "sv-toggle" }, withModel, "With the model"), ...buttons);
}
