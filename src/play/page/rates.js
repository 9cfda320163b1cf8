// Draws the lanes: a row of three frame rates for settle, and one for the inexact method.
import { showStage } from './canvas.js';
import { rule } from './command.js';
import { byId, newElement, showText } from './elements.js';
import { gapInWords } from './gap.js';
import { laneRates } from './lanes.js';
import { usualName } from './motion.js';

const laneMethods = /** @type {const} */ (['exact', 'inexact']);

export class RatesView {
  canvases = laneMethods.map((method) =>
    laneRates.map((fps) => {
      const canvas = newElement('canvas', { ariaHidden: 'true' });
      byId(`${method}-lanes`).append(newElement('figure', { className: 'card' }, canvas, newElement('figcaption', {}, `${fps} fps`)));
      return canvas;
    }),
  );

  /** @param {import('./types.js').Recipe} recipe */
  open(recipe) {
    // Lanes that are out of sight are not drawn, and must not keep the last recipe's picture.
    for (const canvas of this.canvases.flat()) canvas.width = 0;
    byId('inexact').hidden = !rule && !recipe.usual;
    byId('inexact').className = rule ? 'game' : 'usual';
    showText(byId('inexact-name'), rule ? 'Your rule' : usualName(recipe));
    showText(byId('inexact-help'), rule ? rule.text : `What games usually do, once a frame: ${recipe.usual?.help}.`);
  }

  /**
   * @param {import('./player.js').Player} player
   * @param {import('./canvas.js').PageColours} colours
   * @param {boolean} all Otherwise only the lanes that have a new frame are drawn.
   */
  draw({ now, gaps }, colours, all) {
    const { stage, rates, live, time } = now;
    const accents = { exact: colours.accent, inexact: rule ? colours.game : colours.usual };
    rates.lanes.forEach((lane, index) => {
      if (!lane.fresh && !all) return;
      lane.fresh = false;
      laneMethods.forEach((method, row) => {
        const scene = lane[method]?.scene(live);
        if (scene) showStage(this.canvases[row][index], stage, { ...colours, accent: accents[method] }, [['main', scene]]);
      });
    });
    for (const method of laneMethods) showText(byId(`${method}-gap`), gapInWords(gaps[method].worst));
    byId('rates').classList.toggle('stalled', time < rates.stalledUntil);
    byId('drag-note').hidden = !live || !now.main.motion.follow;
  }
}
