// Replies carry their arrays as {dtype, bdata}. In a handout, bdata indexes a shared list.

const TYPES = { f8: Float64Array, i4: Int32Array, i1: Int8Array };

function typed(dtype, base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new TYPES[dtype](bytes.buffer);
}

export function decode(text, shared) {
  return JSON.parse(text, (key, value) => (value?.dtype ? typed(value.dtype, shared?.[value.bdata] ?? value.bdata) : value));
}
