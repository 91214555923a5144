// What the stage follows on the page around it: the theme, the text size, the pointer, the history.

import { assign } from "../base/dom.js";

/** @import {Needs} from "../needs.js" */
/** @import {Frame, Host, Layout, Look} from "../types.js" */

const IDLE = 2500; // ms without a pointer's move, after which a presenter's tools hide

/** @param {HTMLElement} root @param {Layout} layout @param {Host} host @param {Frame["colors"]} changes @returns {Look} */
export function lookOf(root, { styles, styles3d, palettes }, host, changes = {}) {
  const { fontSize, fontFamily: font } = getComputedStyle(root);
  const theme = host.isDark() ? "dark" : "light";
  const scale = Math.round((Number.parseFloat(fontSize) / 16) * 20) / 20 || 1;
  const [palette, colors] = [{ ...palettes[theme], ...changes[theme] }, JSON.stringify([theme, changes])];
  return { styles, styles3d: { ...styles, ...styles3d }, theme, changes, colors, scale, palette, font };
}

/** Take the look of the browser's page and of the latest frame. @param {Needs<"page" | "host" | "views" | "invalidate">} needs */
export function restyle({ page, host, views, invalidate }) {
  const { root, layout, frame } = page;
  const look = lookOf(root, layout, host, frame?.colors ?? page.look.changes);
  if (root.style.colorScheme && look.colors === page.look.colors && look.scale === page.look.scale) return;
  page.look = look;
  for (const [name, color] of Object.entries(look.palette)) root.style.setProperty(`--sv-${name}`, color);
  root.style.colorScheme = look.theme;
  for (const legend of views.legends) legend.tallest = 0;
  invalidate();
}

/** @param {Needs<"page" | "host" | "views" | "scheduler" | "navigation" | "run" | "invalidate" | "signal">} needs */
export function watchPage({ page, host, views, scheduler, navigation, run, invalidate, signal }) {
  const { root } = page;
  const follow = () => restyle({ page, host, views, invalidate });
  const timer = setInterval(follow, 400); // a host says nothing when its theme changes
  const observer = new ResizeObserver(follow);
  observer.observe(views.main);
  follow();

  /** @param {boolean} pressed */
  const setPressed = (pressed) => {
    if (page.pressed === pressed) return;
    page.pressed = pressed;
    if (pressed) return;
    scheduler.markActive();
    if (root.dataset.step === "challenge") scheduler.redraw(); // only now is it judged
    views.showState();
  };
  let idle = 0;
  const wake = () => {
    assign(root.dataset, { awake: "true" });
    clearTimeout(idle);
    idle = setTimeout(() => (page.pressed ? wake() : assign(root.dataset, { awake: "false" })), IDLE);
  };
  const everywhere = { signal, capture: true };
  root.addEventListener("pointerdown", () => setPressed(true), everywhere);
  for (const type of ["pointermove", "pointerdown"]) root.addEventListener(type, wake, everywhere);
  for (const type of ["pointerup", "pointercancel", "change"])
    addEventListener(type, () => setPressed(false), everywhere);
  addEventListener("pointermove", (event) => event.buttons || setPressed(false), everywhere); // a release that got lost

  const leave = () => {
    navigation.autosave.leave();
    navigation.library.setOpen(false);
  };
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", () => navigation.library.setOpen(true), { signal });
  document.addEventListener("visibilitychange", () => navigation.autosave.save(), { signal });
  addEventListener("storage", () => navigation.autosave.deletedElsewhere && navigation.autosave.save(), { signal });
  host.address?.listen(() => run(() => navigation.followAddress()), signal);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    observer.disconnect();
  });
}
