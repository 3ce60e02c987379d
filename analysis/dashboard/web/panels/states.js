// How each algorithm's runs ended.

import { el, note } from "../dom.js";
import { aligned, plain } from "../format.js";
import { leading, leadTo } from "../leads.js";
import { bar, tag } from "../palette.js";
import { circumstancesOf } from "../scope.js";
import { completed, runsOf } from "../study.js";
import { table } from "../table.js";

const endings = [
  ["COMPLETED", "Completed"],
  ["TIME_OUT", "Out of time"],
  ["MEMORY_OUT", "Out of memory"],
  ["INVALID", "Crashed or invalid"],
];

/** @param {Run} run One that did not complete. */
function mishapOf({ State, Reason }) {
  if (State === "TIME_OUT") return "timed out";
  if (State === "MEMORY_OUT") return "out of memory";
  return /^(exited with|was killed)/.test(String(Reason)) ? "crashed" : "invalid";
}

/**
 * Such as "21 crashed", to stand beside a name. It leads to those runs.
 * @param {View} view @param {string} algorithm
 */
export function mishaps({ chosen }, algorithm) {
  const runs = runsOf(chosen, algorithm).filter((run) => !completed(run));
  const kinds = runs.map(mishapOf);
  const texts = [...new Set(kinds)].map(
    (kind) => `${plain(kinds.filter((other) => other === kind).length)} ${kind}`,
  );
  const lead = leadTo(`${algorithm}: unfinished`, () => runs);
  return texts.map((text) => el("span", { class: "mishap" }, leading(text, lead)));
}

/** @type {Panel} */
export const states = {
  id: "states",
  title: "Runs by end state",
  wide: true,
  standsAlone: true,
  draw(view) {
    const { algorithms, chosen } = view;
    if (chosen.length === 0) return [];
    const items = algorithms.map((algorithm) => ({ algorithm, all: runsOf(chosen, algorithm) }));
    /** @typedef {typeof items[0]} Item */
    const counts = endings.map(([state, text]) => ({
      text,
      fields: [state],
      descending: true,
      cell: (/** @type {Item} */ { algorithm, all }) => {
        const runs = all.filter((run) => run.State === state);
        const lead = leadTo(`${algorithm}: ${text.toLowerCase()}`, () => runs);
        const content = runs.length > 0 ? leading(plain(runs.length), lead) : "0";
        return { content, value: runs.length };
      },
    }));
    const name = (/** @type {Item} */ { algorithm }) => ({
      content: tag(algorithm),
      value: algorithm,
    });
    const share = (/** @type {Item} */ { algorithm, all }) => {
      const value = all.filter(completed).length / all.length;
      return { content: bar(algorithm, value, aligned(value, "share")), value };
    };
    const headings = [
      { text: "FCA", isName: true, cell: name },
      { text: "Share completed", isText: true, descending: true, cell: share },
      ...counts,
    ];
    const about = circumstancesOf(view);
    return [
      table("states", headings, items, { identify: ({ algorithm }) => algorithm, about }),
      note("This counts every run that passes the filters, also in scenarios that are left out."),
    ];
  },
};
