// Who is best, and how far that can be trusted.

import { button, el, note, warning } from "../dom.js";
import { counted, modeName, partOf, quantity } from "../format.js";
import { choose } from "../settings.js";
import { rankingsOf } from "../statistics.js";
import { completed, mean, runsOf, scenariosBehind } from "../study.js";

const mostNamed = 3;
const names = new Intl.ListFormat("en-GB");

/**
 * Equal means share a place.
 * @param {View} view @param {string} algorithm
 */
export function placeOf({ algorithms, metric, values }, algorithm) {
  const figure = (/** @type {string} */ name) => mean(values(name, metric))?.toPrecision(10);
  const own = figure(algorithm);
  return 1 + algorithms.findIndex((name) => figure(name) === own);
}

/** @param {Ranking} ranking */
export const tooFewUnits = ({ unit, units, unitsNeeded, places }) =>
  `too few ${unit}s (${units}) to tell any two apart: ` +
  `${places.length} algorithms need ${unitsNeeded}`;

/** @param {Ranking} ranking @param {string} leader */
function verdictOf(ranking, leader) {
  const beats = ranking.places.find(({ algorithm }) => algorithm === leader)?.beats;
  if (!beats) return "";
  if (ranking.units < ranking.unitsNeeded) return `there are ${tooFewUnits(ranking)}`;
  const others = counted(ranking.places.length - 1, "other");
  const claim =
    beats.size > 0
      ? `${leader} is significantly better than ${beats.size} of ${others}`
      : `the tests do not show that ${leader} is better than any other`;
  return `${claim} (${counted(ranking.units, ranking.unit)})`;
}

/** @param {View} view @param {string} leader */
function support(view, leader) {
  const verdicts = rankingsOf(view).map((ranking) => ranking && verdictOf(ranking, leader));
  if (verdicts[0] && verdicts[0] === verdicts[1]) return `In each constraint mode, ${verdicts[0]}.`;
  return verdicts
    .flatMap((verdict, i) =>
      verdict ? `With constraints ${modeName(view.modes[i])}, ${verdict}.` : [],
    )
    .join(" ");
}

/**
 * Leaving out the scenarios of unfinished runs flatters whoever did not finish.
 * @param {View} view
 */
function hiddenFailures({ algorithms, chosen, completedOnly }) {
  const failing = algorithms.flatMap((name) => {
    const runs = runsOf(chosen, name);
    const count = runs.filter((run) => !completed(run)).length;
    return count > 0 ? `${name} did not complete ${count} of ${counted(runs.length, "run")}` : [];
  });
  if (!completedOnly || failing.length === 0) return [];
  const rest = failing.length - mostNamed;
  const more = rest > 0 ? `; ${counted(rest, "other")} left some unfinished` : "";
  const text = failing.slice(0, mostNamed).join("; ") + more;
  const scoreZero = () => choose("completed", ["0"]);
  return [
    warning(
      text,
      ". Those scenarios are left out for all. ",
      button("Score unfinished runs 0", scoreZero, "link"),
    ),
  ];
}

/** @param {View} view */
export function answer(view) {
  const { algorithms, metric, chosen, study } = view;
  const best = mean(view.values(algorithms[0], metric));
  if (best === null) {
    return [note(`No scenario in view has a value of ${metric.name} for every algorithm.`)];
  }
  const leaders = algorithms.filter((name) => placeOf(view, name) === 1);
  const who =
    leaders.length > mostNamed ? counted(leaders.length, "algorithm") : names.format(leaders);
  const claim = `${leaders.length > 1 ? "share" : "has"} the best mean ${metric.name}`;
  const basis = partOf(scenariosBehind(view, metric), chosen.length, "scenario");
  const soFar = study.study.missing > 0 ? "So far, " : "";
  const headline = `${soFar}${who} ${claim}, ${quantity(best, metric.unit)}, on ${basis}.`;
  return [
    el("p", { id: "answer" }, headline),
    ...hiddenFailures(view),
    el("p", { id: "support" }, support(view, leaders[0])),
  ];
}
