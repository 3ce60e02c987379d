// What all charts share: the theme, the algorithms' marks, tooltips, clicks and the keyboard.

import { byId, el } from "../dom.js";
import { openList } from "../leads.js";
import { lookOf, paintMark, themed } from "../palette.js";
import { circumstancesOf, inSentences } from "../scope.js";
import { addInteractionModes } from "./interaction.js";
import { fadedOf, key } from "./key.js";
import { savePicture } from "./picture.js";

/** @typedef {import("chart.js").Chart} Drawn */
/** @typedef {Record<string, unknown>} Options */
/** @typedef {(pen: CanvasRenderingContext2D, chart: Drawn) => void} Painter */
/** @typedef {ReturnType<typeof configOf>} Config */
/** @typedef {Options & {data: Mark[], algorithm?: string, isFaded?: boolean}} Dataset */

/**
 * @typedef {object} Plot
 * @property {string} name For its file.
 * @property {string} title It names the metrics. For the saved image, and for screen readers.
 * @property {string} scope The constraint mode and the number of scenarios.
 * @property {string} [note] What a saved image needs to be read rightly.
 * @property {"bar" | "scatter"} type
 * @property {number} height
 * @property {Dataset[]} datasets Those with an algorithm get its colour and shape.
 * @property {(Options & {data: unknown[]})[]} [guides] Lines and boxes, which hold no marks.
 * @property {boolean} [hasKey]
 * @property {number} [headroom] Above the axes, for what is painted there.
 * @property {Options} options
 * @property {Options} [tooltip]
 * @property {Painter} [over] Paints after the marks are drawn.
 */

addInteractionModes();

/** @type {Map<string, () => void>} The charts to be drawn, by the id of their canvas. */
const waiting = new Map();

/** @type {Map<string, number>} Which mark the arrow keys have reached, by the same. */
const cursors = new Map();

/** @param {Painter | undefined} paint */
const painting = (paint) => (/** @type {Drawn} */ chart) => {
  chart.ctx.save();
  chart.ctx.font = `12px ${Chart.defaults.font.family}`;
  chart.ctx.textBaseline = "middle";
  chart.ctx.fillStyle = chart.ctx.strokeStyle = themed("ink");
  paint?.(chart.ctx, chart);
  chart.ctx.restore();
};

/** @param {Dataset} dataset @param {string[]} faded @returns {Dataset} */
function inItsLook(dataset, faded) {
  if (dataset.algorithm === undefined) return dataset;
  const { colour } = lookOf(dataset.algorithm);
  const isFaded = faded.includes(dataset.algorithm);
  return {
    ...dataset,
    isFaded,
    order: Number(isFaded),
    clip: false,
    borderColor: isFaded ? `${colour}22` : colour,
    borderWidth: faded.length > 0 && !isFaded ? 2.5 : 1.5,
    pointRadius: 0,
    pointHitRadius: isFaded ? 0 : 8,
    pointHoverRadius: 10,
    pointHoverBorderWidth: 0,
    pointHoverBackgroundColor: `${colour}55`,
  };
}

/** @param {Dataset[]} datasets @returns {Painter} */
const shapes = (datasets) => (pen, chart) => {
  for (const [i, { algorithm, data, isFaded }] of datasets.entries()) {
    if (algorithm === undefined) continue;
    pen.globalAlpha = isFaded ? 0.13 : 1;
    for (const [j, point] of chart.getDatasetMeta(i).data.entries()) {
      const { radius = 5 } = data[j];
      if (radius > 0) paintMark(pen, algorithm, point, radius);
    }
  }
};

/**
 * The arrow keys walk over the marks, and Enter opens one.
 * @param {string} id @param {Dataset[]} datasets @param {KeyboardEvent} event
 */
