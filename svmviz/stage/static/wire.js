// Replies carry their arrays as {dtype, bdata}.

const TYPES = { f8: Float64Array, i4: Int32Array, i1: Int8Array };

function revive(key, value) {
  if (!value?.bdata && value?.bdata !== "") return value;
  const text = atob(value.bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new TYPES[value.dtype](bytes.buffer);
}

export const decode = (text) => JSON.parse(text, revive);
