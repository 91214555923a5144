// The search box. It finds the data sets, and every button, switch and slider of the stage, also behind a door.
// An element's `data-keywords` are other words that find the controls in it.

import { el, fill, showDialog } from "../base/dom.js";

/** @import {Needs} from "../needs.js" */
/** @typedef {{name: string, group: string, help: string, key?: string, choose: () => unknown}} Entry */

const CHOICES = "button, label:has(> input:is([type=radio], [type=checkbox])), .sv-slider";
const LEFT_OUT =
  "[hidden], dialog, .sv-door, .sv-messages, .sv-samples, .sv-pins, .sv-narrow, :disabled, :has(> :disabled)";

/** @param {HTMLElement} node */
const nameOf = (node) => node.ariaLabel || ((node.querySelector(".sv-name") ?? node).textContent ?? "");

/** Where a sidebar stands in the place of the stage's own slider, its slider has the same name. @param {HTMLElement} node */
function focusSlider(node) {
  const named = `[aria-label="${CSS.escape(nameOf(node))}"]:is([type=range], [role=slider])`;
  /** @type {HTMLElement[]} */ ([...node.querySelectorAll(named), ...document.querySelectorAll(named)])
    .find((slider) => slider.getClientRects().length)
    ?.focus();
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
      key: node.dataset.name,
      choose() {
        const [door, menu] = [node.closest("[data-door]")?.getAttribute("data-door"), node.closest("details")];
        if (door) doors.toggle(door, true);
        if (menu) menu.open = true;
        if (node.matches(".sv-slider")) focusSlider(node);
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

/** The entries that have every typed word. Those that have them in their names come first. @param {Entry[]} entries @param {string} query */
export function matches(entries, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const has = (text) => words.every((word) => text.toLowerCase().includes(word));
  /** @param {Entry} entry */
  const rank = ({ name, key }) => ([name.toLowerCase(), key].includes(words.join(" ")) ? 0 : has(name) ? 1 : 2);
  const once = new Map(entries.map((entry) => [`${entry.group} ${entry.name}`, entry]));
  return [...once.values()]
    .filter(({ name, group, help, key = "" }) => has(`${name} ${group} ${help} ${key}`))
    .sort((a, b) => rank(a) - rank(b));
}

/**
 * The box opens at once, or the first letters would reach the stage as its shortcuts.
 * @param {Needs<"store" | "page" | "host" | "doors" | "navigation" | "run" | "pickData">} needs
 * @param {Promise<unknown>} listing settles when the stage has made the controls that it makes on demand
 */
export function showSearch(needs, listing) {
  const gather = () => [...(needs.host.home ? datasets(needs) : []), ...controlsOnStage(needs)];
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
