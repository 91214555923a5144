// What the stage follows on the page around it: the theme, the text size, the pointer, the history.

import { assign } from "./dom.js";

/** @import {Stage} from "./stage.js" */
/** @import {Host, Layout, Look} from "./types.js" */

const IDLE = 2500; // ms without a pointer's move, after which a presenter's tools hide

/** @param {HTMLElement} root @param {Layout} layout @param {Host} host @returns {Look} */
export function lookOf(root, { styles, styles3d, palettes }, host) {
  const { fontSize, fontFamily } = getComputedStyle(root);
  const theme = host.isDark() ? "dark" : "light";
  const scale = Math.round((Number.parseFloat(fontSize) / 16) * 20) / 20 || 1;
  return { styles, styles3d: { ...styles, ...styles3d }, theme, scale, palette: palettes[theme], font: fontFamily };
}

/** @param {Stage} stage @param {AbortSignal} signal */
export function watchPage(stage, signal) {
  const { root, host, opener, views } = stage;
  let applied = "";
  function restyle() {
    const look = lookOf(root, stage.layout, host);
    if (applied === look.theme + look.scale) return;
    applied = look.theme + look.scale;
    stage.look = look;
    for (const [name, color] of Object.entries(look.palette)) root.style.setProperty(`--sv-${name}`, color);
    root.style.colorScheme = look.theme;
    for (const legend of views.legends) legend.tallest = 0;
    stage.invalidate();
  }
  const timer = setInterval(restyle, 400); // a host says nothing when its theme changes
  const observer = new ResizeObserver(restyle);
  observer.observe(views.main);
  restyle();

  /** @param {boolean} pressed */
  const setPressed = (pressed) => {
    if (stage.pressed === pressed) return;
    stage.pressed = pressed;
    if (pressed) return;
    stage.pacer.stir();
    views.showState();
  };
  let idle = 0;
  const wake = () => {
    assign(root.dataset, { awake: "true" });
    clearTimeout(idle);
    idle = setTimeout(() => (stage.pressed ? wake() : assign(root.dataset, { awake: "false" })), IDLE);
  };
  const everywhere = { signal, capture: true };
  root.addEventListener("pointerdown", () => setPressed(true), everywhere);
  for (const type of ["pointermove", "pointerdown"]) root.addEventListener(type, wake, everywhere);
  for (const type of ["pointerup", "pointercancel", "change"])
    addEventListener(type, () => setPressed(false), everywhere);
  addEventListener("pointermove", (event) => event.buttons || setPressed(false), everywhere); // a release that got lost

  addEventListener("pagehide", () => opener.keeper.leave(), { signal });
  document.addEventListener("visibilitychange", () => opener.keeper.save(), { signal });
  host.address?.listen(() => stage.run(() => opener.followAddress()), signal);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    observer.disconnect();
  });
}
