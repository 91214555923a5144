// The form for own data. It sends its files and values in a `table` request, and draws the reply.

import { button, div, el, fill, icon, refill } from "../base/dom.js";
import { base64Of, bytesOf } from "../client/wire.js";
import { newId } from "../storage/library.js";
import { keepTables, recallTables } from "../storage/tables.js";
import { Fields, fileButton, takeDrops } from "./fields.js";

/** @import {Needs} from "../needs.js" */
/** @import {Choices, FormField, Preview, TableFile, TableForm, TableReply, Values} from "../types.js" */
/** @typedef {Needs<"store" | "page" | "navigation" | "command" | "run">} FormNeeds */
/** @typedef {{key: string, name: string, blob: Blob}} Upload */

const TYPING = 400; // ms without a key, after which the text is read
const ATTEMPTS = 6; // each of two files may be asked for again, if its worker is replaced
const EXAMPLE = "Or paste a table:\nx,y,label\n1.5,2,red\n3,0.5,blue";

/** What this page last took from a table, for when other points are on the stage. @type {Choices | null} */
let latest = null;

/** @param {Blob} blob @param {string} name @returns {Upload} */
const uploadOf = (blob, name) => ({ key: newId(), name, blob });

/** It also takes a copy of the bytes, since a file on disk may change. @param {Upload} upload @returns {Promise<string>} */
async function contentOf(upload) {
  upload.blob = new Blob([await upload.blob.arrayBuffer()]);
  return base64Of(upload.blob);
}

/** @param {Preview} preview */
function tableOf({ names, rows }) {
  const head = el("tr", {}, ...["Row", ...names].map((name) => el("th", {}, name)));
  const body = rows.map((cells) => el("tr", {}, ...cells.map((text) => el("td", {}, text))));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
}

/**
 * Open the form, on the table of the work that is on the stage.
 * @param {FormNeeds} needs
 * @param {{digest: string, name: string, content: string} | null} [given] a table that the host has, in base64
 */
export async function showTableForm(needs, given = null) {
  if (needs.page.root.querySelector(".sv-table")) return;
  const form = new Form(needs);
  if (!form.before && form.shown === null && latest && (await recallTables(latest.files))[0]) form.before = latest;
  const files = form.before?.files ?? [];
  [form.file = null, form.test = null] = (await recallTables(files)).map(
    (blob, k) => blob && uploadOf(blob, files[k][1]),
  );
  if (given && !form.file && (!files.length || files[0][0] === given.digest))
    form.file = uploadOf(new Blob([bytesOf(given.content)]), given.name);
  needs.page.root.append(form.dialog);
  form.dialog.showModal();
  form.update();
}

class Form {
  /** @param {FormNeeds} needs */
  constructor(needs) {
    this.needs = needs;
    const { lesson, settings, data } = needs.store.doc;
    const own = !lesson && settings.dataset === "own";
    this.settings = lesson ? needs.navigation.explore : settings;
    this.shown = own && data.y.length ? data.name : null;
    const stored = own ? needs.navigation.autosave.identity?.choices : null;
    this.before = Array.isArray(stored?.files) ? stored : null;
    /** @type {Upload | null} */
    this.file = null;
    /** @type {Upload | null} */
    this.test = null;
    /** Of the fields that the visitor has changed. @type {Values} */
    this.values = {};
    /** Counts the changes, so that a reply to an earlier state is known. */
    this.revision = 0;
    this.confirming = false;
    this.asking = false;
    this.typing = 0;
    /** Whether the server has been given a file. */
    this.sent = false;

    const take = (/** @type {File} */ file) => {
      text.value = "";
      this.bring(uploadOf(file, file.name));
    };
    const text = el("textarea", {
      "aria-label": "Table",
      placeholder: EXAMPLE,
      rows: 4,
      wrap: "off",
      spellcheck: "false",
    });
    text.addEventListener("input", () => {
      clearTimeout(this.typing);
      this.use.disabled = true;
      const pasted = () => (text.value.trim() ? uploadOf(new Blob([text.value]), "pasted table") : null);
      this.typing = setTimeout(() => this.bring(pasted()), TYPING);
    });
    this.about = el("p");
    this.preview = el("div", { class: "sv-preview", tabindex: 0, role: "region", "aria-label": "First rows" });
    this.reading = new Fields((field, value) => this.change(field, value));
    this.choices = new Fields((field, value) => this.change(field, value));
    this.outcome = el("div", { class: "sv-outcome", "aria-live": "polite" });
    this.use = el("button", { type: "button", class: "sv-primary", disabled: true }, "Use these data");
    this.use.addEventListener("click", () => this.update(true));
    const source = div(
      "source",
      div("chooser", fileButton("Choose a file…", take), el("small", {}, "or drop one here")),
      text,
    );
    const columns = div(
      "columns",
      el("div", {}, source, this.about, this.preview, this.reading.node),
      this.choices.node,
    );
    const close = button("Close", () => this.dialog.close(), icon("close"));
    this.dialog = el(
      "dialog",
      { class: "sv-dialog sv-table", "aria-label": "Your own data", onclose: () => this.closed() },
      div("heading", el("h2", {}, "Your own data"), close),
      columns,
      div("confirm", this.outcome, this.use),
    );
    takeDrops(this.dialog, take);
    this.draw({});
  }

