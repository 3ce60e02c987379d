// Each algorithm's score against the number of tests, and who is best after a chosen number.

import { valueAxis } from "../charts/axes.js";
import { figure } from "../charts/plot.js";
import { el, inputsAround, note, warning } from "../dom.js";
import { aligned, counted, modeName, plain, quantity } from "../format.js";
import { leading, leadToAll } from "../leads.js";
import { curvesOf, scoreAfter } from "../mean_curves.js";
import { bar, tag, themed } from "../palette.js";
import { circumstancesOf, scopeOf } from "../scope.js";
import { choose, setting } from "../settings.js";
import { numbered, table } from "../table.js";

/** @typedef {import("../mean_curves.js").Curve} Curve */
/** @typedef {import("../mean_curves.js").Curves} Curves */

const caption =
  "A run that has ended keeps its last answer, and a curve stops at a budget that ended one of " +
  "its runs. An FCA that reports only at its end has no answer until then.";

function chosenTests() {
  const tests = Math.floor(Number(setting("tests") || NaN));
  return Number.isSafeInteger(tests) && tests >= 0 ? tests : null;
}

/** @param {View} view @param {Curves} curves @param {Curve} curve */
function lineOf(view, { mode, longest }, curve) {
  const { algorithm, steps, budgets } = curve;
  const [end, chosen] = [budgets.reduce((a, b) => Math.min(a, b), longest), chosenTests()];
  const xs = [...new Set([1, end, chosen ?? 1, ...steps.map(({ x }) => x)])]
    .filter((x) => x >= 1 && x <= Math.max(1, end))
    .sort((a, b) => a - b);
  const ys = xs.map((x) => scoreAfter(curve, x));
  const halfway = ys.findIndex((y) => y >= ys[ys.length - 1] / 2);
  const lead = leadToAll(view, algorithm, mode);
  const data = xs.map((x, i) => ({
    x,
    y: ys[i],
    label: `${algorithm}: ${quantity(ys[i], "share")} after ${counted(x, "test")}`,
    lead,
    radius: x === (chosen ?? xs[halfway]) || i === xs.length - 1 ? 4.5 : 0,
  }));
  return { algorithm, data, showLine: true, stepped: true };
}

/**
 * The chosen number has a tick and a line.
 * @param {number} longest
 */
function testsAxis(longest) {
  const [axis, chosen] = [valueAxis("Tests", "number", true), chosenTests()];
  /** @param {{min: number, max: number, ticks: {value: number}[]}} scale */
  const afterBuildTicks = (scale) => {
    if ("afterBuildTicks" in axis) axis.afterBuildTicks?.(scale);
    if (!chosen || chosen > longest) return;
    const isClear = (/** @type {{value: number}} */ { value }) =>
      Math.abs(Math.log(value / chosen)) > Math.log(longest) / 12;
    scale.ticks = [...scale.ticks.filter(isClear), { value: chosen }];
    scale.ticks.sort((a, b) => a.value - b.value);
  };
  const color = (/** @type {{tick?: {value: number}}} */ { tick }) =>
    themed(tick?.value === chosen ? "ink" : "line");
  const ticks = { ...axis.ticks, autoSkip: false };
  return { ...axis, min: 1, max: longest, afterBuildTicks, ticks, grid: { ...axis.grid, color } };
}

/** @param {View} view @param {Curves} curves */
function chartOf(view, curves) {
  const { mode, score, scenarios, longest, lines } = curves;
  /** @param {{x: number}} click @param {unknown} _ @param {import("chart.js").Chart} chart */
  const onClick = ({ x }, _, { scales }) =>
    choose("tests", [String(Math.round(Number(scales.x.getValueForPixel(x))))]);
  /** @param {{raw: Mark}} a @param {{raw: Mark}} b */
  const itemSort = (a, b) => b.raw.y - a.raw.y;
  return figure(view, {
    name: `curves-${modeName(mode)}`,
    title: `Mean ${score} of the answer so far`,
    scope: scopeOf(view, scenarios, mode),
    note: caption,
    type: "scatter",
    height: Math.max(340, 30 + 17 * lines.length), // So that the tooltip has room for all.
    datasets: lines.map((curve) => lineOf(view, curves, curve)),
    hasKey: true,
    headroom: 8,
    tooltip: { itemSort, position: "nearest" },
    options: {
      interaction: { mode: "steps" },
      onClick,
      scales: { x: testsAxis(longest), y: { ...valueAxis(`Mean ${score}`, "share"), max: 1 } },
    },
  });
}

/** @param {View} view @param {Curves} curves @param {number} tests */
function listAfter(view, { mode, score, scenarios, lines }, tests) {
  const items = lines
    .map((curve) => ({
      algorithm: curve.algorithm,
      value: Number(scoreAfter(curve, tests).toFixed(12)), // Sums of steps must still tie.
      cut: curve.budgets.filter((budget) => budget < tests).length,
    }))
    .sort((a, b) => b.value - a.value);
  /** @type {(Heading & {cell: (item: typeof items[0]) => Cell})[]} */
  const headings = [
    { text: "#", cell: ({ value }) => numbered(items.findIndex((own) => own.value === value)) },
    {
      text: "FCA",
      isName: true,
      cell: ({ algorithm: value }) => ({
        content: leading(tag(value), leadToAll(view, value, mode)),
        value,
      }),
    },
    {
      text: `Mean ${score} after ${counted(tests, "test")}`,
      id: "score",
      fields: [score],
      isText: true,
      descending: true,
      cell: ({ algorithm, value }) => ({
        content: bar(algorithm, value, aligned(value, "share")),
        value,
      }),
    },
    { text: "Runs cut short", cell: ({ cut }) => ({ content: plain(cut), value: cut }) },
  ];
  const name = modeName(mode);
  const about = { Tests: tests, Constraints: name, Scenarios: scenarios, ...circumstancesOf(view) };
  const identify = (/** @type {typeof items[0]} */ { algorithm }) => algorithm;
  const cutShort = "A run that its budget cut short counts with its last answer.";
  return [
    table(`best-${name}`, headings, items, { identify, about }),
    ...(items.some(({ cut }) => cut > 0) ? [warning(cutShort)] : []),
    ...(tests > 1000 ? [note("Past 1,000, the number is rounded down to two digits.")] : []),
  ];
}

/** @type {Panel} */
export const curves = {
  id: "curves",
  title: "Score against tests",
  wide: true,
  controls() {
    const change = (/** @type {Event} */ event) => {
      const [{ value }] = inputsAround(event, "label");
      choose("tests", value === "" ? [] : [value]);
    };
    const value = chosenTests() ?? "";
    const input = el("input", { type: "number", name: "tests", min: 0, value, change });
    return [el("label", {}, "Who is best after", input, "tests? Type a number, or click a chart.")];
  },
  draw(view) {
    const score = view.metric.name === "FScore" ? "FScore" : "ValidFScore";
    const tests = chosenTests();
    const parts = view.modes
      .flatMap((mode) => curvesOf(view, mode, score) ?? [])
      .map((own) =>
        el("div", {}, chartOf(view, own), ...(tests === null ? [] : listAfter(view, own, tests))),
      );
    if (parts.length > 0) return [el("div", { class: "multiples" }, ...parts), note(caption)];
    const command = el("code", {}, "caffeine analysis figure curves --metric ValidMcc");
    return [note("These curves need known FICs and scored runs. Else try ", command, ".")];
  },
};
