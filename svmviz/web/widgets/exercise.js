// The sheet "For exercises": controls that a course may need, and that the first screen does without.

import { assign, button, div, el, fill, icon } from "../base/dom.js";
import { same } from "../base/values.js";
import { Controls } from "./controls.js";

/** @import {Needs} from "../needs.js" */
/** @import {Control, Layout} from "../types.js" */

const TITLE = "For exercises";

/** In a lesson the sheet has only the notation, which belongs to Explore's settings. */
class NotationControls extends Controls {
  /** @param {Needs<"store" | "page" | "navigation" | "read" | "commit" | "withRules" | "invalidate" | "act" | "submit">} needs */
  constructor(needs) {
    super(needs);
    this.needs = needs;
  }

  /** @param {Pick<Control, "name">} control */
  value({ name }) {
    return Reflect.get(this.needs.navigation.notation, name);
  }

  /** @param {Control} control @param {unknown} value */
  set({ name }, value) {
    const { navigation, invalidate } = this.needs;
    navigation.explore = { ...navigation.explore, [name]: value };
    invalidate();
  }
}

export class ExerciseSheet {
  /** @param {Needs<"store" | "page" | "navigation" | "read" | "commit" | "withRules" | "invalidate">} needs @param {Record<string, () => void>} ways to related things, by their labels */
  constructor(needs, ways) {
    this.needs = needs;
    /** @type {Controls[]} */
    this.groups = [];
    /** @type {Layout["exercise"] | null} */
    this.built = null;
    this.body = el("div");
    const close = button(`Close “${TITLE}”`, () => this.show(false), icon("close"));
    this.links = div("group", ...Object.entries(ways).map(([label, go]) => button(label, go)));
    this.node = el(
      "section",
      { class: "sv-sheet sv-exercise", "aria-label": TITLE, hidden: true },
      close,
      this.body,
      this.links,
    );
  }

  show(open = true) {
    assign(this.node, { hidden: !open });
    this.refresh();
    if (open) this.body.querySelector("input")?.focus();
  }

  refresh() {
    const { exercise, lesson } = this.needs.page.layout;
    if (!exercise.length) assign(this.node, { hidden: true });
    if (this.node.hidden) return;
    if (exercise !== this.built) {
      // Another notation keeps the groups, so that the choice that was just made keeps the focus.
      if (exercise.length !== this.built?.length) {
        this.groups = exercise.map(
          () => new (lesson ? NotationControls : Controls)({ ...this.needs, act() {}, submit() {} }),
        );
        fill(this.body, ...exercise.flatMap(({ title }, k) => [el("h2", {}, title), this.groups[k].node]));
      }
      for (const [k, { controls }] of exercise.entries())
        if (!same(controls, this.groups[k].built)) this.groups[k].build(controls);
      assign(this.links, { hidden: Boolean(lesson) });
      this.built = exercise;
    }
    for (const group of this.groups) group.refresh();
  }
}
