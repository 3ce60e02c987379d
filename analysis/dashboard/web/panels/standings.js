// The ranking, with Tables V and VI of the CAFFEINE paper.

import { el, note } from "../dom.js";
import { aligned, counted, modeName, percent, plain } from "../format.js";
import { leading, leadingByMouse, leadToAll } from "../leads.js";
import { bar, tag } from "../palette.js";
import { countOf, mean, overheads, scenariosBehind } from "../study.js";
import { table } from "../table.js";
import { answer, placeOf } from "./answer.js";
import { mishaps } from "./states.js";

const qualities = [
  ["N-FCA-Q in %", "Precision", "Precision"],
  ["N-FCA-Q in %", "Recall", "Recall"],
  ["N-FCA-Q in %", "F-score", "FScore"],
  ["C-FCA-Q in %", "Precision", "ClassPrecision"],
  ["C-FCA-Q in %", "Recall", "ClassRecall"],
  ["C-FCA-Q in %", "F-score", "ClassFScore"],
  ["Valid inputs in %", "Class F", "ValidClassFScore"],
  ["Valid inputs in %", "MCC", "ValidMcc"],
  ["Valid inputs in %", "F-score", "ValidFScore"],
];
const costs = [
  ["Overhead in %", "Tests", "NumberOfTestCases"],
  ["Overhead in %", "Time", "ExecutionTime"],
];

/**
 * A column with a mean for each mode.
 * @param {View} view @param {string[]} names
 */
function meansColumn(view, [group, text, name]) {
  const { algorithms, modes, study } = view;
  const metric = study.column.get(name);
  if (!metric) return [];
  const isCost = metric.better === "lower";
  /** @param {string} algorithm @param {number} [mode] */
  const valuesOf = (algorithm, mode) =>
    isCost ? overheads(view, algorithm, metric, mode) : view.values(algorithm, metric, mode);
  const means = new Map(algorithms.map((a) => [a, modes.map((mode) => mean(valuesOf(a, mode)))]));
  const counts = modes.map((mode) =>
    plain(Math.max(...algorithms.map((a) => countOf(valuesOf(a, mode))))),
  );
  const figures = [...[...means.values()].flat().map(percent), ...counts];
  const style = `--digits:${Math.max(3, ...figures.map(({ length }) => length))}`;
  const pair = (/** @type {Node[]} */ parts) => el("span", { class: "modes", style }, ...parts);
  const texts = (/** @type {string[]} */ words) => pair(words.map((word) => el("span", {}, word)));

  const cell = (/** @type {string} */ algorithm) => {
    const exact = means.get(algorithm) ?? [];
    const content = pair(
      modes.map((mode, i) => leadingByMouse(percent(exact[i]), leadToAll(view, algorithm, mode))),
    );
    return { content, value: mean(exact), exact };
  };
  const fields = modes.map((mode) => `${name}${isCost ? "Overhead" : ""} ${modeName(mode)}`);
  const below = modes.length > 1 ? texts(modes.map(modeName)) : undefined;
  const hint = metric.description;
  return [{ group, text, below, foot: texts(counts), hint, fields, descending: !isCost, cell }];
}

/** @param {View} view */
function barColumn(view) {
  const { algorithms, metric, values } = view;
  const meanOf = (/** @type {string} */ algorithm) => mean(values(algorithm, metric));
  const full = metric.unit === "share" ? 1 : Math.max(...algorithms.map((a) => meanOf(a) ?? 0));
  const cell = (/** @type {string} */ algorithm) => {
    const value = meanOf(algorithm);
    const part = Math.max(0, value ?? 0) / (full || 1);
    return { content: bar(algorithm, part, aligned(value, metric.unit)), value };
  };
  return {
    text: `Mean ${metric.name}`,
    hint: metric.description,
    foot: plain(scenariosBehind(view, metric)),
    isText: true,
    descending: metric.better === "higher",
    cell,
  };
}

/** @param {View} view */
function remarks(view) {
  const { study, algorithms, modes, baseline, completedOnly, scenarios, ownValues, metric } = view;
  const lacking = [...new Set([metric.name, ...qualities.map((names) => names[2])])]
    .flatMap((name) => study.column.get(name) ?? [])
    .flatMap((column) => {
      const gaps = algorithms.flatMap((name) =>
        ownValues(name, column).filter((value, i) => value === null && scenarios[i].runs.has(name)),
      );
      return gaps.length > 0 ? [`${counted(gaps.length, "value")} of ${column.name}`] : [];
    });
  const machines = new Set(study.rows.map((run) => run.Hardware));
  return [
    modes.length > 1
      ? "Figures are with constraints off and on; the bars cover the scenarios that all share."
      : "",
    `Overhead is the mean of each scenario's ratio to ${baseline}, where that has one.`,
    "The last row counts the scenarios behind each column.",
    completedOnly
      ? ""
      : "A run that did not complete scores 0, and its scenario is left out of all costs.",
    lacking.length > 0
      ? `The means lack ${lacking.join(", ")}, and leave those scenarios out for all.`
      : "",
    machines.size > 1 ? "Times come from different hardware, so they do not compare." : "",
    "Click any figure or mark for its runs.",
  ].join(" ");
}

/** @type {Panel} */
export const standings = {
  id: "ranking",
  title: "Ranking",
  wide: true,
  draw(view) {
    const place = (/** @type {string} */ algorithm) => {
      const value = placeOf(view, algorithm);
      return { content: String(value), value };
    };
    const name = (/** @type {string} */ value) => {
      const link = leading(tag(value), leadToAll(view, value));
      return { content: el("span", { class: "named" }, link, ...mishaps(view, value)), value };
    };
    const headings = [
      { text: "#", cell: place },
      { text: "FCA", isName: true, foot: "Scenarios", cell: name },
      barColumn(view),
      ...[...qualities, ...costs].flatMap((names) => meansColumn(view, names)),
    ];
    const ranking = table("ranking", headings, view.algorithms, { identify: String });
    return [...answer(view), ranking, note(remarks(view))];
  },
};
