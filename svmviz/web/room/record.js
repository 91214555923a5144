// What a class has been asked, and has answered. An answer that has come in is never taken out:
// turning a slide, the reveal and a new round only decide which round takes more.

import { timeAfter } from "../base/values.js";
import { Database } from "../storage/database.js";

/** @import {AskedQuestion} from "../types.js" */
/** @typedef {{round: number, open: boolean, answers: Record<string, string>}} Round the answers are by seat */
/**
 * @typedef {object} Asked
 * @property {number} began when its class began, by which that is known
 * @property {number} place among the questions of its class
 * @property {"slide" | "line" | "challenge"} kind
 * @property {string} key the slide's, or one of its own
 * @property {string} version of the slide's question
 * @property {string} title
 * @property {Omit<AskedQuestion, "title">} about the document that it was asked on
 * @property {Round[]} rounds
 * @property {boolean} revealed
 * @property {boolean} void whether it was changed while it was open
 */

const MOST_ANSWERS = 300; // a room's seats; after a restart, absent students' answers could add to them
export const MOST_ROUNDS = 20;

/** The answers that have not been taken back. @param {Round} round */
export const answersOf = ({ answers }) => Object.fromEntries(Object.entries(answers).filter(([, text]) => text));

/** @param {Asked} asked */
export const latestOf = ({ rounds }) => rounds[rounds.length - 1];

/** @param {Asked[]} questions */
export const countAnswers = (questions) =>
  questions.flatMap(({ rounds }) => rounds).reduce((sum, round) => sum + Object.keys(answersOf(round)).length, 0);

/** Every class that this browser has taught. */
export class Classes {
  /** @param {Pick<Window, "indexedDB">} browser */
  constructor(browser) {
    this.database = new Database(browser, "svmviz-classes", ["questions"]);
  }

  /** The questions of each, and the latest class first. @returns {Promise<Asked[][]>} */
  async list() {
    const [all = []] = await this.database.transact("readonly", ([store]) => [store.getAll()]).catch(() => []);
    /** @type {Map<number, Asked[]>} */
    const classes = new Map();
    for (const asked of all) classes.set(asked.began, [...(classes.get(asked.began) ?? []), asked]);
    return [...classes.values()].reverse();
  }

  /** Rejects if the browser refuses. @param {Asked} asked */
  write(asked) {
    return this.database.transact("readwrite", ([store]) => [store.put(asked, [asked.began, asked.place])]);
  }

  /** @param {Asked[]} questions */
  remove(questions) {
    return this.database.transact("readwrite", ([store]) =>
      questions.map(({ began, place }) => store.delete([began, place])),
    );
  }
}

export class ClassRecord {
  /** @param {number} began @param {Asked[]} questions @param {(asked: Asked) => void} onChange */
  constructor(began, questions, onChange) {
    this.began = began;
    this.questions = questions;
    this.onChange = onChange;
  }

  /** @param {number | null | undefined} round */
  find(round) {
    return this.questions.find(({ rounds }) => rounds.some((each) => each.round === round));
  }

  /**
   * The entry of a question, which is begun if it has none. An open one of another version is void.
   * @param {Pick<Asked, "kind" | "key" | "version" | "title" | "about">} question
   */
  ask(question) {
    const versions = this.questions.filter(({ key }) => key === question.key);
    let asked = versions.find(({ version }) => version === question.version);
    for (const other of versions) if (other !== asked && latestOf(other).open) this.change(other, { void: true });
    if (!asked) {
      const place = Math.max(-1, ...this.questions.map((each) => each.place)) + 1;
      asked = { ...question, began: this.began, place, rounds: [this.newRound()], revealed: false, void: false };
      this.questions.push(asked);
    }
    return this.change(asked, { ...question, void: false });
  }

  /** @returns {Round} */
  newRound() {
    const last = Math.max(0, ...this.questions.flatMap(({ rounds }) => rounds.map(({ round }) => round)));
    return { round: timeAfter(last), open: true, answers: {} };
  }

  /** @param {Asked} asked @param {Partial<Asked>} change */
  change(asked, change) {
    this.onChange(Object.assign(asked, change));
    return asked;
  }

  /** No answer is taken once the right one has been seen. @param {Asked} asked */
  reveal(asked) {
    if (asked.revealed && !latestOf(asked).open) return;
    this.change(asked, { revealed: true, rounds: asked.rounds.map((round) => ({ ...round, open: false })) });
  }

  /** A round that nobody has answered is not worth keeping, so it only opens again. @param {Asked} asked */
  askAgain(asked) {
    const earlier = asked.rounds.map((round) => ({ ...round, open: false }));
    const { length } = Object.keys(answersOf(latestOf(asked)));
    const rounds = length ? [...earlier, this.newRound()] : earlier.with(-1, { ...latestOf(asked), open: true });
    if (rounds.length <= MOST_ROUNDS) this.change(asked, { rounds, revealed: false });
  }

  /** @param {number | null} round @param {Record<string, unknown>} answers by seat */
  take(round, answers) {
    const asked = this.find(round);
    const held = asked?.rounds.find((each) => each.round === round);
    const news = Object.entries(answers).filter(
      ([seat, text]) => typeof text === "string" && held?.answers[seat] !== text,
    );
    if (!asked || !held || !news.length) return;
    const all = [...new Map([...Object.entries(held.answers), ...news])].slice(0, MOST_ANSWERS);
    const changed = { ...held, answers: /** @type {Record<string, string>} */ (Object.fromEntries(all)) };
    this.change(asked, { rounds: asked.rounds.map((each) => (each === held ? changed : each)) });
  }
}
