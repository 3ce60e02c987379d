// Critical differences (Demšar, JMLR 7, 2006), with bars from Wilcoxon-Holm tests.
//
// Each algorithm has a row, and the bars run across rows. Along the axis of ranks a bar could not
// pass between two algorithms that differ but have nearly the same mean rank.

import { nameAxis, ticksAt } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { note, warning } from "../dom.js";
import { counted, fixed, modeName } from "../format.js";
import { leadToAll } from "../leads.js";
import { themed } from "../palette.js";
import { scopeOf } from "../scope.js";
import { alpha, rankingsOf } from "../statistics.js";
import { scenariosBehind } from "../study.js";
import { tooFewUnits } from "./answer.js";

const rowPitch = 17;
const mostBarRoom = 72;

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

/**
 * Bars share a lane if a free row lies between them.
 * @param {[number, number][]} cliques
 */
function barsOf(cliques) {
  /** @type {number[]} */
  const ends = [];
  return cliques.map(([first, last]) => {
    const free = ends.findIndex((end) => end + 1 < first);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = last;
    return { first, last, lane };
  });
}

/**
 * @param {Ranking["places"]} places @param {ReturnType<typeof barsOf>} bars
 * @param {number} barPitch
 * @returns {import("../charts/plot.js").Painter}
 */
const painter =
  (places, bars, barPitch) =>
  (pen, { scales, width, chartArea: { left, right } }) => {
    const ys = places.map((_, row) => scales.y.getPixelForValue(row));
    const [ink, line, card] = [themed("ink"), themed("line"), themed("card")];
    for (const [row, { meanRank }] of places.entries()) {
      const x = scales.x.getPixelForValue(meanRank);
      const text = fixed(meanRank, 2);
      const { width: length } = pen.measureText(text);
      const start = x < (left + right) / 2 ? x + 10 : x - 10 - length;
      pen.fillStyle = line;
      pen.fillRect(left, ys[row] - 0.5, width - left, 1);
      pen.fillStyle = card;
      pen.fillRect(start - 2, ys[row] - 6, length + 4, 12);
      pen.fillStyle = ink;
      pen.fillText(text, start, ys[row]);
    }
    pen.lineWidth = 2;
    for (const { first, last, lane } of bars) {
      const x = right + 8 + barPitch * (lane + 0.5);
      pen.beginPath();
      pen.moveTo(x, ys[first]);
      pen.lineTo(x, ys[last]);
      pen.stroke();
      for (const y of ys.slice(first, last + 1)) {
        pen.beginPath();
        pen.arc(x, y, Math.min(3, 0.45 * barPitch), 0, 2 * Math.PI);
        pen.fill();
      }
    }
  };

/** @param {View} view */
const caption = ({ unit }) =>
  `A bar joins algorithms of which no two differ significantly (Wilcoxon tests over ${unit}s, ` +
  `Holm's correction, level ${alpha}). A missing bar does not prove a difference.`;

/** @param {View} view @param {number} mode @param {Ranking} ranking */
function diagram(view, mode, ranking) {
  const { places, p, units, unitsNeeded } = ranking;
  const bars = barsOf(cliquesOf(places));
  const lanes = Math.max(0, ...bars.map(({ lane }) => lane + 1));
  const barPitch = Math.min(9, mostBarRoom / lanes);
  const datasets = places.map(({ algorithm, meanRank, beats }, y) => {
    const wins = `significantly better than ${beats.size} of ${places.length - 1}`;
    const label = `${algorithm}: mean rank ${fixed(meanRank, 2)}${beats.size ? `\n${wins}` : ""}`;
    return { algorithm, data: [{ x: meanRank, y, label, lead: leadToAll(view, algorithm, mode) }] };
  });
  const step = places.length > 8 ? 5 * Math.ceil(places.length / 25) : 1;
  const ticks = places.map((_, i) => i + 1).filter((rank) => rank === 1 || rank % step === 0);
  const scope =
    scopeOf(view, scenariosBehind(view, view.metric, mode), mode) +
    (ranking.unit === "model" ? ` of ${counted(units, "model")}` : "") +
    `; Friedman p\u00a0${p < 0.001 ? "<\u00a00.001" : `=\u00a0${fixed(p, 3)}`}`;
  const doubt = units < unitsNeeded ? `There are ${tooFewUnits(ranking)}.` : "";
  const chart = figure(view, {
    name: `ranks-${modeName(mode)}`,
    title: `Mean ranks by ${view.metric.name}`,
    scope,
    note: `${doubt} ${caption(view)}`,
    type: "scatter",
    height: 56 + rowPitch * places.length,
    datasets,
    options: {
      layout: { autoPadding: false, padding: { right: 10 + barPitch * lanes } },
      scales: {
        x: {
          min: 1,
          max: places.length,
          title: { display: true, text: "Mean rank (1 is best)" },
          grid: { drawBorder: false },
          ...ticksAt(ticks, (i) => String(ticks[i])),
        },
        y: nameAxis(places.map(({ algorithm }) => algorithm)),
      },
    },
    under: painter(places, bars, barPitch),
  });
  return doubt ? [chart, warning(doubt)] : [chart];
}

/** @type {Panel} */
export const critical = {
  id: "critical",
  title: "Critical differences",
  draw(view) {
    const diagrams = rankingsOf(view).flatMap((ranking, i) =>
      ranking ? diagram(view, view.modes[i], ranking) : [],
    );
    if (diagrams.length === 0) return [note("This needs two algorithms with values.")];
    return [...diagrams, note(`Mean ranks by ${view.metric.name}. ${caption(view)}`)];
  },
};
