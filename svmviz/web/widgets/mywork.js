// "My work": the list of all that this browser has drawn, edited or uploaded.

import { button, div, el, fill, showDialog } from "../base/dom.js";
import { thumbnailOf } from "../plot2d/thumbnail.js";
import { summaryOf } from "../storage/autosave.js";
import { LISTED, packed } from "../storage/library.js";
import { keepTables } from "../storage/tables.js";

/** @import {Needs} from "../needs.js" */
/** @import {Entry} from "../storage/versions.js" */
/** @import {Work} from "../types.js" */

const LONGEST_NAME = 80;
const KEPT = "This browser keeps your work until you delete it, or clear the site's data.";
const AT_RISK =
  "A browser may clear this when its disk is short of room, and Safari does after seven days without a visit. Save a scene file of work that must last.";
const EMPTY = "Nothing yet. What you draw, edit or upload is kept here, in this browser alone.";

/** @param {Needs<"page" | "navigation" | "run">} needs */
export async function showMyWork({ page, navigation, run }) {
  const { library } = navigation;
  /** What has been deleted can be put back for as long as the list is open. @type {Map<string, [Entry, Work]>} */
  const deleted = new Map();
  const shown = navigation.autosave.identity?.id;
  const list = el("ul");
  /** @param {() => Promise<unknown>} task */
  const thenList = (task) => () => run(() => task().then(refresh));

  /** @param {Entry} summary */
  function entry(summary) {
    const { id, ids, name, time } = summary;
    const gone = deleted.get(id)?.[1];
    if (gone) {
      const restore = async () => {
        library.setStatus(id, LISTED);
        await library.write(summaryOf(gone), packed(gone.state));
        deleted.delete(id);
        if (ids.includes(shown ?? "")) await navigation.reopen(id);
      };
      return el("li", {}, el("span", {}, `“${name}” is deleted.`), button("Put it back", thenList(restore)));
    }
    const box = el("input", { type: "text", value: name, maxlength: LONGEST_NAME, "aria-label": "Name" });
    box.addEventListener("change", () => {
      box.defaultValue = box.value.trim() || box.defaultValue;
      run(() => Promise.all(ids.map((each) => library.rename(each, box.defaultValue))));
    });
    box.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") box.value = box.defaultValue;
    });
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      const work = await navigation.remove(ids);
      if (work) deleted.set(id, [summary, work]);
    };
    const open = () => {
      dialog.close();
      run(() => navigation.reopen(id));
    };
    const rename = () => {
      box.focus();
      box.select();
    };
    const state = ids.includes(navigation.autosave.identity?.id ?? "") ? " · on the stage" : "";
    const words = el(
      "span",
      {},
      box,
      el(
        "small",
        {},
        el("time", {}, when),
        summary.rows > 0 && ` · ${summary.rows.toLocaleString("en")} point${summary.rows > 1 ? "s" : ""}`,
        state,
        library.unwritten.has(id) && " · not stored",
      ),
    );
    const buttons = div("group", button("Open", open), button("Rename", rename), button("Delete", thenList(remove)));
    return el("li", {}, thumbnailOf(summary.thumbnail, [80, 64], page), words, buttons);
  }

  async function refresh() {
    const all = [...(await library.entries()), ...[...deleted.values()].map(([summary]) => summary)];
    fill(list, ...all.sort((a, b) => b.time - a.time).map(entry), !all.length && el("li", {}, EMPTY));
  }

  await navigation.autosave.save();
  await refresh();
  const note = el("small", {}, (await navigator.storage?.persisted?.()) ? KEPT : AT_RISK);
  const dialog = showDialog(page.root, "My work", list, note);
  dialog.classList.add("sv-work");
  dialog.addEventListener("close", () => deleted.size && run(() => keepTables(library)));
}
