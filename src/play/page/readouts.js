// Writes what the page says about a tuning: its metrics, its changes from the pin, and its gap from the game.
import { parameterOf } from './definition.js';
import { byId, menuById, newElement, showText, toDigits } from './elements.js';
import { gameTitle } from './game.js';
import { gapInWords } from './gap.js';
import { measuresOf } from './motion.js';

/** @import {Player} from './player.js' */
/** @import {Take} from './types.js' */

/** A slider that is still for this long, in milliseconds, has paused. */
const sliderPause = 120;
let metricsTimer = 0;

/** @param {Player} player */
export function showMetrics({ take, pinned }) {
  const column = menuById('column').value;
  /** @param {Take} each */
  const measured = (each) => (each.metrics[column] ??= measuresOf(each.recipe, each.tuning, column));
  const metrics = measured(take).map(({ label, text }) => {
    const ghosts = (pinned ? measured(pinned) : [])
      .filter((other) => other.label === label)
      .map((other) => newElement('dd', { className: 'pinned', title: 'Pinned' }, other.text));
    return newElement('div', {}, newElement('dt', {}, label), newElement('dd', {}, text), ...ghosts);
  });
  byId('metrics').replaceChildren(...metrics);
  byId('metrics').classList.remove('outdated');
}

/** @param {Player} player */
function showPin({ recipe, take, pinned }) {
  byId('pinned').hidden = !pinned;
  showText(byId('pin'), pinned ? 'Unpin' : 'Pin');
  if (!pinned) return;
  const changed = Object.keys({ ...pinned.tuning, ...take.tuning }).filter((name) => `${pinned.tuning[name]}` !== `${take.tuning[name]}`);
  const values = changed.map((name) => {
    const value = pinned.tuning[name];
    if (value === undefined) return parameterOf(recipe, name)?.optional ? `${name} unset` : '';
    return `${name}=${parameterOf(recipe, name)?.choices[Number(value)] ?? [value].flat().map((part) => toDigits(part, 4))}`;
  });
  showText(byId('pinned-values'), changed.length ? `Pinned: ${values.filter(Boolean).join(', ')}` : 'Pinned. Move a slider to compare.');
  /** @type {HTMLButtonElement} */ (byId('restore')).disabled = changed.length === 0;
}

/** @param {Player} player */
function showGame({ game, take }) {
  byId('game').hidden = game.length === 0;
  const rows = game.map(({ label, gap }) => newElement('div', {}, newElement('dt', {}, label), newElement('dd', {}, gapInWords(gap))));
  showText(byId('game-title'), gameTitle(take));
  byId('game-gaps').replaceChildren(...rows);
}

/**
 * @param {Player} player
 * @param {boolean} [sliding] More changes may follow at once. Measuring can take longer than a frame,
 *     so it waits for a pause, and the old metrics are faded until then.
 */
export function showReadouts(player, sliding = false) {
  showPin(player);
  showGame(player);
  clearTimeout(metricsTimer);
  if (!sliding) return showMetrics(player);
  byId('metrics').classList.add('outdated');
  metricsTimer = setTimeout(() => showMetrics(player), sliderPause);
}
