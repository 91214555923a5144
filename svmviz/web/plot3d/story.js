// How the 3D view is looked at: turned by hand, from the top or the side, or through its story.

import { assign, button, div, el, icon, prefersStillness, press } from "../base/dom.js";
import { clamp, same } from "../base/values.js";
import { behind } from "../widgets/doors.js";
import { between } from "./camera.js";

/** @import {Pose} from "./plot3d.js" */
/** @import {Needs} from "../needs.js" */
/** @import {Camera, Panel3D} from "../types.js" */

const PACE = 1300; // ms from one stop to the next
const FLIGHT = 600; // ms to another camera
const DEGREES_PER_PIXEL = 0.4;
const TOP = { azimuth: -90, elevation: 90, zoom: 1 };

/** @param {number} share */
const eased = (share) => (1 - Math.cos(Math.PI * share)) / 2;

export class Story {
  /** @param {Needs<"store" | "page" | "commit" | "commitSoon" | "repaint">} needs @param {HTMLElement} surface where the hand turns the picture @param {() => void} paint paints at once */
  constructor({ store, page, commit, commitSoon, repaint }, surface, paint) {
    this.paint = paint;
    this.store = store;
    this.page = page;
    this.commit = commit;
    this.commitSoon = commitSoon;
    this.repaint = repaint;
    /** @type {Panel3D | null} */
    this.panel = null;
    /** The panel's own camera. It is kept as the model changes, or a drag would swing it. @type {Camera} */
    this.home = TOP;
    /** What the picture was of, when that camera was taken. @type {unknown} */
    this.subject = null;
    /** Where the story stands, counted in stops; null shows the whole picture. @type {number | null} */
    this.position = null;
    /** The stop that it is playing to. @type {number | null} */
    this.goal = null;
    /** A camera on its way to the document's. @type {Camera | null} */
    this.flying = null;
    /** @type {object | null} */
    this.motion = null;
    this.scrubber = el("input", {
      type: "range",
      min: 0,
      step: 0.01,
      "aria-label": "Story of the lift",
      oninput: () => this.scrub(Number(this.scrubber.value)),
    });
    this.play = el(
      "button",
      { type: "button", onclick: () => this.playAll() },
      icon("play"),
      icon("stop"),
      "Play the lift",
    );
    this.telling = div("telling", this.play, this.scrubber);
    const top = button("Top", () => this.flyTo(TOP));
    const side = button("Side", () => this.flyTo(this.panel?.profile ?? null));
    const reset = button("Reset the camera", () => this.flyTo(null, true), "Reset");
    this.cameras = behind("view", div("group", top, side, reset));
    this.cameras.dataset.group = "Camera";
    this.listen(surface);
  }

  /** @param {Panel3D | null} panel */
  follow(panel) {
    const { page, store } = this;
    const subject = [panel?.titles, panel?.note, page.number, store.doc.knobs.step];
    if (panel && !this.page.layout.following && !(page.pressed && this.panel) && !same(subject, this.subject))
      [this.home, this.subject] = [panel.camera, subject];
    this.panel = panel;
    if (!panel?.story.length && this.position !== null) this.stop(null);
    this.leaveEndIfTurned();
    assign(this.telling, { hidden: !panel?.story.length });
  }

  /** Take over another stage's own camera and its place in the story. @param {Camera} home @param {number | null} position */
  lead(home, position) {
    this.home = home;
    this.stop(position);
  }

  get last() {
    return (this.panel?.story.length ?? 0) - 1;
  }

  /** The stop that shows the whole picture. */
  get whole() {
    return this.panel?.story.findIndex(({ camera, hidden }) => !camera && !hidden.length) ?? 0;
  }

  get caption() {
    return this.position === null ? null : this.panel?.story[Math.round(this.position)]?.caption;
  }

  /** @returns {Pose} */
  get pose() {
    const own = this.flying ?? this.store.doc.viewpoint.camera;
    const { position } = this;
    if (position === null || !this.panel?.story.length) return { camera: own ?? this.home, rise: 1, alpha: {} };
    const [from, to] = [this.panel.story[Math.floor(position)], this.panel.story[Math.ceil(position)]];
    const share = eased(position % 1);
    /** @param {string} style */
    const alpha = (style) => (from.hidden.includes(style) ? 0 : 1 - share) + (to.hidden.includes(style) ? 0 : share);
    return {
      camera: own ?? between(from.camera ?? this.home, to.camera ?? this.home, share),
      rise: from.rise + share * (to.rise - from.rise),
      alpha: Object.fromEntries([...from.hidden, ...to.hidden].map((style) => [style, alpha(style)])),
    };
  }

  refresh() {
    assign(this.scrubber, { max: String(this.last), value: String(this.position ?? this.whole) });
    assign(this.scrubber, { ariaValueText: this.caption ?? "The whole picture" });
    press(this.play, this.goal !== null);
  }

