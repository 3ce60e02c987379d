// A heat map of the algorithms' means in several groups of scenarios.

import { el, note } from "./dom.js";
import { counted, percent, plain, quantity } from "./format.js";
import { leadingByMouse, leading, leadTo } from "./leads.js";
import { tag } from "./palette.js";
import { circumstancesOf, fewScenarios, scopeOfMeans } from "./scope.js";
import { average, commonToAll, countOf, runsOf, scenariosBehind } from "./study.js";
import { table } from "./table.js";

const mostLevelNames = 8;

/**
 * @typedef {object} Group
 * @property {string} name
 * @property {string} [hint]
 * @property {(run: Run) => boolean} holds
 * @property {(algorithm: string) => Maybe[]} valuesOf One for each of the view's scenarios.
 */

/**
 * The scenarios of the view whose runs all have this value in a column.
 * @param {View} view @param {string} column @param {string | number | null} value
 */
export function scenariosWhere({ scenarios, metric, ownValues }, column, value) {
  const holds = (/** @type {Run} */ run) => run[column] === value;
  const valuesOf = (/** @type {string} */ name) =>
    ownValues(name, metric).map((own, i) => (holds(scenarios[i].sample) ? own : null));
  return { holds, valuesOf };
}

/**
 * @param {number} value @param {number} count Of the scenarios behind it.
 * @param {number} full The value with the deepest shade. @param {Column} metric
 * @param {string} lead
 */
function heatCell(value, count, full, { unit }, lead) {
  const isThin = count < fewScenarios;
  const depth = isThin ? 0 : Math.max(0, value / full);
  const attributes = {
    class: depth > 0.6 ? "heat deep" : "heat",
    style: `--depth:${depth}`,
    title: `${lead}: ${quantity(value, unit)} over ${counted(count, "scenario")}`,
  };
  const figure = unit === "share" ? percent(value) : quantity(value, unit);
  const thin = isThin ? el("small", {}, ` (${count})`) : "";
  return leadingByMouse(el("span", attributes, figure, thin), lead);
}

/**
 * @param {View} view @param {string} id
 * @param {string} title What the groups are. @param {Group[]} groups
 */
export function heatMap(view, id, title, groups) {
  const { algorithms, metric, scenarios } = view;
  const rows = groups.map((group) => {
    const common = commonToAll(algorithms.map(group.valuesOf));
    const means = common.map((values) => average(view, values));
    return { ...group, means, count: Math.max(...common.map(countOf)) };
  });
  /** @typedef {typeof rows[0]} Row */
  const isShare = metric.unit === "share";
  const full = isShare ? 1 : Math.max(...rows.flatMap(({ means }) => means.map(Number))) || 1;
  /** @param {string[]} names @param {Row} row */
  const runsIn = (names, { holds }) => names.flatMap((a) => runsOf(scenarios, a).filter(holds));

  const name = (/** @type {Row} */ row) => {
    const lead = leadTo(row.name, () => runsIn(algorithms, row));
    return { content: leading(el("span", { title: row.hint }, row.name), lead), value: row.name };
  };
  const count = (/** @type {Row} */ row) => ({ content: plain(row.count), value: row.count });
  const columns = algorithms.map((algorithm, i) => ({
    text: algorithm,
    id: `FCA ${algorithm}`,
    content: tag(algorithm),
    descending: metric.better === "higher",
    cell: (/** @type {Row} */ row) => {
      const value = row.means[i];
      if (value === null) return { content: "–", value };
      const lead = leadTo(`${algorithm}: ${row.name}`, () => runsIn([algorithm], row));
      return { content: heatCell(value, row.count, full, metric, lead), value };
    },
  }));
  const headings = [
    { text: title, isName: true, cell: name },
    { text: "Scenarios", descending: true, cell: count },
    ...columns,
  ];
  const scope = scopeOfMeans(view, scenariosBehind(view, metric));
  const about = { Figures: `Mean ${metric.name}. ${scope}`, ...circumstancesOf(view) };
  const map = table(id, headings, rows, { identify: (row) => row.name, about });
  map.classList.add("map", algorithms.length > mostLevelNames ? "upright" : "level");
  const thin = `A row of fewer than ${fewScenarios} scenarios has their number, and no shade.`;
  return [
    el("p", { class: "caption" }, `Mean ${metric.name}${isShare ? " in %" : ""}. ${scope}`),
    map,
    ...(rows.some((row) => row.count > 0 && row.count < fewScenarios) ? [note(thin)] : []),
  ];
}
