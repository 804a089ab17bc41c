// Follows the panel's script in an exported page, and stands in for the kernel. Every step is already drawn.

const packed = Uint8Array.from(atob(document.getElementById("steps").text), (c) => c.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const { first, start, pieces, frames } = await new Response(unpacked).json();
let fresh = 0;
for (const frame of frames) frame.forEach((piece, i) => piece < 0 && (frame[i] = fresh++));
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
    const frame = frames[step - first].map((piece) => pieces[piece]).join("");
    return playing ? `${frame}<i data-playing data-tick="tick" data-delay="${pace}"></i>` : frame;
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
