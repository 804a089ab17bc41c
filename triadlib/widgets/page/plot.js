// Draws the model's plotly figure in its `data-plot` box. plotly's own FigureWidget would send 5 MB
// of plotly.js for each figure. Here it comes from the kernel once for the whole page.

const CONFIG = { displayModeBar: false, doubleClick: false, responsive: true };

function plotly(model) {
  const shared = (window.triadlibPlotly ??= {});
  shared.loaded ??= new Promise((resolve) => (shared.resolve = resolve));
  if (shared.library) return shared.loaded;
  // If another plot has asked, wait for its answer, unless its kernel seems to have gone.
  const ask = () => shared.library || model.send({ event: "plotly" });
  shared.asked ? setTimeout(ask, 5000) : ask();
  shared.asked = true;
  model.on("msg:custom", (_, [code] = []) => {
    if (shared.library || !code) return;
    const module = { exports: {} };
    new Function("module", "exports", "define", new TextDecoder().decode(code))(module, module.exports);
    shared.resolve((shared.library = module.exports));
  });
  return shared.loaded;
}

// Gives the function that redraws. A point's `customdata` is [position, act, value], for `clicked`.
// A `data-plot-frame` around the box is left to size the figure: its `show(figure, paint)` is called.
function plotter(model, body, clicked, signal) {
  let Plotly, box, drawn;
  let drawing = Promise.resolve();

  async function draw() {
    if (!box && model.get("_figure") === "null") return;
    Plotly ??= await plotly(model);
    const [text, wanted] = [model.get("_figure"), body.querySelector("[data-plot]")];
    if (signal.aborted || (text === drawn && wanted === box)) return;
    const figure = JSON.parse((drawn = text));
    if (box && (box !== wanted || !figure)) Plotly.purge(box);
    box = figure && wanted;
    if (!box) return;
    const frame = box.closest("[data-plot-frame]");
    // When the window is resized, plotly makes a redrawn figure as tall as its box.
    if (!frame) box.style.height = `${figure.layout?.height ?? 450}px`;
    await (frame ? frame.show(figure, paint) : paint(figure));
  }

  // A frame that is hidden, as in a tab, calls this only once it is shown.
  async function paint({ data, layout }) {
    const plot = box && (await Plotly.react(box, data, layout, CONFIG));
    plot?.removeAllListeners("plotly_click");
    plot?.on("plotly_click", ({ points: [{ customdata }], event }) => {
      if (!Array.isArray(customdata) || !plot.dataset.plot) return;
      const [position, act, value] = customdata;
      Plotly.Fx.unhover(plot);
      clicked({ position, act, value: String(value) }, event.target);
    });
  }

  signal.addEventListener("abort", () => box && Plotly.purge(box));
  return () => (drawing = drawing.then(draw).catch(console.error));
}
