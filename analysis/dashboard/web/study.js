// From the export to means. The rules are those of analysis/statistics/, and
// tests/analysis/dashboard/test_agreement.py holds the page to them.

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
 * The values of the scenarios that have one; or their means for each model, in each mode.
 * @param {Maybe[]} values @param {ScenarioRuns[]} scenarios @param {Unit | ""} unit
 */
export function byUnit(values, scenarios, unit) {
  if (unit !== "model") return values.filter((value) => value !== null);
  /** @type {Map<string, number[]>} */
  const models = new Map();
  for (const [i, value] of values.entries()) {
    const key = `${scenarios[i].sample.Constrained} ${scenarios[i].sample.Model}`;
    if (value !== null && !models.get(key)?.push(value)) models.set(key, [value]);
  }
  return [...models.values()].map((own) => Number(mean(own)));
}

/**
 * Over the scenarios, or over the models if the reader has asked for that.
 * @param {View} view @param {Maybe[]} values One for each scenario of the mode.
 * @param {number} [mode]
 */
export const average = ({ scenarios, unit }, values, mode) =>
  mean(byUnit(values, inMode(scenarios, mode), unit));

/** @param {View} view @param {string} algorithm @param {Column} metric @param {number} [mode] */
export const meanOf = (view, algorithm, metric, mode) =>
  average(view, view.values(algorithm, metric, mode), mode);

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
