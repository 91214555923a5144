// Replies carry their arrays as {dtype, bdata}. In a handout, bdata indexes a shared list.

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const TYPES = { f8: Float64Array, i4: Int32Array, i1: Int8Array };

/** @param {string} base64 */
function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} text @param {string[]} [shared] @returns {import("./types.js").Message} */
export function decode(text, shared) {
  /** @param {any} value */
  const revive = (value) => {
    if (value?.dtype) return new TYPES[value.dtype](bytesOf(shared?.[value.bdata] ?? value.bdata).buffer);
    if (value && typeof value === "object") for (const key in value) value[key] = revive(value[key]);
    return value;
  };
  return revive(JSON.parse(text));
}
