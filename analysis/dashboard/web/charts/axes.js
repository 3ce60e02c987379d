import { quantity, shortName } from "../format.js";
import { themed } from "../palette.js";

/**
 * Whether the values are best seen on a logarithmic axis.
 * @param {number[]} values
 */
export function spansDecades(values) {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  return least > 0 && values.some((value) => value > 8 * least);
}

/** @param {string} title @param {Column["unit"]} unit @param {boolean} [logarithmic] */
export function valueAxis(title, unit, logarithmic = false) {
  const callback = (/** @type {number} */ value) => quantity(value, unit);
  const ticks = { callback, color: themed("muted"), maxTicksLimit: 7, maxRotation: 0 };
  const text = logarithmic ? `${title} (log scale)` : title;
  const axis = { title: { display: true, text }, grid: { drawBorder: false }, ticks };
  if (!logarithmic) return { ...axis, type: "linear", beginAtZero: true };
  /** @param {{min: number, max: number, ticks: {value: number}[]}} scale */
  const afterBuildTicks = (scale) => {
    const round = scale.max / scale.min > 100 ? /^1e/ : /^[125]e/;
    scale.ticks = scale.ticks.filter(({ value }) => round.test(value.toExponential()));
  };
  return { ...axis, type: "logarithmic", afterBuildTicks };
}

/**
 * Chart.js would give an axis only its share of half the width, and cut what is longer.
 * @param {import("chart.js").Scale} scale
 */
function fitLabels(scale) {
  scale.ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
  const widths = scale.ticks.map(({ label }) => scale.ctx.measureText(String(label)).width);
  scale.width = Math.max(0, ...widths) + 12;
}

/**
 * An axis with a row for each of them. A mark stands in the row that it names.
 * @param {string[]} algorithms @param {(row: number) => string} [textOf]
 */
export const nameAxis = (algorithms, textOf = (row) => shortName(algorithms[row])) => ({
  type: "category",
  labels: algorithms,
  offset: true,
  grid: { display: false, drawBorder: false },
  ticks: { autoSkip: false, callback: textOf },
  afterFit: fitLabels,
});

/**
 * The height of a chart with a row for each of them.
 * @param {unknown[]} rows
 */
export const heightFor = (rows) => 70 + rows.length * (rows.length > 10 ? 21 : 28);
