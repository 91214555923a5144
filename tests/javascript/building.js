export const points = (n = 3) => ({
  name: "test",
  features: ["x", "y"],
  classes: ["a", "b"],
  X: Array.from({ length: n }, (_, k) => [k, 0]),
  y: Array.from({ length: n }, (_, k) => (k % 2 ? 1 : -1)),
  held: [],
  scaling: null,
  edited: false,
});

export const document = () => ({
  lesson: null,
  settings: { C: 1, seed: 0 },
  knobs: {},
  data: points(),
  viewpoint: { box: null, stretch: false, camera: null, pins: [] },
});
