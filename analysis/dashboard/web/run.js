// One run: its real and found FICs, its dialogue, its log and its metrics.

import { around, button, el, note, warning } from "./dom.js";
import { counted, printed, quantity } from "./format.js";
import { isLive } from "./source.js";
import { completed, numberIn } from "./study.js";

/** @param {string[][]} settings Each a name and a value. */
const inWords = (settings) =>
  settings.map(([name, value]) => `${name}=${value}`).join(", ") || "(every input)";

/** @param {string} title @param {Fic[]} fics @param {string[]} verdicts @param {Maybe} count */
function ficList(title, fics, verdicts, count) {
  const items = fics.map((fic, i) => {
    const verdict = el("span", { class: "verdict", "data-verdict": verdicts[i] }, verdicts[i]);
    return el("li", {}, verdicts[i] ? verdict : "", el("code", {}, inWords(Object.entries(fic))));
  });
  const section = el("section", {}, el("h3", {}, title), el("ul", {}, ...items));
  if (count === null) section.append(note("The trace is too long to be read here."));
  else if (count === 0) section.append(note("None."));
  else if (count > fics.length) section.append(note(`${fics.length} of ${count} are shown.`));
  return section;
}

/** @param {Details} details */
function ficLists({ real, real_verdicts, real_count, found, found_verdicts, found_count }) {
  return el(
    "div",
    { id: "fics" },
    real_count === null
      ? el("section", {}, el("h3", {}, "Real FICs"), note("The table declares no faults."))
      : ficList("Real FICs", real, real_verdicts, real_count),
    ficList("Found FICs", found, found_verdicts, found_count),
  );
}

/** @param {Run} run @param {Details} details */
function basisOfVerdicts(run, { real, real_verdicts, found, found_verdicts }) {
  if (!completed(run)) return "It did not complete, so it scores 0 whatever it had reported.";
  if (run.ValidFScore === null) return "";
  const [valid, exact, mcc] = [run.ValidFScore, run.FScore, run.ValidMcc].map((score) =>
    quantity(score === null ? null : Number(score), "share"),
  );
  const verdicts = [...real_verdicts, ...found_verdicts];
  if (verdicts.length < real.length + found.length) {
    return `Its ValidFScore is ${valid}. Matching its FICs is too much work to be shown here.`;
  }
  return [
    `The verdicts are those of its ValidFScore, ${valid}: a FIC is right if no valid test tells`,
    "it from a real one.",
    verdicts.includes("spare") ? "A spare one is not needed, and counts neither way." : "",
    verdicts.includes("covered")
      ? "A found FIC also stands for the covered ones, but FICs match one to one, so those lower " +
        `the score. ValidMcc, which asks only which tests fail, is ${mcc}.`
      : "",
    valid === exact ? "" : `FScore asks for the very same tuples, and is ${exact}.`,
  ].join(" ");
}

/** @param {Parameter} parameter @param {number} index */
const valueName = ({ values, step = 0 }, index) =>
  values[index] ?? String(BigInt(values[0]) + BigInt(step) * BigInt(index));

/**
 * A line of the transcript, with names. A FIC stands beside the reply in words, since its values
 * may lie far apart.
 * @param {string} line @param {Parameter[]} parameters @param {Fic[]} real
 */
function exchangeRow(line, parameters, real) {
  const [, mark, indices, reply = ""] =
    /^\s*(\?\??|!|=|@\s*RIVAL)([-\d\s]*)(?:\| (.*))?$/s.exec(line) ?? [];
  if (!mark) {
    const remark = el("span", { class: "remark" }, line);
    return el("tr", {}, el("td", { colspan: 2 + parameters.length }, remark));
  }
  const settings = indices
    .trim()
    .split(/\s+/)
    .map(Number)
    .flatMap((index, i) => {
      if (index < 0) return [];
      const parameter = parameters.at(i);
      return [parameter ? [parameter.name, valueName(parameter, index)] : [`#${i}`, `#${index}`]];
    });
  const test = new Map(settings.map(([name, value]) => [name, value]));
  const held = real.filter((fic) => Object.keys(fic).every((name) => test.get(name) === fic[name]));
  const cells = parameters.map(({ name }) => {
    const isHeld = held.some((fic) => Object.hasOwn(fic, name));
    return el("td", { class: isHeld && "held" }, test.get(name) ?? "");
  });
  const fics = held.map((fic) => inWords(Object.entries(fic))).join("; ");
  const said = /[!@]/.test(mark)
    ? [el("code", {}, inWords(settings))]
    : [el("span", { class: reply.startsWith("FAIL") && "fail" }, reply), holding(fics)];
  const says = el("td", { class: "says" }, mark.startsWith("@") ? "or" : mark);
  return el("tr", {}, says, el("td", { class: "reply" }, el("div", {}, ...said)), ...cells);
}

/** @param {string} fics */
const holding = (fics) => fics && el("small", {}, ` holds ${fics}`);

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
  const styles = ["says", "reply"];
  const heads = titles.map((title, i) => el("th", { scope: "col", class: styles[i] }, title));
  const header = el("tr", {}, ...heads);
  const command = el("code", {}, `caffeine trace show ${run.slice(0, 12)}`);
  return [
    el("div", { class: "scroll" }, el("table", { id: "dialogue" }, el("thead", {}, header), body)),
    more,
    note(
      "? is a test, ! a reported FIC, and “or” its rival. Values that form a real FIC are marked. ",
      "For all of it: ",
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
    note(basisOfVerdicts(run, details)),
    el("h3", {}, "Dialogue"),
    ...dialogueTable(details, parameters),
    ...(completed(run) ? log : []),
    metricList(study, run),
  ];
}
