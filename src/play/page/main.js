// Joins the parts of the page: opens the recipe in the address, wires the buttons and runs the frames.
import { readPageColours, showStage } from './canvas.js';
import { showChart } from './chart.js';
import { playsDemo, recording, rule } from './command.js';
import { recipes } from './data.js';
import { byId, canvasById, isInSight, menuById, showText } from './elements.js';
import { routeFocus } from './focus.js';
import { gameColumns } from './game.js';
import { HandWatcher } from './hands.js';
import { scriptPlayer, startMotion } from './motion.js';
import { showPanel } from './panel.js';
import { Places } from './places.js';
import { Player } from './player.js';
import { RatesView } from './rates.js';
import { showMetrics, showReadouts } from './readouts.js';
import { clearRefusals } from './sliders.js';
import { actionOf } from './take.js';
import { demos } from './types.js';
import { Ways } from './ways.js';
import { fromAddress, toAddress } from './words.js';

/** Left alone for this long, in seconds, the page goes back to the script. */
const idleLimit = 5;

/** A frame longer than this, in seconds, means that the tab was hidden. The rest is not played. */
const longestPageFrame = 0.25;

class TuningPage {
  places = new Places();
  ways = new Ways();
  ratesView = new RatesView();
  colours = readPageColours();
  hands = new HandWatcher(canvasById('stage'), () => isInSight('stage') || isInSight('rates'), () => this.takeOver());
  paused = matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** The visitor is playing on a paused page, which will be still again when they stop. */
  woken = false;
  /** Something has changed that even a paused page must draw. */
  stale = true;
  idleTime = 0;
  /** @type {number | null} When the last frame began, in milliseconds. */
  lastFrame = null;

  constructor() {
    this.player = this.openAddress(recipes[0]);
    this.showRecipe();
    this.listen();
    routeFocus();
    this.draw();
    requestAnimationFrame((time) => this.frame(time));
  }

  get running() {
    return !this.paused || this.woken;
  }

  get history() {
    return this.places.historyOf(this.player.recipe);
  }

