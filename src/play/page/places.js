// Keeps the visitor's place: the list of recipes, and the recipe and tuning in the address.
import { recipes } from './data.js';
import { byId, newElement } from './elements.js';
import { toAddress } from './words.js';

/** Safari allows 100 changes of the address in 30 seconds. This is in milliseconds. */
const addressInterval = 350;

/**
 * A reload can come before the address is written, and it is too late to write it then. So every
 * change also goes at once into the tab's storage, which has no limit on how often.
 * @param {string} address It is empty if there has been no change.
 * @returns {string} The address that was stored before.
 */
function swapStoredAddress(address) {
  try {
    const before = sessionStorage.getItem('settle-address');
    sessionStorage.setItem('settle-address', address);
    return before ?? '';
  } catch {
    return ''; // A browser that blocks storage still has the address itself.
  }
}

export class Places {
  /** @type {Map<string, HTMLAnchorElement>} Each recipe's link, which holds its latest tuning. */
  links = new Map();
  /** @type {string | null} An address that is waiting its turn. */
  unwritten = null;
  resting = false;

  constructor() {
    const stored = swapStoredAddress('');
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    if (stored.startsWith('#') && arrival?.type === 'reload') history.replaceState(null, '', stored);

    const list = byId('recipes');
    list.hidden = recipes.length < 2;
    for (const use of new Set(recipes.map((recipe) => recipe.use))) {
      const group = newElement('div', { role: 'group', ariaLabel: use }, newElement('span', {}, use));
      for (const recipe of recipes.filter((other) => other.use === use)) {
        const link = newElement('a', { href: '#', title: recipe.summary }, recipe.name);
        // A click that counts no presses came from the keys, which are many tabs away from the stage.
        link.addEventListener('click', (event) => event.detail === 0 && byId('stage').focus());
        this.links.set(recipe.name, link);
        this.pointLink(recipe, recipe.tuning);
        group.append(link);
      }
      if (!list.hidden) list.append(group);
    }
  }

  /**
   * @param {import('./types.js').Recipe} recipe
   * @param {import('./types.js').Values} tuning
   */
  pointLink(recipe, tuning) {
    const link = /** @type {HTMLAnchorElement} */ (this.links.get(recipe.name));
    link.hash = toAddress(recipe, tuning);
    return link;
  }

  /**
   * The page has opened this recipe, so whatever waits to be written is out of date.
   * @param {import('./types.js').Recipe} recipe
   * @param {import('./types.js').Values} tuning
   */
  arrive(recipe, tuning) {
    this.unwritten = null;
    swapStoredAddress('');
    const current = this.pointLink(recipe, tuning);
    for (const link of this.links.values()) link.ariaCurrent = link === current ? 'page' : null;
    const list = byId('recipes');
    list.scrollLeft = current.offsetLeft - (list.clientWidth - current.offsetWidth) / 2;
  }

  /**
   * @param {import('./types.js').Recipe} recipe
   * @param {import('./types.js').Values} tuning
   */
  keep(recipe, tuning) {
    this.unwritten = this.pointLink(recipe, tuning).hash;
    swapStoredAddress(this.unwritten);
    if (!this.resting) this.write();
  }

  write() {
    this.resting = this.unwritten !== null;
    if (!this.resting) return;
    setTimeout(() => this.write(), addressInterval);
    history.replaceState(null, '', this.unwritten);
    this.unwritten = null;
  }
}
