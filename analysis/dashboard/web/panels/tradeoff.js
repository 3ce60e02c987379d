// Quality against cost, with the Pareto front.

import { spansDecades, valueAxis } from "../charts/axes.js";
import { fadedOf } from "../charts/key.js";
import { distance, nearestIn, placeNames } from "../charts/naming.js";
import { figure } from "../charts/plot.js";
import { note } from "../dom.js";
import { plain, quantity, shortName } from "../format.js";
import { leadToAll } from "../leads.js";
import { themed } from "../palette.js";
import { scopeOfMeans } from "../scope.js";
import { chosenMetric, metricMenu } from "../settings.js";
import { directed, meanOf, scenariosBehind } from "../study.js";

/** @typedef {Mark & {algorithm: string}} Point */
/** @typedef {import("../charts/plot.js").Painter} Painter */

const headroom = 24;
const fewestToCut = 9; // Fewer have room enough.
const widestGap = 0.3; // Of a logarithmic axis. A wider one is cut out.
const axisIds = ["x", "xBeyond"];

/** @param {View} view */
const costsOf = ({ study }) => directed(study).filter(({ better }) => better === "lower");

/** @param {View} view */
const costOf = (view) =>
  chosenMetric({ ...view.study, metrics: costsOf(view) }, "cost", "NumberOfTestCases");

/**
 * Those that no other matches in both and beats in one, cheapest first.
 * @param {Point[]} points
 */
function paretoFront(points) {
  const beats = (/** @type {Point} */ a, /** @type {Point} */ b) =>
    a.x <= b.x && a.y >= b.y && (a.x < b.x || a.y > b.y);
  return points.filter((b) => !points.some((a) => beats(a, b))).sort((a, b) => a.x - b.x);
}

/** @param {Point[]} points @returns {Painter} */
const naming =
  (points) =>
  (pen, chart) => {
    const { left, top, bottom } = chart.chartArea;
    const faded = fadedOf(points.map(({ algorithm }) => algorithm));
    const marks = points.flatMap(({ algorithm }, i) => {
      const [{ x, y }] = chart.getDatasetMeta(i).data;
      return faded.includes(algorithm) ? [] : { x, y, name: shortName(algorithm) };
    });
    const widthOf = (/** @type {string} */ text) => pen.measureText(text).width;
    const area = { left: left - 4, right: chart.width, top: top - headroom + 7, bottom };
    const labels = placeNames(marks, widthOf, area);
    pen.textAlign = "center";
    pen.lineJoin = "round";
    for (const { mark, text, box } of labels) {
      [pen.strokeStyle, pen.lineWidth] = [themed("card"), 3];
      pen.strokeText(text, box.x, box.y);
      pen.fillText(text, box.x, box.y);
      if (distance(box, mark) < 9) continue;
      const end = nearestIn(box, mark);
      [pen.strokeStyle, pen.lineWidth] = [themed("muted"), 0.7];
      pen.beginPath();
      pen.moveTo(mark.x, mark.y);
      pen.lineTo(end.x, end.y);
      pen.stroke();
    }
  };

/**
 * Two, where a few algorithms far from the rest would squeeze those together.
 * @param {Point[]} points
 */
function stretchesOf(points) {
  const costs = points.map(({ x }) => x).sort((a, b) => a - b);
  if (costs.length < fewestToCut || costs[0] <= 0) return [costs];
  const gaps = costs.slice(1).map((cost, i) => Math.log(cost / costs[i]));
  const cut = gaps.indexOf(Math.max(...gaps)) + 1;
  const isWide = gaps[cut - 1] > widestGap * Math.log(costs[costs.length - 1] / costs[0]);
  return isWide ? [costs.slice(0, cut), costs.slice(cut)] : [costs];
}

/**
 * An axis for each stretch, side by side. The one with the most marks has the title.
 * @param {Column} cost @param {number[][]} stretches
 */