  listen() {
    /** @type {(target: EventTarget, type: string, act?: () => void) => void} */
    const on = (target, type, act) =>
      target.addEventListener(type, () => {
        act?.();
        this.stale = true;
      });
    /** @type {(act: () => void) => void} For a change that the panel's own controls did not make. */
    const replaceSetup = (act) => {
      act();
      this.applySetup();
      this.showPanel();
    };
    on(byId('pause'), 'click', () => {
      this.paused = this.running;
      this.woken = false;
    });
    on(byId('pin'), 'click', () => {
      const { tuning, pinned } = this.history.present;
      this.history.change({ pinned: pinned ? null : tuning });
      this.applySetup();
    });
    on(byId('restore'), 'click', () => replaceSetup(() => this.history.change({ tuning: this.player.pinned?.tuning })));
    on(byId('undo'), 'click', () => replaceSetup(() => this.history.undo()));
    on(byId('redo'), 'click', () => replaceSetup(() => this.history.redo()));
    on(byId('reset'), 'click', () => {
      replaceSetup(() => this.history.change({ tuning: this.player.recipe.tuning }));
      this.player.restart();
    });
    on(byId('hitch'), 'click', () => {
      this.paused = false;
      this.idleTime = 0;
      this.player.hitch();
    });
    window.addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
      event.preventDefault();
      // A number that is being typed is taken first, so it is what gets undone.
      if (document.activeElement?.matches('.box')) byId('stage').focus({ preventScroll: true });
      replaceSetup(() => (key === 'y' || event.shiftKey ? this.history.redo() : this.history.undo()));
    });
    for (const type of ['pointermove', 'pointerdown', 'keydown', 'input']) {
      byId('tuning').addEventListener(type, () => (this.idleTime = 0));
    }
    on(window, 'hashchange', () => {
      this.player = this.openAddress(this.player.recipe);
      this.showRecipe();
    });
    on(matchMedia('(prefers-color-scheme: dark)'), 'change', () => (this.colours = readPageColours()));
    on(byId('column'), 'change', () => showMetrics(this.player));
    on(window, 'resize');
    on(window, 'scroll');
  }

  /**
   * A player for what the address holds.
   * @param {import('./types.js').Recipe} fallback What to play if the address is unusable.
   */
  openAddress(fallback) {
    const place = fromAddress(location.hash || recipes[0].name);
    showText(byId('notice'), place ? '' : 'The address holds no tuning that this page can play, so it was ignored.');
    const recipe = place?.recipe ?? fallback;
    const history = this.places.historyOf(recipe);
    const words = (/** @type {import('./types.js').Values} */ tuning) => `${toAddress(recipe, tuning).split('&').sort()}`;
    if (place && words(place.tuning) !== words(history.present.tuning)) history.change({ tuning: place.tuning });
    return new Player(recipe, history.present);
  }

  showRecipe() {
    const { recipe, now } = this.player;
    this.woken = false;
    document.title = `settle ${recipe.name}`;
    showText(byId('name'), recipe.name);
    showText(byId('summary'), recipe.summary);
    showText(byId('hint'), now.stage.hint);
    const columns = new Set([...gameColumns(this.player.take), ...recipe.columns]);
    menuById('column').replaceChildren(...[...columns].map((column) => new Option(column)));
    this.ratesView.open(recipe);
    this.showPanel();
    this.showSetup(false);
    this.places.arrive(recipe);
  }

  showPanel() {
    showPanel(this.player, this.history, (changes, continues) => {
      this.history.change(changes, continues);
      this.applySetup(true);
    });
  }

  /**
   * Makes the player and the page follow the history's present setup.
   * @param {boolean} sliding More changes may follow at once.
   */
  applySetup(sliding = false) {
    const { player } = this;
    player.retune(this.history.present);
    // A still page shows where the new tuning would be at the same instant of the script.
    if (!this.running && !player.now.live) player.restart(player.now.time);
    this.idleTime = 0;
    clearRefusals();
    this.showSetup(sliding);
    this.places.keep(player.recipe);
  }

  /** @param {boolean} sliding */
  showSetup(sliding) {
    showReadouts(this.player, sliding);
    this.ways.show(this.player.take);
    // They are not disabled, since a click on Undo may first have to take a typed number.
    byId('undo').ariaDisabled = String(this.history.past.length === 0);
    byId('redo').ariaDisabled = String(this.history.future.length === 0);
    this.stale = true;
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
      const tuning = byId('tuning').querySelector(':is(input, select):is(:focus, :active)');
      this.idleTime = this.hands.busy || tuning ? 0 : this.idleTime + dt;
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
    const { now } = player;
    showStage(canvasById('stage'), now.stage, colours, now.scenes());
    showChart(canvasById('curve'), player, menuById('column').value, colours);
    if (isInSight('rates')) this.ratesView.draw(player, colours, this.stale);
    byId('driver').classList.toggle('live', now.live);
    showText(byId('driver'), now.live ? 'You' : 'Demo');
    showText(byId('pause'), this.running ? 'Pause' : 'Play');
    this.stale = false;
  }
}

for (const { name, tuning } of playsDemo && !recording && !rule ? recipes : []) {
  const opening = demos[name]?.opening ?? {};
  if (!Object.keys(opening).some((parameter) => parameter in tuning)) Object.assign(tuning, opening);
}

const tuningPage = new TuningPage();

// Tests, and anyone at the browser's console, can read what the page is showing.
Object.assign(window, {
  settle: {
    scene: (actor = 'main') => tuningPage.player.now.scenes().find(([each]) => each === actor)?.[1],
    curve: () => tuningPage.player.take.curve,
    take: () => tuningPage.player.take,
    /** @type {(times: number[], script?: 'action') => import('./types.js').Columns[]} */
    rowsAt(times, script) {
      const { recipe, tuning } = tuningPage.player.take;
      const motion = /** @type {import('./types.js').Motion} */ (startMotion(recipe, tuning));
      const playTo = scriptPlayer(motion, script ? actionOf(recipe) : recipe.script);
      return times.map((time) => playTo(time).read());
    },
  },
});
