// Each figure and mark leads to a list of runs. The address holds only the list's title: the panels
// say anew, each time they are drawn, which runs a title stands for.

import { button } from "./dom.js";
import { modeName } from "./format.js";
import { visit } from "./settings.js";
import { inMode, runsOf } from "./study.js";

/** @type {Map<string, () => Run[]>} */
const lists = new Map();

export const forgetLeads = () => lists.clear();

/** @param {string} title @param {() => Run[]} runs */
export function leadTo(title, runs) {
  lists.set(title, runs);
  return title;
}

/**
 * All its runs that pass the filters, also those that the means leave out.
 * @param {View} view @param {string} algorithm @param {number} [mode]
 */
export const leadToAll = (view, algorithm, mode) =>
  leadTo(mode === undefined ? algorithm : `${algorithm}, constraints ${modeName(mode)}`, () =>
    runsOf(inMode(view.chosen, mode), algorithm),
  );

/** @param {string} title */
export const runsBehind = (title) => lists.get(title)?.();

/** @param {string} title */
export const openList = (title) => visit({ list: title });

/**
 * A figure in a table that leads to its runs.
 * @param {string | Node} content @param {string} title
 */
export const leading = (content, title) => button(content, () => openList(title), "lead");

/**
 * The same where there are hundreds, which are too many stops for the keyboard.
 * @param {string | Node} content @param {string} title
 */
export const leadingByMouse = (content, title) =>
  Object.assign(leading(content, title), { tabIndex: -1 });
