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
  return { algorithm, colour: lookOf(algorithm).colour, dots, fiveNumbers };
}

/**
 * The median, the box and the whiskers, each as floating bars.
 * @param {ReturnType<typeof spreadOf>[]} spreads
 */
function boxesOf(spreads) {
  const drawn = spreads.filter(({ dots }) => dots.length > 0);
  const colours = drawn.map(({ colour }) => colour);
  /** @param {number} from @param {number} to */
  const bars = (from, to) => ({
    type: "bar",
    indexAxis: "y",
    yAxisID: "y",
    grouped: false,
    clip: false,
    data: drawn.map(({ algorithm, fiveNumbers: ends }) => ({
      x: [ends[from], ends[to]],
      y: algorithm,
    })),
  });
  const box = { borderColor: colours, borderWidth: 1, borderSkipped: false };
  return [
    { ...bars(2, 2), barThickness: 16, minBarLength: 2, backgroundColor: themed("ink") },
    { ...bars(1, 3), ...box, barThickness: 14, backgroundColor: colours.map((own) => `${own}22`) },
    { ...bars(0, 1), barThickness: 1, backgroundColor: colours },
    { ...bars(3, 4), barThickness: 1, backgroundColor: colours },
  ];
}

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
        yAxisID: "dots",
      })),
      guides: boxesOf(spreads),
      options: {
        elements: { point: { radius: 2, borderWidth: 0, hoverRadius: 5, hitRadius: 2 } },
        scales: {
          x: valueAxis(metric.name, metric.unit, metric.unit !== "share" && spansDecades(xs)),
          y: nameAxis(algorithms),
          dots: { axis: "y", display: false, reverse: true, min: -0.5, max: spreads.length - 0.5 },
        },
      },
    });
    return [chart, note(caption)];
  },
};
