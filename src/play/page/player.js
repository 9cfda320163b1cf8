// Plays one recipe: its script in a loop, or what the visitor does. It knows nothing of the page.
import { Lanes } from './lanes.js';
import { startMotion, traceScript } from './motion.js';
import { Runner } from './runner.js';
import { stages } from './types.js';

/** @typedef {{times: number[], rows: import('./types.js').Columns[]}} Curve */

/**
 * @typedef {object} Take A tuning, and the script's curve with it.
 * @property {import('./types.js').Values} tuning
 * @property {Curve} curve
 * @property {Record<string, {label: string, text: string}[]>} measures Those taken so far, by column.
 */

/** How much of the visitor's own motion the curve shows, in seconds. */
export const liveSpan = 4;

/** How long the motion runs on after the script before it plays again, in seconds. */
const loopRest = 0.5;

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {Take}
 */
function recordTake(recipe, tuning) {
  return { tuning, curve: traceScript(recipe, tuning, 60), measures: {} };
}

/**
 * The largest size of each column and input in any of the takes.
 * @param {import('./types.js').Recipe} recipe
 * @param {Take[]} takes
 */
function reachOfTakes(recipe, takes) {
  /** @type {import('./types.js').Columns} */
  const reach = {};
  /** @type {(name: string, value: number) => void} */
  const widen = (name, value) => {
    reach[name] = Math.max(reach[name] ?? 0, Number.isFinite(value) ? Math.abs(value) : 0);
  };
  for (const row of takes.flatMap((take) => take.curve.rows)) for (const name in row) widen(name, row[name]);
  for (const { name, value } of recipe.script) for (const axis of [value].flat()) widen(name, axis);
  return reach;
}

/** One run of the motion from its start, with everything that runs beside it. */
class Playthrough {
  time = 0;
  live = false;
  /** @type {import('./types.js').Value | null} Where the pointer put the target in the last frame. */
  pointedAt = null;
  /** @type {Curve[]} The latest of the visitor's motion, and of the pinned one. */
  trails = [];

  /**
   * @param {import('./types.js').Recipe} recipe
   * @param {Take} take
   * @param {Take | null} pinned
   * @param {import('./types.js').Columns} reach
   */
  constructor(recipe, take, pinned, reach) {
    /** @param {Take} take */
    const run = ({ tuning }) =>
      new Runner(/** @type {import('./types.js').Motion} */ (startMotion(recipe, tuning)), tuning, recipe.script);
    this.main = run(take);
    this.ghost = pinned && run(pinned);
    this.onStage = this.ghost ? [this.main, this.ghost] : [this.main];
    this.rates = new Lanes(recipe, take.tuning);
    this.stage = stages[recipe.name](recipe, reach);
  }

  /** @param {import('./runner.js').Cue} cue */
  send(cue) {
    for (const runner of [...this.onStage, ...this.rates.runners]) {
      if (runner !== this.ghost || !('tuning' in cue)) runner.add(cue);
    }
  }

  /** Drops the rest of the script, and stops a target that it left moving. */
  goLive() {
    this.live = true;
    this.trails = this.onStage.map(() => ({ times: [], rows: [] }));
    for (const runner of [...this.onStage, ...this.rates.runners]) {
      runner.cues = runner.cues.filter((cue) => cue.time <= this.time);
    }
    if ('to-velocity' in this.main.inputs) this.send({ time: this.time, name: 'to-velocity', value: [0, 0, 0] });
  }

  /**
   * A target that the pointer moves in one frame after another is a drag, and not a row of jumps.
   * @param {import('./types.js').Hands} hands
   * @param {number} dt
   */
  obey(hands, dt) {
    const { time } = this;
    const from = hands.pressed ? null : this.pointedAt;
    this.pointedAt = null;
    this.stage.play(hands, this.main.scene(true), dt, (name, given) => {
      // Saying again that the target is still would only split each lane's frames at the display's.
      if (name === 'to-velocity' && [given, this.main.inputs[name] ?? 0].flat().every((axis) => axis === 0)) return;
      const value = structuredClone(given);
      const pointed = name === 'to' && hands.pointing && this.main.motion.follow;
      if (pointed) this.pointedAt = value;
      this.send(pointed && from !== null ? { time, until: time + dt, from, to: value } : { time, name, value });
    });
  }

  /** @param {number} dt */
  run(dt) {
    this.time += dt;
    for (const runner of this.onStage) runner.runFrame(this.time);
    this.trails.forEach(({ times, rows }, index) => {
      times.push(this.time);
      rows.push(this.onStage[index].motion.read());
      while (times[0] < this.time - liveSpan) {
        times.shift();
        rows.shift();
      }
    });
    return this.rates.runTo(this.time);
  }
}

export class Player {
  /** @type {Take | null} */
  pinned = null;
  /** @type {{ours: number, usual: number} | null} The lanes' widest gaps, once there are any. */
  widest = null;

  /**
   * @param {import('./types.js').Recipe} recipe
   * @param {import('./types.js').Values} tuning One that the recipe accepts.
   */
  constructor(recipe, tuning) {
    this.recipe = recipe;
    this.original = recordTake(recipe, recipe.tuning);
    this.take = recordTake(recipe, tuning);
    this.now = this.newPlaythrough();
  }

  /** The stage also fits the original tuning, or else a smaller motion would only be zoomed in on. */
  newPlaythrough() {
    const reach = reachOfTakes(this.recipe, [this.original, this.take, this.pinned ?? this.take]);
    return new Playthrough(this.recipe, this.take, this.pinned, reach);
  }

  /** @param {number} time How far into the script to start, in seconds. */
  restart(time = 0) {
    this.widest = null;
    this.now = this.newPlaythrough();
    this.now.run(time);
  }

  takeOver() {
    if (this.now.live) return;
    this.widest = null;
    this.now.goLive();
  }

  togglePin() {
    this.pinned = this.pinned ? null : this.take;
    this.restart();
  }

  /**
   * Retunes in flight, unless a start value has changed.
   * @param {import('./types.js').Values} tuning
   * @returns {boolean} False if the tuning is refused, in which case nothing has changed.
   */
  retune(tuning) {
    if (!startMotion(this.recipe, tuning)) return false;
    const before = this.take.tuning;
    this.take = recordTake(this.recipe, tuning);
    this.widest = null;
    if (this.recipe.fields.some(({ name, start }) => start && `${tuning[name]}` !== `${before[name]}`)) this.restart();
    else this.now.send({ time: this.now.time, tuning });
    return true;
  }

  /**
   * @param {import('./types.js').Hands} hands
   * @param {number} dt
   */
  runFrame(hands, dt) {
    const { now } = this;
    if (now.live) now.obey(hands, dt);
    for (const { ours, usual } of now.run(dt)) {
      this.widest = { ours: Math.max(ours, this.widest?.ours ?? 0), usual: Math.max(usual, this.widest?.usual ?? 0) };
    }
    const end = Math.max(this.recipe.duration, now.rates.stalledUntil) + loopRest;
    if (!now.live && now.time > end) this.now = this.newPlaythrough();
  }
}
