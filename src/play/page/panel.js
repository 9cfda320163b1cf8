// The tuning panel: the menus of terms and presets, and the controls of the chosen terms.
import { byId, fillMenu, menuById } from './elements.js';
import { isPlayable } from './motion.js';
import { fieldControls } from './sliders.js';
import { expresses, isSpelled, presetsOf, respell, termsIndex, termsOf, tuningWithout } from './terms.js';

/**
 * Why a tuning is refused. The fields that are in the way are those for which another value would do.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {import('./types.js').Field[]} others All but the one that was just changed.
 */
function conflictOf(recipe, tuning, others) {
  const inTheWay = others.filter(({ name, min, max }) => {
    const old = tuning[name];
    const withValue = (/** @type {number} */ value) => ({ ...tuning, [name]: Array.isArray(old) ? old.map(() => value) : value });
    return old !== undefined && [min, 0, 1, max].some((value) => isPlayable(recipe, withValue(value)));
  });
  const names = inTheWay.map(({ name }) => name).join(' or ');
  return names ? `That does not fit with ${names}; change that first.` : 'That does not fit with the other values, or with the inputs.';
}

/**
 * @param {import('./player.js').Player} player
 * @param {import('./history.js').SetupHistory} history
 * @param {(changes: Partial<import('./history.js').Setup>, continues?: boolean) => void} change
 */
export function showPanel(player, history, change) {
  // An address may mix spellings in a way that no terms have. Then it gets terms of its own.
  const { tuning: opened } = history.present;
  const isListed = termsOf(player.recipe).some(({ fields }) => Object.keys(opened).every((name) => fields.some((field) => field.name === name)));
  const recipe = isListed ? player.recipe : { ...player.recipe, tuning: opened };
  const [terms, presets] = [termsOf(recipe), presetsOf(recipe, recipe.tuning)];
  const [termsMenu, presetsMenu] = [menuById('terms'), menuById('presets')];
  const notify = (/** @type {string} */ text) => (byId('notice').textContent = text);
  let shown = termsIndex(recipe, history.present.tuning);

  /** @param {import('./types.js').Field} field */
  const fieldRow = (field) => {
    const isVector = Array.isArray(history.present.tuning[field.name]);
    const row = fieldControls(field, history.present.tuning[field.name], (value, continues) => {
      /** @param {import('./types.js').Values} before */
      const edited = (before) => (value === undefined ? tuningWithout(before, (name) => name === field.name) : { ...before, [field.name]: value });
      const tuning = edited(history.present.tuning);
      if (!isPlayable(recipe, tuning)) return conflictOf(recipe, tuning, terms[shown].fields.filter((other) => other !== field));
      change({ tuning, source: isSpelled(recipe, field.name) ? tuning : edited(history.present.source) }, continues);
      presetsMenu.selectedIndex = 0;
      // An unset vector has one box for all axes. The old row must first finish handling its event.
      if (isVector && value === undefined) setTimeout(() => row.replaceWith(fieldRow(field)));
      return '';
    });
    return row;
  };
  const showFields = () => byId('fields').replaceChildren(...terms[shown].fields.map(fieldRow));

  fillMenu(termsMenu, terms.map(({ label }) => label));
  fillMenu(presetsMenu, ['Custom', ...presets.map(({ label }) => label)]);
  termsMenu.selectedIndex = shown;
  presetsMenu.options[0].disabled = true;
  presetsMenu.selectedIndex = 0;
  /** @type {HTMLElement} */ (termsMenu.parentElement).hidden = terms.length < 2;
  /** @type {HTMLElement} */ (presetsMenu.parentElement).hidden = presets.length === 0;

  termsMenu.onchange = () => {
    const { label, fields } = terms[termsMenu.selectedIndex];
    const { source } = history.present;
    const tuning = respell(recipe, source, fields);
    // The menu stays on refused terms, or the arrow keys could never get past them.
    if (!isPlayable(recipe, tuning)) return notify(`This motion cannot be given as ${label}.`);
    change({ tuning, source });
    shown = termsMenu.selectedIndex;
    showFields();
    if (!expresses(recipe, source, fields)) notify('These terms cannot give your motion, so this is the nearest. Other terms bring it back.');
  };
  presetsMenu.onchange = () => {
    const { label, tuning } = presetsOf(recipe, history.present.tuning)[presetsMenu.selectedIndex - 1];
    if (!isPlayable(recipe, tuning)) return notify(`The preset ${label} does not fit with the other values.`);
    change({ tuning });
    termsMenu.selectedIndex = shown = termsIndex(recipe, tuning);
    showFields();
  };
  showFields();
}
