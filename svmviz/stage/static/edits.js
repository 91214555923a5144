// Changes to the points. Each returns new data and shares the rows that it leaves alone.

export function moved(data, row, at) {
  return { ...data, edited: true, X: data.X.map((point, k) => (k === row ? at : point)) };
}

export function added(data, points, label) {
  return { ...data, edited: true, X: [...data.X, ...points], y: [...data.y, ...points.map(() => label)] };
}

export function flipped(data, row) {
  return { ...data, edited: true, y: data.y.map((label, k) => (k === row ? -label : label)) };
}

export function removed(data, row) {
  const without = (list) => list.filter((_, k) => k !== row);
  const held = data.held.filter((k) => k !== row).map((k) => (k > row ? k - 1 : k));
  return { ...data, edited: true, X: without(data.X), y: without(data.y), held };
}
