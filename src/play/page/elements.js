// Small helpers for the page's elements. Text always goes in as text, and never as markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`page.html has no element "${id}"`);
  return found;
}

/** @param {string} id */
export const canvasById = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

/** @param {string} id */
export const menuById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @param {string} id */
export function isInSight(id) {
  const { top, bottom } = byId(id).getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 */
export function newElement(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Leaves unchanged text alone, so that a selection in it lasts.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives a menu one option for each label, with the label's index as its value.
 * @param {HTMLSelectElement} menu
 * @param {string[]} labels
 */
export function fillMenu(menu, labels) {
  menu.replaceChildren(...labels.map((label, index) => new Option(label, String(index))));
}

/**
 * @param {number} value
 * @param {number} digits How many significant digits to keep.
 */
export const toDigits = (value, digits) => Number(value.toPrecision(digits));

/**
 * The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return toDigits(power * ([1, 2, 5].find((times) => times * power >= least) ?? 10), 1);
}
