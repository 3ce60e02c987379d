// The dialog: a list of runs, or one run, as the address says.

import { button, byId, el, note } from "./dom.js";
import { counted, modeName, quantity, scenarioName } from "./format.js";
import { runsBehind } from "./leads.js";
import { tag } from "./palette.js";
import { patch } from "./patch.js";
import { describeRun } from "./run.js";
import { setting, visit } from "./settings.js";
import { detailsOf } from "./source.js";
import { completed, numberIn, runsOf } from "./study.js";
import { table } from "./table.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("drill"));
dialog.addEventListener("click", (event) => event.target === dialog && visit({}));
dialog.addEventListener("cancel", () => visit({}));

// The list stays while a run is shown, so that Back finds it as it was left.
const [listPage, runPage] = [el("div", {}), el("div", {})];
dialog.append(listPage, runPage);
/** @type {{scroll: number, focus: Element | null}} */
let leftAt = { scroll: 0, focus: null };
let [shownList, shownRun] = ["", ""];

/** @param {string} title @param {...Node} actions */
function titleBar(title, ...actions) {
  dialog.ariaLabel = title;
  const close = button("Close", () => visit({}));
  return el("header", {}, el("h2", {}, title), ...actions, close);
}

/** @param {string} name @param {(run: Run) => string | Node} [content] */
const textColumn = (name, content = (run) => String(run[name] ?? "")) => ({
  text: name,
  isText: true,
  key: (/** @type {Run} */ run) => run[name],
  cell: (/** @type {Run} */ run) => ({ content: content(run), value: run[name] }),
});

/** @param {Run} run */
const pathOf = (run) => `${run.Model}/${run.Scenario}`;

/** @param {Column} column */
const metricColumn = (column) => ({
  text: column.name,
  hint: column.description,
  key: (/** @type {Run} */ run) => numberIn(run, column),
  cell: (/** @type {Run} */ run) => {
    const value = numberIn(run, column);
    return { content: quantity(value, column.unit), value };
  },
});

/** @param {View} view @param {string} list @param {Run[]} runs */
function runsTable({ study, metric, scenarios }, list, runs) {
  const algorithms = [...new Set(runs.map((run) => run.Algorithm))];
  const counting = new Set(algorithms.flatMap((name) => runsOf(scenarios, name)));
  const link = (/** @type {Run} */ run) => {
    const open = () => visit({ list, run: run.RunId, fca: run.Algorithm });
    return button(pathOf(run), open, "link");
  };
  const reason = (/** @type {Run} */ run) => el("span", { class: "reason" }, `${run.Reason ?? ""}`);
  const counts = (/** @type {Run} */ run) => {
    const value = counting.has(run) ? "counts" : "left out";
    return { content: value, value };
  };
  const shown = [...new Set([metric.name, "FScore", "NumberOfTestCases", "ExecutionTime"])];
  const headings = [
    { ...textColumn("Scenario", link), isName: true, key: pathOf },
    ...(algorithms.length > 1 ? [textColumn("Algorithm", (run) => tag(run.Algorithm))] : []),
    { ...textColumn("Constrained", (run) => modeName(run.Constrained)), text: "Constraints" },
    textColumn("Iteration"),
    textColumn("State"),
    ...(runs.every(completed) ? [] : [textColumn("Reason", reason)]),
    ...shown.flatMap((name) => study.column.get(name) ?? []).map(metricColumn),
    ...(runs.every((run) => counting.has(run))
      ? []
      : [{ text: "In the means", isText: true, cell: counts }]),
  ];
  const names = study.columns.map(({ name }) => name);
  const unfinishedFirst = runs.toSorted((a, b) => Number(completed(a)) - Number(completed(b)));
  return table("runs", headings, unfinishedFirst, {
    identify: (run) => run.RunId,
    lines: () => [names, ...runs.map((run) => names.map((name) => run[name]))],
  });
}

/** @param {View} view @param {string} list */
function showList(view, list) {
  const runs = runsBehind(list);
  if (list !== shownList) listPage.replaceChildren();
  patch(
    listPage,
    runs
      ? [titleBar(`${list} (${counted(runs.length, "run")})`), runsTable(view, list, runs)]
      : [titleBar(list), note("The page has no such figure or mark now.")],
  );
  const isReturn = list === shownList && shownRun !== "";
  [shownList, shownRun, listPage.hidden] = [list, "", false];
  runPage.replaceChildren();
  if (!dialog.open) dialog.showModal();
  if (!isReturn) return;
  if (leftAt.focus instanceof HTMLElement) leftAt.focus.focus({ preventScroll: true });
  dialog.scrollTop = leftAt.scroll;
}

/** @param {Study} study @param {string} id Or its start, as `trace show` takes it. */
async function showRun(study, id) {
  // Algorithms with the same command share their runs.
  const twins = study.rows.filter(({ RunId }) => RunId.startsWith(id));
  const isAmbiguous = twins.some(({ RunId }) => RunId !== twins[0].RunId);
  const named = twins.find(({ Algorithm }) => Algorithm === setting("fca")) ?? twins.at(0);
  const run = isAmbiguous ? undefined : named;
  const [lack, why] = isAmbiguous
    ? ["Several runs have such an id", "Give more of its letters."]
    : ["There is no such run", "It may have been made again, or have left the study."];
  const state = JSON.stringify(run ?? id); // Its scores may arrive later.
  if (state === shownRun) return;
  const address = location.href;
  const content = run ? describeRun(study, run, await detailsOf(study, run)) : [note(why)];
  if (address !== location.href) return;

  const list = setting("list");
  const back = list === null ? [] : [button("Back", () => visit({ list }))];
  const title = run ? `${run.Algorithm} on ${scenarioName(run)}` : lack;
  const isNew = shownRun === "";
  if (isNew) leftAt = { scroll: dialog.scrollTop, focus: document.activeElement };
  patch(runPage, [titleBar(title, ...back), ...content]);
  [shownRun, listPage.hidden] = [state, true];
  if (!dialog.open) dialog.showModal();
  if (!isNew) return;
  runPage.querySelector("button")?.focus();
  dialog.scrollTop = 0;
}

/** @param {View} view @param {View} compared The one whose marks are on the page. */
export function updateDialog(view, compared) {
  const [list, run] = [setting("list"), setting("run")];
  if (run !== null) {
    showRun(view.study, run);
  } else if (list !== null) {
    showList(compared, list);
  } else {
    dialog.close();
    [shownList, shownRun] = ["", ""];
    for (const page of [listPage, runPage]) page.replaceChildren();
  }
}
