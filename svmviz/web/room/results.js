// The dialog of the classes' answers: the way back to a question, the CSV file, and a new class.

import { button, div, download, el, showDialog } from "../base/dom.js";
import { answersOf, countAnswers } from "./record.js";

/** @import {Lecturer} from "./lecturer.js" */
/** @import {Asked} from "./record.js" */

/** @param {Asked[]} questions */
const answered = (questions) => questions.filter((asked) => countAnswers([asked]));

/** @param {number} n @param {string} noun */
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {Asked[]} questions of one class */
function summary(questions) {
  const when = new Date(questions[0].began).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return `${when}: ${counted(countAnswers(questions), "answer")} to ${counted(answered(questions).length, "question")}`;
}

/** @param {Lecturer} lecturer @param {Asked[]} questions */
function save({ stage }, questions) {
  const asked = answered(questions).map(({ kind, title, about, rounds, void: isVoid }) => ({
    ...about,
    title,
    void: isVoid,
    poll: { question: kind, rounds: rounds.map(answersOf) },
  }));
  stage.run(async () => {
    const { name, text } = await stage.command({ ask: "results", questions: asked }, false);
    download(new Blob([text]), name);
  });
}

/**
 * The classes that have answers. The record in hand may be ahead of what is stored, or behind it if
 * another tab has gone on with the class.
 * @param {Lecturer} lecturer
 */
export async function classesOf({ classes, record, room }) {
  const stored = await classes.list();
  const twin = stored.find(([{ began }]) => began === record.began) ?? [];
  const own = !room && countAnswers(twin) >= countAnswers(record.questions) ? twin : record.questions;
  return [own, ...stored.filter((each) => each !== twin)].filter(countAnswers).sort(([a], [b]) => b.began - a.began);
}

/** @param {Lecturer} lecturer @param {Asked[][]} classes the latest first @param {(began: number | null) => void} enter with null for a new class */
export function showResults(lecturer, classes, enter) {
  const { record, room, activities } = lecturer;
  const kept = new Set(classes);
  /** @param {string} label @param {() => unknown} act */
  const leaving = (label, act) =>
    button(label, () => {
      dialog.close();
      act();
    });
  /** @param {Asked} asked */
  const line = (asked) => {
    const [first, ...later] = asked.rounds.map((round) => Object.keys(answersOf(round)).length);
    const counts = [counted(first, "answer"), ...later].join(", then ");
    const title = asked.void ? `${asked.title} (void)` : leaving(asked.title, () => activities.revisit(asked));
    return el("li", {}, title, ` ${counts}`);
  };
  const items = classes.map((questions) => {
    const running = Boolean(room) && questions[0].began === record.began;
    const remove = button("Delete", async () => {
      if (remove.textContent === "Delete") return remove.replaceChildren("Delete for good");
      await lecturer.remove(questions);
      item.remove();
      kept.delete(questions);
    });
    const tools = div(
      "group",
      button("Download as CSV", () => save(lecturer, questions)),
      !running && remove,
    );
    const list = running && el("ol", {}, ...answered(questions).map(line));
    /** @type {HTMLElement} */
    const item = el("li", {}, div("heading", el("span", {}, summary(questions)), tools), list);
    return item;
  });
  const ways = [
    leaving("Continue", () => enter(room ? record.began : ([...kept][0]?.[0].began ?? null))),
    leaving("New class", () => enter(null)),
  ];
  const about =
    "Continue goes on with the latest class. A new class starts with no answers, and the earlier ones stay here.";
  const parts = [el("p", {}, about), div("closing", ...ways), el("ul", { class: "sv-taught" }, ...items)];
  const dialog = showDialog(lecturer.stage.page.root, "The room's answers", ...parts);
}
