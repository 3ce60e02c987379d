// A chart as an image that explains itself: with its title, key and note, and no tooltip.

import { download, el } from "../dom.js";
import { shortName } from "../format.js";
import { markOf, themed } from "../palette.js";

const leastWidth = 640;
const margin = 12;
const widestLetter = 0.62; // On average, for each pixel of the font's size.

/**
 * Chart.js takes a title line by line.
 * @param {string[]} paragraphs @param {number} width @param {number} size
 */
function titleOf(paragraphs, width, size) {
  const line = new RegExp(`\\S.{0,${Math.floor(width / size / widestLetter)}}(?= |$)|\\S+`, "g");
  const text = paragraphs.flatMap((paragraph) => paragraph.match(line) ?? []);
  return { display: true, align: "start", text, font: { size } };
}

/** @param {string} algorithm */
async function keyEntry(algorithm) {
  const source = encodeURIComponent(new XMLSerializer().serializeToString(markOf(algorithm)));
  const pointStyle = el("img", { src: `data:image/svg+xml,${source}` });
  await pointStyle.decode();
  return { text: shortName(algorithm), pointStyle, fontColor: themed("ink") };
}

const ground = {
  id: "ground",
  beforeDraw(/** @type {import("chart.js").Chart} */ { ctx, width, height }) {
    ctx.fillStyle = themed("card");
    ctx.fillRect(0, 0, width, height);
  },
};

/**
 * @param {import("chart.js").Chart} shown @param {import("./plot.js").Config} config A new one.
 * @param {object} about
 * @param {string} about.name @param {string[]} about.titles @param {string[]} about.key
 * @param {string} about.note @param {number} about.headroom
 */
export async function savePicture(shown, config, { name, titles, key, note, headroom }) {
  const [width, height] = [Math.max(leastWidth, shown.width), shown.height + 1000];
  const room = width - 2 * margin;
  const entries = await Promise.all(key.map(keyEntry));
  const labels = { usePointStyle: true, generateLabels: () => entries };
  const plugins = {
    title: { ...titleOf(titles, room, 13), padding: { bottom: margin + headroom } },
    subtitle: { ...titleOf([note], room, 11), position: "bottom" },
    legend: { display: key.length > 0, position: "bottom", align: "start", labels },
  };
  const layout = { autoPadding: false, padding: margin };
  const options = { ...config.options, responsive: false, layout, plugins };
  const whole = { ...config, options, plugins: [ground, ...config.plugins] };
  const canvas = el("canvas", { width, height });
  const chart = new Chart(canvas, /** @type {import("chart.js").ChartConfiguration} */ (whole));
  chart.resize(width, Math.ceil(height - chart.chartArea.height + shown.chartArea.height));
  canvas.toBlob((blob) => blob && download(`${name}.png`, blob));
  chart.destroy();
}
