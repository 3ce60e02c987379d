// What the reader's choices leave of a study.

import { chosenMetric, isOn, setting, settingList } from "./settings.js";
import { rankingOf } from "./statistics.js";
import {
  commonToAll,
  completed,
  directed,
  filterable,
  labels,
  mean,
  meanOf,
  meanOfRuns,
  numberIn,
  participants,
} from "./study.js";

export const wantedLabels = () =>
  Object.entries(labels).flatMap(([key, column]) => {
    const value = setting(key);
    return value === null ? [] : [{ column, value }];
  });

/** @param {Study} study */
export const wantedRanges = (study) =>
  filterable(study).flatMap((metric) => {
    const [least, most = least] = (setting(metric.name) ?? "").split("..");
    if (!least && !most) return [];
    return [{ metric, least: Number(least || -Infinity), most: Number(most || Infinity) }];
  });

/** @param {Study} study @param {number[]} modes */
function filtered(study, modes) {
  const [wanted, ranges] = [wantedLabels(), wantedRanges(study)];
  return study.scenarios.filter(
    ({ sample }) =>
      modes.includes(sample.Constrained) &&
      wanted.every(({ column, value }) => sample[column] === value) &&
      ranges.every(({ metric, least, most }) => {
        const value = numberIn(sample, metric);
        return value !== null && value >= least && value <= most;
      }),
  );
}

/**
 * Each algorithm's values are computed once for a view.
 * @param {ScenarioRuns[]} scenarios
 * @returns {View["ownValues"]}
 */
function ownValuesIn(scenarios) {
  /** @type {Map<string, Maybe[]>} */
  const known = new Map();
  return (algorithm, metric) => {
    const key = JSON.stringify([algorithm, metric.name]);
    const values =
      known.get(key) ?? scenarios.map(({ runs }) => meanOfRuns(runs.get(algorithm) ?? [], metric));
    known.set(key, values);
    return values;
  };
}

/**
 * @param {ScenarioRuns[]} scenarios @param {string[]} algorithms Those that are compared.
 * @param {View["ownValues"]} ownValues
 * @returns {View["values"]}
 */
function valuesIn(scenarios, algorithms, ownValues) {
  /** @type {Map<string, Maybe[][]>} */
  const known = new Map();
  const modes = scenarios.map(({ sample }) => sample.Constrained);
  /** @param {string} algorithm @param {Column} metric @param {number} [mode] */
  const own = (algorithm, metric, mode) =>
    ownValues(algorithm, metric).filter((_, i) => mode === undefined || modes[i] === mode);
  return (algorithm, metric, mode) => {
    if (!algorithms.includes(algorithm)) return own(algorithm, metric, mode); // A hidden baseline.
    const key = JSON.stringify([metric.name, mode]);
    const table = known.get(key) ?? commonToAll(algorithms.map((name) => own(name, metric, mode)));
    known.set(key, table);
    return table[algorithms.indexOf(algorithm)];
  };
}

/**
 * Tables that declare no faults have only class scores.
 * @param {Study} study @param {ScenarioRuns[]} scenarios
 */
function usualQualityOf({ column }, scenarios) {
  const isTable = (/** @type {ScenarioRuns} */ { sample }) =>
    String(sample.MissingReason).includes("declares no faults");
  const name = scenarios.length > 0 && scenarios.every(isTable) ? "ValidMcc" : "ValidFScore";
  return /** @type {Column} */ (column.get(name));
}

/**
 * As `analysis rank` has them. With both modes, the mean of the two mean ranks decides.
 * @param {View} view Its algorithms are in order of name.
 */
function bestFirst(view) {
  const { algorithms, metric, rankings } = view;
  const sign = metric.better === "higher" ? -1 : 1;
  const loss = (/** @type {string} */ name) => {
    if (rankings.some(Boolean)) return overallRank(view, name) ?? Number.MAX_VALUE;
    const value = meanOf(view, name, metric);
    return value === null ? Number.MAX_VALUE : sign * value;
  };
  return algorithms.toSorted((a, b) => loss(a) - loss(b));
}

/** @param {Ranking | null} ranking @param {string} name */
export const placeIn = (ranking, name) =>
  ranking?.places.find(({ algorithm }) => algorithm === name);

/** @param {View} view @param {string} name */
export const overallRank = ({ rankings }, name) =>
  mean(rankings.map((ranking) => placeIn(ranking, name)?.meanRank ?? null));

/** @param {Study} study */
export function viewOf(study) {
  const wanted = study.modes.filter((mode) => setting("mode") === (mode ? "on" : "off"));
  const modes = wanted.length > 0 ? wanted : study.modes;
  const hidden = settingList("hide");
  const shown = study.algorithms.filter((name) => !hidden.includes(name));
  const completedOnly = isOn("completed", study.defaults.failed === "skip");
  const chosen = shown.length > 0 ? filtered(study, modes) : [];
  const fields = [0, 1].map((mode) => participants(shown, chosen, mode));
  const scenarios = chosen.filter(({ sample, runs }) =>
    fields[sample.Constrained].every((name) =>
      completedOnly ? runs.get(name)?.every(completed) : runs.has(name),
    ),
  );
  const ownValues = ownValuesIn(scenarios);
  const usualQuality = usualQualityOf(study, chosen);
  const unit = setting("unit");
  const baseline = study.algorithms.find((name) => name === setting("baseline"));
  /** @type {View} */
  const view = {
    study,
    algorithms: shown.filter((name) => fields.flat().includes(name)),
    modes,
    metric: chosenMetric({ ...study, metrics: directed(study) }, "metric", usualQuality.name),
    usualQuality,
    baseline: baseline ?? study.defaults.baseline ?? "",
    completedOnly,
    unit: unit === "model" || unit === "scenario" ? unit : "",
    chosen,
    scenarios,
    ownValues,
    values: valuesIn(scenarios, shown, ownValues),
    rankings: [],
  };
  view.rankings = modes.map((mode) => rankingOf(view, mode));
  view.algorithms = bestFirst(view);
  return view;
}
