// The tests of analysis/statistics/rank_tests.hpp, for the runs in view.

import { inMode, participants } from "./study.js";

export const alpha = 0.05;

/** @param {number} a @param {number} b */
const tied = (a, b) => Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));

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
 * For each scenario in which all have a value, those values; or their means for each model.
 * @param {View} view @param {string[]} algorithms @param {number} mode
 * @param {Ranking["unit"]} unit
 */
function blocksOf(view, algorithms, mode, unit) {
  const values = algorithms.map((name) => view.values(name, view.metric, mode));
  /** @type {Map<string | number, number[][]>} */
  const units = new Map();
  for (const [i, { sample }] of inMode(view.scenarios, mode).entries()) {
    const block = values.map((own) => own[i]);
    if (block.includes(null)) continue;
    const key = unit === "model" ? sample.Model : i;
    if (!units.get(key)?.push(block.map(Number))) units.set(key, [block.map(Number)]);
  }
  return [...units.values()].map((blocks) =>
    algorithms.map((_, i) => sum(blocks.map((block) => block[i])) / blocks.length),
  );
}

/** @param {View} view @param {number} mode @returns {Ranking | null} */
function computeRanking(view, mode) {
  const algorithms = participants(view.algorithms, view.scenarios, mode).sort();
  if (algorithms.length < 2) return null;
  const sign = view.metric.better === "higher" ? -1 : 1;
  // Even a pair in which one wins every time has p = 2 / 2^n, which Holm multiplies by the pairs.
  const unitsNeeded =
    Math.floor(Math.log2((algorithms.length * (algorithms.length - 1)) / alpha)) + 1;
  const hasModels = blocksOf(view, algorithms, mode, "model").length >= unitsNeeded;
  const unit = view.unit || (hasModels ? "model" : "scenario");
  const blocks = blocksOf(view, algorithms, mode, unit).map((block) => block.map((x) => sign * x));
  if (blocks.length === 0) return null;

  const { meanRanks, p } = friedman(blocks);
  const places = algorithms.map((algorithm, i) => ({
    algorithm,
    meanRank: meanRanks[i],
    beats: new Set(),
    losses: blocks.map((block) => block[i]),
  }));
  const pairs = places
    .flatMap((a, i) => places.slice(i + 1).map((b) => ({ a, b, ...wilcoxon(a.losses, b.losses) })))
    .sort((x, y) => x.p - y.p);
  for (const [i, pair] of pairs.entries()) {
    const passesHolm = (pairs.length - i) * pair.p < alpha;
    if (!passesHolm || (places.length > 2 && p >= alpha)) break;
    if (pair.lead < 0) pair.a.beats.add(pair.b.algorithm);
    else pair.b.beats.add(pair.a.algorithm);
  }
  places.sort((a, b) => a.meanRank - b.meanRank);
  return { unit, units: blocks.length, unitsNeeded, p, places };
}

/** @type {WeakMap<View, (Ranking | null)[]>} */
const known = new WeakMap();

/**
 * One for each of the view's modes.
 * @param {View} view
 */
export function rankingsOf(view) {
  const rankings = known.get(view) ?? view.modes.map((mode) => computeRanking(view, mode));
  known.set(view, rankings);
  return rankings;
}

/** @param {number[]} sorted @param {number} share */
export function quantile(sorted, share) {
  const position = share * (sorted.length - 1);
  const [low, high] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  return low + (high - low) * (position % 1);
}
