// The key under a chart. Its entries pick algorithms out, in all charts that have one.

import { el } from "../dom.js";
import { tag } from "../palette.js";
import { choose, settingList } from "../settings.js";

/**
 * Those that are not picked, if any are.
 * @param {string[]} algorithms
 */
export function fadedOf(algorithms) {
  const picked = settingList("pick");
  const others = algorithms.filter((name) => !picked.includes(name));
  return others.length < algorithms.length ? others : [];
}

/** @param {string[]} algorithms */
export function key(algorithms) {
  const picked = settingList("pick");
  const entries = algorithms.map((name) => {
    const isPicked = picked.includes(name);
    const click = () =>
      choose("pick", isPicked ? picked.filter((a) => a !== name) : [...picked, name]);
    const attributes = { type: "button", "aria-pressed": String(isPicked), "data-key": name };
    return el("button", { ...attributes, click }, tag(name));
  });
  const label = "Pick out:";
  return el("div", { class: "key", role: "group", "aria-label": label }, label, ...entries);
}
