import { around, button, download, el, note } from "./dom.js";
import { counted } from "./format.js";
import { patch } from "./patch.js";
import { remember, setting } from "./settings.js";

const pageSize = 100;
const collator = new Intl.Collator("en", { numeric: true });

/** @type {Map<string, number>} How many rows the reader has asked for, by table. */
const lengths = new Map();

/**
 * Text that a spreadsheet would run as a formula gets an apostrophe.
 * @param {string | Maybe} value
 */
function csvField(value) {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {string} name @param {() => (string | Maybe)[][]} lines */
function csvButton(name, lines) {
  const save = () => {
    const text = lines().map((line) => `${line.map(csvField).join(",")}\r\n`);
    download(`${name}.csv`, new Blob(text, { type: "text/csv" }));
  };
  return el(
    "button",
    { class: "save", "aria-label": `Download ${name} as CSV`, click: save },
    "CSV",
  );
}

/**
 * Missing values come last either way.
 * @param {Cell["value"]} a @param {Cell["value"]} b @param {number} sign
 */
function compare(a, b, sign) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return sign * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));
}

/** @param {Heading} heading */
const styleOf = ({ isName, isText }) => (isName ? "text name" : isText && "text");

/**
 * The cell of a place in a list.
 * @param {number} position From 0.
 */
export const numbered = (position) => ({ content: String(position + 1), value: position + 1 });

/** @param {Heading} heading */
const idOf = ({ id, text }) => id ?? text;

/**
 * By which column the address sorts a table. It goes by name, since columns come and go.
 * @param {string} name
 */
function orderOf(name) {
  const [, column, direction] = /^(.*):(\w+)$/s.exec(setting(`${name}-sort`) ?? "") ?? [];
  return { column, direction: direction === "descending" ? direction : "ascending" };
}

/**
 * @template Item
 * @param {string} name
 * @param {(Heading & {cell: (item: Item) => Cell, key?: (item: Item) => Cell["value"]})[]} headings
 * @param {Item[]} items
 */
function inOrder(name, headings, items) {
  const { column, direction } = orderOf(name);
  const heading = headings.find((other) => idOf(other) === column);
  if (!heading) return items;
  const key = heading.key ?? ((item) => heading.cell(item).value);
  return items
    .map((item) => ({ item, value: key(item) }))
    .sort((a, b) => compare(a.value, b.value, direction === "descending" ? -1 : 1))
    .map(({ item }) => item);
}

/**
 * Each line ends with what the figures rest on, so that the file can be read without the page.
 * @template Item
 * @param {(Heading & {cell: (item: Item) => Cell})[]} headings @param {Item[]} items
 * @param {Record<string, string | number>} about
 */
function linesOf(headings, items, about) {
  const fieldsOf = (/** @type {Heading} */ { fields, text }) => fields ?? [text];
  const counts = headings.flatMap(
    (heading) => heading.behind?.map((n, i) => [`Scenarios of ${fieldsOf(heading)[i]}`, n]) ?? [],
  );
  const facts = [...counts, ...Object.entries(about)];
  return [
    [...headings.flatMap(fieldsOf), ...facts.map(([name]) => name)],
    ...items.map((item) => [
      ...headings.map(({ cell }) => cell(item)).flatMap(({ exact, value }) => exact ?? [value]),
      ...facts.map(([, fact]) => fact),
    ]),
  ];
}

/** @param {Heading[]} headings */
function groupRow(headings) {
  const row = el("tr", { class: "groups" });
  for (const [i, heading] of headings.entries()) {
    const { group } = heading;
    if (!group) row.append(el("td", { class: styleOf(heading) }));
    else if (headings[i - 1]?.group === group) row.cells[row.cells.length - 1].colSpan++;
    else row.append(el("th", { scope: "colgroup" }, group));
  }
  return row;
}

/**
 * A table that sorts by any column, shows a page at a time and downloads as CSV.
 * @template Item
 * @param {string} name
 * @param {(Heading & {cell: (item: Item) => Cell, key?: (item: Item) => Cell["value"]})[]} headings
 *   `key` sorts without building cells.
 * @param {Item[]} items
 * @param {object} [options]
 * @param {(item: Item) => string} [options.identify] Lets the focus follow a row that moves.
 * @param {Record<string, string | number>} [options.about] For the CSV file: what it rests on.
 * @param {() => (string | Maybe)[][]} [options.lines] For the CSV file, if not the table's own.
 */
export function table(name, headings, items, { identify, about = {}, lines } = {}) {
  const sorted = () => inOrder(name, headings, items);

  /** @param {Heading} heading */
  const headerCell = (heading) => {
    const { column, direction } = orderOf(name);
    const isSorted = column === idOf(heading);
    const sort = (/** @type {Event} */ event) => {
      const down = isSorted ? direction !== "descending" : heading.descending;
      remember(`${name}-sort`, [`${idOf(heading)}:${down ? "descending" : "ascending"}`]);
      patch(around(event, ".figure"), parts());
    };
    const attributes = { scope: "col", title: heading.hint, "aria-sort": isSorted && direction };
    const content = [button(heading.content ?? heading.text, sort), heading.below ?? ""];
    const identity = { class: styleOf(heading), "data-key": idOf(heading) };
    return el("th", { ...attributes, ...identity }, ...content);
  };

  /** @param {(heading: typeof headings[0]) => string | Node} contentOf */
  const cells = (contentOf) => headings.map((h) => el("td", { class: styleOf(h) }, contentOf(h)));

  /** @param {Item} item */
  const bodyRow = (item) =>
    el("tr", { "data-key": identify?.(item) }, ...cells(({ cell }) => cell(item).content));

  /** @returns {Node[]} */
  function parts() {
    const shown = lengths.get(name) ?? pageSize;
    const head = el("thead", {}, el("tr", {}, ...headings.map(headerCell)));
    if (headings.some(({ group }) => group)) head.prepend(groupRow(headings));
    const body = el("tbody", {}, ...sorted().slice(0, shown).map(bodyRow));
    const whole = el("table", { id: `${name}-table` }, head, body);
    if (headings.some(({ foot }) => foot)) {
      whole.append(el("tfoot", {}, el("tr", {}, ...cells(({ foot }) => foot ?? ""))));
    }
    const more = (/** @type {Event} */ event) => {
      lengths.set(name, shown + 5 * pageSize);
      patch(around(event, ".figure"), parts());
    };
    const rest = note(`${shown} of ${counted(items.length, "row")}. `, button("Show more", more));
    return [
      csvButton(name, lines ?? (() => linesOf(headings, sorted(), about))),
      el("div", { class: "scroll" }, whole),
      ...(items.length > shown ? [rest] : []),
    ];
  }

  return el("div", { class: "figure", "data-key": name }, ...parts());
}
