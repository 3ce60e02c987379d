// The page is drawn anew for each choice and each new run, but its elements stay. So do the things
// that live in them: focus, half-typed text, scroll positions and what is unfolded.

/** @param {Node} node */
const keyOf = (node) =>
  node instanceof Element
    ? `${node.nodeName} ${node.id} ${node.getAttribute("data-key")} ${node.classList[0]}`
    : node.nodeName;

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  if (old instanceof HTMLCanvasElement) return; // Its chart has set its size.
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  names.delete("open"); // The reader's to decide.
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    const isTyping = old === document.activeElement && old.defaultValue === fresh.defaultValue;
    if (!isTyping) old.value = fresh.value;
    old.checked = fresh.checked;
  }
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
    const { onclick, onchange, onkeydown } = fresh;
    Object.assign(old, { onclick, onchange, onkeydown });
  }
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  copyAttributes(old, fresh);
  updateChildren(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
}

/** @param {Element} parent @param {Node[]} children */
function updateChildren(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (!spare.get(keyOf(node))?.push(node)) spare.set(keyOf(node), [node]);
  }
  const twins = children.map((fresh) => spare.get(keyOf(fresh))?.pop());
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const [i, fresh] of children.entries()) {
    const old = twins[i];
    if (old) update(old, fresh);
    if (old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
  }
}

/**
 * Makes the parent's children like these. An old element is kept for a new one with the same tag,
 * id, `data-key` and first class.
 * @param {HTMLElement} parent @param {Node[]} children
 */
export function patch(parent, children) {
  const focused = document.activeElement;
  updateChildren(parent, children);
  const wasMoved = focused instanceof HTMLElement && focused !== document.activeElement;
  if (wasMoved) focused.focus({ preventScroll: true });
}
