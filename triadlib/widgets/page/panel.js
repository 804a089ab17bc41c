// Shows a model's HTML, and tells it what the user did. The page understands:
//   data-act="x" data-value="v"  a click calls do_x(v); on a field, a change calls do_x(its value),
//                                or do_x("v:its value") if it has a data-value too
//   data-move="m", data-try="m"  a click calls do_move(m) or do_try(m)
//   data-pick="p"                a click shows the element with data-picked="p", with no word to the kernel
//   data-position="n"            clicks inside count once, and only in that position ("any" lifts that)
//   data-tick="x" data-delay     calls do_x(data-value) by itself, so many milliseconds later
//   data-idle                    with data-tick: it is work in the background, which nobody waits for
//   data-steady                  such work waits while the pointer moves here, lest it reorder the choices
//   data-marks='["a", "b"]'      on hover or focus, marks the elements with that data-piece
//   data-key="ArrowLeft"         that key clicks the element
//   data-enter="x"               on a field, Enter also calls do_x()
//   data-focus                   a field that a click has brought up takes the focus
//   data-answer                  floats beside what was clicked, if its own place is off the screen
//   data-keep                    the element is left as the user has it on a redraw
//   data-reveal                  is scrolled into view within its scrolling box
//   data-plot                    holds the model's figure; with "clickable", its points can be clicked
//   data-plot-frame              around that, an element that sizes the figure itself: see plot.js

const CLICKABLE = "[data-act], [data-move], [data-try], [data-pick]";
const DEAD = "The kernel has stopped or restarted. Run the cell to use it.";
const SLOW = "No answer yet: the kernel is busy, or cannot be reached.";
const PATIENCE = 3000; // milliseconds until that is said
const REST = 200; // milliseconds without a change, after which the still picture is renewed
const AIMING = 900; // milliseconds after the pointer has moved, in which a click is likely
const FRAME = `<div class="tl-panel" tabindex="-1"><p class="tl-notice" aria-live="polite" data-answer></p
  ><div></div><div class="tl-error" role="alert" data-answer></div></div>`;

let views = 0; // of this widget: each has a copy of this module

// To Jupyter "m" makes the cell Markdown, and "dd" deletes it. Only saving is let through.
const saves = (event) => (event.ctrlKey || event.metaKey) && event.key === "s";

function messageOf(element) {
  const { act, tick, move, value } = element.dataset;
  const position = element.closest("[data-position]")?.dataset.position;
  const message = { position: /^\d+$/.test(position) ? Number(position) : null };
  if (element.matches(FIELD)) {
    const text = value === undefined ? shownIn(element) : `${value}:${shownIn(element)}`;
    return { ...message, act, value: text, typed: element.matches(TYPED) };
  }
  if (act ?? tick) return { ...message, act: act ?? tick, value: value ?? "" };
  if (move !== undefined) return { ...message, act: "move", value: move };
  return { ...message, act: "try", value: element.dataset.try };
}

function parsed(html) {
  const box = document.createElement("div");
  box.innerHTML = html;
  for (const element of box.querySelectorAll(CLICKABLE)) {
    if (element.matches(`button, ${FIELD}, [tabindex]`)) continue;
    element.setAttribute("tabindex", "0");
    element.setAttribute("role", "button");
  }
  return box;
}

class View {
  waiting = new Set(); // the tickets of messages that the kernel has not yet answered
  asked = false; // whether what is drawn now may be the answer to a click
  drawing = false;
  dead = false;
  timers = {};
  steadyUntil = 0;
  picked = null; // the value of the data-pick that was clicked, until the position changes
  marker = null; // the element with data-marks that was last pointed at or focused

  constructor(model, el, signal) {
    el.innerHTML = FRAME;
    this.model = model;
    this.panel = el.firstChild;
    [this.notice, this.body, this.error] = this.panel.children;
    this.fields = new Fields(this.body);
    this.answers = new Answers(this.panel);
    this.plot = plotter(model, this.body, (message, at) => this.ask(message, at), signal);
    signal.addEventListener("abort", () => Object.values(this.timers).forEach(clearTimeout));
  }

  later(name, delay, work) {
    clearTimeout(this.timers[name]);
    if (work) this.timers[name] = setTimeout(work, delay);
  }

