// Places names in a scatter plot, each nearer to its own mark than to any other. Chart.js has
// nothing for that.

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {Spot & {name: string}} Named */
/** @typedef {Spot & {width: number}} Box Around its centre. */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Area */

const nameHeight = 13;
const hidingDistance = 4;
const reaches = [7, 10, 15, 22, 30];

/** To the right first, then to the left, then ever more steeply. */
const directions = Array.from({ length: 16 }, (_, i) =>
  [Math.cos, Math.sin].map((part) => Math.round(1000 * part((i * Math.PI) / 8)) / 1000),
).sort((a, b) => Math.abs(a[1]) - Math.abs(b[1]));

/** @param {Box} box @param {Spot} spot */
export const nearestIn = (box, { x, y }) => ({
  x: Math.min(Math.max(x, box.x - box.width / 2), box.x + box.width / 2),
  y: Math.min(Math.max(y, box.y - nameHeight / 2), box.y + nameHeight / 2),
});

/** @param {Box} box @param {Spot} spot */
export function distance(box, spot) {
  const { x, y } = nearestIn(box, spot);
  return Math.hypot(x - spot.x, y - spot.y);
}

/** @param {Box} a @param {Box} b */
const touch = (a, b) =>
  Math.abs(a.y - b.y) < nameHeight && Math.abs(a.x - b.x) < (a.width + b.width) / 2 + 5;

/**
 * Those that cannot be taken for another mark's, the clearest first.
 * @param {Box} own The mark, with the width of its name. @param {Spot[]} others @param {Area} area
 */
function placesFor(own, others, { left, right, top, bottom }) {
  const { width } = own;
  const places = reaches.flatMap((reach) =>
    directions.flatMap(([dx, dy]) =>
      // Straight above or below its mark, a name may also slide to either side.
      (dx === 0 ? [0, 0.5, -0.5, 0.9, -0.9] : [Math.sign(dx)]).flatMap((side) => {
        const x = own.x + reach * dx + (side * width) / 2;
        const y = own.y + reach * dy + (Math.sign(dy) * nameHeight) / 2;
        const lead = Math.min(...others.map((other) => distance({ x, y, width }, other))) - reach;
        const isInside = x - width / 2 > left && x + width / 2 < right && y > top && y < bottom;
        return lead > 1.5 && isInside ? { x, y, width, cost: reach - 2 * Math.min(lead, 8) } : [];
      }),
    ),
  );
  return places.sort((a, b) => a.cost - b.cost);
}

/**
 * Marks that hide one another share a label.
 * @param {Named[]} marks
 */
function heapsOf(marks) {
  /** @type {Named[][]} */
  const heaps = [];
  for (const mark of marks) {
    const heap = heaps.find(([{ x, y }]) => Math.hypot(x - mark.x, y - mark.y) < hidingDistance);
    if (!heap?.push(mark)) heaps.push([mark]);
  }
  return heaps;
}

/**
 * The marks with the fewest places choose first, and leave the others one if they can. One in a
 * crowd may get none.
 * @param {Named[]} marks @param {(text: string) => number} widthOf @param {Area} area
 */
export function placeNames(marks, widthOf, area) {
  const placed = [];
  let waiting = heapsOf(marks).map((heap) => {
    const [mark, text] = [heap[0], heap.map(({ name }) => name).join(", ")];
    const others = marks.filter((other) => !heap.includes(other));
    return { mark, text, places: placesFor({ ...mark, width: widthOf(text) }, others, area) };
  });
  while ((waiting = waiting.filter(({ places }) => places.length > 0)).length > 0) {
    const [first, ...rest] = waiting.sort((a, b) => a.places.length - b.places.length);
    const spares = (/** @type {Box} */ a) =>
      rest.every(({ places }) => places.some((b) => !touch(a, b)));
    const box = first.places.find(spares) ?? first.places[0];
    placed.push({ mark: first.mark, text: first.text, box });
    waiting = rest.map((label) => ({
      ...label,
      places: label.places.filter((b) => !touch(box, b)),
    }));
  }
  return placed;
}
