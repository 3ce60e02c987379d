// Who is best, and how far that can be trusted.

import { button, el, warning } from "../dom.js";
import { counted, modeName, partOf, quantity } from "../format.js";
import { choose } from "../settings.js";
import { tied } from "../statistics.js";
import { completed, inMode, runsOf } from "../study.js";

const mostNamed = 3;
const names = new Intl.ListFormat("en-GB");

/** @param {Ranking} ranking */
export const tooFewUnits = ({ unit, units, unitsNeeded, places }) =>
  `too few ${unit}s (${units}) to tell any two apart: ` +
  `${places.length} algorithms need ${unitsNeeded}`;

/** @param {Place[]} places */
const named = (places) =>
  places.length > mostNamed
    ? counted(places.length, "algorithm")
    : names.format(places.map(({ algorithm }) => algorithm));

/**
 * Those with the best mean rank, and those with the best mean.
 * @param {Ranking} ranking @param {Column} metric
 */
function leadersOf({ places }, metric) {
  const best = Math[metric.better === "higher" ? "max" : "min"](...places.map(({ mean }) => mean));
  const byRank = places.filter(({ meanRank }) => meanRank === places[0].meanRank);
  const byMean = places.filter(({ mean }) => tied(mean, best));
  const agree = byRank.length === byMean.length && byRank.every((own) => byMean.includes(own));
  return { byRank, byMean, agree, best: quantity(best, metric.unit) };
}

/** @param {View} view @param {Ranking} ranking */
function headline({ metric, chosen }, ranking) {
  const { byRank, agree, best } = leadersOf(ranking, metric);
  const claim = agree
    ? `${byRank.length > 1 ? "share" : "has"} the best mean ${metric.name}, ${best},`
    : `${byRank.length > 1 ? "rank" : "ranks"} first by ${metric.name}`;
  const scenarios = partOf(ranking.scenarios, inMode(chosen, ranking.mode).length, "scenario");
  const basis =
    ranking.unit === "model" ? `${counted(ranking.units, "model")} (${scenarios})` : scenarios;
  return `${named(byRank)} ${claim} on ${basis}.`;
}

/** @param {Ranking} ranking @param {Column} metric */
function whyNotTheBestMean(ranking, metric) {
  const { byMean, agree, best } = leadersOf(ranking, metric);
  if (agree) return "";
  return (
    `${named(byMean)} ${byMean.length > 1 ? "share" : "has"} the best mean, ${best}. The order ` +
    `is by mean rank, which counts who is ahead in each ${ranking.unit}, and not by how much. `
  );
}

/** @param {Ranking} ranking */
function significance(ranking) {
  const [{ algorithm, beats }, ...rest] = ranking.places;
  if (rest.length === 0) return "";
  if (ranking.units < ranking.unitsNeeded) return `There are ${tooFewUnits(ranking)}.`;
  return beats.size > 0
    ? `${algorithm} is significantly better than ${beats.size} of ${counted(rest.length, "other")}.`
    : `The tests do not show that ${algorithm} is better than any other.`;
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
  const { metric, modes, rankings, study } = view;
  const soFar = study.study.missing > 0 ? "So far, " : "";
  const [headlines, supports] = [el("div", { id: "answer" }), el("div", { id: "support" })];
  for (const [i, ranking] of rankings.entries()) {
    const mode = modes.length > 1 ? `Constraints ${modeName(modes[i])}: ` : "";
    if (ranking) headlines.append(el("p", {}, mode, soFar, headline(view, ranking)));
    const support = ranking
      ? whyNotTheBestMean(ranking, metric) + significance(ranking)
      : `No scenario in view has a value of ${metric.name} for every algorithm.`;
    if (support) supports.append(el("p", {}, mode, support));
  }
  return [headlines, ...hiddenFailures(view), supports];
}