function costAxes(cost, stretches) {
  const longest = Math.max(...stretches.map(({ length }) => length));
  const title = `Mean ${cost.name}${stretches.length > 1 ? ", with a gap cut out" : ""}`;
  return stretches.map((costs, i) => {
    const [least, most, isLogarithmic] = [costs[0], costs[costs.length - 1], spansDecades(costs)];
    const axis = valueAxis(title, cost.unit, isLogarithmic);
    axis.title.display = i === stretches.findIndex(({ length }) => length === longest);
    const isNarrow = costs.length < longest / 3;
    const margin = Math.max((most - least) * (isNarrow ? 0.4 : 0.07), most / 30) || 1;
    const [min, max] = isLogarithmic ? [least / 1.2, most * 1.2] : [least - margin, most + margin];
    const ticks = { ...axis.ticks, includeBounds: false };
    const onlyAtEnds = (/** @type {{ticks: unknown[]}} */ scale) =>
      (scale.ticks = [...new Set([least, most])].map((value) => ({ value })));
    const beside = { position: "bottom", stack: "cost", stackWeight: 3 + costs.length };
    const sparse = isNarrow || least === most ? { afterBuildTicks: onlyAtEnds } : {};
    return { ...axis, ...beside, ...sparse, ticks, min, max };
  });
}

/**
 * On each axis the front, and before the second one the gap.
 * @param {Point[]} front @param {ReturnType<typeof costAxes>} axes
 */
function guidesOf(front, axes) {
  const line = { showLine: true, pointRadius: 0, order: 2 };
  const dashed = { stepped: true, borderDash: [4, 4], borderWidth: 1 };
  const fronts = axes.map(({ min, max }, i) => {
    const steps = front.filter(({ x }) => x <= max).map(({ x, y }) => ({ x: Math.max(x, min), y }));
    const data = steps.filter(({ x }, j) => x !== steps[j + 1]?.x);
    const end = data.slice(-1).map(({ y }) => ({ x: max, y }));
    const look = { ...line, ...dashed, borderColor: themed("muted") };
    return { ...look, xAxisID: axisIds[i], data: [...data, ...end] };
  });
  const gaps = axes.slice(1).map(({ min }) => {
    const look = { ...line, borderWidth: 6, borderColor: themed("line"), clip: false };
    const data = [0, 1].map((y) => ({ x: min, y }));
    return { ...look, xAxisID: axisIds[1], yAxisID: "yWhole", data };
  });
  return [...fronts, ...gaps];
}

/** @param {View} view @param {Column} quality @param {Column} cost @param {Point[]} points */
function scatterOf(view, quality, cost, points) {
  const [stretches, front] = [stretchesOf(points), paretoFront(points)];
  const axes = costAxes(cost, stretches);
  const [scored, priced] = [quality, cost].map((metric) => scenariosBehind(view, metric));
  const names = front.map(({ algorithm }) => algorithm).join(", ");
  const caption = `On the dashed Pareto front, beaten by none in both: ${names}.`;
  const scales = {
    ...Object.fromEntries(axes.map((axis, i) => [axisIds[i], axis])),
    y: valueAxis(`Mean ${quality.name}`, quality.unit),
    yWhole: { display: false, min: 0, max: 1 },
  };
  const chart = figure(view, {
    name: "tradeoff",
    title: `Mean ${quality.name} against mean ${cost.name}`,
    scope: scopeOfMeans(view, scored) + (priced === scored ? "" : `; costs over ${plain(priced)}`),
    note: caption,
    type: "scatter",
    height: Math.min(640, Math.max(340, (view.modes.length > 1 ? 34 : 26) * points.length)),
    datasets: points.map((point) => ({
      algorithm: point.algorithm,
      data: [point],
      xAxisID: axisIds[stretches.findIndex((costs) => costs.includes(point.x))],
    })),
    guides: guidesOf(front, axes),
    hasKey: true,
    headroom,
    options: { scales },
    over: naming(points),
  });
  return [chart, note(`${caption} A mark too close to others has its name in the key alone.`)];
}

/** @type {Panel} */
export const tradeoff = {
  id: "tradeoff",
  title: "Quality against cost",
  controls: (view) => [metricMenu("Cost", "cost", costOf(view), costsOf(view))],
  draw(view) {
    const cost = costOf(view);
    const quality = view.metric.better === "higher" ? view.metric : view.usualQuality;
    const points = view.algorithms.flatMap((algorithm) => {
      const [x, y] = [cost, quality].map((metric) => meanOf(view, algorithm, metric));
      if (x === null || y === null) return [];
      const label = `${algorithm}: ${quantity(y, quality.unit)} for ${quantity(x, cost.unit)}`;
      return [{ algorithm, x, y, label, lead: leadToAll(view, algorithm) }];
    });
    if (points.length > 0) return scatterOf(view, quality, cost, points);
    return [note(`This needs values of ${quality.name} and ${cost.name}.`)];
  },
};
