// Plays one recipe: its script in a loop, or what the visitor does. It knows nothing of the document.
import { recording, rule } from './command.js';
import { recordedAt, runGame } from './game.js';
import { LaneGaps, Lanes } from './lanes.js';
import { startMotion } from './motion.js';
import { startRule } from './rule.js';
import { Runner } from './runner.js';
import { durationOf, extentOf, Framing, recordTake, scriptFor } from './take.js';
import { stages } from './types.js';

/** @import {Curve, Hands, Motion, Recipe, Scene, Take, Value, Values} from './types.js' */

/** @typedef {'main' | 'pinned' | 'game'} Actor A motion on the stage. */

/** How much of the visitor's own motion the chart shows, in seconds. */
export const liveSpan = 4;

/** How long the motion runs on after the script before it plays again, in seconds. */
const loopRest = 0.5;

/** One run of the motion from its start, with everything that runs beside it. */
class Playthrough {
  time = 0;
  live = false;
  /** @type {Value | null} Where the pointer put the target in the last frame. */
  pointedAt = null;
  /** @type {Map<Actor, Curve>} The last few seconds of each motion, while the visitor plays. */
  trails = new Map();
  ruleFrames = 0;

  /** @param {Framing} framing */
  constructor(framing) {
    const [take, pinned] = framing.shown;
    const { recipe } = take;
    /** @param {Take} take */
    const run = ({ tuning }) => new Runner(/** @type {Motion} */ (startMotion(recipe, tuning)), tuning, recipe.script);
    this.main = run(take);
    /** @type {Map<Actor, Runner>} */
    this.actors = new Map([['main', this.main]]);
    if (pinned) this.actors.set('pinned', run(pinned));
    if (rule) this.actors.set('game', new Runner(startRule(rule, recipe, take.tuning), take.tuning, recipe.script, true));
    this.rates = new Lanes(take);
    this.stage = stages[recipe.name](recipe, framing);
  }

  get runners() {
    return [...this.actors.values(), ...this.rates.runners];
  }

  /**
   * What is on the stage. A recording cannot respond to the visitor, so it shows only with the script.
   * @returns {[Actor, Scene][]}
   */
  scenes() {
    /** @type {[Actor, Scene][]} */
    const scenes = [...this.actors].map(([actor, runner]) => [actor, runner.scene(this.live)]);
    const [[, main]] = scenes;
    if (recording && !this.live) scenes.push(['game', { ...main, now: { ...main.now, ...recordedAt(recording, this.time) } }]);
    return scenes;
  }

  /** @param {import('./runner.js').Cue} cue */
  send(cue) {
    for (const runner of this.runners) {
      if (runner !== this.actors.get('pinned') || !('tuning' in cue)) runner.add(cue);
    }
  }

  /** Drops the rest of the script, and stops a target that it left moving. */
  goLive() {
    this.live = true;
    for (const actor of this.actors.keys()) this.trails.set(actor, { times: [], rows: [] });
    for (const runner of this.runners) runner.cues = runner.cues.filter((cue) => cue.time <= this.time);
    if ('to-velocity' in this.main.inputs) this.send({ time: this.time, name: 'to-velocity', value: [0, 0, 0] });
  }

  /**
   * Turns the visitor's input into cues. A target that the pointer moves in consecutive frames is a
   * drag, and not a series of jumps.
   * @param {Hands} hands
   * @param {number} dt
   */
  obey(hands, dt) {
    const { time } = this;
    const from = hands.pressed ? null : this.pointedAt;
    this.pointedAt = null;
    this.stage.play(hands, this.main.scene(true), dt, (name, given) => {
      // Stopping a target that is already still would only split the lanes' frames at the display's.
      if (name === 'to-velocity' && [given, this.main.inputs[name] ?? 0].flat().every((axis) => axis === 0)) return;
      const value = structuredClone(given);
      const pointed = name === 'to' && hands.pointing && this.main.motion.follow;
      if (pointed) this.pointedAt = value;
      this.send(pointed && from !== null ? { time, until: time + dt, from, to: value } : { time, name, value });
    });
  }

  /**
   * @param {number} dt
   * @param {LaneGaps} gaps
   */
  run(dt, gaps) {
    this.time += dt;
    for (const [actor, runner] of this.actors) {
      // The rule keeps the game's own frame rate, whatever the display's is.
      if (actor !== 'game' || !rule) runner.runFrame(this.time);
      else while ((this.ruleFrames + 1) / rule.fps <= this.time) runner.runFrame(++this.ruleFrames / rule.fps);
      const { times, rows } = this.trails.get(actor) ?? {};
      if (!times || !rows) continue;
      times.push(this.time);
      rows.push(runner.motion.read());
      while (times[0] < this.time - liveSpan) {
        times.shift();
        rows.shift();
      }
    }
    this.rates.runTo(this.time, gaps);
  }
}

