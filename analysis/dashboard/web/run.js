// One run: its real and found FICs, its dialogue, its log and its metrics.

import { around, button, el, note, warning } from "./dom.js";
import { counted, printed, quantity } from "./format.js";
import { isLive } from "./source.js";
import { completed, numberIn } from "./study.js";

/** @param {Fic} fic */
const keyOf = (fic) => JSON.stringify(fic);

/**
 * @param {string} title @param {Fic[]} fics @param {Maybe} count
 * @param {(fic: Fic) => string} verdictOf
 */
function ficList(title, fics, count, verdictOf) {
  const item = (/** @type {Fic} */ fic) => {
    const settings = Object.entries(fic).map(([name, value]) => `${name}=${value}`);
    const verdict = el(
      "span",
      { class: "verdict", "data-verdict": verdictOf(fic) },
      verdictOf(fic),
    );
    return el("li", {}, verdict, el("code", {}, settings.join(", ") || "(every input)"));
  };
  const section = el("section", {}, el("h3", {}, title), el("ul", {}, ...fics.map(item)));
  if (count === null) section.append(note("The trace is too long to be read here."));
  else if (count === 0) section.append(note("None."));
  else if (count > fics.length) section.append(note(`${fics.length} of ${count} are shown.`));
  return section;
}

/** @param {Details} details */
function ficLists({ real, real_count, found, found_count }) {
  const [reals, finds] = [real, found].map((fics) => new Set(fics.map(keyOf)));
  // Both lists may be cut short. Real ones stand first among the found.
  const allReal = real.length === real_count;
  const allHits =
    found.length === found_count || (allReal && found.some((fic) => !reals.has(keyOf(fic))));
  return el(
    "div",
    { id: "fics" },
    real_count === null
      ? el("section", {}, el("h3", {}, "Real FICs"), note("The table declares no faults."))
      : ficList("Real FICs", real, real_count, (fic) =>
          finds.has(keyOf(fic)) ? "found" : allHits ? "missed" : "?",
        ),
    ficList("Found FICs", found, found_count, (fic) =>
      reals.has(keyOf(fic)) ? "real" : allReal ? "wrong" : "?",
    ),
  );
}

/**
 * A line of the transcript, with names.
 * @param {string} line @param {Parameter[]} parameters @param {Fic[]} real
 */
function exchangeRow(line, parameters, real) {
  const [, mark, indices, reply] =
    /^\s*(\?\??|!|=|@\s*RIVAL)([-\d\s]*)(?:\| (.*))?$/s.exec(line) ?? [];
  if (!mark) return el("tr", {}, el("td", { colspan: 2 + parameters.length }, line));
  const values = indices.trim().split(/\s+/).map(Number);
  const names = parameters.map((parameter, i) =>
    values[i] < 0 ? "" : (parameter.values[values[i]] ?? `#${values[i]}`),
  );
  const test = new Map(parameters.map(({ name }, i) => [name, names[i]]));
  const held = real.filter((fic) => Object.keys(fic).every((name) => test.get(name) === fic[name]));
  const cells = parameters.map(({ name }, i) =>
    el("td", { class: held.some((fic) => Object.hasOwn(fic, name)) && "held" }, names[i]),
  );
  const said = el("td", { class: reply?.startsWith("FAIL") && "fail" }, reply ?? "");
  return el("tr", {}, el("td", {}, mark), said, ...cells);
}

/** @param {Details} details @param {Parameter[]} parameters */
function dialogueTable({ run, dialogue: { head, omitted, tail }, real }, parameters) {
  const gap = `… ${omitted === null ? "the rest" : counted(omitted, "line")} left out …`;
  const lines = [...head.split("\n"), omitted === 0 ? "" : gap, ...tail.split("\n")].filter(
    Boolean,
  );
  if (lines.length === 0) return [note("The FCA said nothing.")];

  const titles = ["Says", "Reply", ...parameters.map(({ name }) => name)];
  const count = Math.ceil(Math.min(1000, 20_000 / titles.length));
  const nextRows = () =>
    lines.splice(0, count).map((line) => exchangeRow(printed(line), parameters, real));
  const body = el("tbody", {}, ...nextRows());
  const more = button("Show more", (event) => {
    around(event, "dialog")
      .querySelector("#dialogue tbody")
      ?.append(...nextRows());
    around(event, "button").hidden = lines.length === 0;
  });
  more.hidden = lines.length === 0;
  const header = el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title)));
  const command = el("code", {}, `caffeine trace show ${run.slice(0, 12)}`);
  return [
    el("div", { class: "scroll" }, el("table", { id: "dialogue" }, el("thead", {}, header), body)),
    more,
    note(
      "? is a test and ! a reported FIC. Values that form a real FIC are marked. For all of it: ",
      command,
      isLive ? "" : ", or caffeine serve.",
    ),
  ];
}

/** @param {Study} study @param {Run} run */
function metricList(study, run) {
  const entries = study.columns.flatMap((column) => {
    const value = run[column.name];
    if (value === null) return [];
    const isExact = typeof value === "string" || column.unit === "number";
    const text = isExact ? String(value) : quantity(numberIn(run, column), column.unit);
    return [
      el("dt", { title: column.description }, column.name),
      el("dd", {}, column.cases?.[Number(value)] ?? text),
    ];
  });
  return el("details", {}, el("summary", {}, "All metrics"), el("dl", {}, ...entries));
}

/** @param {Study} study @param {Run} run @param {Details} details */
export function describeRun(study, run, details) {
  const parameters = study.models.find(({ name }) => name === run.Model)?.parameters ?? [];
  // The box lays its content out from the bottom, and so opens at the end, where the cause is.
  const box = el("div", { id: "log", tabindex: 0 }, el("pre", {}, printed(details.log)));
  const log = details.log ? [el("h3", {}, "The end of its log"), box] : [];
  const ending = `Iteration ${run.Iteration}: ${run.State}${run.Reason ? `, ${run.Reason}` : ""}`;
  return [
    ...(completed(run) ? [note(ending)] : [warning(ending), ...log]),
    ficLists(details),
    el("h3", {}, "Dialogue"),
    ...dialogueTable(details, parameters),
    ...(completed(run) ? log : []),
    metricList(study, run),
  ];
}