function walk(id, datasets, event) {
  const marks = datasets.flatMap(({ data, isFaded }, datasetIndex) =>
    isFaded ? [] : data.map((mark, index) => ({ mark, datasetIndex, index })),
  );
  const before = Math.min(cursors.get(id) ?? -1, marks.length - 1);
  if (event.key === "Enter" && before >= 0) {
    event.preventDefault();
    openList(marks[before].mark.lead);
  }
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const chart = Chart.getChart(id);
  if (!step || !chart || marks.length === 0 || event.altKey) return;
  event.preventDefault();
  const at = Math.min(Math.max(before + step, 0), marks.length - 1);
  cursors.set(id, at);
  chart.setActiveElements([marks[at]]);
  chart.tooltip?.setActiveElements([marks[at]], { x: 0, y: 0 });
  chart.update();
  byId("spoken").textContent = marks[at].mark.label;
}

/** @param {Plot} plot @param {Dataset[]} datasets */
function configOf(plot, datasets) {
  /** @typedef {{datasetIndex: number, index: number}} Hit */
  const options = {
    animation: false,
    maintainAspectRatio: false,
    devicePixelRatio: Math.max(2, devicePixelRatio),
    layout: { autoPadding: false, padding: { top: plot.headroom ?? 0, right: 10 } },
    interaction: { mode: "marks", intersect: true },
    onClick: (/** @type {unknown} */ _, /** @type {Hit[]} */ [hit]) =>
      hit && openList(datasets[hit.datasetIndex].data[hit.index].lead),
    /** @param {unknown} _ @param {Hit[]} hits @param {Drawn} chart */
    onHover: (_, hits, chart) => (chart.canvas.style.cursor = hits.length > 0 ? "pointer" : ""),
    ...plot.options,
    plugins: {
      legend: { display: false },
      tooltip: {
        displayColors: false,
        callbacks: {
          title: () => "",
          label: (/** @type {{raw: Mark}} */ { raw }) => raw.label.split("\n"),
        },
        ...plot.tooltip,
      },
    },
  };
  const plugins = [
    { id: "shapes", afterDatasetsDraw: painting(shapes(datasets)) },
    { id: "over", afterDatasetsDraw: painting(plot.over) },
  ];
  const data = { datasets: [...datasets, ...(plot.guides ?? [])] };
  return { type: plot.type, data, options, plugins };
}

/** @param {string} id @param {Config} config */
function draw(id, config) {
  Chart.defaults.color = themed("ink");
  Chart.defaults.borderColor = themed("line");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.getChart(id)?.destroy();
  new Chart(id, /** @type {import("chart.js").ChartConfiguration} */ (config));
}

/**
 * A chart, which `drawCharts` draws once it is on the page.
 * @param {View} view @param {Plot} plot
 */
export function figure(view, plot) {
  const { name, title, scope, headroom = 0 } = plot;
  const id = `${name}-chart`;
  const named = plot.hasKey ? plot.datasets.flatMap(({ algorithm }) => algorithm ?? []) : [];
  const faded = fadedOf(named);
  const datasets = plot.datasets.map((dataset) => inItsLook(dataset, faded));
  waiting.set(id, () => draw(id, configOf(plot, datasets)));
  const canvas = el("canvas", {
    id,
    tabindex: 0,
    role: "application",
    "aria-label": `${title}. Arrow keys read its marks; Enter lists a mark's runs.`,
    keydown: (event) => walk(id, datasets, /** @type {KeyboardEvent} */ (event)),
  });
  const click = () => {
    const chart = Chart.getChart(id);
    const shown = named.filter((algorithm) => !faded.includes(algorithm));
    const note = `${plot.note ?? ""} ${inSentences(circumstancesOf(view))}`;
    const about = { name, titles: [title, scope], key: shown, note, headroom };
    if (chart) savePicture(chart, configOf(plot, datasets), about);
  };
  return el(
    "div",
    { class: "figure chart", "data-key": name },
    el("p", { class: "caption" }, scope),
    el("button", { class: "save", "aria-label": `Download ${name} as PNG`, click }, "PNG"),
    el("div", { class: "canvas", style: `height:${plot.height}px` }, canvas),
    ...(plot.hasKey ? [key(named)] : []),
  );
}

/** Draws the new charts, and frees those that have left the page. */
export function drawCharts() {
  for (const chart of Object.values(Chart.instances)) {
    if (!chart.canvas.isConnected) chart.destroy();
  }
  for (const drawOne of waiting.values()) drawOne();
  waiting.clear();
}
