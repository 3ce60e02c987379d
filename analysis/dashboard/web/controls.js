// The switches and filters that apply to the whole page.

import { button, el, inputsAround } from "./dom.js";
import { modeName, plain } from "./format.js";
import { tag } from "./palette.js";
import { checkboxes, choose, menu, metricMenu, setting, settingList, toggle } from "./settings.js";
import { directed, filterable, labels, numberIn, valuesOfLabel } from "./study.js";

/** @param {string} text @param {number} factor */
const scaled = (text, factor) =>
  text === "" || factor === 1 ? text : String(Number((Number(text) * factor).toPrecision(12)));

/**
 * A share is typed in percent, as it is shown. The address holds it as the export does.
 * @param {Column} metric @param {number[]} values Ascending.
 */
function rangeFilter({ name, description, unit }, values) {
  const factor = unit === "share" ? 100 : 1;
  const bounds = (setting(name) ?? "").split("..").map((bound) => scaled(bound, factor));
  const change = (/** @type {Event} */ event) => {
    const [least, most] = inputsAround(event, "span").map(({ value }) => scaled(value, 1 / factor));
    choose(name, least || most ? [`${least}..${most}`] : []);
  };
  const text = unit === "share" ? `${name} in %` : name;
  const [least, most] = [values[0], values[values.length - 1]].map((end, i) =>
    el("input", {
      type: "number",
      step: "any",
      name: `${name}-${i ? "most" : "least"}`,
      "aria-label": `${i ? "Most" : "Least"} ${text}`,
      placeholder: end < 1e5 ? plain(factor * end) : end.toExponential(1).replace("+", ""),
      value: bounds[i] ?? bounds[0],
      change,
    }),
  );
  const range = el("span", {}, least, " to ", most);
  return el("div", { title: description, "data-key": name }, text, range);
}

/** @param {Column} flag */
function flagFilter({ name, description, cases: [clear, set] = ["no", "yes"] }) {
  const options = [
    ["", "any"],
    ["1", set],
    ["0", clear],
  ];
  return Object.assign(menu(`${name}: ${set}?`, name, setting(name) ?? "", options), {
    title: description,
  });
}

/**
 * One for each metric in which the scenarios differ.
 * @param {Study} study
 */
function filters(study) {
  const flagsLast = filterable(study).sort(
    (a, b) => Number(a.unit === "flag") - Number(b.unit === "flag"),
  );
  return flagsLast.flatMap((metric) => {
    const distinct = new Set(study.scenarios.map(({ sample }) => numberIn(sample, metric)));
    const values = [...distinct].filter((value) => value !== null).sort((a, b) => a - b);
    if (values.length < 2 && setting(metric.name) === null) return [];
    const ends = values.length > 0 ? values : [0];
    return [metric.unit === "flag" ? flagFilter(metric) : rangeFilter(metric, ends)];
  });
}

/** @param {Study} study */
const labelMenus = (study) =>
  Object.entries(labels).flatMap(([key, column]) => {
    const chosen = setting(key);
    const values = [...new Set([...valuesOfLabel(study, column), ...settingList(key)])];
    const options = [["", "all"], ...values.map((value) => [value])];
    return values.length > 0 ? [menu(column, key, chosen ?? "", options)] : [];
  });

/** @param {View} view */
export function pageControls({ study, metric, modes, baseline, completedOnly, unit }) {
  const modeOptions = study.modes.map((mode) => [modeName(mode)]);
  if (study.modes.length > 1) modeOptions.unshift(["", "off and on"]);
  const units = [
    ["", "automatic"],
    ["scenario", "scenarios"],
    ["model", "models"],
  ];
  const baselines = study.algorithms.map((name) => [name]);
  const hidden = settingList("hide");
  const algorithms = study.algorithms.map((value) => ({
    value,
    label: tag(value),
    checked: !hidden.includes(value),
  }));
  const active = filterable(study).filter(({ name }) => setting(name) !== null);
  const inUse = active.length > 0 ? ` (${active.map(({ name }) => name).join(", ")})` : "";
  return [
    el(
      "div",
      { class: "row" },
      metricMenu("Rank by", "metric", metric, directed(study)),
      menu("Constraints", "mode", modes.length > 1 ? "" : modeName(modes[0]), modeOptions),
      menu("Baseline", "baseline", baseline, baselines),
      ...labelMenus(study),
      menu("Unit", "unit", unit, units),
      toggle("Only scenarios that all completed", "completed", completedOnly),
      button("Reset", () => (location.hash = "")),
    ),
    checkboxes("Algorithms", "hide", algorithms, false),
    el(
      "details",
      { open: active.length > 0 },
      el("summary", {}, `Filter by model and scenario metrics${inUse}`),
      el("div", { id: "filters" }, ...filters(study)),
    ),
  ];
}
