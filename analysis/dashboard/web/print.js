// What the print needs beyond style.css.

/** Paper cannot scroll, so a table is zoomed by the width that it needs. */
function fitTablesToPaper() {
  for (const table of document.querySelectorAll("table")) {
    table.classList.add("as-on-paper");
    const width = table.offsetWidth;
    table.classList.remove("as-on-paper");
    table.style.setProperty("--needed", String(Math.max(1, width)));
  }
}

function hideTooltips() {
  for (const chart of Object.values(Chart.instances)) {
    if (chart.getActiveElements().length === 0) continue;
    chart.setActiveElements([]);
    chart.tooltip?.setActiveElements([], { x: 0, y: 0 });
    chart.update();
  }
}

export function prepareToPrint() {
  fitTablesToPaper();
  hideTooltips();
}
