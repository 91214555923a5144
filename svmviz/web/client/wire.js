// Unpacks a reply that came as bytes. svmviz/protocol/packing.py describes them.

/** @import {AnyReply} from "../types.js" */

const GAP = -(2 ** 29);

/** @param {Blob} blob */
export async function base64Of(blob) {
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(blob);
  });
  return String(reader.result).split(",")[1] ?? "";
}

/** @param {string} base64 */
export function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {any} value @param {(description: any) => ArrayLike<number>} array @returns {any} */
function revive(value, array) {
  if (value.dtype) return array(value);
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const part = value[key];
    if (part && typeof part === "object") value[key] = revive(part, array);
  }
  if (value.grid && value.marks) placeMarks(value);
  return value;
}

/** In a packed frame, each mark names its rows of the panel's grid. @param {any} panel */
function placeMarks(panel) {
  const width = panel.box[0].length;
  for (const mark of [...panel.marks, ...(panel.axes ?? []).flat()])
    mark.at = panel.grid.subarray(width * mark.at[0], width * mark.at[1]);
  delete panel.grid;
}

/** @param {Uint8Array} bytes */
function wholeNumbers(bytes) {
  const n = bytes.length / 4;
  const values = new Int32Array(n);
  for (let k = 0, sum = 0; k < n; k++) {
    const code = bytes[k] | (bytes[n + k] << 8) | (bytes[2 * n + k] << 16) | (bytes[3 * n + k] << 24);
    sum = (sum + ((code >>> 1) ^ -(code & 1))) | 0;
    values[k] = sum;
  }
  return values;
}

/** A table that came column by column. @param {number} size @param {number} width @param {(k: number, column: number) => number} value */
function byRows(size, width, value) {
  const table = new Float64Array(size);
  for (let column = 0, k = 0; column < width; column++)
    for (let place = column; place < size; place += width) table[place] = value(k++, column);
  return table;
}

/** @param {{dtype: string, width: number, origin: number[], step: number[]}} description @param {Uint8Array} bytes */
function unpackArray({ dtype, width, origin, step }, bytes) {
  if (dtype === "f8") {
    const columns = new Float64Array(bytes.slice().buffer);
    return byRows(columns.length, width, (k) => columns[k]);
  }
  if (dtype === "i1") {
    const values = new Int8Array(bytes);
    for (let k = 1; k < values.length; k++) values[k] += values[k - 1];
    return values;
  }
  const whole = wholeNumbers(bytes);
  if (dtype === "i4") return whole;
  return byRows(whole.length, step.length, (k, axis) =>
    whole[k] === GAP ? Number.NaN : origin[axis] + step[axis] * whole[k],
  );
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function inflated(bytes) {
  const inflater = new DecompressionStream("deflate");
  const writer = inflater.writable.getWriter();
  const [buffer] = await Promise.all([
    new Response(inflater.readable).arrayBuffer(),
    writer.write(bytes),
    writer.close(),
  ]);
  return buffer;
}

/** @param {Uint8Array<ArrayBuffer>} packed @returns {Promise<AnyReply>} */
export async function unpack(packed) {
  const compressed = packed[0] < "a".charCodeAt(0);
  const buffer = compressed ? await inflated(packed.subarray(1)) : packed.slice(1).buffer;
  const length = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  const arrays = new Uint8Array(buffer, 4 + length);
  return revive(JSON.parse(text), (description) => unpackArray(description, arrays.subarray(...description.span)));
}
