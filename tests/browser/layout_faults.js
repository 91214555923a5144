// Each piece of text, control and picture of the stage that is cut off, or that lies on another.
// What is painted inside a canvas is not looked at.
(scrolls) => {
  const WHOLE = "button, summary, input, select, .katex-base, .sv-plot";
  const ON_PICTURES = ".sv-note, .sv-history, .sv-pins, .sv-progress, .sv-hint, .sv-open";
  const SLACK = 3; // pixels; the boxes of two lines of text may share so many
  const root = document.querySelector(".sv-root");
  const parts = [];
  const visit = (node) => {
    if (node instanceof Text) {
      const range = document.createRange();
      range.selectNode(node);
      for (const box of node.data.trim() ? range.getClientRects() : []) {
        // A font's box is taller than its letters.
        const inset = 0.15 * box.height;
        parts.push({ node: node.parentElement, name: node.data, box: new DOMRect(box.x, box.y + inset, box.width, box.height - 2 * inset) });
      }
    } else if (node instanceof Element && !node.matches(".sv-unseen, .katex-mathml, .sv-messages") && getComputedStyle(node).display !== "none") {
      const name = node.ariaLabel || node.textContent || node.className;
      if (node.matches(WHOLE)) parts.push({ node, name, box: node.getBoundingClientRect() });
      else node.childNodes.forEach(visit);
    }
  };
  visit(root);
  const outside = (box, room) =>
    Math.max(room.left - box.left, box.right - room.right, room.top - box.top, box.bottom - room.bottom) > SLACK;
  const screen = { left: 0, right: innerWidth, top: 0, bottom: scrolls ? Infinity : innerHeight };
  const faults = [];
  parts.forEach(({ node, name, box }, k) => {
    let cut = outside(box, screen) || (node.matches("input[type=text].sv-value") && node.scrollWidth > node.clientWidth);
    for (let around = node.parentElement; around !== root.parentElement; around = around.parentElement) {
      const holds = getComputedStyle(around).overflow !== "visible" || around.matches(".sv-lesson, .sv-view");
      if (holds && around.offsetWidth) cut ||= outside(box, around.getBoundingClientRect());
    }
    if (cut) faults.push(`${name.slice(0, 40)} is cut off`);
    for (const other of parts.slice(0, k)) {
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      const both = [node, other.node];
      const meant = node.contains(other.node) || other.node.contains(node) || (both.some((n) => n.matches(".sv-plot")) && both.some((n) => n.closest(ON_PICTURES)));
      if (Math.min(across, down) > SLACK && !meant) faults.push(`${name.slice(0, 40)} overlaps ${other.name.slice(0, 40)}`);
    }
  });
  return faults;
}
