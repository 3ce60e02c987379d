// Each algorithm's mean where an assumption is satisfied, and where it is violated.

import { note } from "../dom.js";
import { heatMap, scenariosWhere } from "../heat.js";
import { meanOfRuns, runsOf } from "../study.js";

/**
 * For a flag in which one scenario's runs differ.
 * @param {View} view @param {string} column @param {number} flag
 */
function runsWhere({ scenarios, metric }, column, flag) {
  const holds = (/** @type {Run} */ run) => run[column] === flag;
  const valuesOf = (/** @type {string} */ algorithm) =>
    scenarios.map(({ runs }) => meanOfRuns(runs.get(algorithm)?.filter(holds) ?? [], metric));
  return { holds, valuesOf };
}

/**
 * Those that are satisfied in some runs and violated in others.
 * @param {View} view
 */
function telling({ study, scenarios, algorithms }) {
  const samples = scenarios.map(({ sample }) => sample);
  const runs = algorithms.flatMap((algorithm) => runsOf(scenarios, algorithm));
  return study.metrics
    .filter(({ unit, name }) => unit === "flag" && !name.startsWith("Reported."))
    .filter(({ name, level }) =>
      [0, 1].every((flag) => (level === "trace" ? runs : samples).some((r) => r[name] === flag)),
    )
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** @type {Panel} */
export const assumptions = {
  id: "assumptions",
  title: "By assumption",
  wide: true,
  draw(view) {
    const flags = telling(view);
    const groups = flags.flatMap(({ name, description, level, cases }) =>
      [1, 0].map((flag) => ({
        name: `${/^A\d+$/.test(name) ? `${name}: ` : ""}${cases?.[flag]}`,
        hint: `${name} is ${flag}. It is 1 if: ${description}`,
        ...(level === "trace" ? runsWhere : scenariosWhere)(view, name, flag),
      })),
    );
    if (groups.length === 0) return [note("The runs in view all satisfy the same assumptions.")];
    const byRun = flags.filter(({ level }) => level === "trace").map(({ name }) => name);
    const caveat =
      `For ${byRun.join(" and ")} the run decides. Such a row has only the scenarios in which it ` +
      "is the case for every algorithm that ever meets it.";
    const map = heatMap(view, "assumptions", "Where", groups);
    return byRun.length > 0 ? [...map, note(caveat)] : map;
  },
};
