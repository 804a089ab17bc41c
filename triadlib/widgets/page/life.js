// Whether a kernel stands behind a view, and the still picture that takes its place when none does.

const GONE = ["starting", "restarting", "autorestarting", "dead"];

// Calls `died` if the kernel has gone, or when it goes. Gives a function that ends the watch.
function watchKernel(model, el, died) {
  const disconnected = () => el.classList.contains("jupyter-widgets-disconnected") && died();
  model.on("comm_live_update", () => queueMicrotask(disconnected));
  disconnected();
  // ipywidgets reports only a restart that was asked for. JupyterLab also knows of a crash.
  const manager = model.widget_manager;
  const kernel = manager?.kernel ?? manager?.context?.sessionContext?.session?.kernel; // 8, or else 7
  const changed = (_, status) => GONE.includes(status) && died();
  kernel?.statusChanged?.connect(changed);
  kernel?.disposed?.connect(died);
  return () => {
    kernel?.statusChanged?.disconnect(changed);
    kernel?.disposed?.disconnect(died);
  };
}

// If a busy page takes over two seconds to load this module, anywidget refuses all of the kernel's
// messages from then on. Hand them to ipywidgets directly, and ask for what was missed.
async function hearKernel(model) {
  if (!model.widget_manager) return; // as in an exported page
  const widget = model.set({}); // Backbone gives back the model that anywidget has wrapped
  try {
    await widget?._handle_comm_msg?.({ content: { data: {} } });
  } catch {
    const base = Object.getPrototypeOf(widget.constructor).prototype;
    widget.comm?.on_msg(base._handle_comm_msg.bind(widget));
    widget.comm?.send({ method: "request_state" }, {});
  }
}

// The still picture is an output of its own, which the notebook saves. Here the view replaces it.
function hideStill(el, number, signal) {
  const outputs = () => el.closest(".jp-OutputArea, .output") ?? document.body;
  function hide() {
    for (const still of outputs().querySelectorAll(`[data-still="${number}"]:not(:empty)`)) {
      still.replaceChildren();
      (still.closest(".jp-OutputArea-child") ?? still).style.display = "none";
    }
  }
  const updates = new MutationObserver(hide);
  const arrival = new ResizeObserver(() => {
    if (!el.isConnected) return;
    arrival.disconnect();
    updates.observe(outputs(), { childList: true, subtree: true });
    hide();
  });
  arrival.observe(el);
  signal.addEventListener("abort", () => [updates, arrival].forEach((each) => each.disconnect()));
}
