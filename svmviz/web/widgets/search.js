// The search box. It finds the data sets, and every button, switch and slider of the stage, also behind a door.
// svmviz/protocol/search.py adds the usual words for what may first need another task or view.
// An element's `data-keywords` are other words that find the controls in it.

import { el, fill, nextFrame, showDialog } from "../base/dom.js";
import { holds } from "../base/values.js";

/** @import {Needs} from "../needs.js" */
/** @typedef {{name: string, group: string, help: string, keys?: string[], choose: () => unknown}} Entry */

const CHOICES = "button, label:has(> input:is([type=radio], [type=checkbox])), .sv-slider, .sv-entry:has(input)";
const PATIENCE = 8000; // ms
const LEFT_OUT =
  "[hidden], dialog, .sv-door, .sv-messages, .sv-samples, .sv-pins, .sv-narrow, :disabled, :has(> :disabled)";

/** @param {HTMLElement} node */
const nameOf = (node) => node.ariaLabel || ((node.querySelector(".sv-name") ?? node).textContent ?? "");

/**
 * Where a sidebar stands in the place of the stage's own control, its control has the same name.
 * It may take a moment to appear.
 * @param {string} name
 */
async function focusControl(name) {
  const named = `[aria-label="${CSS.escape(name)}"]:is(input, [role=slider])`;
  const deadline = performance.now() + PATIENCE;
  while (performance.now() < deadline) {
    const controls = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(named)]);
    const control = controls.find((each) => each.getClientRects().length);
    if (control) return control.focus();
    await nextFrame();
  }
}

/** @param {Needs<"page" | "doors">} needs @returns {Entry[]} */
function controlsOnStage({ page, doors }) {
  const nodes = /** @type {HTMLElement[]} */ ([...page.root.querySelectorAll(CHOICES)]);
  const elsewhere = page.layout.lesson ? ".sv-header, .sv-data" : ".sv-lesson";
  return nodes
    .filter((node) => !node.closest(LEFT_OUT) && !node.closest(elsewhere))
    .map((node) => ({
      name: nameOf(node),
      group: node.closest("[data-group]")?.getAttribute("data-group") ?? "",
      help: [node.title, node.closest("[data-keywords]")?.getAttribute("data-keywords")].join(" "),
      keys: node.dataset.name ? [node.dataset.name] : [],
      choose() {
        const [door, menu] = [node.closest("[data-door]")?.getAttribute("data-door"), node.closest("details")];
        if (door) doors.toggle(door, true);
        if (menu) menu.open = true;
        if (node.matches(".sv-slider, .sv-entry")) focusControl(nameOf(node));
        else node.click();
      },
    }));
}

/** @param {Needs<"store" | "page" | "navigation" | "run" | "pickData">} needs @returns {Entry[]} */
function datasets({ store, page, navigation, run, pickData }) {
  return page.layout.tasks.flatMap(({ label: group, settings: { task } }) =>
    page.layout.datasets[String(task)].map(({ label, settings }) => ({
      name: label,
      group: `Data set: ${group}`,
      help: "",
      choose: () =>
        run(async () => {
          if (page.layout.lesson) await navigation.turnPage(null);
          if (store.doc.settings.task !== task) await pickData({ task });
          await pickData(settings);
        }),
    })),
  );
}

/** @param {Needs<"store" | "page" | "doors" | "navigation" | "run" | "pickData">} needs @returns {Entry[]} */
function shortcuts({ store, page, doors, navigation, run, pickData }) {
  const now = () => ({ ...page.layout.defaults, ...store.doc.settings, classes: store.doc.data.classes.length });
  return page.layout.shortcuts.map(({ label, group, words, requires, settings, focus }) => ({
    name: label,
    group,
    help: "",
    keys: words,
    choose: () =>
      run(async () => {
        if (page.layout.lesson) await navigation.turnPage(null);
        for (const each of requires) if (!holds(now(), each.when)) await pickData(each.settings);
        await pickData(settings);
        if (focus && group === "Data") doors.toggle("data", true);
        if (focus) focusControl(label);
      }),
  }));
}

