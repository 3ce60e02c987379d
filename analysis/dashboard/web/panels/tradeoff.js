// Quality against cost, with the Pareto front.

import { ticksAt, valueAxis } from "../charts/axes.js";
import { costAxis } from "../charts/cost_axis.js";
import { fadedOf } from "../charts/key.js";
import { distance, nearestIn, placeNames } from "../charts/naming.js";
import { figure } from "../charts/plot.js";
import { note } from "../dom.js";
import { clipped, plain, quantity } from "../format.js";
import { leadToAll } from "../leads.js";
import { themed } from "../palette.js";
import { scopeOf } from "../scope.js";
import { chosenMetric, metricMenu } from "../settings.js";
import { directed, mean, scenariosBehind } from "../study.js";

/** @typedef {Mark & {algorithm: string, at: number}} Point `at` is its position on the axis. */
/** @typedef {import("../charts/plot.js").Painter} Painter */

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
  (pen, { scales, width: right, chartArea: { left, bottom } }) => {
    const marks = points.map(({ algorithm, at, y }) => ({
      x: scales.x.getPixelForValue(at),
      y: scales.y.getPixelForValue(y),
      name: clipped(algorithm),
    }));
    const widthOf = (/** @type {string} */ text) => pen.measureText(text).width;
    const labels = placeNames(marks, widthOf, { left: left - 4, right, top: 7, bottom });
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

/** @param {Point[]} front @param {number[]} cuts @returns {Painter} */
const backdrop =
  (front, cuts) =>
  (pen, { scales, chartArea: { top, right, bottom } }) => {
    pen.textAlign = "center";
    for (const x of cuts.map((cut) => scales.x.getPixelForValue(cut))) {
      pen.fillStyle = themed("line");
      pen.fillRect(x - 3, top, 6, bottom - top);
      pen.fillStyle = themed("ink");
      pen.fillText("//", x, bottom);
    }
    pen.strokeStyle = themed("muted");
    pen.setLineDash([4, 4]);
    pen.beginPath();
    for (const [i, { at, y }] of front.entries()) {
      const [x, level] = [scales.x.getPixelForValue(at), scales.y.getPixelForValue(y)];
      pen.lineTo(x, level);
      pen.lineTo(i + 1 < front.length ? scales.x.getPixelForValue(front[i + 1].at) : right, level);
    }
    pen.stroke();
  };

/** @param {Column} cost @param {ReturnType<typeof costAxis>} axis */
function axisOptions(cost, { isLogarithmic, position, cuts, ticks }) {
  const kinds = [isLogarithmic && "log scale", cuts.length > 0 && "cut at //"].filter(Boolean);
  const title = `Mean ${cost.name}${kinds.length > 0 ? ` (${kinds.join(", ")})` : ""}`;
  const labels = ticksAt(ticks.map(position), (i) => quantity(ticks[i], cost.unit));
  return { ...valueAxis(title, cost.unit), min: 0, max: 1, ...labels };
}

/** @type {Panel} */
export const tradeoff = {
  id: "tradeoff",
  title: "Quality against cost",
  controls: (view) => [metricMenu("Cost", "cost", costOf(view), costsOf(view))],
  draw(view) {
    const cost = costOf(view);
    const quality = view.metric.better === "higher" ? view.metric : view.usualQuality;
    const means = view.algorithms.flatMap((algorithm) => {
      const [x, y] = [cost, quality].map((metric) => mean(view.values(algorithm, metric)));
      if (x === null || y === null) return [];
      const label = `${algorithm}: ${quantity(y, quality.unit)} for ${quantity(x, cost.unit)}`;
      return [{ algorithm, x, y, label, lead: leadToAll(view, algorithm) }];
    });
    if (means.length === 0) return [note(`This needs values of ${quality.name} and ${cost.name}.`)];
    const axis = costAxis(means.map(({ x }) => x));
    const points = means.map((point) => ({ ...point, at: axis.position(point.x) }));
    const front = paretoFront(points);
    const faded = fadedOf(points.map(({ algorithm }) => algorithm));
    const [scored, priced] = [quality, cost].map((metric) => scenariosBehind(view, metric));
    const names = front.map(({ algorithm }) => algorithm).join(", ");
    const caption = `On the dashed Pareto front, beaten by none in both: ${names}.`;
    const chart = figure(view, {
      name: "tradeoff",
      title: `Mean ${quality.name} against mean ${cost.name}`,
      scope: scopeOf(view, scored) + (priced === scored ? "" : `; costs over ${plain(priced)}`),
      note: caption,
      type: "scatter",
      height: Math.min(640, Math.max(340, (view.modes.length > 1 ? 34 : 26) * points.length)),
      datasets: points.map((point) => ({ algorithm: point.algorithm, data: [point] })),
      hasKey: true,
      options: {
        parsing: { xAxisKey: "at" },
        layout: { autoPadding: false, padding: { top: 24, right: 14 } },
        scales: { x: axisOptions(cost, axis), y: valueAxis(`Mean ${quality.name}`, quality.unit) },
      },
      under: backdrop(front, axis.cuts),
      over: naming(points.filter(({ algorithm }) => !faded.includes(algorithm))),
    });
    return [chart, note(`${caption} A mark too close to others has its name in the key alone.`)];
  },
};
