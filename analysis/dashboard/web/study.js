// From the export to the means in view. The rules are those of analysis/statistics/.

import { chosenMetric, isOn, setting, settingList } from "./settings.js";

/** @param {Run} run */
export const completed = (run) => run.State === "COMPLETED";

/** @param {Run} run @param {Column} metric */
export const numberIn = (run, metric) => {
  const value = run[metric.name] ?? null;
  return value === null ? null : Number(value);
};

/**
 * Of the values that are not missing.
 * @param {Maybe[]} values
 */
export function mean(values) {
  let sum = 0;
  let count = 0;
  for (const value of values) {
    if (value === null) continue;
    sum += value;
    count++;
  }
  return count === 0 ? null : sum / count;
}

/** @param {Maybe[]} values */
export const countOf = (values) =>
  values.reduce((/** @type {number} */ n, value) => n + Number(value !== null), 0);

/**
 * A run that did not complete scores 0, and has no cost.
 * @param {Run[]} runs @param {Column} metric
 */
export const meanOfRuns = (runs, metric) =>
  mean(
    runs.map((run) => (metric.better !== "higher" || completed(run) ? numberIn(run, metric) : 0)),
  );

/** @param {Run[]} rows In order of model, scenario and mode. */
function scenariosOf(rows) {
  /** @type {ScenarioRuns[]} */
  const scenarios = [];
  for (const run of rows) {
    const last = scenarios.at(-1)?.sample;
    const isSame =
      last?.Model === run.Model &&
      last.Scenario === run.Scenario &&
      last.Constrained === run.Constrained;
    if (!isSame) scenarios.push({ sample: run, runs: new Map() });
    const { runs } = scenarios[scenarios.length - 1];
    if (!runs.get(run.Algorithm)?.push(run)) runs.set(run.Algorithm, [run]);
  }
  return scenarios;
}

/** @param {Export} data @returns {Study} */
export function studyOf(data) {
  const scenarios = scenariosOf(data.rows);
  const metrics = data.columns.filter(({ level, unit }) => level !== "run" && unit !== "text");
  const scores = metrics.filter(({ level }) => level === "trace");
  const isUnscored = (/** @type {Run} */ run) =>
    completed(run) && scores.every(({ name }) => run[name] === null);
  return {
    ...data,
    algorithms: [...new Set(data.rows.map((run) => run.Algorithm))].sort(),
    modes: [0, 1].filter((mode) => scenarios.some(({ sample }) => sample.Constrained === mode)),
    scenarios,
    column: new Map(data.columns.map((column) => [column.name, column])),
    metrics,
    curveOf: new Map(data.rows.map((run, i) => [run, data.curves[i]])),
    unscored: data.rows.filter(isUnscored).length,
  };
}

/** @param {Study} study */
export const filterable = (study) => study.metrics.filter(({ level }) => level !== "trace");

/** @param {Study} study */
export const directed = (study) => study.metrics.filter(({ better }) => better !== "neither");

/** The text columns that filter, by the names of their settings. */
export const labels = { model: "Model", family: "Family", half: "Half" };

/** @param {Study} study @param {string} column */
export const valuesOfLabel = ({ scenarios }, column) =>
  [...new Set(scenarios.flatMap(({ sample }) => sample[column] ?? []).map(String))].sort();

/** @param {Study} study @param {number[]} modes */
function filtered(study, modes) {
  const wanted = Object.entries(labels)
    .map(([key, column]) => ({ column, value: setting(key) }))
    .filter(({ value }) => value !== null);
  const ranges = filterable(study).flatMap((metric) => {
    const [least, most] = (setting(metric.name) ?? "").split("..");
    if (!least && !most) return [];
    return [
      { metric, least: Number(least || -Infinity), most: Number((most ?? least) || Infinity) },
    ];
  });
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
 * Those with a run in the mode.
 * @param {string[]} algorithms @param {ScenarioRuns[]} scenarios @param {number} mode
 */
export const participants = (algorithms, scenarios, mode) =>
  algorithms.filter((name) =>
    scenarios.some(({ sample, runs }) => sample.Constrained === mode && runs.has(name)),
  );

/**
 * Keeps only the scenarios in which every algorithm has a value, so that their means compare. One
 * that has a value in none of them takes no part.
 * @param {Maybe[][]} table For each algorithm, a value for each scenario.
 */
export function commonToAll(table) {
  const takingPart = table.filter((values) => values.some((value) => value !== null));
  if (takingPart.every((values) => !values.includes(null))) return table;
  const isCommon = (table[0] ?? []).map((_, i) => takingPart.every((values) => values[i] !== null));
  return table.map((values) => values.map((value, i) => (isCommon[i] ? value : null)));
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

/** @param {Study} study @returns {View} */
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
  const values = valuesIn(scenarios, shown, ownValues);
  const usualQuality = usualQualityOf(study, chosen);
  const metric = chosenMetric({ ...study, metrics: directed(study) }, "metric", usualQuality.name);
  const loss = (/** @type {string} */ name) => {
    const value = mean(values(name, metric));
    return value === null ? Number.MAX_VALUE : metric.better === "higher" ? -value : value;
  };
  const algorithms = shown
    .filter((name) => fields.flat().includes(name))
    .sort((a, b) => loss(a) - loss(b));
  const baseline =
    study.algorithms.find((name) => name === setting("baseline")) ?? study.defaults.baseline ?? "";
  const unit =
    setting("unit") === "model" ? "model" : setting("unit") === "scenario" ? "scenario" : "";
  const choices = { algorithms, modes, metric, usualQuality, baseline, completedOnly };
  return { study, ...choices, unit, chosen, scenarios, ownValues, values };
}

/**
 * Each scenario's ratio to the baseline.
 * @param {View} view @param {string} algorithm @param {Column} metric @param {number} [mode]
 */
export function overheads(view, algorithm, metric, mode) {
  const baseline = view.values(view.baseline, metric, mode);
  return view.values(algorithm, metric, mode).map((value, i) => {
    const base = baseline[i];
    return value !== null && base !== null && base > 0 ? value / base : null;
  });
}

/** @param {ScenarioRuns[]} scenarios @param {string} algorithm */
export const runsOf = (scenarios, algorithm) =>
  scenarios.flatMap(({ runs }) => runs.get(algorithm) ?? []);

/**
 * The number of scenarios behind the algorithms' means.
 * @param {View} view @param {Column} metric @param {number} [mode]
 */
export const scenariosBehind = ({ algorithms, values }, metric, mode) =>
  Math.max(0, ...algorithms.map((name) => countOf(values(name, metric, mode))));

/** @param {ScenarioRuns[]} scenarios @param {number} [mode] Without one, all stay. */
export const inMode = (scenarios, mode) =>
  scenarios.filter(({ sample }) => mode === undefined || sample.Constrained === mode);
