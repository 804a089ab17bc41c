// Follows the panel's script in an exported page, and stands in for the kernel. Every step is already drawn.

const { first, start } = facts;
const last = first + frames.length - 1;
const listeners = {};
let [step, playing, pace] = [start, false, 1000];

function go(to, playOn = false) {
  step = Math.min(Math.max(to, first), last);
  playing = playOn && step < last;
}

const acts = {
  go,
  by: (steps) => go(step + steps),
  play: () => go(step === last ? first : step, !playing),
  tick: () => playing && go(step + 1, true),
  pace: (delay) => (pace = delay),
};

const kernel = {
  on: (name, listener) => (listeners[name] = listener),
  get(name) {
    if (name !== "_html") return name === "_figure" ? "null" : "";
    const html = frame(step - first);
    return playing ? `${html}<i data-playing data-tick="tick" data-delay="${pace}"></i>` : html;
  },
  send({ act, value, ticket }) {
    if (!act) return;
    acts[act]?.(Number(value));
    queueMicrotask(() => {
      listeners["change:_html"]();
      listeners["msg:custom"]({ ticket });
    });
  },
};

render({ model: kernel, el: document.querySelector("main") });
document.querySelector(".tl-panel").focus({ preventScroll: true });
