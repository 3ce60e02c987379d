// The mean score of the answer so far, against the number of tests, as `analysis curves` has it.

import { valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { el, note } from "../dom.js";
import { counted, modeName, quantity } from "../format.js";
import { leadToAll } from "../leads.js";
import { scopeOf } from "../scope.js";
import { completed, inMode, participants, runsOf } from "../study.js";

/** @typedef {"ValidFScore" | "FScore"} Score */

const caption =
  "A run that has ended keeps its last answer, and a curve stops at a budget that ended one of " +
  "its runs. An FCA that reports only at its end has no answer until then.";

/**
 * The numbers of tests from which the mean changes, each with its new value.
 * @param {Study} study @param {ScenarioRuns[]} scenarios @param {string} algorithm
 * @param {Score} score @param {number} longest
 */
function meanCurve({ curveOf }, scenarios, algorithm, score, longest) {
  const gains = new Map([[1, 0]]);
  let end = longest;
  for (const runs of scenarios.map((scenario) => runsOf([scenario], algorithm))) {
    for (const run of runs) {
      const steps = curveOf.get(run);
      if (!steps) continue; // It did not complete, and scores 0.
      const scores = [...steps[score], Number(run[score])];
      for (const [i, tests] of [...steps.tests, steps.end].entries()) {
        const [x, gain] = [Math.max(1, tests), scores[i] - (scores[i - 1] ?? 0)];
        if (gain !== 0) gains.set(x, (gains.get(x) ?? 0) + gain / runs.length);
      }
      if (run.OutOfTests) end = Math.min(end, Math.max(1, Number(run.MaxTests)));
    }
  }
  let sum = 0;
  return [...new Set([...gains.keys(), end])]
    .filter((x) => x <= end)
    .sort((a, b) => a - b)
    .map((x) => ({ x, y: Math.max(0, (sum += gains.get(x) ?? 0)) / scenarios.length }));
}

/** @param {View} view @param {number} mode @param {Score} score */
function chartOf(view, mode, score) {
  const { study } = view;
  const algorithms = participants(view.algorithms, view.scenarios, mode);
  const runsIn = (/** @type {ScenarioRuns} */ { runs }) =>
    algorithms.flatMap((a) => runs.get(a) ?? []);
  const isKnown = (/** @type {Run} */ run) =>
    !completed(run) || (study.curveOf.get(run) && run[score] !== null);
  const scenarios = inMode(view.scenarios, mode).filter((own) => runsIn(own).every(isKnown));
  if (scenarios.length === 0) return [];
  const longest = scenarios
    .flatMap(runsIn)
    .reduce((most, run) => Math.max(most, study.curveOf.get(run)?.end ?? 0), 2);

  const datasets = algorithms.map((algorithm) => {
    const points = meanCurve(study, scenarios, algorithm, score, longest);
    const last = points[points.length - 1];
    const halfway = points.find(({ y }) => y >= last.y / 2);
    const lead = leadToAll(view, algorithm, mode);
    const data = points.map((point) => ({
      ...point,
      label: `${algorithm}: ${quantity(point.y, "share")} after ${counted(point.x, "test")}`,
      lead,
      radius: point === halfway || point === last ? 4.5 : 0,
    }));
    return { algorithm, data, showLine: true, stepped: true };
  });
  const y = { ...valueAxis(`Mean ${score}`, "share"), max: 1 };
  return figure(view, {
    name: `curves-${modeName(mode)}`,
    title: `Mean ${score} of the answer so far`,
    scope: scopeOf(view, scenarios.length, mode),
    note: caption,
    type: "scatter",
    height: 340,
    datasets,
    hasKey: true,
    options: {
      layout: { autoPadding: false, padding: { right: 8 } },
      scales: { x: { ...valueAxis("Tests", "number", true), min: 1, max: longest }, y },
    },
  });
}

/** @type {Panel} */
export const curves = {
  id: "curves",
  title: "Score against tests",
  wide: true,
  draw(view) {
    const score = view.metric.name === "FScore" ? "FScore" : "ValidFScore";
    const charts = view.modes.flatMap((mode) => chartOf(view, mode, score));
    if (charts.length > 0) return [el("div", { class: "multiples" }, ...charts), note(caption)];
    const command = el("code", {}, "caffeine analysis figure curves --metric ValidMcc");
    return [note("These curves need known FICs and scored runs. Else try ", command, ".")];
  },
};
