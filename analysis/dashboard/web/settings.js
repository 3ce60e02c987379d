// Everything that the reader chooses lives in the URL's fragment, so a link shows the same page.

import { around, el, inputsAround } from "./dom.js";

const dialogKeys = ["list", "run", "fca"];

/** @param {string} [address] */
const settingsIn = (address = location.href) => new URLSearchParams(new URL(address).hash.slice(1));

/** @param {string} key */
export const setting = (key) => settingsIn().get(key);

/** @param {string} key */
export const settingList = (key) => settingsIn().getAll(key);

/** @param {string} key @param {string[]} values */
function settingsWith(key, values) {
  const settings = settingsIn();
  settings.delete(key);
  for (const value of values) settings.append(key, value);
  return settings;
}

/**
 * Changes a setting without drawing the page again. It is a step that Back undoes.
 * @param {string} key @param {string[]} values
 */
export function remember(key, values) {
  history.pushState(null, "", `#${settingsWith(key, values)}`);
}

/** @param {string} key @param {string[]} values */
export function choose(key, values) {
  const settings = settingsWith(key, values);
  if (key === "metric") {
    // Whoever ranks by a metric wants to see that order.
    for (const name of [...settings.keys()]) if (name.endsWith("-sort")) settings.delete(name);
  }
  history.pushState(null, "", `#${settings}`);
  dispatchEvent(new Event("choice"));
}

/**
 * Says what the dialog shows. With nothing, it closes.
 * @param {Record<string, string | null>} shown
 */
export function visit(shown) {
  const settings = settingsIn();
  for (const key of dialogKeys) {
    settings.delete(key);
    if (shown[key]) settings.set(key, shown[key]);
  }
  history.pushState(null, "", `#${settings}`);
  dispatchEvent(new Event("visit"));
}

addEventListener("hashchange", ({ oldURL, newURL }) => {
  const [before, after] = [oldURL, newURL].map((address) =>
    JSON.stringify([...settingsIn(address)].filter(([key]) => !dialogKeys.includes(key))),
  );
  dispatchEvent(new Event(before === after ? "visit" : "choice"));
});

/** @param {Study} study @param {string} key @param {string} usual */
export function chosenMetric(study, key, usual) {
  const named = (/** @type {string | null} */ name) => study.metrics.find((m) => m.name === name);
  return named(setting(key)) ?? named(usual) ?? study.metrics[0];
}

/**
 * @param {string} label @param {string} key @param {string} value
 * @param {string[][]} options Each is a value and, if it differs, its text.
 */
export function menu(label, key, value, options) {
  const change = (/** @type {Event} */ event) => {
    const chosen = /** @type {HTMLSelectElement} */ (around(event, "select")).value;
    choose(key, chosen === "" ? [] : [chosen]);
  };
  const choices = options.map(([option, text]) =>
    el("option", { value: option, selected: option === value, "data-key": option }, text ?? option),
  );
  return el("label", { "data-key": key }, label, el("select", { name: key, change }, ...choices));
}

/** @param {string} label @param {string} key @param {Column} metric @param {Column[]} metrics */
export const metricMenu = (label, key, metric, metrics) =>
  menu(
    label,
    key,
    metric.name,
    metrics.map(({ name }) => [name]),
  );

/** @param {string} key @param {boolean} usual */
export const isOn = (key, usual) => (setting(key) ?? (usual ? "1" : "0")) === "1";

/** @param {string} label @param {string} key @param {boolean} checked */
export function toggle(label, key, checked) {
  const change = (/** @type {Event} */ event) =>
    choose(key, [inputsAround(event, "label")[0].checked ? "1" : "0"]);
  const box = el("input", { type: "checkbox", name: key, checked, change });
  return el("label", { "data-key": key }, box, label);
}

/**
 * A row with a checkbox for each item.
 * @param {string} label @param {string} key
 * @param {{value: string, label: Node | string, checked: boolean}[]} items
 * @param {boolean} listed The setting lists the boxes in this state.
 */
export function checkboxes(label, key, items, listed) {
  const change = (/** @type {Event} */ event) => {
    const boxes = inputsAround(event, ".chips");
    const values = boxes.filter((box) => box.checked === listed).map((box) => box.value);
    choose(key, listed && values.length === 0 ? [""] : values); // No setting means the default.
  };
  const chips = items.map(({ value, checked, label: content }) => {
    const box = el("input", { type: "checkbox", name: key, value, checked, change });
    return el("label", { class: "chip", "data-key": value }, box, content);
  });
  return el("div", { class: "row chips", role: "group", "aria-label": label }, ...chips);
}
