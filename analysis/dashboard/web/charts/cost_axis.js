// An axis on which a few costly algorithms do not squeeze the rest together.

const widestGap = 0.3; // Of what is left of the axis. A wider one is cut out.
const mostCuts = 2;
const leastCosts = 9; // Fewer have room enough.
const cutWidth = 0.16;
const margin = 0.05;
const tickPitch = 0.13;

/**
 * Round values in and around a range, the roundest first.
 * @param {number} low @param {number} high @param {boolean} isLogarithmic
 */
function roundValues(low, high, isLogarithmic) {
  const powerBelow = (/** @type {number} */ value) => 10 ** Math.floor(Math.log10(value));
  if (isLogarithmic && high > 4 * low) {
    const decades = Array.from({ length: Math.log10(high / low) + 2 }, (_, i) => 10 ** i);
    return [1, 2, 5, 3, 7, 4].flatMap((step) =>
      decades.map((decade) => step * decade * powerBelow(low)),
    );
  }
  const least = (high - low) / 6;
  const step = [1, 2, 2.5, 5, 10].map((n) => n * powerBelow(least)).find((n) => n >= least) ?? 0;
  return Array.from({ length: 7 }, (_, i) => (Math.ceil(low / step) + i) * step);
}

/**
 * Positions run from 0 to 1. The costs lie in stretches, with a cut between each two.
 * @param {number[]} costs
 */
export function costAxis(costs) {
  const sorted = [...new Set(costs)].sort((a, b) => a - b);
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  const isLogarithmic = least > 0 && most > 3 * least;
  const span = (/** @type {number[]} */ [low, high]) =>
    isLogarithmic ? Math.log(high / low) : high - low;

  let length = span([least, most]);
  /** @type {number[][]} */
  const gaps = [];
  const widest = sorted.slice(1).map((high, i) => [sorted[i], high]);
  widest.sort((a, b) => span(b) - span(a));
  for (const gap of costs.length < leastCosts ? [] : widest.slice(0, mostCuts)) {
    if (span(gap) <= widestGap * length) break;
    gaps.push(gap);
    length -= span(gap);
  }

  const room = 1 - 2 * margin - cutWidth * gaps.length;
  const position = (/** @type {number} */ cost) => {
    const passed = gaps.filter(([, high]) => cost >= high);
    const distance = passed.reduce((rest, gap) => rest - span(gap), span([least, cost]));
    return length === 0 ? 0.5 : margin + cutWidth * passed.length + (room * distance) / length;
  };

  /** @param {number} low @param {number} high */
  const ticksIn = (low, high) => {
    /** @type {number[]} */
    const ticks = [];
    for (const cost of low < high ? roundValues(low, high, isLogarithmic) : []) {
      const hasRoom = ticks.every((tick) => Math.abs(position(tick) - position(cost)) > tickPitch);
      if (cost >= low && cost <= high && hasRoom) ticks.push(cost);
    }
    return ticks.length > 0 ? ticks.sort((a, b) => a - b) : [low];
  };

  const ends = [least, ...gaps.flat(), most].sort((a, b) => a - b);
  return {
    isLogarithmic,
    position,
    cuts: gaps.map(([low]) => position(low) + cutWidth / 2),
    ticks: ends.flatMap((low, i) => (i % 2 === 0 ? ticksIn(low, ends[i + 1]) : [])),
  };
}
