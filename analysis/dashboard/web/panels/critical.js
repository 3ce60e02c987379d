// Critical differences (Demšar, JMLR 7, 2006), with bars from Wilcoxon-Holm tests.
//
// Each algorithm has a row, and the bars run across rows. Along the axis of ranks a bar could not
// pass between two algorithms that differ but have nearly the same mean rank.

import { nameAxis, valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { note, warning } from "../dom.js";
import { counted, fixed, modeName } from "../format.js";
import { leadToAll } from "../leads.js";
import { themed } from "../palette.js";
import { scopeOf } from "../scope.js";
import { alpha } from "../statistics.js";
import { tooFewUnits } from "./answer.js";

const rowPitch = 17;

/**
 * The longest stretches of places with no supported difference inside.
 * @param {Ranking["places"]} places
 */
function cliquesOf(places) {
  /** @type {[number, number][]} */
  const cliques = [];
  for (let first = 0; first < places.length; first++) {
    const differs = (/** @type {number} */ next) =>
      places
        .slice(first, next)
        .some((a) => a.beats.has(places[next].algorithm) || places[next].beats.has(a.algorithm));
    let last = first;
    while (last + 1 < places.length && !differs(last + 1)) last++;
    if (last > first && last > (cliques.at(-1)?.[1] ?? 0)) cliques.push([first, last]);
  }
  return cliques;
}

/** @param {Ranking["places"]} places */
const barsOf = (places) =>
  cliquesOf(places).map(([first, last], x) => ({
    data: places.slice(first, last + 1).map(({ algorithm }) => ({ x, row: algorithm })),
    xAxisID: "bars",
    showLine: true,
    borderWidth: 2,
    pointRadius: 1.5,
    borderColor: themed("ink"),
    backgroundColor: themed("ink"),
  }));

/** @param {Ranking["places"]} places @param {number} bars */
function scalesOf(places, bars) {
  const names = places.map(({ algorithm }) => algorithm);
  const x = { ...valueAxis("Mean rank (1 is best)", "number"), min: 1, max: places.length };
  const beside = { position: "bottom", stack: "ranks" };
  const unmarked = { grid: { display: false, drawBorder: false }, ticks: { display: false } };
  const ticks = { ...x.ticks, stepSize: places.length > 8 ? 5 : 1, maxTicksLimit: 12 };
  const stackWeight = 1 + Math.min(bars, 7);
  return {
    x: { ...x, ...beside, stackWeight: 36, ticks },
    bars: { type: "linear", ...beside, ...unmarked, stackWeight, min: -1.5, max: bars - 0.5 },
    y: { ...nameAxis(names), grid: { offset: false, drawBorder: false } },
    figures: { ...nameAxis(names, (row) => fixed(places[row].meanRank, 2)), position: "right" },
  };
}

/** @param {Ranking[]} rankings */
const caption = (rankings) =>
  "A bar joins algorithms of which no two differ significantly (Wilcoxon tests over " +
  [...new Set(rankings.map(({ unit }) => `${unit}s`))].join(" or ") +
  `, Holm's correction, level ${alpha}). A missing bar does not prove a difference.`;

/** @param {View} view @param {Ranking} ranking */
function diagram(view, ranking) {
  const { mode, places, p, units, unitsNeeded } = ranking;
  const datasets = places.map(({ algorithm, meanRank, beats }, y) => {
    const wins = `significantly better than ${beats.size} of ${places.length - 1}`;
    const label = `${algorithm}: mean rank ${fixed(meanRank, 2)}${beats.size ? `\n${wins}` : ""}`;
    const lead = leadToAll(view, algorithm, mode);
    return { algorithm, data: [{ x: meanRank, y, row: algorithm, label, lead }] };
  });
  const scope =
    scopeOf(view, ranking.scenarios, mode) +
    (ranking.unit === "model" ? ` of ${counted(units, "model")}` : "") +
    `; Friedman p\u00a0${p < 0.001 ? "<\u00a00.001" : `=\u00a0${fixed(p, 3)}`}`;
  const doubt = units < unitsNeeded ? `There are ${tooFewUnits(ranking)}.` : "";
  const guides = barsOf(places);
  const chart = figure(view, {
    name: `ranks-${modeName(mode)}`,
    title: `Mean ranks by ${view.metric.name}`,
    scope,
    note: `${doubt} ${caption([ranking])}`,
    type: "scatter",
    height: 56 + rowPitch * places.length,
    datasets,
    guides,
    options: { parsing: { yAxisKey: "row" }, scales: scalesOf(places, guides.length) },
  });
  return doubt ? [chart, warning(doubt)] : [chart];
}

/** @type {Panel} */
export const critical = {
  id: "critical",
  title: "Critical differences",
  draw(view) {
    const rankings = view.rankings.flatMap((own) => (own && own.places.length > 1 ? own : []));
    if (rankings.length === 0) return [note("This needs two algorithms with values.")];
    const diagrams = rankings.flatMap((ranking) => diagram(view, ranking));
    return [...diagrams, note(`Mean ranks by ${view.metric.name}. ${caption(rankings)}`)];
  },
};
