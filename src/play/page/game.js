// The user's own game as a ghost: a recording from --against, or a rule from --rule.
import { recording, rule } from './command.js';
import { GapMeter } from './gap.js';
import { laneRates } from './lanes.js';
import { scriptPlayer, startMotion } from './motion.js';
import { ruleCopies, startRule } from './rule.js';
import { Runner } from './runner.js';

/** @import {Recording, Rule} from './command.js' */
/** @import {Columns, Curve, Motion, Take} from './types.js' */

/** @typedef {{label: string, curve: Curve, gap: import('./gap.js').Gap | undefined}} GameRun */

/**
 * The recorded columns at any time, on a straight line between two rows.
 * @param {Recording} recording
 * @param {number} time
 * @returns {Columns}
 */
export function recordedAt({ times, columns, whole }, time) {
  let [before, after] = [0, times.length - 1];
  while (after - before > 1) {
    const middle = (before + after) >> 1;
    if (times[middle] <= time) before = middle;
    else after = middle;
  }
  const share = time >= times[after] ? 1 : Math.max(0, (time - times[before]) / (times[after] - times[before]));
  const between = (/** @type {number[]} */ values) => values[before] + share * (values[after] - values[before]);
  return Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, whole.includes(name) ? Math.round(values[share < 1 ? before : after]) : between(values)]));
}

/**
 * The columns in which the game is drawn and measured. The script may move fewer axes than a stage does.
 * @param {Take} take
 */
export function gameColumns({ recipe, low }) {
  const columns = rule ? ruleCopies(rule, recipe, low).flat().map(({ column }) => column) : Object.keys(recording?.columns ?? {});
  // A flag such as `grounded` is all wrong if it is one frame late, which would hide the gap that matters.
  const wanted = columns.filter((column) => (rule ? recipe.columns.includes(column) : !recording?.whole.includes(column)));
  return wanted.length > 0 ? wanted : columns;
}

/**
 * Says what is compared with what, since a name that was not matched would go unnoticed otherwise.
 * @param {Take} take
 */
export function gameTitle(take) {
  const columns = gameColumns(take);
  if (!rule) {
    const leftOut = recording?.leftOut.length ? `. Give the inputs more axes to compare ${recording.leftOut.join(', ')} too.` : '';
    return `Your recording's ${columns.join(', ')}, against this tuning${leftOut}`;
  }
  const { variables, fps } = rule;
  const drawn = ruleCopies(rule, take.recipe, take.low).flat().filter(({ column }) => columns.includes(column));
  const states = [...new Set(drawn.map(({ state }) => variables[state].name))];
  return `Your rule's ${states.join(', ')} (on the stage at ${fps} fps), against this tuning's ${columns.join(', ')}`;
}

/**
 * @param {Rule} rule
 * @param {Take} take
 * @param {number} fps
 * @returns {Curve}
 */
function traceRule(rule, { recipe, tuning }, fps) {
  const runner = new Runner(startRule(rule, recipe, tuning), tuning, recipe.script, true);
  const times = Array.from({ length: Math.floor(recipe.duration * fps + 1e-6) + 1 }, (_, frame) => frame / fps);
  const rows = times.map((time) => {
    runner.runFrame(time);
    return runner.motion.read();
  });
  return { times, rows };
}

/** @param {Recording} recording */
const curveOfRecording = ({ times, columns }) => ({
  times,
  rows: times.map((_, row) => Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[row]]))),
});

/**
 * The game's curves for the script, each with its gap from the recipe at the game's own frames.
 * @param {Take} take
 * @returns {GameRun[]}
 */
export function runGame(take) {
  const { recipe, tuning } = take;
  /** @type {(label: string, curve: Curve) => GameRun} */
  const compared = (label, curve) => {
    const meter = new GapMeter(take, gameColumns(take));
    const playTo = scriptPlayer(/** @type {Motion} */ (startMotion(recipe, tuning)), recipe.script);
    curve.times.forEach((time, index) => {
      const exact = playTo(time).read();
      meter.add(exact, [exact, curve.rows[index]]);
    });
    return { label, curve, gap: meter.worst };
  };
  if (recording) return [compared(recording.name, curveOfRecording(recording))];
  const given = rule;
  if (!given) return [];
  const rates = [...new Set([...laneRates, given.fps])].sort((first, second) => first - second);
  return rates.map((fps) => compared(`${fps} fps`, traceRule(given, take, fps)));
}
