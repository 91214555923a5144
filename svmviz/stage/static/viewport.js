// The map between a panel's coordinates and pixels. A box is [[x0, y0], [x1, y1]].

export class Viewport {
  /** Shows at least `box` in the pixels of `rect`, with `ratio` y units to each x unit. */
  constructor(box, ratio, rect) {
    const span = [box[1][0] - box[0][0], box[1][1] - box[0][1]];
    let unit = [span[0] / rect.width, span[1] / rect.height];
    if (ratio) {
      const x = Math.max(unit[0], unit[1] / ratio);
      unit = [x, x * ratio];
    }
    this.rect = rect;
    this.unit = unit;
    this.left = box[0][0] + (span[0] - unit[0] * rect.width) / 2;
    this.top = box[1][1] - (span[1] - unit[1] * rect.height) / 2;
  }

  x(value) {
    return this.rect.x + (value - this.left) / this.unit[0];
  }

  y(value) {
    return this.rect.y + (this.top - value) / this.unit[1];
  }

  at(x, y) {
    return [this.left + (x - this.rect.x) * this.unit[0], this.top - (y - this.rect.y) * this.unit[1]];
  }

  /** The position under a pixel, kept inside the plot. */
  place(x, y) {
    const { rect } = this;
    const clamp = (value, low, size) => Math.min(Math.max(value, low + 2), low + size - 2);
    return this.rounded(this.at(clamp(x, rect.x, rect.width), clamp(y, rect.y, rect.height)));
  }

  /** A position with no more decimals than a fifth of a pixel needs, which keeps links short. */
  rounded(at) {
    return at.map((value, axis) => {
      const exponent = Math.floor(Math.log10(this.unit[axis] / 5));
      return Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
    });
  }

  contains(x, y) {
    const { rect } = this;
    return x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;
  }

  get visible() {
    const { x, y, width, height } = this.rect;
    return [this.at(x, y + height), this.at(x + width, y)];
  }
}

export function zoomed(box, about, factor) {
  const next = box.map((corner) => corner.map((value, k) => about[k] + (value - about[k]) * factor));
  const resolved = (k) => next[1][k] - next[0][k] > Math.max(1e-100, 1e-10 * Math.abs(about[k]));
  return [0, 1].every((k) => resolved(k) && next[1][k] - next[0][k] < 1e100) ? next : box;
}

export const shifted = (box, by) => box.map((corner) => corner.map((value, k) => value + by[k]));

export function roundTicks(low, high, most) {
  const rough = (high - low) / Math.max(most, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const ticks = [];
  for (let k = Math.ceil(low / step); k * step <= high && ticks.length < 50; k++) {
    ticks.push([k * step, String(Number((k * step).toPrecision(14))).replaceAll("-", "−")]);
  }
  return ticks;
}
