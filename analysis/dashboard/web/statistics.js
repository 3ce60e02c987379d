// The tests of analysis/statistics/rank_tests.hpp, for the runs in view.

import { byUnit, countOf, inMode, participants } from "./study.js";

export const alpha = 0.05;

/** @param {number} a @param {number} b */
export const tied = (a, b) => Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Ties share the mean of their ranks.
 * @param {number[]} values
 */
function rank(values) {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map();
  let tieTerm = 0;
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (end < sorted.length && tied(sorted[first], sorted[end])) end++;
    for (let i = first; i < end; i++) rankOf.set(sorted[i], (first + end + 1) / 2);
    tieTerm += (end - first) ** 3 - (end - first);
  }
  return { ranks: values.map((value) => Number(rankOf.get(value))), tieTerm };
}

/** The upper tail, from the series of the incomplete gamma function. */
function chiSquaredTail(/** @type {number} */ statistic, /** @type {number} */ freedom) {
  const x = statistic / 2;
  let logGamma = freedom % 2 === 0 ? 0 : Math.log(Math.PI) / 2;
  for (let s = freedom / 2; s > 0; s--) logGamma += Math.log(s);
  let logTerm = (freedom / 2) * Math.log(x) - x - logGamma;
  let below = 0;
  for (let s = freedom / 2 + 1; s <= x + 1 || logTerm > -40; s++) {
    below += Math.exp(logTerm);
    logTerm += Math.log(x / s);
  }
  return Math.max(0, 1 - below);
}

/** @param {number[][]} blocks For each unit, a value for each algorithm. */
export function friedman(blocks) {
  const [n, k] = [blocks.length, blocks[0].length];
  const ranked = blocks.map(rank);
  const sums = blocks[0].map((_, i) => sum(ranked.map(({ ranks }) => ranks[i])));
  const spread = sum(sums.map((total) => (total - (n * (k + 1)) / 2) ** 2));
  const scale = n * k * (k + 1) - sum(ranked.map(({ tieTerm }) => tieTerm)) / (k - 1);
  const p = spread === 0 ? 1 : chiSquaredTail((12 * spread) / scale, k - 1);
  return { meanRanks: sums.map((total) => total / n), p };
}

/** @param {number[]} ranks @param {number} most */
function exactTail(ranks, most) {
  const ways = Array.from({ length: 2 * most + 1 }, (_, total) => Number(total === 0));
  for (const step of ranks.map((value) => 2 * value)) {
    for (let total = ways.length - 1; total >= step; total--) ways[total] += ways[total - step];
  }
  return sum(ways) / 2 ** ranks.length;
}

/**
 * `lead` is positive if `a` tends to be greater.
 * @param {number[]} a @param {number[]} b
 */
export function wilcoxon(a, b) {
  const differences = a.map((value, i) => (tied(value, b[i]) ? 0 : value - b[i])).filter(Boolean);
  const n = differences.length;
  const { ranks, tieTerm } = rank(differences.map(Math.abs));
  const expected = (n * (n + 1)) / 4;
  const lead = sum(ranks.filter((_, i) => differences[i] > 0)) - expected;
  if (n <= (tieTerm === 0 && n === a.length ? 49 : 13)) {
    return { lead, p: Math.min(1, 2 * exactTail(ranks, expected - Math.abs(lead))) };
  }
  const variance = (n * (n + 1) * (2 * n + 1)) / 24 - tieTerm / 48;
  return { lead, p: chiSquaredTail(Math.max(0, Math.abs(lead) - 0.5) ** 2 / variance, 1) };
}

/**
 * Notes whom each is significantly better than, by Holm's method.
 * @param {(Place & {losses: number[]})[]} places
 */
function comparePairs(places) {
  const pairs = places
    .flatMap((a, i) => places.slice(i + 1).map((b) => ({ a, b, ...wilcoxon(a.losses, b.losses) })))
    .sort((x, y) => x.p - y.p);
  for (const [i, { a, b, p, lead }] of pairs.entries()) {
    if ((pairs.length - i) * p >= alpha) break;
    if (lead < 0) a.beats.add(b.algorithm);
    else b.beats.add(a.algorithm);
  }
}

/**
 * As `analysis rank` has it. There is none unless some scenario has a value for every algorithm.
 * @param {View} view @param {number} mode @returns {Ranking | null}
 */
export function rankingOf(view, mode) {
  const algorithms = participants(view.algorithms, view.scenarios, mode);
  const table = algorithms.map((name) => view.values(name, view.metric, mode));
  if (table.length === 0 || table.some((values) => countOf(values) === 0)) return null;
  const scenarios = inMode(view.scenarios, mode);
  // Even a pair in which one wins every time has p = 2 / 2^n, which Holm multiplies by the pairs.
  const size = Math.max(2, algorithms.length);
  const unitsNeeded = Math.floor(Math.log2((size * (size - 1)) / alpha)) + 1;
  const hasModels = byUnit(table[0], scenarios, "model").length >= unitsNeeded;
  const unit = view.unit || (hasModels ? "model" : "scenario");
  const values = table.map((own) => byUnit(own, scenarios, unit));
  const losses = values.map((own) => own.map((x) => (view.metric.better === "higher" ? -x : x)));
  const { meanRanks, p } = friedman(losses[0].map((_, i) => losses.map((own) => own[i])));
  const places = algorithms.map((algorithm, i) => ({
    algorithm,
    mean: sum(values[i]) / values[i].length,
    meanRank: meanRanks[i],
    beats: new Set(),
    losses: losses[i],
  }));
  if (places.length === 2 || p < alpha) comparePairs(places);
  places.sort((a, b) => a.meanRank - b.meanRank);
  const counts = { units: values[0].length, unitsNeeded, scenarios: countOf(table[0]) };
  return { mode, unit, ...counts, p, places };
}

/** @param {number[]} sorted @param {number} share */
export function quantile(sorted, share) {
  const position = share * (sorted.length - 1);
  const [low, high] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return low + (high - low) * (position % 1);
}
