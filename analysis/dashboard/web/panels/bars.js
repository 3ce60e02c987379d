// The means of several chosen metrics, side by side.

import { heightFor, nameAxis, valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { el, note } from "../dom.js";
import { aligned } from "../format.js";
import { leadToAll } from "../leads.js";
import { lookOf } from "../palette.js";
import { scopeOf } from "../scope.js";
import { checkboxes, settingList } from "../settings.js";
import { mean, scenariosBehind } from "../study.js";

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
  const { algorithms, values } = view;
  const data = algorithms.flatMap((algorithm, y) => {
    const x = mean(values(algorithm, metric));
    if (x === null) return [];
    const label = `${algorithm}: ${metric.name} ${aligned(x, metric.unit)}`;
    return [{ x, y, label, lead: leadToAll(view, algorithm) }];
  });
  const backgroundColor = data.map(({ y }) => lookOf(algorithms[y]).colour);
  return figure(view, {
    name: `bars-${metric.name}`,
    title: `Mean ${metric.name}`,
    scope: scopeOf(view, scenariosBehind(view, metric)),
    type: "bar",
    height: heightFor(algorithms),
    datasets: [{ data, backgroundColor, barThickness: 14, minBarLength: 2, borderRadius: 2 }],
    options: {
      indexAxis: "y",
      layout: { padding: { right: 52 } },
      scales: { x: valueAxis(`Mean ${metric.name}`, metric.unit), y: nameAxis(algorithms) },
    },
    over(pen, { scales }) {
      for (const { x, y } of data) {
        const end = scales.x.getPixelForValue(Math.max(0, x));
        pen.fillText(aligned(x, metric.unit), end + 6, scales.y.getPixelForValue(y));
      }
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
