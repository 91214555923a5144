// Comparing, picking and writing plain values.

/** @param {unknown} a @param {unknown} b */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * @template {object} T
 * @template {keyof T} K
 * @param {T} object
 * @param {K[]} keys
 */
export const pick = (object, keys) =>
  /** @type {Pick<T, K>} */ (Object.fromEntries(keys.map((key) => [key, object[key]])));

/** @template {object} T @param {T} object */
export const keysOf = (object) => /** @type {(keyof T & string)[]} */ (Object.keys(object));

/** @template T @param {Record<string, T>} object @param {object} others whose keys are left out */
export const without = (object, others) =>
  pick(
    object,
    Object.keys(object).filter((key) => !(key in others)),
  );

/** Whether each value that is named is among those wanted. @param {Record<string, unknown>} values @param {Record<string, unknown[]>} wanted */
export const holds = (values, wanted) =>
  Object.entries(wanted).every(([name, among]) => among.includes(values[name] ?? null));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number | string} value a number, or "inf" */
export function numberText(value, digits = 4) {
  if (typeof value === "string" || !Number.isFinite(value)) return Number(value) < 0 ? "−∞" : "∞";
  const rounded = Number(value.toPrecision(digits));
  const long = rounded !== 0 && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e6);
  return (long ? rounded.toExponential().replace("+", "") : String(rounded)).replaceAll("-", "−");
}

/** The number with all its digits, or as a fraction or a root if that is shorter. @param {number} value */
export function exactText(value) {
  const decimal = numberText(value, 12);
  for (let bottom = 3; decimal.length > 9 && bottom < 1000; bottom++) {
    const top = Math.round(value * bottom);
    if (top / bottom === value) return `${numberText(top, 12)}/${bottom}`;
  }
  for (let bottom = 1; decimal.length > 9 && Math.abs(value) < 100 && bottom <= 12; bottom++) {
    const square = Math.round((value * bottom) ** 2);
    if (Math.abs(Math.sqrt(square) / bottom / Math.abs(value) - 1) < 1e-15)
      return `${value < 0 ? "−" : ""}√${square}${bottom > 1 ? `/${bottom}` : ""}`;
  }
  return decimal;
}

/** @param {number[]} a @param {number[]} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Now, but later than `time` even if the clock is coarse or has been set back. @param {number} time */
export const timeAfter = (time) => Math.max(Date.now(), time + 1);
