import { clipped, quantity } from "../format.js";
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
 * The options that put an axis's ticks at just these values.
 * @param {number[]} values @param {(i: number) => string} textOf
 */
export const ticksAt = (values, textOf) => ({
  afterBuildTicks: (/** @type {{ticks: unknown[]}} */ scale) =>
    (scale.ticks = values.map((value) => ({ value }))),
  ticks: {
    autoSkip: false,
    maxRotation: 0,
    callback: (/** @type {number} */ value) => textOf(values.indexOf(value)),
  },
});

/**
 * An axis on which mark `i` stands at name `i`.
 * @param {string[]} names
 */
export const nameAxis = (names) => ({
  type: "linear",
  reverse: true,
  offset: false,
  min: -0.5,
  max: names.length - 0.5,
  grid: { display: false, drawBorder: false },
  ...ticksAt([...names.keys()], (i) => clipped(names[i])),
});

/**
 * The height of a chart with a row for each of them.
 * @param {unknown[]} rows
 */
export const heightFor = (rows) => 70 + rows.length * (rows.length > 10 ? 21 : 28);
