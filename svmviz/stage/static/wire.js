// Replies carry their arrays as {dtype, bdata}. In a handout, bdata indexes a shared list.

const TYPES = { f8: Float64Array, i4: Int32Array, i1: Int8Array };

function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function decode(text, shared) {
  const revive = (value) => {
    if (value?.dtype) return new TYPES[value.dtype](bytesOf(shared?.[value.bdata] ?? value.bdata).buffer);
    if (value && typeof value === "object") for (const key in value) value[key] = revive(value[key]);
    return value;
  };
  return revive(JSON.parse(text));
}
