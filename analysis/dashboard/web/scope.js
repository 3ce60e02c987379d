// What a figure rests on, in words.

import { counted, modeName, partOf, plain } from "./format.js";
import { settingList } from "./settings.js";
import { inMode, runsOf } from "./study.js";
import { wantedLabels, wantedRanges } from "./view.js";

/** A mean of fewer scenarios is marked as thin. */
export const fewScenarios = 5;

/**
 * Such as "Constraints on, 2 of 42 scenarios".
 * @param {View} view @param {number} count @param {number} [mode]
 */
export function scopeOf(view, count, mode) {
  const modes = (mode === undefined ? view.modes : [mode]).map(modeName).join(" and ");
  return `Constraints ${modes}, ${partOf(count, inMode(view.chosen, mode).length, "scenario")}`;
}

/**
 * The same for means that follow the choice of unit.
 * @param {View} view @param {number} count
 */
export const scopeOfMeans = (view, count) =>
  scopeOf(view, count) + (view.unit === "model" ? ", each model counting once" : "");

/** @param {ReturnType<typeof wantedRanges>[0]} range */
function rangeInWords({ metric: { name, unit, cases }, least, most }) {
  const [low, high] = [least, most].map((end) =>
    unit === "share" ? `${Number((100 * end).toPrecision(12))}%` : end,
  );
  if (least === most) return cases?.[least] ? `${cases[least]} (${name})` : `${name} is ${low}`;
  if (least === -Infinity) return `${name} is at most ${high}`;
  return most === Infinity ? `${name} is at least ${low}` : `${name} is from ${low} to ${high}`;
}

/** @param {Study} study */
function filtersInWords(study) {
  const hidden = study.algorithms.filter((name) => settingList("hide").includes(name));
  const filters = [
    ...wantedLabels().map(({ column, value }) => `${column} is ${value}`),
    ...wantedRanges(study).map(rangeInWords),
    ...(hidden.length > 0 ? [`without ${hidden.join(", ")}`] : []),
  ];
  return filters.join("; ") || "none";
}

/** @param {View} view */
function budgetInWords({ algorithms, chosen }) {
  const runs = algorithms.flatMap((name) => runsOf(chosen, name));
  const budgets = [...new Set(runs.map((run) => run.MaxTests))];
  const limits = budgets.flatMap((tests) => (tests === null ? [] : Number(tests)));
  const [least, most] = [Math.min(...limits), Math.max(...limits)];
  const range = `${least < most ? `${plain(least)} to ` : ""}${counted(most, "test")} a run`;
  const starts = [...new Set(runs.map((run) => run.Start))];
  return [
    limits.length > 0 ? range : "no limit on tests",
    ...(limits.length > 0 && budgets.includes(null) ? ["some runs have no limit"] : []),
    ...(starts.some((start) => start !== "none") ? [`the start is ${starts.join(" or ")}`] : []),
  ].join("; ");
}

/** @type {WeakMap<View, Record<string, string>>} */
const known = new WeakMap();

/**
 * What the page's controls and notices tell, and what is saved or printed has to tell by itself.
 * @param {View} view
 */
export function circumstancesOf(view) {
  const { missing, runs } = view.study.study;
  const circumstances = known.get(view) ?? {
    Filters: filtersInWords(view.study),
    Budget: budgetInWords(view),
    Baseline: view.baseline,
    "Unfinished runs": view.completedOnly ? "their scenarios are left out" : "each scores 0",
    "Missing runs": missing > 0 ? `${plain(missing)} of the study's ${plain(runs)}` : "none",
  };
  known.set(view, circumstances);
  return circumstances;
}

/** @param {Record<string, string>} facts */
export const inSentences = (facts) =>
  Object.entries(facts)
    .map(([name, fact]) => `${name}: ${fact}.`)
    .join(" ");
