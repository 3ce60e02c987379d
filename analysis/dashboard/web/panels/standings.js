// The benchmark's official score. The export has it from `analysis standings`, so nothing is
// worked out here, and no filter changes it.

import { el, note } from "../dom.js";
import { fixed } from "../format.js";
import { bar, tag } from "../palette.js";
import { numbered, table } from "../table.js";

const whole = (/** @type {number} */ share) =>
  String(Math.sign(share) * Math.round(100 * Math.abs(share)));

/** @param {string} text @param {(place: Standing) => number} shareOf @param {string} [group] */
const shareColumn = (text, shareOf, group) => ({
  text,
  group,
  descending: true,
  cell: (/** @type {Standing} */ own) => ({ content: whole(shareOf(own)), value: shareOf(own) }),
});

/** @param {Standing} place */
function nameCell({ algorithm, published, missing_runs, runs_with_unseen_fics }) {
  const marks = (runs_with_unseen_fics > 0 ? " *" : "") + (missing_runs > 0 ? " ?" : "");
  const content = el(published ? "span" : "b", {}, published ? algorithm : tag(algorithm), marks);
  const exact = [algorithm, published ? "published" : "this study", missing_runs];
  return { content, value: algorithm, exact };
}

/** @param {Standing} place */
function scoreCell({ algorithm, published, score }) {
  return {
    content: bar(published ? null : algorithm, score, fixed(100 * score, 1)),
    value: score,
  };
}

/**
 * @param {Standing[]} places
 * @returns {(Heading & {cell: (place: Standing) => Cell})[]}
 */
const headingsOf = (places) => [
  { text: "#", cell: (own) => numbered(places.indexOf(own)) },
  { text: "FCA", fields: ["FCA", "Runs from", "Missing runs"], isName: true, cell: nameCell },
  { text: "Score", isText: true, descending: true, cell: scoreCell },
  {
    text: "95%",
    fields: ["95% from", "95% to"],
    cell: ({ interval }) => ({
      content: interval.map(whole).join("–"),
      value: interval[0],
      exact: interval,
    }),
  },
  shareColumn("MCC", ({ mcc }) => mcc),
  { text: "Tests", cell: ({ tests }) => ({ content: fixed(tests, 0), value: tests }) },
  shareColumn("Real", ({ real_score }) => real_score),
  ...Object.keys(places[0].by_family).map((family) =>
    shareColumn(family, ({ by_family }) => by_family[family], "By family"),
  ),
  { text: "Checked by", isText: true, cell: ({ checked_by: by }) => ({ content: by, value: by }) },
];

/** @type {Panel} */
export const standings = {
  id: "standings",
  title: "Official standings",
  wide: true,
  standsAlone: true,
  draw({ study }) {
    if (!study.standings) return [];
    const { title, notes, seed, standings: places } = study.standings;
    const scope = `${title}. This study's FCAs are in bold. No choice on this page changes it.`;
    return [
      el("p", { class: "caption" }, scope),
      table("standings", headingsOf(places), places, { about: { Figures: title, Seed: seed } }),
      ...notes.map((text) => note(text)),
    ];
  },
};
