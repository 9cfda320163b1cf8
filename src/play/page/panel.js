// The tuning panel: the menus of terms and presets, and the controls of the chosen terms.
import { byId, fillMenu, menuById } from './elements.js';
import { startMotion } from './motion.js';
import { fieldControls } from './sliders.js';
import { expresses, presetsOf, respell, termsIndex, termsOf, tuningWithout } from './terms.js';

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
      const { tuning: before } = history.present;
      const tuning = value === undefined ? tuningWithout(before, (name) => name === field.name) : { ...before, [field.name]: value };
      if (!startMotion(recipe, tuning)) return 'That does not fit with the other values.';
      change({ tuning }, continues);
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
    if (!startMotion(recipe, tuning)) return notify(`This motion cannot be given as ${label}.`);
    change({ tuning, source });
    shown = termsMenu.selectedIndex;
    showFields();
    if (!expresses(recipe, source, fields)) notify('These terms cannot give your motion, so this is the nearest. Other terms bring it back.');
  };
  presetsMenu.onchange = () => {
    const { label, tuning } = presetsOf(recipe, history.present.tuning)[presetsMenu.selectedIndex - 1];
    if (!startMotion(recipe, tuning)) return notify(`The preset ${label} does not fit with the other values.`);
    change({ tuning });
    termsMenu.selectedIndex = shown = termsIndex(recipe, tuning);
    showFields();
  };
  showFields();
}
