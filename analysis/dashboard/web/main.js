import { drawCharts } from "./charts/plot.js";
import { pageControls } from "./controls.js";
import { byId, el, pause } from "./dom.js";
import { useShortNames } from "./format.js";
import { forgetLeads } from "./leads.js";
import { lookOf } from "./palette.js";
import { assumptions } from "./panels/assumptions.js";
import { bars } from "./panels/bars.js";
import { critical } from "./panels/critical.js";
import { curves } from "./panels/curves.js";
import { distribution } from "./panels/distribution.js";
import { families } from "./panels/families.js";
import { ranking } from "./panels/ranking.js";
import { relation } from "./panels/relation.js";
import { standings } from "./panels/standings.js";
import { states } from "./panels/states.js";
import { tradeoff } from "./panels/tradeoff.js";
import { patch } from "./patch.js";
import { prepareToPrint } from "./print.js";
import { updateDialog } from "./runs.js";
import { choose, setting } from "./settings.js";
import { embeddedExport, follow, isLive } from "./source.js";
import { announce, showStatus } from "./status.js";
import { studyOf } from "./study.js";
import { viewOf } from "./view.js";

const panels = [
  standings,
  ranking,
  tradeoff,
  critical,
  curves,
  families,
  assumptions,
  distribution,
  relation,
  bars,
  states,
];

const cards = panels.map((panel) => {
  const [controls, body] = [el("div", { class: "row" }), el("div", {})];
  const attributes = { id: panel.id, class: panel.wide ? "card wide" : "card", hidden: true };
  const card = el("section", attributes, el("h2", {}, panel.title), controls, body);
  byId("panels").append(card);
  return { panel, card, controls, body };
});

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (setting("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";

/** @type {Study | undefined} */
let study;
/** @type {View | undefined} */
let latest;
/** @type {Contact | undefined} */
let contact;
/** @type {View | undefined} What the panels that compare algorithms were last drawn from. */
let compared;

/**
 * New runs can leave no scenario with a result from every algorithm, as when one has only just
 * joined. The earlier runs then stand in until more arrive, so that the reader keeps their place.
 * @param {View} view
 */
function comparable(view) {
  const isGap = view.scenarios.length === 0 && view.chosen.length > 0;
  if (!isGap || !compared || view.study.study.missing === 0) return view;
  const earlier = viewOf(compared.study);
  return earlier.scenarios.length > 0 ? earlier : view;
}

/** Draws one panel at a time, and gives way to input and to a later call. */
async function draw() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  if (!study) return;
  main.ariaBusy = "true";
  const view = (latest = viewOf(study));
  compared = comparable(view);
  main.classList.toggle("held-over", compared !== view);
  showStatus(view, contact, compared !== view);
  byId("controls").hidden = study.rows.length === 0;
  patch(byId("controls"), study.rows.length === 0 ? [] : pageControls(view));
  forgetLeads();
  for (const { panel, card, controls, body } of cards) {
    const own = panel.standsAlone ? view : compared;
    const content = panel.standsAlone || own.scenarios.length > 0 ? panel.draw(own) : [];
    card.classList.toggle("outdated", own !== view);
    card.hidden = content.length === 0;
    patch(controls, card.hidden ? [] : (panel.controls?.(own) ?? []));
    patch(body, content);
    drawCharts();
    await pause(0);
    if (latest !== view) return;
  }
  updateDialog(view, compared);
  main.ariaBusy = "false";
}

/** @param {Export} data */
function show(data) {
  study = studyOf(data);
  useShortNames(study.short_names);
  study.algorithms.forEach(lookOf);
  draw();
}

/** @param {Contact} news */
function showContact(news) {
  contact = news;
  showStatus(latest, contact, compared !== latest);
  if (contact.trouble && !latest) main.ariaBusy = "false";
}

addEventListener("choice", draw);
addEventListener("visit", () => {
  if (latest && compared && main.ariaBusy === "false") updateDialog(latest, compared);
});
addEventListener("beforeprint", prepareToPrint);
prefersDark.addEventListener("change", draw);
byId("theme").addEventListener("click", () => choose("theme", [isDark() ? "light" : "dark"]));

draw();
if (isLive) follow(show, showContact);
else embeddedExport().then(show, (error) => announce("This report cannot be read", String(error)));
