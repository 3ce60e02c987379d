const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/**
 * Rounds as the command line does: an exact half goes to the even digit.
 * @param {number} value @param {number} digits
 */
export function fixed(value, digits) {
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const rounded = isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value;
  return rounded.toFixed(digits).replace(/^-(?=[0.]*$)/, "");
}

/** @param {number} value */
const whole = (value) => fixed(value, 0).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} value */
export function plain(value) {
  const size = Math.abs(value);
  if (size >= 1e9) return value.toExponential(1).replace("+", "");
  if (size >= 100) return whole(value);
  return size >= 1 ? String(Number(fixed(value, size >= 10 ? 1 : 2))) : short.format(value);
}

/**
 * A share in whole percent, without the sign.
 * @param {Maybe} share
 */
export const percent = (share) => (share === null ? "–" : whole(100 * share));

/**
 * A mean with its unit. Shares all get one decimal, so that they line up.
 * @param {Maybe} value @param {Column["unit"]} unit
 */
export const aligned = (value, unit) =>
  value !== null && unit === "share" ? `${fixed(100 * value, 1)}%` : quantity(value, unit);

/**
 * A value with its unit.
 * @param {Maybe} value @param {Column["unit"]} unit
 */
export function quantity(value, unit) {
  if (value === null) return "–";
  if (unit === "share") return `${plain(100 * value)}%`;
  if (unit === "bytes") return `${plain(value / 2 ** 20)} MiB`;
  if (unit !== "milliseconds") return plain(value);
  return value < 1000 ? `${plain(value)} ms` : `${plain(value / 1000)} s`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Such as "2 of 42 scenarios", or just "42 scenarios".
 * @param {number} part @param {number} count @param {string} noun
 */
export const partOf = (part, count, noun) =>
  (part === count ? "" : `${whole(part)} of `) + counted(count, noun);

/** @param {number} mode */
export const modeName = (mode) => (mode ? "on" : "off");

/** @param {Run} run */
export const scenarioName = (run) =>
  `${run.Model}/${run.Scenario}, constraints ${modeName(run.Constrained)}`;

/** @type {Map<string, string>} */
let shortNames = new Map();

/** @param {Export["short_names"]} names */
export const useShortNames = (names) => (shortNames = new Map(Object.entries(names)));

/**
 * It differs from that of every other algorithm, and is the same in `analysis figure`.
 * @param {string} algorithm
 */
export const shortName = (algorithm) => shortNames.get(algorithm) ?? algorithm;

// eslint-disable-next-line no-control-regex
const terminalCodes = /\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\)|[ -/]*[0-~])/g;

/**
 * Without what a terminal would not print, such as colour codes.
 * @param {string} log
 */
export const printed = (log) => log.replace(terminalCodes, "").replace(/\r+\n?/g, "\n");
