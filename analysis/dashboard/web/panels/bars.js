// The means of several chosen metrics, side by side.

import { heightFor, nameAxis, valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { el, note } from "../dom.js";
import { aligned } from "../format.js";
import { leadToAll } from "../leads.js";
import { lookOf } from "../palette.js";
import { scopeOfMeans } from "../scope.js";
import { checkboxes, settingList } from "../settings.js";
import { meanOf, scenariosBehind } from "../study.js";

/** @param {Study} study */
const offered = (study) => study.metrics.filter(({ level }) => level === "trace");

/** @param {Study} study */
function chosen(study) {
  const listed = settingList("bars");
  const names = listed.length > 0 ? listed : ["NumberOfTestCases", "Precision", "Recall"];
  return offered(study).filter(({ name }) => names.includes(name));
}

/** @param {View} view @param {Column} metric */
function barChart(view, metric) {
  const { algorithms } = view;
  const data = algorithms.flatMap((algorithm, y) => {
    const x = meanOf(view, algorithm, metric);
    if (x === null) return [];
    const label = `${algorithm}: ${metric.name} ${aligned(x, metric.unit)}`;
    return [{ x, y, row: algorithm, label, lead: leadToAll(view, algorithm) }];
  });
  const figureIn = (/** @type {number} */ row) =>
    aligned(data.find(({ y }) => y === row)?.x ?? null, metric.unit);
  const backgroundColor = data.map(({ y }) => lookOf(algorithms[y]).colour);
  return figure(view, {
    name: `bars-${metric.name}`,
    title: `Mean ${metric.name}`,
    scope: scopeOfMeans(view, scenariosBehind(view, metric)),
    type: "bar",
    height: heightFor(algorithms),
    datasets: [{ data, backgroundColor, barThickness: 14, minBarLength: 2, yAxisID: "y" }],
    options: {
      indexAxis: "y",
      parsing: { yAxisKey: "row" },
      scales: {
        x: valueAxis(`Mean ${metric.name}`, metric.unit),
        y: nameAxis(algorithms),
        figures: { ...nameAxis(algorithms, figureIn), position: "right" },
      },
    },
  });
}

/** @type {Panel} */
export const bars = {
  id: "bars",
  title: "Metrics side by side",
  wide: true,
  controls({ study }) {
    const items = offered(study).map((metric) => ({
      value: metric.name,
      label: el("span", { title: metric.description }, metric.name),
      checked: chosen(study).includes(metric),
    }));
    return [checkboxes("Metrics", "bars", items, true)];
  },
  draw(view) {
    const charts = chosen(view.study).map((metric) => barChart(view, metric));
    return [
      charts.length > 0 ? el("div", { class: "multiples" }, ...charts) : note("Pick a metric."),
    ];
  },
};
