// Joins the parts of the page: opens the recipe in the address, wires the buttons and runs the frames.
import { readPageColours, showStage } from './canvas.js';
import { showChart } from './chart.js';
import { recipes } from './data.js';
import { byId, canvasById, fillMenu, menuById, newElement, showText } from './elements.js';
import { HandWatcher } from './hands.js';
import { laneRates } from './lanes.js';
import { startMotion } from './motion.js';
import { showPanel } from './panel.js';
import { Places } from './places.js';
import { Player } from './player.js';
import { showLaneGaps, showMeasures, showTuningReadouts } from './readouts.js';
import { fromAddress } from './words.js';

/** Left alone for this long, in seconds, the page goes back to the script. */
const idleLimit = 5;

/** A frame longer than this, in seconds, means that the tab was hidden. The rest is not played. */
const longestPageFrame = 0.25;

class TuningPage {
  places = new Places();
  colours = readPageColours();
  hands = new HandWatcher(canvasById('stage'), () => this.takeOver());
  laneCanvases = laneRates.map(() => newElement('canvas', { ariaHidden: 'true' }));
  lanesInSight = true;
  paused = matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** The visitor is playing on a paused page, which will be still again when they stop. */
  woken = false;
  /** Something has changed that even a paused page must draw. */
  stale = true;
  idleTime = 0;
  /** @type {number | null} When the last frame began, in milliseconds. */
  lastFrame = null;

  constructor() {
    this.player = this.openAddress(recipes[0], recipes[0].tuning);
    this.showRecipe();
    const figures = this.laneCanvases.map((canvas, index) =>
      newElement('figure', { className: 'card' }, canvas, newElement('figcaption', {}, `${laneRates[index]} fps`)),
    );
    byId('lanes').append(...figures);
    this.listen();
    this.draw();
    requestAnimationFrame((time) => this.frame(time));
  }

  get running() {
    return !this.paused || this.woken;
  }

  listen() {
    /** @type {(target: EventTarget, type: string, act?: () => void) => void} */
    const on = (target, type, act) =>
      target.addEventListener(type, () => {
        act?.();
        this.stale = true;
      });
    on(byId('pause'), 'click', () => {
      this.paused = this.running;
      this.woken = false;
    });
    on(byId('pin'), 'click', () => {
      this.player.togglePin();
      showTuningReadouts(this.player);
    });
    on(byId('reset'), 'click', () => {
      this.retune(this.player.recipe.tuning);
      this.player.restart();
      showPanel(this.player, (tuning) => this.retune(tuning));
    });
    on(byId('hitch'), 'click', () => {
      this.paused = false;
      this.player.now.rates.hitch(this.player.now.time);
    });
    on(window, 'hashchange', () => {
      this.player = this.openAddress(this.player.recipe, this.player.take.tuning);
      this.showRecipe();
    });
    on(matchMedia('(prefers-color-scheme: dark)'), 'change', () => (this.colours = readPageColours()));
    on(byId('column'), 'change', () => showMeasures(this.player));
    on(window, 'resize');
    new IntersectionObserver((entries) => {
      this.lanesInSight = entries[entries.length - 1].isIntersecting;
      this.stale = true;
    }).observe(byId('lanes'));
  }

  /**
   * A player for what the address holds. If that is unusable, it plays the given recipe and tuning.
   * @param {import('./types.js').Recipe} recipe
   * @param {import('./types.js').Values} tuning
   */
  openAddress(recipe, tuning) {
    const place = location.hash ? fromAddress(location.hash) : { recipe: recipes[0], tuning: recipes[0].tuning };
    const usable = place && startMotion(place.recipe, place.tuning);
    showText(byId('notice'), usable ? '' : 'The address holds no tuning that this page can play, so it was ignored.');
    return usable ? new Player(place.recipe, place.tuning) : new Player(recipe, tuning);
  }

  showRecipe() {
    const { recipe, take, now } = this.player;
    this.woken = false;
    document.title = `settle ${recipe.name}`;
    showText(byId('name'), recipe.name);
    showText(byId('summary'), recipe.summary);
    showText(byId('hint'), now.stage.hint);
    // Lanes that are out of sight are not drawn, and must not keep the last recipe's picture.
    for (const canvas of this.laneCanvases) canvas.width = 0;
    fillMenu(menuById('column'), recipe.columns);
    showPanel(this.player, (tuning) => this.retune(tuning));
    showTuningReadouts(this.player);
    this.places.arrive(recipe, take.tuning);
  }

  /** @param {import('./types.js').Values} tuning */
  retune(tuning) {
    const { player } = this;
    if (!player.retune(tuning)) return false;
    // A still page shows where the new tuning would be at the same instant of the script.
    if (!this.running && !player.now.live) player.restart(player.now.time);
    showText(byId('notice'), '');
    showTuningReadouts(player, true);
    this.places.keep(player.recipe, tuning);
    this.stale = true;
    return true;
  }

  takeOver() {
    this.woken = true;
    this.player.takeOver();
  }

  /** @param {number} time In milliseconds. */
  frame(time) {
    const dt = Math.min((time - (this.lastFrame ?? time)) / 1000, longestPageFrame);
    this.lastFrame = time;
    if (this.running && dt > 0) {
      this.idleTime = this.hands.busy ? 0 : this.idleTime + dt;
      this.player.runFrame(this.hands.nextFrame(), dt);
      if (this.player.now.live && this.idleTime > idleLimit) this.player.restart();
      if (this.woken && !this.player.now.live) {
        this.woken = false;
        this.stale = true;
      }
    }
    if (this.running || this.stale) this.draw();
    requestAnimationFrame((next) => this.frame(next));
  }

  draw() {
    const { player, colours } = this;
    const { stage, main, ghost, rates, live, time } = player.now;
    showStage(canvasById('stage'), stage, colours, main.scene(live), ghost?.scene(live));
    showChart(canvasById('curve'), player, player.recipe.columns[menuById('column').selectedIndex], colours);
    rates.lanes.forEach((lane, index) => {
      if (!this.lanesInSight || !(lane.fresh || this.stale)) return;
      showStage(this.laneCanvases[index], stage, colours, lane.ours.scene(live), lane.usual?.scene(live));
      lane.fresh = false;
    });
    showLaneGaps(player);
    byId('lanes').classList.toggle('stalled', time < rates.stalledUntil);
    byId('driver').classList.toggle('live', live);
    showText(byId('driver'), live ? 'You' : 'Demo');
    showText(byId('pause'), this.running ? 'Pause' : 'Play');
    this.stale = false;
  }
}

const tuningPage = new TuningPage();

// Tests, and anyone at the browser's console, can read what the page is showing.
Object.assign(window, {
  settle: {
    scene: () => tuningPage.player.now.main.scene(tuningPage.player.now.live),
    curve: () => tuningPage.player.take.curve,
  },
});
