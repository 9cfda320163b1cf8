// Keeps the visitor's place: the list of recipes, the address, and each recipe's setup over a reload.
import { recipes } from './data.js';
import { byId, menuById, newElement } from './elements.js';
import { SetupHistory } from './history.js';
import { fromAddress, toAddress } from './words.js';

/** @import {Recipe} from './types.js' */

/** Safari allows 100 changes of the address in 30 seconds. This is in milliseconds. */
const addressInterval = 350;

/**
 * Pages that are opened as files may share their storage, so a key names the file and what it was made with.
 * @param {Recipe} recipe
 */
const storageKey = (recipe) => `${location.pathname}#${toAddress(recipe, recipe.tuning)}`;

/**
 * A browser that blocks storage throws. The address still keeps the current tuning then.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/**
 * A setup is stored as addresses, so that it is checked as an address is.
 * @param {Recipe} recipe
 * @returns {import('./history.js').Setup | undefined}
 */
function storedSetup(recipe) {
  const addresses = withStorage((storage) => storage.getItem(storageKey(recipe)))?.split(' ') ?? [];
  const [tuning, source, pinned] = addresses.map((address) => fromAddress(address)?.tuning);
  return tuning && { tuning, source: source ?? tuning, pinned: pinned ?? null };
}

export class Places {
  /** @type {Map<Recipe, SetupHistory>} */
  histories = new Map();
  /** @type {Map<Recipe, HTMLAnchorElement>} Each recipe's link, which holds its latest tuning. */
  links = new Map();
  /** @type {string | null} An address that is waiting to be written. */
  unwritten = null;
  throttled = false;

  constructor() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
    const returns = arrival?.type === 'reload' || arrival?.type === 'back_forward';
    for (const recipe of recipes) {
      if (!returns) withStorage((storage) => storage.removeItem(storageKey(recipe)));
      const stored = storedSetup(recipe);
      this.histories.set(recipe, new SetupHistory(stored ?? { tuning: recipe.tuning, source: recipe.tuning, pinned: null }));
      // A reload can come before the address is written, so the stored tuning may be the newer.
      const current = location.hash.slice(1).split('&')[0] || recipes[0].name;
      if (stored && recipe.name === current) history.replaceState(null, '', `#${toAddress(recipe, stored.tuning)}`);
    }
    if (recipes.length > 1) this.listRecipes();
  }

  /** A wide window shows the links, and a narrow one the menu. */
  listRecipes() {
    const [list, menu] = [byId('recipes'), menuById('recipe-menu')];
    for (const use of new Set(recipes.map((recipe) => recipe.use))) {
      const links = newElement('div', { role: 'group', ariaLabel: use }, newElement('span', {}, use));
      const options = newElement('optgroup', { label: use });
      for (const recipe of recipes.filter((other) => other.use === use)) {
        const link = newElement('a', { href: this.addressOf(recipe), title: recipe.summary }, recipe.name);
        link.addEventListener('click', () => byId('stage').focus({ preventScroll: true }));
        this.links.set(recipe, link);
        links.append(link);
        options.append(new Option(recipe.name));
      }
      list.append(links);
      menu.append(options);
    }
    menu.addEventListener('change', () => (location.hash = this.addressOf([...this.links.keys()][menu.selectedIndex])));
    list.hidden = menu.hidden = false;
  }

  /** @param {Recipe} recipe */
  historyOf(recipe) {
    return /** @type {SetupHistory} */ (this.histories.get(recipe));
  }

  /** @param {Recipe} recipe */
  addressOf(recipe) {
    return `#${toAddress(recipe, this.historyOf(recipe).present.tuning)}`;
  }

  /**
   * The page has opened this recipe, so an address that is waiting is out of date.
   * @param {Recipe} recipe
   */
  arrive(recipe) {
    this.unwritten = null;
    for (const [other, link] of this.links) link.ariaCurrent = other === recipe ? 'page' : null;
    menuById('recipe-menu').value = recipe.name;
    this.store(recipe);
  }

  /** @param {Recipe} recipe */
  store(recipe) {
    const { tuning, source, pinned } = this.historyOf(recipe).present;
    const addresses = [tuning, source, pinned].map((each) => (each ? toAddress(recipe, each) : ''));
    withStorage((storage) => storage.setItem(storageKey(recipe), addresses.join(' ')));
    this.links.get(recipe)?.setAttribute('href', this.addressOf(recipe));
  }

  /**
   * Call it after each change of the recipe's setup.
   * @param {Recipe} recipe
   */
  keep(recipe) {
    this.store(recipe);
    this.unwritten = this.addressOf(recipe);
    if (!this.throttled) this.writeAddress();
  }

  writeAddress() {
    this.throttled = this.unwritten !== null;
    if (!this.throttled) return;
    setTimeout(() => this.writeAddress(), addressInterval);
    history.replaceState(null, '', this.unwritten);
    this.unwritten = null;
  }
}