/**
 * Records the current, pinned and original tunings with one script and one duration, so that they
 * can be compared. Earlier takes are used again where nothing has changed.
 * @param {Recipe} recipe
 * @param {Values[]} tunings The current one, and then the pinned one if there is one.
 * @param {Take[]} earlier
 */
function recordTakes(recipe, tunings, earlier) {
  const script = scriptFor(recipe, tunings[0]);
  const durations = tunings.map((tuning) => durationOf({ ...recipe, script }, tuning));
  const played = { ...recipe, script, duration: Math.max(...durations, recording?.times.at(-1) ?? 0) };
  const reusable = earlier.filter((take) => take.recipe.duration === played.duration && sameScript(take.recipe, played));
  const [original, ...shown] = [recipe.tuning, ...tunings].map(
    (tuning) => reusable.find((take) => take.tuning === tuning) ?? recordTake(played, tuning),
  );
  const game = runGame(shown[0]);
  // A rule may blow up, and the view must not follow it.
  return { game, framing: new Framing(original, shown, recording ? [extentOf(game[0].curve.rows)] : []) };
}

/** @type {(first: Recipe, second: Recipe) => boolean} */
const sameScript = (first, second) => JSON.stringify(first.script) === JSON.stringify(second.script);

export class Player {
  /**
   * @param {Recipe} recipe
   * @param {import('./history.js').Setup} setup Its tunings are ones that the recipe accepts.
   */
  constructor(recipe, { tuning, pinned }) {
    const { game, framing } = recordTakes(recipe, pinned ? [tuning, pinned] : [tuning], []);
    this.recipe = recipe;
    this.game = game;
    this.framing = framing;
    this.gaps = new LaneGaps(this.take);
    this.now = new Playthrough(framing);
  }

  get take() {
    return this.framing.shown[0];
  }

  /** @returns {Take | undefined} */
  get pinned() {
    return this.framing.shown[1];
  }

  /** @param {number} time How far into the script to start, in seconds. */
  restart(time = 0) {
    this.gaps = new LaneGaps(this.take);
    this.now = new Playthrough(this.framing);
    this.now.run(time, this.gaps);
  }

  takeOver() {
    if (this.now.live) return;
    this.gaps = new LaneGaps(this.take);
    this.now.goLive();
  }

  /**
   * Retunes in flight. It starts again if the pin, a start value or the script that is playing has changed.
   * @param {import('./history.js').Setup} setup
   */
  retune({ tuning, pinned }) {
    const [before, pinnedBefore] = this.framing.shown;
    const earlier = [this.framing.original, ...this.framing.shown];
    const { game, framing } = recordTakes(this.recipe, pinned ? [tuning, pinned] : [tuning], earlier);
    this.game = game;
    // The stage that is playing holds this object.
    Object.assign(this.framing, framing);
    const restarts =
      pinned !== (pinnedBefore?.tuning ?? null) ||
      this.recipe.fields.some(({ name, start }) => start && `${tuning[name]}` !== `${before.tuning[name]}`) ||
      (!this.now.live && !sameScript(before.recipe, this.take.recipe));
    if (restarts) return this.restart();
    this.gaps = new LaneGaps(this.take);
    this.now.send({ time: this.now.time, tuning });
  }

  /** Stalls the lanes. A stall at rest shows nothing, so the script is wound to its fastest moment. */
  hitch() {
    const { recipe, curve, low, high } = this.take;
    /** @type {(from: Record<string, number>, to: Record<string, number>) => number} As a share of the range. */
    const change = (from, to) => Math.max(...recipe.columns.map((name) => Math.abs(to[name] - from[name]) / (high[name] - low[name]) || 0));
    const changes = curve.rows.slice(1).map((row, frame) => change(curve.rows[frame], row));
    const fastest = changes.reduce((best, each, frame) => (each > changes[best] ? frame : best), 0);
    const [previous, latest] = this.now.trails.get('main')?.rows.slice(-2) ?? [];
    const pace = latest ? change(previous, latest) : (changes[Math.floor(this.now.time * 60)] ?? 0);
    if (pace < changes[fastest] / 4) this.restart(Math.max(0, curve.times[fastest] - 0.1));
    this.now.rates.hitch(this.now.time);
  }

  /**
   * @param {Hands} hands
   * @param {number} dt
   */
  runFrame(hands, dt) {
    const { now } = this;
    if (now.live) now.obey(hands, dt);
    now.run(dt, this.gaps);
    const end = Math.max(this.take.recipe.duration, now.rates.stalledUntil) + loopRest;
    if (!now.live && now.time > end) this.now = new Playthrough(this.framing);
  }
}
