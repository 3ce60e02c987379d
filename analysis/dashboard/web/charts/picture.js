// A chart as an image that explains itself: with its title, key and note, and no tooltip.

import { download, el } from "../dom.js";
import { clipped } from "../format.js";
import { paintMark, themed } from "../palette.js";

const margin = 12;
const lineHeight = 18;
const markRoom = 16;

/**
 * @typedef {object} Word
 * @property {string} text
 * @property {boolean} [isBold]
 * @property {string} [algorithm] Whose mark stands before it.
 */

/** @param {string} text @param {boolean} [isBold] @returns {Word[]} */
const wordsOf = (text, isBold) =>
  text.split(" ").flatMap((word) => (word ? { text: word, isBold } : []));

/** @param {Word} word */
const fontOf = ({ isBold }) => `${isBold ? "600 14px" : "12px"} ${Chart.defaults.font.family}`;

/**
 * Breaks paragraphs into lines.
 * @param {CanvasRenderingContext2D} pen @param {Word[][]} paragraphs
 * @param {number} top @param {number} width
 */
function layOut(pen, paragraphs, top, width) {
  let bottom = top;
  const words = paragraphs.flatMap((paragraph) => {
    let x = Infinity;
    return paragraph.map((word) => {
      pen.font = fontOf(word);
      const length = pen.measureText(`${word.text} `).width + (word.algorithm ? markRoom + 8 : 0);
      if (x + length > width) [x, bottom] = [0, bottom + lineHeight];
      x += length;
      return { ...word, x: margin + x - length, y: bottom - lineHeight / 2 };
    });
  });
  return { words, bottom };
}

/**
 * @param {import("chart.js").Chart} chart
 * @param {{name: string, title: string, scope: string, key: string[], note: string}} about
 */
export function savePicture(chart, { name, title, scope, key, note }) {
  chart.setActiveElements([]);
  chart.tooltip?.setActiveElements([], { x: 0, y: 0 });
  chart.update();

  const { width, height, currentDevicePixelRatio: scale } = chart;
  const canvas = el("canvas", {});
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const head = layOut(pen, [wordsOf(title, true), wordsOf(scope)], margin, width);
  const entries = key.map((algorithm) => ({ text: clipped(algorithm), algorithm }));
  const foot = layOut(pen, [entries, wordsOf(note)], head.bottom + height + margin, width);
  [canvas.width, canvas.height] = [scale * (width + 2 * margin), scale * (foot.bottom + margin)];
  pen.fillStyle = themed("card");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  pen.drawImage(chart.canvas, margin, head.bottom + margin / 2, width, height);
  pen.fillStyle = themed("ink");
  pen.textBaseline = "middle";
  for (const word of [...head.words, ...foot.words]) {
    const { text, algorithm, x, y } = word;
    if (algorithm) paintMark(pen, algorithm, { x: x + 6, y }, 5);
    pen.font = fontOf(word);
    pen.fillText(text, x + (algorithm ? markRoom : 0), y);
  }
  canvas.toBlob((blob) => blob && download(`${name}.png`, blob));
}
