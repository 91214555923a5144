// The keyboard on the 2D view, and undo anywhere on the page.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const KEY_HELP = [
  ["Click", "add a point; with Shift, of the other class"],
  ["Drag", "move a point, or pan"],
  ["Right-click", "delete a point"],
  ["Wheel, pinch, + −", "zoom; 0 resets"],
  ["N, P", "select the next or previous point; S, the next support vector"],
  ["Arrows", "move it, or pan; with Shift, further"],
  ["Delete, F, A", "delete it, flip its class, add a point"],
  ["Ctrl+Z, Ctrl+Y", "undo, redo"],
];

export function listenToKeys(stage, signal) {
  const { editor, plot } = stage;
  let lastArrow = -Infinity;

  const pixelOf = (thing) => {
    const at = editor.positionOf(thing);
    return at && [editor.viewport.x(at[0]), editor.viewport.y(at[1])];
  };

  function step(by, wanted = () => true) {
    const things = editor.things().map(([thing]) => thing).filter((t) => t === editor.selected || wanted(t));
    const index = things.indexOf(editor.selected);
    editor.select(things.at(index < 0 ? Math.min(by, 0) : (index + by) % things.length) ?? null);
  }

  function arrow([dx, dy], event) {
    const distance = event.shiftKey ? 20 : 4;
    const pixel = pixelOf(editor.selected);
    if (!pixel) return editor.pan(-5 * dx * distance, -5 * dy * distance);
    if (event.timeStamp - lastArrow < 600) editor.unsaved = false; // a run of presses is one step
    lastArrow = event.timeStamp;
    editor.move(editor.selected, [pixel[0] + dx * distance, pixel[1] + dy * distance]);
  }

  function add(event) {
    const { x, y, width, height } = editor.viewport.rect;
    const beside = pixelOf(editor.selected)?.map((value) => value + 16);
    const before = editor.data;
    editor.add([beside ?? [x + width / 2, y + height / 2]], event.shiftKey);
    if (editor.data !== before) editor.select(editor.data.X.length - 1);
  }

  const ifSelected = (act) => () => pixelOf(editor.selected) && act(editor.selected);
  const commands = {
    n: () => step(1),
    p: () => step(-1),
    s: () => step(1, (row) => stage.frame.facts["α"]?.[row] > 0),
    a: add,
    f: ifSelected((row) => editor.flip(row)),
    delete: ifSelected((row) => editor.remove(row)),
    backspace: ifSelected((row) => editor.remove(row)),
    escape: () => editor.select(null),
    "+": () => editor.zoom(0.8),
    "=": () => editor.zoom(0.8),
    "-": () => editor.zoom(1.25),
    0: () => stage.lookAt(null),
  };

  plot.surface.tabIndex = 0;
  plot.surface.setAttribute("role", "application");
  plot.surface.setAttribute("aria-label", "2D view. N selects the next point, and the arrows move it.");
  plot.surface.addEventListener("keydown", (event) => {
    const command = ARROWS[event.key] ? () => arrow(ARROWS[event.key], event) : commands[event.key.toLowerCase()];
    if (!command || !editor.viewport || stage.held || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    editor.begin();
    command(event);
    editor.end();
    if (typeof editor.selected === "number") stage.hover.describe(editor.selected, plot);
    else stage.hover.clear();
  });

  const undoKeys = (event) => {
    const key = event.key?.toLowerCase();
    const typing = event.target.matches?.("textarea, input:is([type=text], [type=number], :not([type]))") &&
      event.target.getAttribute("role") !== "combobox";
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || typing || stage.held) return;
    event.preventDefault();
    stage.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  document.addEventListener("keydown", undoKeys, { signal });
}
