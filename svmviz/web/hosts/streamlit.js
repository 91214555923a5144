// Streamlit as the stage's host. Its sidebar sends numbered commands, and gets a copy to show.

import { el } from "../base/dom.js";
import { same } from "../base/values.js";
import { Link } from "../client/link.js";
import { ServedDeck } from "../deck/served.js";
import { katexIn, takeKatexFrom } from "../formulas/element.js";
import { plotlyAt } from "../plot3d/plotly.js";
import { Lecturer } from "../room/lecturer.js";
import { mount } from "../stage.js";
import { Address } from "../storage/address.js";
import { Library } from "../storage/library.js";
import { keepTables } from "../storage/tables.js";
import { showTableForm } from "../table/form.js";
import { embedButton } from "../widgets/embedding.js";
import { Outage } from "./outage.js";

/** @import {Stage} from "../stage.js" */
/** @import {Opening} from "../types.js" */
/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {{session: string, reconnections: number, sharedHost: string | null, site: string | null, lightPages: boolean, commands: [number, string, any][], sources: {files: string, plotly: string, katex: string}[], opening: Opening | null, deck: [string, string] | null, reply: {text?: string, packed?: string} | null}} data
 */

const OFFLINE =
  "The svmviz server does not answer. Your work is kept in this browser, and the page goes on by itself when the server is back.";

/** @type {Record<string, (stage: Stage, value: any) => Promise<unknown>>} */
const COMMANDS = {
  set: (stage, settings) => stage.pickData(settings),
  more: async ({ doors }) => doors.toggle("data"),
  table: (stage, given) => {
    const { store, page, navigation, run } = stage;
    return showTableForm({ store, page, navigation, run, command: stage.command.bind(stage) }, given);
  },
  begin: (stage) => stage.navigation.begin(),
};

const styled = new Promise((resolve) => {
  // A tab that stays open while the server is upgraded loads this module beside the older one.
  if (document.querySelector('link[href$="/styles/stage.css"]')) return location.reload();
  const href = new URL("../styles/stage.css", import.meta.url).href;
  document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

class Remote {
  /** @param {Component} component @param {string} page the address of the app */
  constructor(component, page) {
    this.component = component;
    this.page = page;
    /** The last command of Streamlit's session that was received, and the last that was carried out. */
    this.session = "";
    this.received = this.applied = 0;
    /** @type {unknown} */
    this.copy = null;
    /** @type {Stage | null} */
    this.stage = null;
    const viaRerun = (/** @type {string | null} */ text) => this.component.setStateValue("request", text);
    this.link = new Link(`${page.replace(/^http/, "ws")}svmviz-live`, viaRerun, () => this.showConnection());
    const { parentElement, data } = component;
    const backdrop = parentElement.closest(".stApp") ?? document.body;
    this.outage = new Outage(backdrop, (count) => this.component.setStateValue("reconnections", count));
    const address = new Address(data.sharedHost, data.site);
    const source = data.sources.find(({ files }) => import.meta.url.includes(files)) ?? data.sources[0];
    takeKatexFrom(async () => katexIn(page + source.katex));
    const decks = data.deck ? new ServedDeck(page, ...data.deck) : undefined;
    this.mounting = mount(parentElement, {
      ask: (request) => this.link.ask(request),
      showThemes: () =>
        /** @type {HTMLElement | null} */ (document.querySelector('[data-testid="stMainMenu"] button'))?.click(),
      plotly: plotlyAt(page + source.plotly),
      isDark: () => getComputedStyle(backdrop).colorScheme === "dark",
      ownsPage: true,
      home: true,
      showTableForm,
      address,
      storage: new Library(window),
      opening: data.opening,
      decks,
      onCommit: () => this.report(),
    }).then((stage) => {
      this.stage = stage;
      if (data.lightPages || data.site) stage.host.embedButton = (place) => embedButton(stage, place, address.embedded);
      new Lecturer(stage, this.link, address.shared);
      decks?.follow(stage);
      keepTables(stage.navigation.library);
      this.showConnection();
      return stage;
    });
  }

  /** Streamlit has run again. @param {Component} component */
  async receive(component) {
    this.component = component;
    const { session, commands, reply } = component.data;
    this.outage.echo(component.data.reconnections);
    if (reply) this.link.receiveFromHost(reply);
    const stage = await this.mounting;
    if (session !== this.session) Object.assign(this, { session, received: 0, applied: 0 });
    for (const [number, name, value] of commands) {
      if (number <= this.received) continue;
      this.received = number;
      stage
        .run(() => COMMANDS[name](stage, value))
        .then(() => {
          if (session === this.session) this.applied = number;
          this.report();
        });
    }
    this.report();
  }

  report() {
    const { stage, session, applied } = this;
    if (!stage) return;
    const { lesson, data, settings } = stage.store.doc;
    const { name, features, edited } = data;
    const choices = stage.navigation.autosave.identity?.choices;
    const points = {
      name,
      edited,
      rows: data.y.length,
      features: features.length,
      classes: data.classes.length,
      classes_used: Math.max(0, ...data.y) + 1,
      names: settings.view === "slice" ? features : [],
      standardized: Boolean(data.scaling),
      test_rows: data.separate_test ? data.held.length : 0,
      dropped: choices?.dropped ?? 0,
      sampled_from: choices?.sampled_from ?? 0,
    };
    const copy = { session, applied, more: stage.doors.isOpen("data"), ...(!lesson && { settings, points }) };
    if (!same(copy, this.copy)) this.component.setStateValue("copy", copy);
    this.copy = copy;
  }

  async showConnection() {
    const { stage, link } = this;
    if (!stage) return;
    stage.views.surface.dataset.transport = link.transport;
    const health = () =>
      fetch(`${this.page}_stcore/health`).then(
        ({ status }) => status < 500,
        () => false,
      );
    const offline = link.transport !== "socket" && !(await health()) && link.transport !== "socket";
    this.outage.report(offline);
    stage.messages.keep("server", offline ? OFFLINE : "");
  }
}

/** A page has one stage, also while Streamlit keeps a stale element beside a new one. @type {Remote | null} */
let remote = null;

function close() {
  remote?.link.close();
  remote?.outage.close();
  remote?.mounting.then((stage) => stage.close());
  remote = null;
}

/** This is called on every rerun; the stage is built once. @param {Component} component @param {string} page */
export async function render(component, page) {
  await styled;
  const { parentElement } = component;
  if (!parentElement.isConnected) return;
  if (remote?.component.parentElement !== parentElement) close();
  remote ??= new Remote(component, page);
  await remote.receive(component);
}

/** @param {Component} component */
export function unmount({ parentElement }) {
  if (remote?.component.parentElement === parentElement) close();
}
