// Draws each <plotly-chart> from the JSON inside it, and saves figures as SVG or PNG.
// Reports inline this file, so it imports nothing.

const AXIS = {
  automargin: true,
  gridcolor: "#eceff3",
  linecolor: "#b9c1cc",
  showline: true,
  zeroline: false,
  fixedrange: true, // A finger on a chart scrolls the page.
  title: { standoff: 8, font: { size: 13 } },
  tickfont: { color: "#566070" },
};
const THEME = {
  layout: {
    font: { family: "system-ui, 'Segoe UI', Helvetica, sans-serif", size: 12, color: "#1b2430" },
    margin: { l: 10, r: 12, t: 10, b: 10 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", bgcolor: "rgba(0,0,0,0)" },
    hoverlabel: { bgcolor: "#fff", bordercolor: "#b9c1cc", font: { color: "#1b2430" } },
    hovermode: "closest",
    xaxis: AXIS,
    yaxis: AXIS,
  },
};
const PNG_PIXELS = 2400; // of the longer side

let loading;

/** Plotly is large, so it is fetched only once there is a chart to draw. */
function plotly() {
  return loading ??= window.Plotly ? Promise.resolve(window.Plotly) : new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = document.querySelector("meta[name=plotly]").content;
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
}

let drawing = Promise.resolve();

/** One chart at a time, so that the first is on screen before the last is drawn. */
function drawInTurn(chart) {
  const turn = drawing.then(() => chart.draw()).catch(reportError);
  drawing = turn.then(() => new Promise((resolve) => setTimeout(resolve)));
}

// By name. When a refresh replaces a chart's element, the new one takes over the drawn plot.
const plots = new Map();

class PlotlyChart extends HTMLElement {
  #nearby = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && drawInTurn(this),
    { rootMargin: "600px" },
  );
  #resized = new ResizeObserver(() => this.plot.drawn && this.draw());

  connectedCallback() {
    const { name } = this.dataset;
    if (!plots.has(name)) plots.set(name, document.createElement("div"));
    this.plot = plots.get(name);
    this.append(this.plot);
    this.show(JSON.parse(this.querySelector("script").textContent));
    this.#resized.observe(this);
  }

  disconnectedCallback() {
    this.#nearby.disconnect();
    this.#resized.disconnect();
    queueMicrotask(() => {
      if (this.plot.isConnected) return;
      plots.delete(this.dataset.name);
      if (this.plot.drawn) window.Plotly.purge(this.plot);
    });
  }

  show(spec) {
    this.spec = spec;
    this.style.height = `${spec.layout.height}px`;
    this.#nearby.unobserve(this);
    this.#nearby.observe(this);
  }

  async draw() {
    const Plotly = await plotly();
    const wanted = JSON.stringify([this.spec, this.clientWidth]);
    if (!this.clientWidth || this.plot.drawn === wanted) return;
    // The room that a legend took at another width would stay as it was.
    if (this.plot.drawn && JSON.parse(this.plot.drawn)[1] !== this.clientWidth) {
      Plotly.purge(this.plot);
    }
    this.plot.drawn = wanted;
    const [{ data, layout }, width] = JSON.parse(wanted);
    // A constant `uirevision` keeps the reader's rotation and hidden traces across refreshes.
    const whole = { template: THEME, uirevision: 1, ...layout, width };
    await Plotly.react(this.plot, data, whole, { displayModeBar: false, showTips: false });
  }
}
customElements.define("plotly-chart", PlotlyChart);

async function chartImage(chart, format) {
  await chart.draw();
  const size = { width: chart.clientWidth, height: chart.clientHeight };
  const scale = format === "png" ? PNG_PIXELS / Math.max(size.width, size.height) : 1;
  return window.Plotly.toImage(chart.plot, { format, scale, ...size });
}

async function drawingImage(svg, format) {
  const copy = svg.cloneNode(true);
  const used = new Set([...svg.querySelectorAll("use")].map((use) => use.getAttribute("href")));
  for (const id of used) {
    if (!svg.querySelector(id)) copy.append(document.querySelector(id).cloneNode(true));
  }
  const { width, height } = svg.viewBox.baseVal;
  copy.removeAttribute("style");
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  const url = `data:image/svg+xml,${
    encodeURIComponent(new XMLSerializer().serializeToString(copy))
  }`;
  if (format === "svg") return url;
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const canvas = document.createElement("canvas");
  const scale = PNG_PIXELS / Math.max(width, height);
  Object.assign(canvas, { width: width * scale, height: height * scale });
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-save]");
  if (!button) return;
  const figure = button.closest("figure");
  const format = button.dataset.save;
  const chart = figure.querySelector("plotly-chart");
  const href = chart
    ? await chartImage(chart, format)
    : await drawingImage(figure.querySelector(".drawing > svg"), format);
  const download = `${figure.dataset.name}.${format}`;
  Object.assign(document.createElement("a"), { href, download }).click();
});

addEventListener("beforeprint", () => {
  document.querySelectorAll("plotly-chart").forEach((chart) => chart.draw());
});
