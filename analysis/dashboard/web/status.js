// What stands above the panels: how much is in view, what is missing, and whether it is current.

import { byId, el, note } from "./dom.js";
import { counted, plain } from "./format.js";
import { patch } from "./patch.js";
import { circumstancesOf, inSentences } from "./scope.js";
import { isLive } from "./source.js";

const mostNamed = 6;

/** @param {string} title @param {...(string | Node)} text No title hides it. */
export function announce(title, ...text) {
  byId("message").hidden = title === "";
  patch(byId("message"), [el("h2", {}, title), note(...text)]);
}

/**
 * @param {View} view @param {boolean} isRunning Then runs are about to get their scores.
 * @param {boolean} isHeldOver
 */
function explainGaps({ study, chosen, scenarios, completedOnly }, isRunning, isHeldOver) {
  const { rows, unscored } = study;
  const code = (/** @type {string} */ command) => el("code", {}, command);
  if (rows.length === 0 && isRunning) {
    announce("No runs yet", "They will appear here as they end.");
  } else if (rows.length === 0) {
    const then = isLive ? "Its runs will appear here as they end." : "It writes this report anew.";
    announce("No runs yet", "Start a comparison with ", code("caffeine run"), `. ${then}`);
  } else if (chosen.length === 0) {
    announce("Nothing passes these filters", "Widen them, or press Reset.");
  } else if (scenarios.length === 0) {
    const or = completedOnly ? ", or untick “Only scenarios that all completed”" : "";
    const meanwhile = isHeldOver ? "Until one has, the pale panels show the earlier runs. " : "";
    const title = "No scenario has a result from every algorithm";
    announce(title, `${meanwhile}Untick an algorithm${or}.`);
  } else if (unscored > 0 && !isRunning) {
    const title = `${counted(unscored, "run")} without scores`;
    announce(title, code("caffeine analysis run"), " adds them.");
  } else {
    announce("");
  }
}

/** @param {Export["study"]} study */
function missingRuns({ runs, missing, missing_by_algorithm: byAlgorithm }) {
  const shares = Object.entries(byAlgorithm).map(([name, count]) => `${name}: ${plain(count)}`);
  const whose =
    shares.length > mostNamed ? `of ${counted(shares.length, "algorithm")}` : shares.join(", ");
  const verb = missing === 1 ? "is" : "are";
  return `${plain(missing)} of ${counted(runs, "run")} ${verb} missing (${whose}).`;
}

/** @param {View} view */
function extentOf({ study: { scenarios: all, rows }, algorithms, chosen, scenarios }) {
  if (all.length === 0) return "";
  const unfinished = chosen.length - scenarios.length;
  return [
    counted(algorithms.length, "algorithm"),
    `${plain(scenarios.length)} of ${counted(all.length, "scenario")}`,
    ...(unfinished > 0 ? [`${plain(unfinished)} left out as unfinished`] : []),
    `${counted(rows.length, "run")} in all`,
  ].join(" · ");
}

/** @param {Contact} contact @param {Study | undefined} study @returns {(string | Node)[]} */
function progressOf({ progress, isCurrent, trouble }, study) {
  if (trouble) return [el("b", {}, "Not live")];
  if (progress?.running) {
    const { done: value, total: max } = progress;
    const bar = el("progress", { value, max, "aria-hidden": "true" });
    return [bar, ` ${plain(value)} of ${counted(max, "run")} done`];
  }
  if (!study || !isCurrent) return ["Updating…"];
  const { runs, missing } = study.study;
  if (missing === 0) return ["Live; no comparison is running"];
  const stop = `Stopped at ${plain(runs - missing)} of ${counted(runs, "run")}`;
  return [el("b", {}, stop), "; no comparison is running on this machine"];
}

/** @param {string} trouble @param {boolean} hasRuns */
function showTrouble(trouble, hasRuns) {
  const title = hasRuns ? "This page is no longer up to date" : "The runs cannot be loaded";
  byId("trouble").hidden = trouble === "";
  patch(byId("trouble"), [el("h2", {}, title), el("p", {}, trouble), note("It keeps trying.")]);
  if (trouble && !hasRuns) announce("");
}

/**
 * @param {View | undefined} view @param {Contact | undefined} contact
 * @param {boolean} isHeldOver The panels show earlier runs than the view has.
 */
export function showStatus(view, contact, isHeldOver) {
  if (view) {
    explainGaps(view, contact?.progress?.running ?? false, isHeldOver);
    byId("scope").textContent = extentOf(view);
    byId("circumstances").textContent =
      view.chosen.length > 0 ? inSentences(circumstancesOf(view)) : "";
    byId("missing").hidden = view.study.study.missing === 0;
    patch(byId("missing"), [new Text(missingRuns(view.study.study))]);
  }
  if (contact) {
    patch(byId("progress"), [el("span", {}, ...progressOf(contact, view?.study))]);
    showTrouble(contact.trouble, view !== undefined);
  }
}
