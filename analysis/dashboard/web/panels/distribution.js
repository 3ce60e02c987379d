// A box plot over the scenarios, with the scenarios as dots.

import { heightFor, nameAxis, spansDecades, valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { note } from "../dom.js";
import { quantity, scenarioName } from "../format.js";
import { leadTo } from "../leads.js";
import { lookOf, themed } from "../palette.js";
import { scopeOf } from "../scope.js";
import { quantile } from "../statistics.js";
import { runsOf, scenariosBehind } from "../study.js";

const mostDots = 120;
const goldenRatio = 0.618034;

/** @param {View} view @param {string} algorithm @param {number} row */
function spreadOf({ scenarios, metric, values }, algorithm, row) {
  const own = values(algorithm, metric);
  const order = [...own.keys()]
    .filter((i) => own[i] !== null)
    .sort((a, b) => Number(own[a]) - Number(own[b]));
  const sorted = order.map((i) => Number(own[i]));
  const count = Math.min(order.length, mostDots);
  const dots = Array.from({ length: count }, (_, dot) => {
    const position = Math.round((dot * (order.length - 1)) / Math.max(1, count - 1));
    const [x, scenario] = [sorted[position], scenarios[order[position]]];
    const title = `${algorithm} on ${scenarioName(scenario.sample)}`;
    return {
      x,
      y: row + 0.5 * (((dot * goldenRatio) % 1) - 0.5),
      label: `${title}:\n${quantity(x, metric.unit)}`,
      lead: leadTo(title, () => runsOf([scenario], algorithm)),
    };
  });
  const fiveNumbers = [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(sorted, share));
  return { colour: lookOf(algorithm).colour, dots, fiveNumbers };
}

/**
 * @param {ReturnType<typeof spreadOf>[]} spreads
 * @returns {import("../charts/plot.js").Painter}
 */
const boxes =
  (spreads) =>
  (pen, { scales }) => {
    for (const [row, { colour, fiveNumbers }] of spreads.entries()) {
      const [least, low, median, high, most] = fiveNumbers.map((x) => scales.x.getPixelForValue(x));
      const y = scales.y.getPixelForValue(row);
      pen.strokeStyle = pen.fillStyle = colour;
      pen.fillRect(least, y - 0.5, low - least, 1);
      pen.fillRect(high, y - 0.5, most - high, 1);
      pen.strokeRect(low, y - 7, high - low, 14);
      pen.fillStyle = `${colour}22`;
      pen.fillRect(low, y - 7, high - low, 14);
      pen.fillStyle = themed("ink");
      pen.fillRect(median - 1, y - 8, 2, 16);
    }
  };

/** @type {Panel} */
export const distribution = {
  id: "distribution",
  title: "Distribution over scenarios",
  draw(view) {
    const { algorithms, metric } = view;
    const spreads = algorithms.map((algorithm, row) => spreadOf(view, algorithm, row));
    const xs = spreads.flatMap(({ dots }) => dots.map(({ x }) => x));
    const count = scenariosBehind(view, metric);
    const sampled = count > mostDots ? `, ${mostDots} of them evenly by rank` : "";
    const caption = `Boxes show quartiles, and whiskers the range. Dots are scenarios${sampled}.`;
    const chart = figure(view, {
      name: "distribution",
      title: `Distribution of ${metric.name}`,
      scope: scopeOf(view, count),
      note: caption,
      type: "scatter",
      height: Math.max(heightFor(algorithms), Math.min(420, 70 + 40 * algorithms.length)),
      datasets: spreads.map(({ colour, dots }) => ({
        data: dots,
        backgroundColor: `${colour}80`,
        clip: false,
      })),
      options: {
        elements: { point: { radius: 2, borderWidth: 0, hoverRadius: 5, hitRadius: 2 } },
        scales: {
          x: valueAxis(metric.name, metric.unit, metric.unit !== "share" && spansDecades(xs)),
          y: nameAxis(algorithms),
        },
      },
      over: boxes(spreads),
    });
    return [chart, note(caption)];
  },
};
