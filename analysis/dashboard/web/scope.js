// What a figure rests on, in words.

import { modeName, partOf, plain } from "./format.js";
import { setting } from "./settings.js";
import { filterable, inMode, labels } from "./study.js";

/** A mean of fewer scenarios is marked as thin. */
export const fewScenarios = 5;

/**
 * Such as "Constraints on, 2 of 42 scenarios".
 * @param {View} view @param {number} count @param {number} [mode]
 */
export function scopeOf(view, count, mode) {
  const modes = (mode === undefined ? view.modes : [mode]).map(modeName).join(" and ");
  return `Constraints ${modes}, ${partOf(count, inMode(view.chosen, mode).length, "scenario")}`;
}

/**
 * What the page's controls and notices tell, and a saved chart has to tell by itself.
 * @param {View} view
 */
export function circumstancesOf({ study, completedOnly }) {
  const keys = [...Object.keys(labels), ...filterable(study).map(({ name }) => name)];
  const filters = keys.flatMap((key) => (setting(key) === null ? [] : `${key} ${setting(key)}`));
  const { missing, runs } = study.study;
  return [
    filters.length > 0 ? `Only ${filters.join(", ")}.` : "",
    completedOnly ? "" : "An unfinished run scores 0.",
    missing > 0 ? `The study lacks ${plain(missing)} of its ${plain(runs)} runs.` : "",
  ].join(" ");
}