  post(message) {
    try {
      if (!this.dead) this.model.send(message);
    } catch {
      this.die(); // its connection is closed
    }
  }

  send(message, idle = false) {
    const ticket = Math.random();
    this.later("tick");
    this.waiting.add(ticket);
    if (!idle) this.panel.ariaBusy = "true";
    this.post({ ...message, ticket });
    return ticket;
  }

  // Send what the user did at an element.
  ask(message, element) {
    this.answers.askedAt(element);
    if (this.dead) return void this.answers.show(true);
    this.asked = true;
    this.steadyUntil = 0;
    this.later("slow", PATIENCE, () => this.notify(SLOW));
    return this.send(message);
  }

  commit(field) {
    if (this.drawing || !this.fields.unsent(field)) return;
    if (!field.validity.badInput) return this.fields.sent(field, this.ask(messageOf(field), field));
    this.fields.sent(field, "unreadable");
    this.answers.askedAt(field);
    this.asked = true;
    this.answered({ ticket: "unreadable", problem: "This is not a number." });
  }

  answered({ ticket, problem }) {
    this.waiting.delete(ticket);
    this.fields.answered(ticket, problem);
    this.refresh();
  }

  notify(text) {
    this.notice.textContent = text;
    this.notice.dataset.answer = text === SLOW ? "afloat" : ""; // or the page would jump
    this.answers.show(true);
  }

  die() {
    this.dead = true;
    Object.values(this.timers).forEach(clearTimeout);
    this.panel.classList.add("still");
    this.panel.ariaBusy = "false";
    this.answers.dock();
    this.notify(DEAD);
  }

  draw() {
    const position = () => this.body.querySelector("[data-pick]")?.closest("[data-position]")?.dataset.position;
    const before = position();
    this.refresh(() => {
      morphChildren(this.body, parsed(this.model.get("_html")));
      this.pick(position() === before ? this.picked : null);
    });
    if (this.marker?.matches(":hover, :focus-visible")) this.mark({ target: this.marker }); // drawing unmarks
    this.reveal();
    this.plot();
    this.later("rest", REST, () => this.post({ event: "rest" }));
  }

  pick(name) {
    this.picked = name;
    for (const element of this.body.querySelectorAll("[data-pick], [data-picked]")) {
      const { pick, picked } = element.dataset;
      element.classList.toggle("tl-picked", (pick ?? picked) === name);
      if (pick) element.ariaPressed = pick === name;
    }
  }

  // A click, or its key. The keyboard goes on from a piece to the first of its squares.
  press(element, byKey = false) {
    const { pick } = element.dataset;
    this.pick(pick !== this.picked && !element.closest(".watching") ? (pick ?? null) : null);
    if (pick === undefined) return this.ask(messageOf(element), element);
    if (byKey) this.body.querySelector(".tl-picked [tabindex]")?.focus();
  }

  reveal() {
    this.body.querySelectorAll("[data-reveal]").forEach(reveal);
  }

  refresh(change) {
    const focused = this.panel.contains(document.activeElement);
    this.drawing = true; // a field that loses the focus now was not left by the user
    const invited = this.body.querySelector("[data-focus]");
    this.fields.around(change);
    const inviting = this.body.querySelector("[data-focus]");
    if (focused && inviting && inviting !== invited) {
      inviting.focus({ preventScroll: true });
      inviting.select();
    }
    const active = document.activeElement;
    if (focused && (!this.panel.contains(active) || active.disabled)) this.panel.focus({ preventScroll: true });
    this.drawing = false;
    const problems = [this.model.get("_error"), ...this.fields.problems()].filter(Boolean).join("\n");
    if (this.error.textContent !== problems) this.error.textContent = problems;
    this.answers.show(this.asked && !this.waiting.size);
    this.settle();
  }

  // Once all is answered, send what was held back: a slider's newest value, or else a tick.
  settle() {
    this.later("tick");
    if (this.waiting.size || this.dead) return;
    this.panel.ariaBusy = "false";
    this.later("slow");
    if (this.notice.textContent) this.notify("");
    const slid = this.fields.all().find((field) => field.type === "range" && this.fields.unsent(field));
    const tick = !this.model.get("_error") && this.body.querySelector("[data-tick]");
    if (slid) return this.commit(slid);
    const idle = !tick || "idle" in tick.dataset;
    if (idle) this.asked = false;
    const delay = Math.max(Number(tick?.dataset?.delay ?? 0), idle ? this.steadyUntil - performance.now() : 0);
    if (tick) this.later("tick", delay, () => this.send(messageOf(tick), idle));
  }

