// The ranking, with Tables V and VI of the CAFFEINE paper.

import { el, note } from "../dom.js";
import { aligned, counted, fixed, modeName, percent, plain } from "../format.js";
import { leading, leadingByMouse, leadToAll } from "../leads.js";
import { bar, tag } from "../palette.js";
import { circumstancesOf } from "../scope.js";
import { average, completed, countOf, mean, overheads, runsOf } from "../study.js";
import { numbered, table } from "../table.js";
import { overallRank, placeIn } from "../view.js";
import { answer } from "./answer.js";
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
 * A column with a figure for each mode.
 * @param {View} view @param {string[]} fields @param {(value: Maybe) => string} write
 * @param {(algorithm: string, position: number) => Maybe} figureOf By the position of the mode.
 * @param {number[]} behind The number of scenarios in each mode.
 */
function modesColumn(view, fields, write, figureOf, behind) {
  const { algorithms, modes } = view;
  const figures = new Map(algorithms.map((a) => [a, modes.map((_, i) => figureOf(a, i))]));
  const written = [...[...figures.values()].flat().map(write), ...behind.map(plain)];
  const style = `--digits:${Math.max(3, ...written.map(({ length }) => length))}`;
  const pair = (/** @type {Node[]} */ parts) => el("span", { class: "modes", style }, ...parts);
  const texts = (/** @type {string[]} */ words) => pair(words.map((word) => el("span", {}, word)));
  const cell = (/** @type {string} */ algorithm) => {
    const exact = figures.get(algorithm) ?? [];
    const content = pair(
      modes.map((mode, i) => leadingByMouse(write(exact[i]), leadToAll(view, algorithm, mode))),
    );
    return { content, value: mean(exact), exact };
  };
  const below = modes.length > 1 ? texts(modes.map(modeName)) : undefined;
  return { below, foot: texts(behind.map(plain)), behind, fields, cell };
}

/** @param {View} view @param {string[]} names */
function meansColumn(view, [group, text, name]) {
  const { algorithms, modes, study } = view;
  const metric = study.column.get(name);
  if (!metric) return [];
  const isCost = metric.better === "lower";
  const id = isCost ? `${name}Overhead` : name;
  /** @param {string} algorithm @param {number} mode */
  const valuesOf = (algorithm, mode) =>
    isCost ? overheads(view, algorithm, metric, mode) : view.values(algorithm, metric, mode);
  const column = modesColumn(
    view,
    modes.map((mode) => `${id} ${modeName(mode)}`),
    percent,
    (algorithm, i) => average(view, valuesOf(algorithm, modes[i]), modes[i]),
    modes.map((mode) => Math.max(...algorithms.map((a) => countOf(valuesOf(a, mode))))),
  );
  return [{ ...column, id, group, text, hint: metric.description, descending: !isCost }];
}

/**
 * The mean rank and the mean of `analysis rank`.
 * @param {View} view
 */
function rankColumns(view) {
  const { algorithms, metric, modes, rankings } = view;
  /**
   * @param {string} text @param {"mean" | "meanRank"} key
   * @param {(value: Maybe) => string} write
   */
  const column = (text, key, write) => {
    const fields = modes.map((mode) => (modes.length > 1 ? `${text} ${modeName(mode)}` : text));
    const behind = rankings.map((ranking) => ranking?.scenarios ?? 0);
    /** @param {string} name @param {number} i */
    const figureOf = (name, i) => placeIn(rankings[i], name)?.[key] ?? null;
    const group = `Ranked over ${unitsInWords(view)}`;
    return { text, group, ...modesColumn(view, fields, write, figureOf, behind) };
  };
  const ranks = column("Mean rank", "meanRank", (rank) => (rank === null ? "–" : fixed(rank, 2)));
  const means = column(`Mean ${metric.name}`, "mean", (value) => aligned(value, metric.unit));
  const most = Math.max(...algorithms.map((name) => means.cell(name).value ?? 0));
  const cell = (/** @type {string} */ algorithm) => {
    const { content, value, exact } = means.cell(algorithm);
    const part = Math.max(0, value ?? 0) / (metric.unit === "share" ? 1 : most || 1);
    return { content: bar(algorithm, part, content), value, exact };
  };
  const descending = metric.better === "higher";
  return [ranks, { ...means, hint: metric.description, descending, cell }];
}

/**
 * Such as "13 models", or with two modes that differ "13 models | 40 scenarios".
 * @param {View} view
 */
function unitsInWords({ rankings }) {
  const words = rankings.map((own) => (own ? counted(own.units, own.unit) : "nothing"));
  return [...new Set(words)].join(" | ");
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
      ? "Figures are with constraints off and on. Order and bars go by the mean of the two."
      : `Constraints are ${modeName(modes[0])}.`,
    "The ranking is that of “caffeine analysis rank”.",
    view.unit === "model"
      ? "The other columns are means over models too."
      : "The other columns are those of “summary”, which are means over scenarios.",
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
export const ranking = {
  id: "ranking",
  title: "Ranking",
  wide: true,
  draw(view) {
    const place = (/** @type {string} */ algorithm) => {
      const own = overallRank(view, algorithm);
      const first = view.algorithms.findIndex((other) => overallRank(view, other) === own);
      return own === null ? { content: "–", value: null } : numbered(first);
    };
    const name = (/** @type {string} */ value) => {
      const link = leading(tag(value), leadToAll(view, value));
      const content = el("span", { class: "named" }, link, ...mishaps(view, value));
      const runs = runsOf(view.chosen, value);
      return { content, value, exact: [value, runs.length, runs.filter(completed).length] };
    };
    const fields = ["FCA", "Runs", "Completed runs"];
    const headings = [
      { text: "#", cell: place },
      { text: "FCA", fields, isName: true, foot: "Scenarios", cell: name },
      ...rankColumns(view),
      ...[...qualities, ...costs].flatMap((names) => meansColumn(view, names)),
    ];
    const about = {
      Constraints: view.modes.map(modeName).join(" and "),
      "Ranked over": unitsInWords(view),
      "Other means over": view.unit === "model" ? "models" : "scenarios",
      ...circumstancesOf(view),
    };
    const figures = table("ranking", headings, view.algorithms, { identify: String, about });
    return [...answer(view), figures, note(remarks(view))];
  },
};
