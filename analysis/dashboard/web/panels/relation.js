// One metric against another, as in Figure 5 of the CAFFEINE paper.

import { spansDecades, valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { note, warning } from "../dom.js";
import { counted, partOf, plain, quantity, shortName } from "../format.js";
import { leadTo } from "../leads.js";
import { themed } from "../palette.js";
import { fewScenarios, scopeOf } from "../scope.js";
import { chosenMetric, isOn, metricMenu, toggle } from "../settings.js";
import { mean, overheads, runsOf } from "../study.js";

const mostPoints = 16;

/** @param {View} view */
const choicesOf = ({ study }) => ({
  across: chosenMetric(study, "x", "NumberOfFaults"),
  up: chosenMetric(study, "y", "NumberOfTestCases"),
  relative: isOn("relative", false),
});

/**
 * The scenarios by value, or if the values are many in groups of about equal size.
 * @param {Maybe[]} xs @param {Maybe[]} ys
 */
function groupsOf(xs, ys) {
  const order = [...xs.keys()]
    .filter((i) => Number.isFinite(xs[i]) && Number.isFinite(ys[i]))
    .sort((a, b) => Number(xs[a]) - Number(xs[b]));
  const size = new Set(xs).size > mostPoints ? order.length / mostPoints : 1;
  /** @type {number[][]} */
  const groups = [];
  for (const i of order) {
    const last = groups.at(-1);
    if (last && (last.length < size || xs[last[last.length - 1]] === xs[i])) last.push(i);
    else groups.push([i]);
  }
  return groups;
}

/** @param {View} view @param {string} algorithm */
function pointsOf(view, algorithm) {
  const { across, up, relative } = choicesOf(view);
  const xs = view.values(algorithm, across);
  const ys = relative ? overheads(view, algorithm, up) : view.values(algorithm, up);
  return groupsOf(xs, ys).map((group, position) => {
    const [x, y] = [xs, ys].map((values) => Number(mean(group.map((i) => values[i]))));
    const place = across.cases?.[x] ?? `${across.name} ${quantity(x, across.unit)}`;
    const value = quantity(y, relative ? "share" : up.unit);
    const label = `${algorithm}: ${value} at ${place}\nover ${counted(group.length, "scenario")}`;
    const scenarios = group.map((i) => view.scenarios[i]);
    const lead = leadTo(`${algorithm}, point ${position + 1}: ${place}`, () =>
      runsOf(scenarios, algorithm),
    );
    return {
      x,
      y,
      label,
      lead,
      count: group.length,
      radius: group.length < fewScenarios ? 3 : 4.5,
    };
  });
}

/**
 * Writes the number of scenarios above each point, on the lowest of three lines that has room.
 * @param {ReturnType<typeof pointsOf>} points @returns {import("../charts/plot.js").Painter}
 */
const counts =
  (points) =>
  (pen, { scales, chartArea: { top, left } }) => {
    [pen.fillStyle, pen.textAlign] = [themed("muted"), "right"];
    pen.font = `10px ${Chart.defaults.font.family}`;
    pen.fillText("Scenarios", left - 10, top - 14);
    pen.textAlign = "center";
    const ends = [0, 0, 0];
    for (const { x, count } of points) {
      const [at, half] = [scales.x.getPixelForValue(x), pen.measureText(plain(count)).width / 2];
      const line = ends.findIndex((end) => end + 3 < at - half);
      if (line < 0) continue;
      ends[line] = at + half;
      pen.fillText(plain(count), at, top - 14 - 10 * line);
    }
  };

/**
 * Why fewer scenarios are drawn than the other panels have.
 * @param {View} view @param {number} drawn
 */
function shortfall(view, drawn) {
  if (drawn === view.scenarios.length) return "";
  const { across, up, relative } = choicesOf(view);
  const undefinedRatio = relative ? `, or the ${up.name} of ${view.baseline} is not above 0` : "";
  const share = partOf(drawn, view.scenarios.length, "scenario");
  const lack = `some algorithm has no ${up.name} or ${across.name}${undefinedRatio}`;
  return `The points rest on only ${share}. In the others, ${lack}.`;
}

/** @type {Panel} */
export const relation = {
  id: "relation",
  title: "One metric against another",
  controls(view) {
    const { across, up, relative } = choicesOf(view);
    return [
      metricMenu("Plot", "y", up, view.study.metrics),
      metricMenu("against", "x", across, view.study.metrics),
      toggle("as overhead", "relative", relative),
    ];
  },
  draw(view) {
    const { across, up, relative } = choicesOf(view);
    const datasets = view.algorithms
      .map((algorithm) => ({ algorithm, data: pointsOf(view, algorithm), showLine: true }))
      .filter(({ data }) => data.length > 0);
    const drawn = Math.max(0, ...datasets.map(({ data }) => data.reduce((n, p) => n + p.count, 0)));
    const gap = shortfall(view, drawn);
    if (drawn === 0) return [warning(gap)];

    const marks = datasets.flatMap(({ data }) => data);
    const sizes = marks.map(({ count }) => count);
    const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
    const caption =
      `A point is the mean of the ${least < most ? `${least} to ` : ""}` +
      `${counted(most, "scenario")} with that ${across.name}, or one near it.` +
      (least < fewScenarios ? ` A small one has fewer than ${fewScenarios}.` : "");
    const baseline = shortName(view.baseline);
    const title = relative ? `${up.name} relative to ${baseline}` : `Mean ${up.name}`;
    const x = valueAxis(across.name, across.unit, spansDecades(marks.map((mark) => mark.x)));
    const isLogarithmic = up.unit !== "share" && spansDecades(marks.map((mark) => mark.y));
    const y = valueAxis(title, relative ? "share" : up.unit, isLogarithmic);
    const isWhole = marks.every((mark) => Number.isInteger(mark.x)) && across.unit !== "share";
    const ticks = { ...x.ticks, precision: isWhole ? 0 : undefined };
    const sharesPoints = across.level !== "trace";
    const chart = figure(view, {
      name: "relation",
      title: `${title} against ${across.name}`,
      scope: scopeOf(view, drawn),
      note: `${gap} ${caption}`,
      type: "scatter",
      height: 360,
      datasets,
      hasKey: true,
      headroom: sharesPoints ? 40 : 8,
      options: { scales: { x: { ...x, ticks, beginAtZero: false }, y } },
      over: sharesPoints ? counts(datasets[0].data) : undefined,
    });
    return [...(gap ? [warning(gap)] : []), chart, note(caption)];
  },
};
