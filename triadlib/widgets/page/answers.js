// An answer whose own place is off the screen floats beside what was clicked.

const ENOUGH = 240; // pixels of a long answer that must be in sight
const GAP = 6;

const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

// The stretch of the window in which this box's content can be seen.
function sightIn(box) {
  let { top, bottom } = box.getBoundingClientRect();
  for (let outer = box; outer && outer !== document.body; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowY === "visible") continue;
    const edges = outer.getBoundingClientRect();
    [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
  }
  return { top: Math.max(top, 0), bottom: Math.min(bottom, innerHeight) };
}

class Answers {
  styles = new Map(); // of those that float
  anchor = null; // what was clicked, measured from the panel's corner

  constructor(panel) {
    this.panel = panel;
  }

  askedAt(element) {
    if (element.closest("[data-answer]") && this.anchor) return;
    const [box, corner] = [element, this.panel].map((each) => each.getBoundingClientRect());
    this.anchor = new DOMRect(box.x - corner.x, box.y - corner.y, box.width, box.height);
    this.dock();
  }

  dock() {
    this.styles.clear();
    this.show();
  }

  // `fresh` answers are looked at anew. Others stay where they are, wherever the user has scrolled.
  show(fresh = false) {
    for (const answer of this.panel.querySelectorAll("[data-answer]")) {
      if (!answer.textContent) this.styles.delete(answer);
      this.restyle(answer, this.styles.get(answer));
      if (fresh && this.anchor && answer.textContent) this.place(answer);
    }
  }

  restyle(answer, style) {
    answer.classList.toggle("tl-afloat", Boolean(style));
    answer.style.cssText = style ?? "";
  }

  place(answer) {
    const own = answer.getBoundingClientRect();
    const seen = sightIn(this.styles.has(answer) ? this.panel : answer.parentElement);
    const needed = this.styles.has(answer) ? own.height : Math.min(own.height, ENOUGH);
    const visible = own.top >= seen.top - 1 && own.top + needed <= seen.bottom + 1;
    const inRoom = this.styles.has(answer) || answer.dataset.answer !== "afloat";
    if (visible && inRoom && answer.scrollHeight <= answer.clientHeight + 1) return;

    this.restyle(answer, "top:0"); // out of the flow, which may leave the panel shorter
    const [corner, sight, anchor] = [this.panel.getBoundingClientRect(), sightIn(this.panel), this.anchor];
    const [top, bottom] = [sight.top - corner.top, sight.bottom - corner.top];
    if (bottom - top < 30) return this.restyle(answer, this.styles.get(answer)); // the user has gone elsewhere
    const inColumn = own.left - corner.left >= anchor.right && own.right > corner.right - 2 * GAP;
    const width = inColumn ? own.width : Math.min(corner.width, 330);
    const size = `width:${width}px;max-height:${bottom - top}px`;
    this.restyle(answer, size);
    const height = answer.offsetHeight;
    const beside = anchor.right + width < corner.width ? anchor.right + GAP : anchor.left - width - GAP;
    const [x, y] = inColumn
      ? [own.left - corner.left, anchor.top]
      : anchor.top - GAP - height >= top
        ? [anchor.left, anchor.top - GAP - height]
        : [anchor.bottom + GAP + height <= bottom ? anchor.left : beside, anchor.bottom + GAP];
    const at = `left:${clamp(0, x, corner.width - width)}px;top:${clamp(top, y, bottom - height)}px`;
    this.styles.set(answer, `${size};${at}`);
    this.restyle(answer, this.styles.get(answer));
  }
}

function reveal(element) {
  let box = element.parentElement;
  while (box && !/auto|scroll/.test(getComputedStyle(box).overflow)) box = box.parentElement;
  if (!box?.closest(".tl-panel")) return;
  const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
  const beyond = (before, after) => Math.min(0, before - 24) || Math.max(0, after + 24);
  box.scrollBy(
    beyond(inner.left - outer.left, inner.right - outer.right),
    beyond(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}
