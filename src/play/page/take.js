// Records what a tuning does with the script: how long it runs, its curve, and how far it goes.
import { playsDemo, recording } from './command.js';
import { scriptPlayer, startMotion, traceScript } from './motion.js';
import { demos } from './types.js';

/** @import {Columns, Input, Motion, Recipe, Take, Values} from './types.js' */

/** The most that is drawn, in seconds. */
const longestTake = 120;

/** A column is at rest within this share of its range, as it is for `settle run`. */
const restBand = 1e-3;

/**
 * The inputs that play while nobody is at the stage. A recording could not follow a change in them.
 * @param {Recipe} recipe
 * @param {Values} tuning
 */
export const scriptFor = (recipe, tuning) => (playsDemo && !recording && demos[recipe.name]?.fit?.(recipe, tuning)) || recipe.script;

/**
 * The inputs of one action of a demo, from time 0. Inputs that were given are returned whole.
 * @param {Recipe} recipe
 * @returns {Input[]}
 */
export function actionOf({ name, script }) {
  if (!playsDemo) return script;
  const action = demos[name]?.action?.(script) ?? script.filter(({ time }) => time === script[0].time);
  return action.map((input) => ({ ...input, time: input.time - action[0].time }));
}

/**
 * How long the motion goes on after the last input, or Infinity if that is over `limit`.
 * @param {Recipe} recipe
 * @param {Values} tuning
 * @param {number} limit In seconds.
 */
function timeToRest(recipe, tuning, limit) {
  const playTo = scriptPlayer(/** @type {Motion} */ (startMotion(recipe, tuning)), recipe.script);
  const lastInput = recipe.script.at(-1)?.time ?? 0;
  // The samples are closest at first, where the motion is quickest. Their uneven spacing cannot
  // keep step with an oscillation.
  const waits = Array.from({ length: 601 }, (_, index) => 2 * limit * (index / 600) ** 3);
  const rows = waits.map((wait) => {
    const motion = playTo(lastInput + wait);
    return recipe.resting.map((column) => motion.column(column));
  });
  const ends = recipe.resting.map((_, index) => {
    const offsets = rows.map((row) => Math.abs(row[index] - rows[600][index]));
    const band = restBand * Math.max(...offsets) + 1e-13 * Math.abs(rows[600][index]);
    return waits[offsets.map((offset) => offset > band).lastIndexOf(true)] ?? 0;
  });
  const end = Math.max(0, ...ends);
  return end > limit ? Infinity : end;
}

/**
 * How much of the script to draw, in seconds: until the motion rests, or 3 s of one that never does.
 * @param {Recipe} recipe
 * @param {Values} tuning
 */
export function durationOf(recipe, tuning) {
  if (recipe.durationGiven) return recipe.duration;
  let wait = timeToRest(recipe, tuning, longestTake);
  if (wait === Infinity) wait = timeToRest(recipe, tuning, 10 * longestTake) < Infinity ? longestTake : 3;
  const seconds = Math.max(0.1, (recipe.script.at(-1)?.time ?? 0) + (wait || 1));
  const decade = 10 ** Math.floor(Math.log10(seconds));
  const rounded = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100].map((tenths) => (tenths * decade) / 10);
  return Math.min(rounded.find((each) => each >= seconds) ?? seconds, longestTake);
}

/**
 * The lowest and highest finite value of each column.
 * @param {Columns[]} rows
 */
export function extentOf(rows) {
  /** @type {{low: Columns, high: Columns}} */
  const { low, high } = { low: {}, high: {} };
  for (const column in rows[0]) {
    [low[column], high[column]] = [Infinity, -Infinity];
    for (const row of rows) {
      if (!Number.isFinite(row[column])) continue;
      low[column] = Math.min(low[column], row[column]);
      high[column] = Math.max(high[column], row[column]);
    }
  }
  return { low, high };
}

/**
 * @param {Recipe} recipe
 * @param {Values} tuning One that the recipe accepts.
 * @returns {Take}
 */
export function recordTake(recipe, tuning) {
  const curve = traceScript(recipe, tuning, 60);
  return { recipe, tuning, curve, ...extentOf(curve.rows), metrics: {} };
}

/** Tells a stage how large to draw. The player updates it whenever the tuning changes. */
export class Framing {
  /**
   * @param {Take} original The tuning that the page was made with.
   * @param {Take[]} shown The current tuning, and then the pinned one.
   * @param {{low: Columns, high: Columns}[]} others What else must stay in view.
   */
  constructor(original, shown, others) {
    this.original = original;
    this.shown = shown;
    this.others = others;
  }

  get tuning() {
    return this.shown[0].tuning;
  }

  /**
   * The size that should fill the stage's usual space. It follows the tuning only part of the way,
   * so that a larger motion always looks larger, but never by more than `room` times.
   * @param {(take: Take) => number} sizeOf
   * @param {number} room
   */
  size(sizeOf, room) {
    return (Math.max(...this.shown.map(sizeOf)) + (room - 1) * sizeOf(this.original)) / room || 1;
  }

  /**
   * The lowest and highest values that these columns reach in anything that is drawn.
   * @param {string[]} columns
   */
  extent(...columns) {
    const all = [this.original, ...this.shown, ...this.others];
    return [
      Math.min(...all.flatMap(({ low }) => columns.map((column) => low[column] ?? Infinity))),
      Math.max(...all.flatMap(({ high }) => columns.map((column) => high[column] ?? -Infinity))),
    ];
  }
}