  /** @param {Upload | null} file */
  bring(file) {
    clearTimeout(this.typing);
    Object.assign(this, { file, test: null, values: {} });
    this.draw({ prompt: file ? "Reading…" : "" });
    this.update();
  }

  /** @param {FormField} field @param {any} value */
  change({ kind, name }, value) {
    if (kind === "file") this.test = value && uploadOf(value, value.name);
    else this.values = { ...this.values, [name]: value };
    this.update();
  }

  /** One request is in flight, and the latest state wins. */
  async update(confirming = false) {
    this.revision++;
    this.confirming = confirming;
    if (this.asking) return;
    this.asking = true;
    this.dialog.ariaBusy = "true";
    for (let asked = -1; asked !== this.revision && this.dialog.open; ) {
      asked = this.revision;
      /** @type {TableReply} */
      const reply = await this.ask().catch((error) => ({ form: { refusal: error.message } }));
      if (asked === this.revision && this.dialog.open) this.receive(reply);
    }
    this.asking = false;
    this.dialog.ariaBusy = "false";
  }

  /** A file's content goes along only when the reply has asked for it. @returns {Promise<TableReply>} */
  async ask() {
    const { settings, values, shown, before, confirming: confirm } = this;
    const uploads = [this.file, this.test];
    /** @type {TableReply} */
    let reply = {};
    for (let attempt = 0; attempt < ATTEMPTS && this.dialog.open; attempt++) {
      /** @param {Upload} upload @returns {Promise<TableFile>} */
      const described = async (upload) => {
        const content = upload.key === reply.missing ? await contentOf(upload) : null;
        return { key: upload.key, name: upload.name, size: upload.blob.size, content };
      };
      const [file, test] = await Promise.all(uploads.map((upload) => upload && described(upload)));
      if (!this.dialog.open) break; // the server has been told to forget
      this.sent ||= Boolean(reply.missing);
      reply = await this.needs.command({ ask: "table", settings, values, shown, before, confirm, file, test }, false);
      if (!reply.missing) return reply;
    }
    throw new Error("The server is too busy to keep the file. Try again in a moment.");
  }

  /** @param {TableReply} reply */
  receive({ form, opening, choices }) {
    if (form) return this.draw(form);
    const { navigation, run } = this.needs;
    latest = choices ?? latest;
    this.dialog.close();
    run(async () => {
      const { stated } = navigation.store;
      if (opening) await navigation.bring(opening);
      navigation.store.update({}, stated);
      await keepTables(navigation.library, choices, [this.file?.blob, this.test?.blob]);
    });
  }

  /** @param {TableForm} form */
  draw({ prompt, about, preview, reading = [], choices = [], outcome, refusal }) {
    fill(this.about, prompt ?? about);
    refill(this.preview, preview ?? null, () => [preview && tableOf(preview)]);
    this.reading.show(reading);
    this.choices.show(choices);
    fill(this.outcome, refusal ? el("p", { role: "alert" }, refusal) : outcome);
    this.use.disabled = !outcome;
  }

  closed() {
    clearTimeout(this.typing);
    this.dialog.remove();
    if (this.sent) this.needs.command({ ask: "forget" }, false);
  }
}
