// The points as one table, in which their names, coordinates and classes can be typed.

import { assign, button, div, el, refill, setText, showDialog } from "../base/dom.js";
import { exactText } from "../base/values.js";
import { labelsOf, nameOf } from "../document/classes.js";
import { added, labelled, moved, named, removed, withOtherWidth } from "../document/edits.js";
import { tooltipColumns } from "../input/hover.js";

/** @import {Needs} from "../needs.js" */
/** @import {Data} from "../client/messages.js" */

const ROWS = 50; // on one page of the table
const FEATURES = 8; // that are listed; a wide table's export has them all
const [LONGEST_NAME, LONGEST_NUMBER] = [20, 200];

export class PointsTable {
  /** @param {Needs<"store" | "page" | "editor" | "command">} needs @param {(row: number) => void} select */
  constructor({ store, page, editor, command }, select) {
    this.store = store;
    this.page = page;
    this.editor = editor;
    this.command = command;
    this.select = select;
    this.first = 0;
    this.head = el("tr");
    this.body = el("tbody");
    /** For each row on show, what brings it up to date. @type {((data: Data, results: ((row: number) => string)[]) => void)[]} */
    this.rows = [];
    this.range = el("span", { role: "status" });
    this.trouble = el("p", { role: "status" });
    this.earlier = button("Previous", () => this.turn(-ROWS));
    this.later = button("Next", () => this.turn(ROWS));
    this.add = button("Add a point", () => this.addPoint());
    this.width = button("", () => this.edit(withOtherWidth(store.doc.data)));
    const table = el("table", {}, el("thead", {}, this.head), this.body);
    const scroller = el("div", { class: "sv-scroller", tabindex: 0, role: "group", "aria-label": "Rows" }, table);
    const pager = div("pager", this.add, this.width, this.earlier, this.range, this.later);
    this.dialog = showDialog(page.root, "The points", scroller, this.trouble, pager);
    this.dialog.classList.add("sv-points");
    this.refresh();
  }

  get editable() {
    return this.page.layout.editable && !this.page.layout.following;
  }

  /** @param {number} by */
  turn(by) {
    this.first += by;
    this.refresh();
  }

  /** One step of undo. The window follows, since a typed point may lie anywhere. @param {Data} data */
  edit(data) {
    setText(this.trouble, "");
    this.store.checkpoint(true);
    this.store.update({ data, touched: true, drawn: true, viewpoint: { box: null } });
    this.editor.end();
    this.refresh();
  }

  addPoint() {
    const { data } = this.store.doc;
    this.first = data.y.length - (data.y.length % ROWS);
    this.edit(added(data, [data.features.map(() => 0)], data.y.at(-1) ?? this.editor.label));
    /** @type {HTMLElement | null} */ (this.body.querySelector("tr:last-child input"))?.focus();
  }

  /** @param {string} label @param {number} maxlength @param {(text: string) => Promise<(data: Data) => Data>} read which rejects if the text will not do */
  box(label, maxlength, read) {
    const node = el("input", { type: "text", "aria-label": label, maxlength, readonly: !this.editable });
    node.addEventListener("focus", () => node.select());
    node.addEventListener("change", async () => {
      try {
        const change = await read(node.value);
        this.edit(change(this.store.doc.data));
      } catch (error) {
        setText(this.trouble, /** @type {Error} */ (error).message);
        node.value = node.defaultValue;
      }
    });
    return node;
  }

  /** @param {number} row @param {Data} data */
  line(row, data) {
    const point = `point ${row + 1}`;
    const name = this.box(`Name of ${point}`, LONGEST_NAME, async (text) => (now) => named(now, row, text.trim()));
    const coordinates = data.features.slice(0, FEATURES).map((feature, k) =>
      this.box(`${feature} of ${point}`, LONGEST_NUMBER, async (text) => {
        const { value } = await this.command({ ask: "number", text, label: feature }, false);
        return (now) => moved(now, row, now.X[row].with(k, Number(value)));
      }),
    );
    const options = labelsOf(data).map((label) => el("option", { value: label }, nameOf(data, label) ?? ""));
    const onchange = () => this.edit(labelled(this.store.doc.data, row, Number(label.value)));
    const label = el("select", { "aria-label": `Class of ${point}`, disabled: !this.editable, onchange }, ...options);
    /** @type {HTMLElement[]} */
    let results = [];
    const choose = () => {
      this.dialog.close();
      this.select(row);
    };
    const actions = [
      data.features.length === 2 && button(`Select ${point}`, choose, "Select"),
      button(`Delete ${point}`, () => this.edit(removed(this.store.doc.data, row)), "Delete"),
    ];
    this.rows.push((now, texts) => {
      const values = [now.names?.[row] ?? "", ...now.X[row].map(exactText)];
      [name, ...coordinates].forEach((box, k) => {
        if (box.defaultValue !== values[k]) box.value = box.defaultValue = values[k];
      });
      label.value = String(now.y[row]);
      for (const cell of results) cell.remove();
      results = texts.map((text) => el("td", {}, text(row)));
      inputs.at(-1)?.after(...results);
    });
    const inputs = [name, ...coordinates, ...(data.classes.length ? [label] : [])].map((node) => el("td", {}, node));
    const last = this.editable && el("td", {}, ...actions);
    return el("tr", {}, el("th", { scope: "row" }, String(row + 1)), ...inputs, last);
  }

  /** The boxes stay for as long as the table keeps its shape, so typing is not disturbed. */
  refresh() {
    const { frame, fitted, layout } = this.page;
    const { data } = this.store.doc;
    const n = data.y.length;
    const exact = frame?.numbers?.exact ?? {};
    const columns = frame ? tooltipColumns(frame) : [];
    this.first = Math.max(0, Math.min(this.first, n - 1 - ((n - 1) % ROWS)));
    const count = Math.min(ROWS, n - this.first);
    const names = ["point", "name", ...data.features.slice(0, FEATURES), ...(data.classes.length ? ["class"] : [])];
    names.push(...columns.map(([name]) => name), ...(this.editable ? ["edit"] : []));
    refill(this.head, names, () => names.map((name) => el("th", { scope: "col" }, name)));
    refill(this.body, [data.features, data.classes, this.first, count], () => {
      this.rows = [];
      return Array.from({ length: count }, (_, k) => this.line(this.first + k, data));
    });
    const texts = columns.map(
      ([name, text]) =>
        (/** @type {number} */ row) =>
          exact[name]?.[row] || text(row),
    );
    for (const show of this.rows) show(data, fitted === data ? texts : texts.map(() => () => ""));
    setText(this.range, n ? `${this.first + 1} to ${this.first + count} of ${n}` : "There are no points yet.");
    assign(this.earlier, { hidden: n <= ROWS, disabled: this.first === 0 });
    assign(this.later, { hidden: n <= ROWS, disabled: this.first + count >= n });
    assign(this.add, { hidden: !this.editable, disabled: n >= layout.maxPoints });
    const widths = this.editable && !layout.lesson && data.features.length <= 2 && data.classes.length > 0;
    assign(this.width, { hidden: !widths });
    setText(this.width, data.features.length === 2 ? "Use one feature" : "Use two features");
  }
}
