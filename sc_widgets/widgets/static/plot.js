// Draws a chart with plotly.js, which all the charts of a page share.

const ASK_AGAIN_MS = 5000;
const shared = (globalThis.scPlotly ??= {});
shared.ready ??= new Promise((resolve) => (shared.resolve = resolve));

async function run(address) {
  try {
    await import(address);
    shared.resolve((shared.plotly = globalThis.Plotly));
  } catch {
    shared.failed = true;
  }
}

// The chart that asked first may belong to a kernel that has since died.
function load(model) {
  if (shared.plotly) return;
  if (!(Date.now() - shared.asked < ASK_AGAIN_MS)) {
    shared.asked = Date.now();
    // A browser remembers that an address failed, so each new try needs its own.
    const again = shared.failed ? `?${shared.asked}` : "";
    if (model.get("_script")) run(new URL(model.get("_script") + again, location.href).href);
    else model.send({});
  }
  setTimeout(() => load(model), ASK_AGAIN_MS);
}

function render({ model, el }) {
  const plot = el.appendChild(document.createElement("div"));
  let timer, frame, width;

  async function draw() {
    if (!model.get("chart").data || !el.offsetWidth) return;
    load(model);
    const plotly = await shared.ready;
    const { data = [], layout } = structuredClone(model.get("chart"));
    width = el.offsetWidth;
    plotly.react(plot, data, { ...layout, width }, { displayModeBar: false });
  }

  // The controls and the log are painted first.
  function drawSoon() {
    el.style.minHeight = `${model.get("chart").layout?.height ?? 0}px`;
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    frame = requestAnimationFrame(() => (timer = setTimeout(draw)));
  }

  // Otherwise the chart, once drawn, would stop its box from getting narrower.
  el.style.contain = "inline-size";
  el.style.width = "100%";
  const sizes = new ResizeObserver(() => el.offsetWidth !== width && drawSoon());
  sizes.observe(el);
  model.on("change:chart", drawSoon);
  model.on("msg:custom", (_, [script]) => {
    if (!shared.plotly) run(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  });
  drawSoon();
  return () => {
    sizes.disconnect();
    shared.plotly?.purge(plot);
  };
}

export default { render };
