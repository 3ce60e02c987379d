import { el } from "./dom.js";
import { shortName } from "./format.js";

// The first six are Okabe and Ito's. No 18 colours are safe for every reader, so each algorithm
// also has a shape of its own, and is named beside its marks wherever there is room.
const colours = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#8064c9",
  "#999933",
  "#808080",
  "#b0306a",
  "#44aa99",
  "#a6761d",
  "#6b8cff",
  "#ee6677",
  "#2e8b3d",
  "#c9b400",
  "#aa4499",
  "#5b8899",
];

// Outlines around the origin, of about radius 1. Each is used filled, and then hollow.
const outlines = [
  "M-.9 0a.9 .9 0 1 0 1.8 0a.9 .9 0 1 0 -1.8 0",
  "M0 -1.1L1.05 .8H-1.05z",
  "M-.8 -.8H.8V.8H-.8z",
  "M0 -1.15L1 0 0 1.15 -1 0z",
  "M0 1.1L1.05 -.8H-1.05z",
  "M-.35 -1.05h.7v.7h.7v.7h-.7v.7h-.7v-.7h-.7v-.7h.7z",
  "M0 -1.2L.33 -.4 1.18 -.33 .53 .22 .73 1.05 0 .6 -.73 1.05 -.53 .22 -1.18 -.33 -.33 -.4z",
  "M-1.1 0L.8 1.05V-1.05z",
  "M-.9 -.95H.9L-.9 .95H.9z",
  "M1.1 0L-.8 1.05V-1.05z",
  "M0 -.45l.55 -.55 .45 .45 -.55 .55 .55 .55 -.45 .45 -.55 -.55 -.55 .55 -.45 -.45 .55 -.55 " +
    "-.55 -.55 .45 -.45z",
  "M-1.15 -.45H1.15V.45H-1.15z",
];
const strokeWidth = 0.3;

/** @type {Map<string, number>} */
const positions = new Map();

/**
 * An algorithm keeps the look that it got when it was first seen.
 * @param {string} algorithm
 */
export function lookOf(algorithm) {
  const position = positions.get(algorithm) ?? positions.size;
  positions.set(algorithm, position);
  const colour = colours[position % colours.length];
  const isHollow = Math.floor(position / outlines.length) % 2 === 1;
  return { colour, outline: outlines[position % outlines.length], isHollow };
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string} algorithm
 * @param {{x: number, y: number}} centre @param {number} radius
 */
export function paintMark(pen, algorithm, { x, y }, radius) {
  const { colour, outline, isHollow } = lookOf(algorithm);
  const path = new Path2D(outline);
  pen.save();
  pen.transform(radius, 0, 0, radius, x, y);
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = strokeWidth;
  if (isHollow) pen.stroke(path);
  else pen.fill(path);
  pen.restore();
}

/** @param {string} name @param {Record<string, string | number>} attributes */
function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @param {string} algorithm */
export function markOf(algorithm) {
  const { colour, outline, isHollow } = lookOf(algorithm);
  const paint = { fill: isHollow ? "none" : colour, stroke: isHollow ? colour : "none" };
  const size = { viewBox: "-1.4 -1.4 2.8 2.8", width: 13, height: 13 };
  const mark = svg("svg", { ...size, "aria-hidden": "true" });
  mark.append(svg("path", { d: outline, ...paint, "stroke-width": strokeWidth }));
  return mark;
}

/**
 * The name, behind its mark.
 * @param {string} algorithm
 */
export const tag = (algorithm) =>
  el("span", { class: "tag", title: algorithm }, markOf(algorithm), shortName(algorithm));

/**
 * A bar for a table, in the algorithm's colour, or else in grey.
 * @param {string | null} algorithm @param {number} part Of the full length.
 * @param {string | Node} text
 */
export function bar(algorithm, part, text) {
  const colour = algorithm === null ? "var(--line)" : lookOf(algorithm).colour;
  return el("span", { class: "bar", style: `--look:${colour};--part:${part}` }, text);
}

/** @param {"ink" | "muted" | "line" | "card" | "accent" | "warn"} name */
export const themed = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
