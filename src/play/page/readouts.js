// Writes what the page says about a tuning: its measures, the lanes' gaps and the ways out.
import { byId, menuById, newElement, showText, toDigits } from './elements.js';
import { measuresOf, usualName } from './motion.js';
import { waysOut } from './words.js';

/**
 * Browsers may withhold the clipboard from a page that is opened as a file. Then the text is
 * selected and copied the old way, and if that fails too, it is left selected for the visitor.
 * @param {HTMLElement} source
 */
async function copyTextOf(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? '');
    return true;
  } catch {
    getSelection()?.selectAllChildren(source);
    return document.execCommand('copy');
  }
}

/** @param {{label: string, text: string}} way */
function wayOutRow({ label, text }) {
  const source = newElement('pre', {}, text);
  source.dataset.way = label;
  const button = newElement('button', { type: 'button', title: `Copy: ${label}`, ariaLive: 'polite' }, 'Copy');
  button.addEventListener('click', async () => {
    button.textContent = (await copyTextOf(source)) ? 'Copied' : 'Copy it by hand';
    setTimeout(() => (button.textContent = 'Copy'), 2000);
  });
  return newElement('div', { className: 'way' }, newElement('h3', {}, label), source, button);
}

/** A slider that is still for this long, in milliseconds, has paused. */
const sliderPause = 120;
let measuresTimer = 0;

/** @param {import('./player.js').Player} player */
export function showMeasures({ recipe, take, pinned }) {
  const column = recipe.columns[menuById('column').selectedIndex];
  /** @param {import('./player.js').Take} each */
  const measured = (each) => (each.measures[column] ??= measuresOf(recipe, each.tuning, column));
  const measures = measured(take).map(({ label, text }) => {
    const ghosts = (pinned ? measured(pinned) : [])
      .filter((other) => other.label === label)
      .map((other) => newElement('dd', { className: 'ghost', title: 'Pinned' }, other.text));
    return newElement('div', {}, newElement('dt', {}, label), newElement('dd', {}, text), ...ghosts);
  });
  byId('measures').replaceChildren(...measures);
  byId('measures').classList.remove('outdated');
}

/**
 * @param {import('./player.js').Player} player
 * @param {boolean} [sliding] More changes may follow at once. Measuring can take longer than a frame,
 *     so it waits for a pause, and the old figures are faded until then.
 */
export function showTuningReadouts(player, sliding = false) {
  const { recipe, take, pinned } = player;
  byId('ways').replaceChildren(...waysOut(recipe, take.tuning).map(wayOutRow));

  clearTimeout(measuresTimer);
  if (sliding) {
    byId('measures').classList.add('outdated');
    measuresTimer = setTimeout(() => showMeasures(player), sliderPause);
  } else showMeasures(player);

  const differences = Object.entries(pinned?.tuning ?? {})
    .filter(([name, value]) => `${value}` !== `${take.tuning[name]}`)
    .map(([name, value]) => {
      const choice = recipe.fields.find((field) => field.name === name)?.choices[Number(value)];
      return `${name}=${choice ?? [value].flat().map((part) => toDigits(part, 4))}`;
    });
  byId('pinned').hidden = !pinned;
  showText(byId('pinned'), differences.length ? `Pinned: ${differences.join(' ')}` : 'Pinned. Move a slider to compare.');
  showText(byId('pin'), pinned ? 'Unpin' : 'Pin');
}

/** @param {number | undefined} gap */
function gapInWords(gap) {
  if (gap === undefined) return 'not yet measured';
  if (!Number.isFinite(gap)) return 'blown up';
  if (gap === 0) return 'identical';
  return gap < 1e-9 ? 'under 1e-9 apart' : `${gap < 1e-3 || gap >= 1e6 ? gap.toExponential(1) : toDigits(gap, 2)} apart`;
}

/** @param {import('./player.js').Player} player */
export function showLaneGaps({ recipe, now, widest }) {
  const hasUsual = now.rates.lanes[0].usual !== null;
  byId('usual').hidden = !hasUsual;
  showText(byId('our-gap'), gapInWords(widest?.ours));
  showText(byId('usual-gap'), hasUsual ? gapInWords(widest?.usual) : '');
  showText(byId('usual-name'), hasUsual ? usualName(recipe) : '');
  const sentences = [
    `The widest gap so far in ${now.rates.columns.join(' or ')}, taken six times a second, when all three end a frame together.`,
    hasUsual ? 'settle takes each input at its instant; the usual method takes it once a frame.' : '',
    now.live && now.main.motion.follow ? 'Each lane sees a dragged target only on its own frames, which can leave a gap.' : '',
  ];
  showText(byId('gap-method'), sentences.join(' ').trim());
}
