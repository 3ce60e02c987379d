/** @typedef {(event: Event) => void} Listener */

/**
 * Builds an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | Listener>} attributes Functions
 *   listen to `click`, `change` or `keydown`. `patch` may hand them to an older element, so they
 *   must find elements through their event.
 * @param {...(Node | string)} children
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [`on${name}`]: value });
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string | Node} content @param {Listener} click @param {string} [style] */
export const button = (content, click, style) =>
  el("button", { type: "button", class: style, click }, content);

/** @param {...(Node | string)} content */
export const note = (...content) => el("p", { class: "note" }, ...content);

/** @param {...(Node | string)} content */
export const warning = (...content) => el("p", { class: "warning" }, ...content);

/** @param {Event} event @param {string} selector */
export const around = (event, selector) =>
  /** @type {HTMLElement} */ (/** @type {Element} */ (event.target).closest(selector));

/** @param {Event} event @param {string} selector Of their parent. */
export const inputsAround = (event, selector) => [
  ...around(event, selector).querySelectorAll("input"),
];

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