/** @param {Needs<"host" | "messages">} needs @returns {Entry} */
const theme = ({ host, messages }) => ({
  name: "Dark or light theme",
  group: "",
  help: "",
  keys: ["dark", "light", "theme", "dark mode", "night"],
  choose: host.showThemes ?? (() => messages.tell("This page is dark or light as your device's own setting says.")),
});

/** Letter case and hyphens do not count. @param {string} text */
const plain = (text) =>
  text
    .toLowerCase()
    .replace(/[\s-]+/g, " ")
    .trim();

/**
 * The entries that have every typed word. First come those whose name or key was typed whole, and
 * then those that have the words in their names. Of two with one name in one group, the first is kept.
 * @param {Entry[]} entries @param {string} query
 */
export function matches(entries, query) {
  const whole = plain(query);
  /** @param {string} text */
  const has = (text) => whole.split(" ").every((word) => plain(text).includes(word));
  /** @param {Entry} entry */
  const rank = ({ name, keys = [] }) => ([name, ...keys].map(plain).includes(whole) ? 0 : has(name) ? 1 : 2);
  /** @param {Entry} entry */
  const isFirst = (entry) =>
    entry === entries.find(({ name, group }) => name === entry.name && (group === entry.group || !entry.group));
  return entries
    .filter((entry) => has([entry.name, entry.group, entry.help, ...(entry.keys ?? [])].join(" ")) && isFirst(entry))
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * The box opens at once, or the first letters would reach the stage as its shortcuts.
 * @param {Needs<"store" | "page" | "host" | "messages" | "doors" | "navigation" | "run" | "pickData">} needs
 * @param {Promise<unknown>} listing settles when the stage has made the controls that it makes on demand
 */
export function showSearch(needs, listing) {
  const gather = () => [
    ...(needs.host.home ? [...shortcuts(needs), theme(needs), ...datasets(needs)] : []),
    ...controlsOnStage(needs),
  ];
  let entries = gather();
  let [found, at] = [entries, 0];
  const complete = listing.then(() => {
    entries = gather();
    search();
  });
  const list = el("ul", { id: "sv-found", role: "listbox", "aria-label": "Results", tabindex: 0 });
  const none = el("p", { role: "status" });
  const box = el("input", {
    type: "text",
    role: "combobox",
    "aria-label": "Search",
    "aria-controls": list.id,
    "aria-expanded": "true",
    placeholder: "A data set, a lesson, a view or an action",
    autocomplete: "off",
    oninput: search,
  });

  function search() {
    found = matches(entries, box.value);
    const options = found.map((entry, k) =>
      el(
        "li",
        { id: `sv-found-${k}`, role: "option", onclick: () => choose(entry) },
        el("span", {}, entry.name),
        " ",
        el("small", {}, entry.group),
      ),
    );
    fill(list, ...options);
    list.hidden = !found.length;
    none.textContent = found.length ? "" : "Nothing has that name.";
    mark(0);
  }
  /** @param {number} index */
  function mark(index) {
    at = (index + found.length) % found.length;
    for (const [k, option] of [...list.children].entries()) option.ariaSelected = String(k === at);
    box.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }
  /** @param {Entry} entry */
  function choose(entry) {
    dialog.close();
    entry.choose();
  }

  const dialog = showDialog(needs.page.root, "Search", box, list, none);
  dialog.classList.add("sv-search");
  /** @param {KeyboardEvent} event */
  const onKey = async (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by && event.key !== "Enter") return;
    event.preventDefault();
    await complete;
    if (by) mark(at + by);
    else if (found[at] && dialog.open) choose(found[at]);
  };
  for (const node of /** @type {HTMLElement[]} */ ([box, list])) node.addEventListener("keydown", onKey);
  search();
  box.focus();
}