  holdStill() {
    this.steadyUntil = performance.now() + AIMING;
    if (this.body.querySelector("[data-tick]")?.matches("[data-idle]")) this.settle();
  }

  onClick({ target, detail }) {
    const element = target.closest(CLICKABLE);
    if (this.dead) return this.ask(null, element ?? target);
    if (target.matches(`${FIELD}, option`) || element?.matches(FIELD)) return;
    if (!element) this.pick(null);
    if (!element) return void (target.closest("[data-answer]:not(.tl-error)") || this.answers.dock());
    const secondOfDouble = detail > 1 && element.closest("[data-position]");
    if (!secondOfDouble) this.press(element);
  }

  onInput({ target }) {
    if (!target.matches(FIELD)) return;
    this.fields.edit(target);
    if (target.type === "range") this.settle();
  }

  onKey(event) {
    const { key, target } = event;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!saves(event)) event.stopPropagation();
    if (key === "Escape" && target.matches(TYPED) && this.fields.giveUp(target)) return this.refresh();
    if (key === "Escape") this.answers.dock();
    if (key === "Escape" && this.picked) {
      this.body.querySelector(".tl-picked").focus();
      return this.pick(null);
    }
    if (key === "Enter" && target.matches("input") && !event.isComposing) {
      this.commit(target);
      if (target.matches(TYPED)) target.select(); // or the next entry would be added to this one
      if (target.dataset.enter) this.ask({ act: target.dataset.enter, value: "" }, target);
    }
    const pressed = key === "Enter" || key === " ";
    if (modified || (target.matches(FIELD) && key !== "Escape") || (pressed && target.matches("button"))) return;
    const element = pressed
      ? target.closest(CLICKABLE)
      : this.body.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
    if (!element) return;
    event.preventDefault();
    if (!(pressed && event.repeat)) this.press(element, true);
  }

  mark({ target }) {
    this.marker = target.closest("[data-marks]");
    const wanted = JSON.parse(this.marker?.dataset.marks ?? "[]");
    for (const piece of this.body.querySelectorAll("[data-piece]")) {
      const place = wanted.indexOf(piece.dataset.piece);
      if (place >= 0) wanted.splice(place, 1);
      piece.classList.toggle("tl-marked", place >= 0);
    }
  }
}

function render({ model, el }) {
  const removal = new AbortController();
  const view = new View(model, el, removal.signal);
  const on = (...args) => view.panel.addEventListener(...args);
  const commit = ({ target }) => target.matches(FIELD) && target.type !== "range" && view.commit(target);
  on("click", (event) => view.onClick(event));
  on("input", (event) => view.onInput(event));
  on("keydown", (event) => view.onKey(event));
  // Notebook 7 hears a key before the panel does, but heeds this mark on the element that has the focus.
  const guard = (event) =>
    view.panel.contains(event.target) && event.target.toggleAttribute("data-lm-suppress-shortcuts", !saves(event));
  addEventListener("keydown", guard, { capture: true, signal: removal.signal });
  on("change", commit);
  on("focusout", commit);
  on("pointermove", ({ target }) => target.closest("[data-steady]") && view.holdStill());
  on("mouseover", (event) => view.mark(event));
  on("focusin", (event) => view.mark(event));
  // JupyterLab would cancel Enter in a field.
  on("beforeinput", (event) => event.stopPropagation(), { capture: true });

  model.on("change:_html", () => view.draw());
  model.on("change:_figure", () => view.plot());
  model.on("change:_error", () => view.refresh());
  model.on("msg:custom", (reply) => view.waiting.has(reply.ticket) && view.answered(reply));
  hearKernel(model);
  view.draw();
  hideStill(el, model.get("_still_number"), removal.signal);
  const resizing = new ResizeObserver(() => view.reveal()); // the first drawing has no size yet
  resizing.observe(view.panel);
  const unwatch = watchKernel(model, el, () => view.die());
  views += 1;
  view.post({ event: "shown" });
  return () => {
    removal.abort();
    resizing.disconnect();
    unwatch();
    if (--views === 0) view.post({ event: "hidden" });
  };
}

export default { render };
