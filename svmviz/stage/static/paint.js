// Draws marks on a canvas. It knows their kinds and styles, and nothing of SVMs.

const FINEST = 2; // pixels; a path's shorter steps cost time and do not show
const sprites = new Map();
const images = new WeakMap();

function pen(context, style, look) {
  context.strokeStyle = context.fillStyle = look.palette[style.color];
  context.lineWidth = style.width * look.scale;
  context.setLineDash(style.dash.map((length) => length * look.scale));
  context.globalAlpha = style.opacity;
  context.lineJoin = "bevel";
}

export function paintSymbol(context, x, y, radius, style, look) {
  pen(context, style, look);
  context.beginPath();
  if (style.symbol === "diamond") {
    const d = 1.3 * radius;
    for (const [dx, dy] of [[0, -d], [d, 0], [0, d], [-d, 0]]) context.lineTo(x + dx, y + dy);
    context.closePath();
  } else if (style.symbol === "square") context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  else context.arc(x, y, radius, 0, 2 * Math.PI);
  if (style.symbol === "cross") {
    const c = Math.SQRT1_2 * radius;
    for (const sign of [1, -1]) {
      context.moveTo(x - c, y - sign * c);
      context.lineTo(x + c, y + sign * c);
    }
  }
  if (!style.hollow) {
    context.fill();
    context.strokeStyle = look.palette.paper;
  }
  if (style.width) context.stroke();
}

/** A marker drawn once, to be stamped thousands of times. */
function sprite(name, radius, look) {
  const key = [name, radius.toFixed(1), look.theme, look.scale, devicePixelRatio].join();
  if (!sprites.has(key)) {
    if (sprites.size > 300) sprites.clear();
    const { symbol, width } = look.styles[name];
    const side = Math.ceil(((symbol === "diamond" ? 2.6 : 2) * radius + (width + 1) * look.scale) * devicePixelRatio);
    const canvas = new OffscreenCanvas(side, side);
    const context = canvas.getContext("2d", { willReadFrequently: true });
    const middle = canvas.width / devicePixelRatio / 2;
    context.scale(devicePixelRatio, devicePixelRatio);
    paintSymbol(context, middle, middle, radius, look.styles[name], look);
    sprites.set(key, canvas.transferToImageBitmap());
  }
  return sprites.get(key);
}

function trace(context, at, view) {
  context.beginPath();
  let [down, lastX, lastY] = [false, 0, 0];
  for (let i = 0; i < at.length; i += 2) {
    const [x, y] = [view.x(at[i]), view.y(at[i + 1])];
    if (Number.isNaN(x)) down = false;
    else if (!down || !Number.isFinite(at[i + 2]) || Math.abs(x - lastX) + Math.abs(y - lastY) > FINEST) {
      context[down ? "lineTo" : "moveTo"](x, y);
      [down, lastX, lastY] = [true, x, y];
    }
  }
}

function fieldImage(mark, style, look) {
  if (images.get(mark)?.theme === look.theme) return images.get(mark).canvas;
  const [rows, columns] = mark.shape;
  const channels = (name) => [1, 3, 5].map((i) => parseInt(look.palette[name].slice(i, i + 2), 16));
  const [above, below] = [channels(style.color), channels(style.below || style.color)];
  const pixels = new ImageData(columns, rows);
  for (let row = 0, out = 0; row < rows; row++) {
    for (let i = (rows - 1 - row) * columns, end = i + columns; i < end; i++) {
      const value = mark.values[i];
      const color = value > 0 ? above : below;
      pixels.data[out++] = color[0];
      pixels.data[out++] = color[1];
      pixels.data[out++] = color[2];
      pixels.data[out++] = 2 * Math.abs(value) * style.opacity;
    }
  }
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d", { willReadFrequently: true }).putImageData(pixels, 0, 0);
  images.set(mark, { canvas, theme: look.theme });
  return canvas;
}

export function paintText(context, text, x, y, color, look, widest) {
  context.globalAlpha = 0.85;
  context.setLineDash([]);
  context.lineWidth = 4 * look.scale;
  context.lineJoin = "round";
  context.strokeStyle = look.palette.paper;
  context.strokeText(text, x, y, widest);
  context.globalAlpha = 1;
  context.fillStyle = color;
  context.fillText(text, x, y, widest);
}

