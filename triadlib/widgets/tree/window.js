// The window on a tree: its zoom, and keeping what was clicked in sight.
// Only the page knows how much room there is, so none of this asks the kernel.

const LEGIBLE = 0.7; // no tree is shrunk further unless the user asks
const ENLARGED = 1.5; // nor enlarged further
const CLOSEST = 3;
const WORDLESS = 0.4; // below this, labels are left out
const STEP = 1.4;
const PAD = 46; // around a node, for its ring and its captions
const ARROWS = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] };
const STRIP = 80; // the room that the overview and a scroll bar take

const within = (least, value, most) => Math.max(least, Math.min(value, most));
const byAxis = (value) => [0, 1].map(value);
const nodesIn = ({ data }) => data.find(({ name }) => name === "nodes");
const nameOf = (customdata) => customdata?.slice(1).join(" "); // the same from figure to figure
const chosenIn = ({ layout }) => layout.meta.first?.join(" ");

// Letters and markers do not grow with a plot, so each is scaled. Each axis has its own stretch.
function scaled({ data, layout }, zoom, stretch) {
  const traces = structuredClone(data).filter((trace) => !trace.textfont || zoom >= WORDLESS);
  for (const { name, marker, textfont } of traces) {
    const by = Math.max(zoom, name === "current" ? 0.45 : 0.25); // or there is nothing to click
    if (marker) marker.line.width *= Math.min(zoom * 1.5, 1);
    for (const part of [marker, textfont].filter(Boolean)) part.size = part.size.map((size) => size * by);
  }
  const [width, height] = [layout.width * stretch[0], layout.height * stretch[1]].map(Math.floor);
  const edge = zoom < WORDLESS ? 8 : 0; // for markers that have stopped shrinking
  const margin = { l: edge, r: edge, t: edge, b: edge };
  return { data: traces, layout: { ...structuredClone(layout), width, height, margin } };
}

// The box around some points, as the least and the most on each axis.
function span(points) {
  const all = byAxis((axis) => points.map((point) => point[axis]));
  return all.map((values) => [Math.min(...values) - PAD, Math.max(...values) + PAD]);
}

class TreeWindow extends HTMLElement {
  wanted = null; // the zoom that the user chose, with 0 for the whole tree
  stretch = [1, 1];
  resizing = new ResizeObserver(() => {
    if (this.figure && String(this.room()) !== this.fitted) requestAnimationFrame(() => this.redraw());
  });

  connectedCallback() {
    this.removal = new AbortController();
    const { signal } = this.removal;
    this.addEventListener("click", ({ target }) => this.zoomBy(target.dataset?.zoom), { signal });
    this.addEventListener("pointerdown", (event) => this.onPointer(event), { signal });
    this.closest(".tl-panel")?.addEventListener("keydown", (event) => this.onKey(event), { signal });
    this.resizing.observe(this.part("sight"));
  }

  disconnectedCallback() {
    this.removal.abort();
    this.resizing.disconnect();
  }

  part(name) {
    return this.querySelector(`.tl-${name}`);
  }

  room() {
    return [this.part("sight").clientWidth, this.part("sight").clientHeight];
  }

  get size() {
    return [this.figure.layout.width, this.figure.layout.height];
  }

  // Called by plot.js. The node that was clicked stays where it is on the screen, if it can.
  async show(figure, paint) {
    const [before, chosen] = [this.chosen, chosenIn(figure)];
    const place = this.zoom && chosen && this.placeOf(chosen);
    [this.figure, this.paint, this.chosen] = [figure, paint, chosen];
    if (chosen !== before && this.zoom < WORDLESS) this.wanted = null; // a click from afar goes there
    await this.redraw(place && [figure.layout.meta.focus[0], place]);
  }

  // Where a node is in the window now.
  placeOf(name) {
    const { x, y, customdata } = nodesIn(this.figure);
    const index = customdata.map(nameOf).indexOf(name);
    if (index < 0) return null;
    const [point, scroll] = [fromCorner(this.figure.layout, x[index], y[index]), this.scrolled()];
    return byAxis((axis) => point[axis] * this.stretch[axis] - scroll[axis]);
  }

  scrolled() {
    return [this.part("plot").scrollLeft, this.part("plot").scrollTop];
  }

  seen() {
    return [this.part("plot").clientWidth, this.part("plot").clientHeight];
  }

