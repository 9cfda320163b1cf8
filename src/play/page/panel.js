// The tuning panel: the menus of terms and presets, and the controls of the chosen terms.
import { byId, fillMenu, menuById } from './elements.js';
import { fieldControls } from './sliders.js';
import { presetsOf, respell, termsIndex, termsOf } from './terms.js';

/**
 * Whether two curves of one script are apart by more than a thousandth of their size.
 * @param {import('./player.js').Curve} first
 * @param {import('./player.js').Curve} second
 * @param {string[]} columns
 */
function curvesDiffer(first, second, columns) {
  const pairs = first.rows.flatMap((row, frame) => columns.map((name) => [row[name], second.rows[frame][name]]));
  const size = pairs.reduce((most, [value]) => Math.max(most, Math.abs(value)), 0);
  return pairs.some(([one, other]) => Math.abs(one - other) > size / 1000);
}

/**
 * @param {import('./player.js').Player} player
 * @param {(tuning: import('./types.js').Values) => boolean} retune
 */
export function showPanel(player, retune) {
  const { recipe } = player;
  const [terms, presets] = [termsOf(recipe), presetsOf(recipe)];
  const [termsMenu, presetsMenu] = [menuById('terms'), menuById('presets')];

  /** @param {number} index Which terms to show. */
  const showFields = (index) => {
    termsMenu.selectedIndex = index;
    const rows = terms[index].fields.map((field) =>
      fieldControls(field, player.take.tuning[field.name], (value) => {
        const tuning = { ...player.take.tuning };
        if (value === undefined) delete tuning[field.name];
        else tuning[field.name] = value;
        if (!retune(tuning)) return false;
        presetsMenu.selectedIndex = 0;
        return true;
      }),
    );
    byId('fields').replaceChildren(...rows);
  };

  fillMenu(termsMenu, terms.map(({ label }) => label));
  fillMenu(presetsMenu, ['Custom', ...presets.map(({ label }) => label)]);
  presetsMenu.options[0].disabled = true;
  presetsMenu.selectedIndex = 0;
  /** @type {HTMLElement} */ (termsMenu.parentElement).hidden = terms.length < 2;
  /** @type {HTMLElement} */ (presetsMenu.parentElement).hidden = presets.length === 0;

  let shown = termsIndex(recipe, player.take.tuning);
  termsMenu.onchange = () => {
    const { label, fields } = terms[termsMenu.selectedIndex];
    const before = player.take;
    if (retune(respell(recipe, before.tuning, fields))) {
      shown = termsMenu.selectedIndex;
      if (curvesDiffer(before.curve, player.take.curve, recipe.columns))
        byId('notice').textContent = 'These terms cannot give the motion that you had, so it has changed.';
    } else byId('notice').textContent = `This motion cannot be put in the terms of ${label}.`;
    showFields(shown);
  };
  presetsMenu.onchange = () => {
    const { label, tuning } = presets[presetsMenu.selectedIndex - 1];
    if (retune(tuning)) shown = termsIndex(recipe, tuning);
    else byId('notice').textContent = `The recipe refuses the preset ${label}.`;
    showFields(shown);
  };
  showFields(shown);
}
