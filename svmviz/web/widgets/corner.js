// The buttons and menus for the whole stage: the lessons, Compare, Share, the search and the rest.

import { assign, button, div, el, fill, icon, menu, press, refill, setText, showDialog, tool } from "../base/dom.js";
import { holds } from "../base/values.js";
import { KEY_HELP, TOUCH_HELP } from "../input/keys.js";
import { exportMenu } from "./exports.js";
import { listLessons } from "./lessons.js";
import { showMyWork } from "./mywork.js";
import { showSearch } from "./search.js";
import { offerButton } from "./toolbars.js";

/** @import {Needs} from "../needs.js" */

export class Corner {
  /**
   * @param {Needs<"store" | "page" | "host" | "messages" | "controls" | "doors" | "navigation" | "presentation" | "exporter" | "run" | "command" | "choose" | "pickData" | "present">} needs
   * @param {{showPoints: () => void, showExercise: () => void, showDecks: () => void, loadData: () => Promise<void>}} others
   */
  constructor(needs, { showPoints, showExercise, showDecks, loadData }) {
    const { page, host, navigation, run, present } = needs;
    this.needs = needs;
    this.loadData = loadData;
    this.start = button("", () => run(() => navigation.turnPage(page.layout.lessons[0].name)));
    this.start.className = "sv-primary sv-start";
    this.comparisons = div("options");
    this.compare = menu(["Compare"], this.comparisons);
    this.share = exportMenu(needs);
    this.share.node.dataset.keywords = "export save download";
    const search = tool("search", "Search", "Ctrl+K", () => this.search());
    search.classList.add("sv-find");
    this.presenter = button("Presenter mode", () => present(!page.presenting));
    this.presenter.className = "sv-presenter";
    // Where the corner has no room for these three, the menu leads to them.
    const ways = [
      button("Search", () => this.search()),
      button("Compare", () => assign(this.compare, { open: true })),
      button("Share", () => this.share.open()),
    ];
    for (const way of ways) way.className = "sv-narrow";
    this.toCompare = ways[1];
    this.exercise = button("For exercises", showExercise);
    this.exercise.title = "Notation, squared hinge, bias, folds, your own line, query points, snap";
    this.exercise.dataset.keywords = "objective lambda theta beta symbols cross-validation leave-one-out";
    const actions = div(
      "options",
      ...ways,
      host.storage && button("My work", () => run(() => showMyWork(needs))),
      host.home && button("Decks", showDecks),
      this.presenter,
      button("The points as a table", showPoints),
      this.exercise,
      button("Help", () => this.showHelp()),
    );
    this.lessons = el("ol", { class: "sv-index", "data-group": "Lesson" });
    this.course = el("div", {}, el("h2", {}, "Lessons"), this.lessons);
    this.menu = menu([icon("menu"), "Menu"], div("everything", actions, this.course));
    this.menu.firstElementChild?.addEventListener("click", () => this.listLessons());
    for (const node of [this.compare, this.menu]) {
      node.lastElementChild?.addEventListener("click", ({ target }) => {
        if (/** @type {Element} */ (target).closest("button")) node.open = false;
      });
    }
    this.compare.dataset.group = "Compare";
    this.compare.classList.add("sv-compare");
    /** Where a host adds its buttons. */
    this.extras = div("extras");
    this.node = div("corner", this.start, this.compare, this.share.node, this.extras, search, this.menu);
  }

  async listLessons() {
    fill(this.lessons, ...(await listLessons(this.needs)));
  }

  search() {
    const { page } = this.needs;
    if (this.node.hidden || page.layout.following || page.layout.embedded) return;
    if (page.root.querySelector("dialog[open]")) return;
    this.share.list();
    showSearch(this.needs, Promise.all([this.listLessons(), this.loadData()]));
  }

  showHelp() {
    const { page, controls } = this.needs;
    const explained = controls.widgets.flatMap(({ control }) => (control.help ? [[control.label, control.help]] : []));
    const lines = [
      ...(matchMedia("(pointer: coarse)").matches ? TOUCH_HELP : KEY_HELP),
      ...new Map(/** @type {[string, string][]} */ (explained)),
    ];
    const terms = lines.flatMap(([term, text]) => [el("dt", {}, term), el("dd", {}, text)]);
    showDialog(page.root, "Help", el("dl", {}, ...terms));
  }

  refresh() {
    const { store, page, host, choose } = this.needs;
    const { layout } = page;
    const { settings } = store.doc;
    press(this.presenter, page.presenting);
    assign(this.node, { hidden: Boolean(layout.shape) });
    assign(this.start, { hidden: !host.home || Boolean(layout.lesson) });
    assign(this.course, { hidden: !host.home && !layout.lesson });
    for (const node of [this.compare, this.toCompare]) assign(node, { hidden: Boolean(layout.lesson) });
    assign(this.exercise, { hidden: !layout.exercise.length || Boolean(layout.following) });
    if (layout.lesson) return;
    setText(this.start, layout.words.start);
    const compared = settings.compare ?? null;
    this.compare.classList.toggle("sv-on", Boolean(compared));
    const { offers = [] } =
      layout.comparisons.find(({ when }) => holds({ ...layout.defaults, ...settings }, when)) ?? {};
    refill(this.comparisons, [offers, compared], () =>
      offers.map((offer) => offerButton(choose, { ...offer, shown: offer.settings.compare === compared })),
    );
  }
}