const PAINTERS = {
  Points(context, { at, size, style: name }, style, view, look) {
    const radius = style.radius * look.scale;
    const stamp = typeof size === "number" && at.length > 80 && sprite(name, radius * size, look);
    const ratio = devicePixelRatio;
    context.save();
    context.globalAlpha = 1;
    if (stamp) context.resetTransform(); // on whole pixels, stamping is a plain copy
    for (let i = 0; i < at.length; i += 2) {
      const [x, y] = [view.x(at[i]), view.y(at[i + 1])];
      if (stamp) context.drawImage(stamp, Math.round(x * ratio - stamp.width / 2), Math.round(y * ratio - stamp.width / 2));
      else paintSymbol(context, x, y, radius * (size[i / 2] ?? size), style, look);
    }
    context.restore();
  },

  Path(context, { at }, style, view, look) {
    pen(context, style, look);
    trace(context, at, view);
    context.stroke();
  },

  Area(context, { at }, style, view, look) {
    pen(context, style, look);
    trace(context, at, view);
    context.fill();
  },

  Arrows(context, { at }, style, view, look) {
    pen(context, style, look);
    for (let i = 0; i < at.length; i += 4) {
      const [x0, y0, x1, y1] = [view.x(at[i]), view.y(at[i + 1]), view.x(at[i + 2]), view.y(at[i + 3])];
      const length = Math.hypot(x1 - x0, y1 - y0) || 1;
      const share = Math.min((4 * style.width + 2) * look.scale, 0.7 * length) / length;
      const [dx, dy] = [(x0 - x1) * share, (y0 - y1) * share];
      context.beginPath();
      context.moveTo(x0, y0);
      context.lineTo(x1 + 0.9 * dx, y1 + 0.9 * dy);
      context.stroke();
      context.beginPath();
      context.moveTo(x1, y1);
      for (const side of [0.42, -0.42]) context.lineTo(x1 + dx - side * dy, y1 + dy + side * dx);
      context.fill();
    }
  },

  Heatmap(context, mark, style, view, look) {
    const [x, y] = [view.x(mark.at[0]), view.y(mark.at[3])];
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = style.smooth;
    context.drawImage(fieldImage(mark, style, look), x, y, view.x(mark.at[2]) - x, view.y(mark.at[1]) - y);
    context.imageSmoothingEnabled = true;
  },

  Label(context, { at, text, side }, style, view, look) {
    const [x, y] = [view.x(at[0]), view.y(at[1])];
    if (!view.contains(x, y)) return;
    context.font = `600 ${16 * look.scale}px ${look.font}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    // Pushed out along `side` until its box clears the anchor, then kept inside the plot.
    const half = [context.measureText(text).width / 2 + 5 * look.scale, 13 * look.scale];
    const push = side.map((part) => Math.max(-1, Math.min(1, 2.5 * part)));
    const { rect } = view;
    const within = (value, low, size, room) => Math.min(Math.max(value, low + room), low + size - room);
    const left = within(x + push[0] * half[0], rect.x, rect.width, half[0]);
    const top = within(y - push[1] * half[1], rect.y, rect.height, half[1]);
    paintText(context, text, left, top, look.palette[style.color], look);
  },
};

export function paintMark(context, mark, view, look) {
  PAINTERS[mark.kind](context, mark, look.styles[mark.style], view, look);
}

/** A small picture of a style, for the legend and the toolbar. */
export function swatch(name, kind, look, size = 1) {
  const canvas = document.createElement("canvas");
  const side = 20 * look.scale;
  canvas.className = "sv-swatch";
  canvas.width = canvas.height = side * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  const style = look.styles[name];
  const view = { x: (share) => share * side, y: (share) => share * side };
  const at = { Points: [0.5, 0.5], Area: [0.1, 0.2, 0.9, 0.2, 0.9, 0.8, 0.1, 0.8] }[kind] ?? [0, 0.5, 1, 0.5];
  paintMark(context, { kind, at, style: name, size: Math.min(1.25 * size, 8 / style.radius) }, view, look);
  return canvas;
}