  /** @param {Camera | null} camera */
  setCamera(camera) {
    const { store } = this;
    if (camera !== store.doc.viewpoint.camera) store.update({ viewpoint: { camera } });
    this.leaveEndIfTurned();
    this.repaint();
  }

  /** The last stop hides what is in the way from its own camera. From any other, the whole picture shows. */
  leaveEndIfTurned() {
    const [own, end] = [this.store.doc.viewpoint.camera, this.panel?.story.at(-1)?.camera];
    const past = this.position !== null && this.position > this.whole;
    if (past && own && end && Math.abs(own.elevation - end.elevation) > 1) this.position = null;
  }

  /** Call `step` with a share that grows to 1, until another motion begins. @param {number} duration @param {(share: number) => void} step */
  animate(duration, step) {
    const [motion, start] = [{}, performance.now()];
    const tick = () => {
      if (this.motion !== motion) return;
      const share = Math.min((performance.now() - start + 1) / duration, 1);
      step(share);
      if (share < 1) requestAnimationFrame(tick);
      else {
        this.stop(this.position);
        this.commit();
      }
      this.paint();
    };
    this.motion = motion;
    requestAnimationFrame(tick);
    this.repaint(); // the page says at once that the view is moving
  }

  /** End any motion, at this place in the story. @param {number | null} position */
  stop(position) {
    Object.assign(this, { position, motion: null, goal: null, flying: null });
    this.repaint();
  }

  /** @param {number} position */
  scrub(position) {
    this.stop(position);
    this.setCamera(null);
    this.commit();
  }

  /**
   * Play to a stop, or with null to the whole picture. With reduced motion it cuts there, or else
   * `throughAll` the stops one after another.
   * @param {number | null} stop
   */
  playTo(stop, throughAll = false) {
    const [from, to] = [this.position ?? this.whole, stop ?? this.whole];
    if (this.last < 0 || (stop === null && this.position === null)) return;
    this.scrub(from);
    this.goal = to;
    const still = prefersStillness();
    this.animate(still && !throughAll ? 0 : PACE * Math.min(Math.abs(to - from), from < to ? 5 : 1), (share) => {
      const position = from + share * (to - from);
      this.position = share < 1 ? (still ? Math.floor(position) : position) : stop;
    });
  }

  playAll() {
    if (this.goal !== null) return this.stop(this.position);
    if (this.position === null || this.position >= this.whole) this.scrub(0);
    this.playTo(this.last, true);
  }

  /** The clicker goes round the story: it starts from the whole picture, and returns to it. @param {number} by */
  click(by) {
    if (this.last < 0) return;
    const now = this.goal ?? this.position;
    const next = now === null ? (by > 0 ? 0 : this.last) : (by > 0 ? Math.floor : Math.ceil)(now) + by;
    this.playTo(next < 0 || next > this.last ? null : next);
  }

  /** @param {Camera | null} camera */
  flyTo(camera, reset = false) {
    const from = this.pose.camera;
    if (reset && this.panel) this.home = this.panel.camera;
    this.stop(reset ? null : this.position);
    this.setCamera(camera);
    this.commit();
    const to = this.pose.camera;
    this.flying = from;
    this.animate(prefersStillness() ? 0 : FLIGHT, (share) => {
      this.flying = between(from, to, eased(share));
    });
  }

  /** A finger turns the picture sideways; up and down, it scrolls the page. @param {HTMLElement} surface */
  listen(surface) {
    /** @type {{id: number, x: number, y: number, camera: Camera} | null} */
    let grip = null;
    surface.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      grip = { id: event.pointerId, x: event.clientX, y: event.clientY, camera: this.pose.camera };
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", (event) => {
      if (event.pointerId !== grip?.id) return;
      const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
      const scrolls = event.pointerType === "touch" && Math.abs(dy) > Math.abs(dx);
      if (Math.hypot(dx, dy) < 3 || (scrolls && same(this.pose.camera, grip.camera))) return;
      const { azimuth, elevation, zoom } = grip.camera;
      this.stop(this.position);
      this.setCamera({
        azimuth: (azimuth - DEGREES_PER_PIXEL * dx) % 360,
        elevation: clamp(elevation + DEGREES_PER_PIXEL * dy, -90, 90),
        zoom,
      });
    });
    surface.addEventListener("lostpointercapture", () => {
      grip = null;
      this.commit();
    });
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (!this.page.takesWheel) return;
      event.preventDefault();
      const { camera } = this.pose;
      this.stop(this.position);
      this.setCamera({ ...camera, zoom: clamp(camera.zoom / wheelFactor(event), 0.5, 8) });
      this.commitSoon();
    };
    surface.addEventListener("wheel", onWheel, { passive: false });
  }
}

/** How much more of a picture a turn of the wheel shows. @param {WheelEvent} event */
export function wheelFactor({ deltaY, deltaMode, ctrlKey }) {
  return Math.exp(clamp((deltaY * (deltaMode ? 30 : 1)) / (ctrlKey ? 100 : 600), -0.4, 0.4));
}
