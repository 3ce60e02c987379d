// Which marks the pointer means. Chart.js calls these interaction modes.

/** @typedef {import("chart.js").InteractionModeFunction} Mode */

/** @param {import("chart.js").Chart} chart */
const setsOfMarks = (chart) =>
  chart.data.datasets.flatMap((dataset, datasetIndex) =>
    "lead" in Object(dataset.data[0]) && !("isFaded" in dataset && dataset.isFaded)
      ? { datasetIndex, elements: chart.getDatasetMeta(datasetIndex).data }
      : [],
  );

/**
 * Those under it, whatever guides lie there too.
 * @type {Mode}
 */
function marks(chart, event, options) {
  const sets = setsOfMarks(chart).map(({ datasetIndex }) => datasetIndex);
  const hits = Chart.Interaction.modes
    .point(chart, event, options)
    .filter(({ datasetIndex }) => sets.includes(datasetIndex));
  const distances = hits.map(({ element: { x, y } }) =>
    Math.hypot(x - Number(event.x), y - Number(event.y)),
  );
  return hits.filter((_, i) => distances[i] === Math.min(...distances));
}

/**
 * Of each stepped line, the step that stands above or below it.
 * @type {Mode}
 */
function steps(chart, event) {
  const at = Number(event.x);
  return setsOfMarks(chart).flatMap(({ datasetIndex, elements }) => {
    const index = elements.findLastIndex(({ x }) => x <= at + 0.5);
    const isOnLine = index >= 0 && at <= elements[elements.length - 1].x + 4;
    return isOnLine ? { datasetIndex, index, element: elements[index] } : [];
  });
}

export const addInteractionModes = () => Object.assign(Chart.Interaction.modes, { marks, steps });