  // Unasked, all of the tree if that can be read, and otherwise the chosen node with its children.
  zoomFor(room) {
    const fits = byAxis((axis) => room[axis] / this.size[axis]);
    const whole = Math.min(...fits, ENLARGED);
    if (this.wanted !== null) return this.wanted ? Math.max(this.wanted, Math.min(whole, 1)) : whole;
    if (whole >= LEGIBLE) return whole;
    const focus = span(this.figure.layout.meta.focus);
    const family = byAxis((axis) => room[axis] / (focus[axis][1] - focus[axis][0]));
    const oneWay = byAxis((axis) => (room[axis] - STRIP) / this.size[axis]).filter((fit) => fit >= LEGIBLE);
    return within(LEGIBLE, Math.min(...family, ...oneWay), 1);
  }

  // `pin` is a point of the tree, and the place in the window at which it is to stay.
  async redraw(pin, reveal = true) {
    const [room, sight] = [this.room(), this.part("sight")];
    this.fitted = String(room);
    if (room.includes(0)) return; // it is hidden, and is drawn when it gets a size
    const fits = byAxis((axis) => room[axis] / this.size[axis]);
    this.zoom = this.zoomFor(room);
    if (this.zoom <= Math.min(...fits)) delete sight.dataset.overview;
    else sight.dataset.overview = fits[1] < fits[0] ? "beside" : "below";
    // Zoomed far out, a long thin tree would be a sliver. So it keeps the window's breadth.
    const spare = sight.dataset.overview ? STRIP : 0;
    this.stretch = byAxis((axis) =>
      this.zoom < LEGIBLE ? Math.max(this.zoom, Math.min((room[axis] - spare) / this.size[axis], 1)) : this.zoom);
    const figure = scaled(this.figure, this.zoom, this.stretch);
    Object.assign(this.part("plot-box").style, { width: `${figure.layout.width}px`, height: `${figure.layout.height}px` });
    this.scrollWindow(pin, reveal);
    this.overview ??= new Overview(this.part("overview"), this.part("plot"));
    this.overview.draw(this.figure);
    await this.paint(figure);
  }

  scrollWindow(pin, reveal) {
    const { focus } = this.figure.layout.meta;
    const seen = this.seen();
    const scroll = byAxis((axis) => {
      const by = this.stretch[axis];
      if (!focus.length) return 0;
      const [[low, high], [first, last]] = [focus, focus.slice(0, 1)].map((points) => span(points)[axis]);
      const at = pin ? pin[0][axis] * by - pin[1][axis] : ((low + high) * by - seen[axis]) / 2;
      // The nearest scroll that shows all of a stretch, or else nothing but a part of it.
      const showing = (from, to, near) => {
        const ends = [from * by, to * by - seen[axis]];
        return within(Math.min(...ends), near, Math.max(...ends));
      };
      return reveal ? showing(first, last, showing(low, high, at)) : at;
    });
    this.part("plot").scrollTo(...scroll);
  }

  zoomBy(how) {
    if (!how || !this.zoom) return;
    const closer = Math.min(this.zoom * STEP, CLOSEST);
    this.wanted = { in: closer, out: this.zoom / STEP, whole: 0, chosen: null }[how];
    // Zoom about the chosen node, unless the user has scrolled away from it.
    const [scroll, seen, [node = [0, 0]]] = [this.scrolled(), this.seen(), this.figure.layout.meta.focus];
    let place = byAxis((axis) => node[axis] * this.stretch[axis] - scroll[axis]);
    if (place.some((at, axis) => at < 0 || at > seen[axis])) place = seen.map((length) => length / 2);
    const point = byAxis((axis) => (scroll[axis] + place[axis]) / this.stretch[axis]);
    if (how === "chosen") this.redraw();
    else this.redraw([point, place], false);
  }

  onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS && !target.closest(".tl-chosen")) { // which has its own boxes to scroll
      event.preventDefault();
      this.part("plot").scrollBy(...ARROWS[key]);
    }
    this.querySelector(`[aria-keyshortcuts="${CSS.escape(key === "=" ? "+" : key.toLowerCase())}"]`)?.click();
  }

  // plotly keeps a click from moving the focus, and then the keys would go to the notebook.
  onPointer({ target }) {
    if (target.closest(".tl-sight")) this.part("plot").focus({ preventScroll: true, focusVisible: false });
  }
}

if (!customElements.get("tl-tree")) customElements.define("tl-tree", TreeWindow);
