// The mean score of the answer so far, against the number of tests, as `analysis curves` has it.

import { completed, inMode, participants, runsOf } from "./study.js";

/** @typedef {"ValidFScore" | "FScore"} Score */
/** @typedef {ReturnType<typeof curveOf>} Curve */
/** @typedef {NonNullable<ReturnType<typeof curvesOf>>} Curves */

/**
 * Its `steps` are the numbers of tests from which the mean changes, each with its new value. Its
 * `budgets` are those that ended a run.
 * @param {Study} study @param {ScenarioRuns[]} scenarios @param {string} algorithm
 * @param {Score} score
 */
function curveOf(study, scenarios, algorithm, score) {
  const gains = new Map([[0, 0]]);
  const budgets = [];
  for (const runs of scenarios.map((scenario) => runsOf([scenario], algorithm))) {
    for (const run of runs) {
      if (run.OutOfTests) budgets.push(Number(run.MaxTests));
      const own = study.curveOf.get(run);
      if (!own) continue; // It did not complete, and scores 0.
      const scores = [...own[score], Number(run[score])];
      for (const [i, tests] of [...own.tests, own.end].entries()) {
        const gain = scores[i] - (scores[i - 1] ?? 0);
        if (gain !== 0) gains.set(tests, (gains.get(tests) ?? 0) + gain / runs.length);
      }
    }
  }
  let sum = 0;
  const steps = [...gains]
    .sort(([a], [b]) => a - b)
    .map(([x, gain]) => ({ x, y: Math.max(0, (sum += gain)) / scenarios.length }));
  return { algorithm, steps, budgets };
}

/** @param {Curve} curve @param {number} tests */
export const scoreAfter = ({ steps }, tests) => steps.findLast(({ x }) => x <= tests)?.y ?? 0;

/**
 * They rest on the scenarios in which every completed run has a curve.
 * @param {View} view @param {number} mode @param {Score} score
 */
export function curvesOf(view, mode, score) {
  const { study } = view;
  const algorithms = participants(view.algorithms, view.scenarios, mode);
  const runsIn = (/** @type {ScenarioRuns} */ { runs }) =>
    algorithms.flatMap((a) => runs.get(a) ?? []);
  const isKnown = (/** @type {Run} */ run) =>
    !completed(run) || (study.curveOf.get(run) && run[score] !== null);
  const scenarios = inMode(view.scenarios, mode).filter((own) => runsIn(own).every(isKnown));
  if (scenarios.length === 0) return null;
  const longest = scenarios
    .flatMap(runsIn)
    .reduce((most, run) => Math.max(most, study.curveOf.get(run)?.end ?? 0), 2);
  const lines = algorithms.map((algorithm) => curveOf(study, scenarios, algorithm, score));
  return { mode, score, scenarios: scenarios.length, longest, lines };
}
