// The user's own game as a ghost: a recording from --against, or a rule from --rule.
import { recording, rule } from './command.js';
import { axesOf, GapMeter } from './gap.js';
import { laneRates } from './lanes.js';
import { scriptPlayer, startMotion } from './motion.js';
import { Runner } from './runner.js';

/** @import {Recording, Rule} from './command.js' */
/** @import {Columns, Curve, Motion, Recipe, Take, Values} from './types.js' */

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
 * Runs the rule once a step, on each axis. The recipe runs beside it only to move the target, and to
 * fill the columns that the rule does not have.
 * @param {Rule} rule
 * @param {Recipe} recipe
 * @param {Values} tuning
 * @returns {Motion}
 */
export function startRule(rule, recipe, tuning) {
  const exact = /** @type {Motion} */ (startMotion(recipe, tuning));
  const first = exact.read();
  const columns = new Set(recipe.columns.flatMap((column) => (`to-${column}` in first ? axesOf(column, first) : [])));
  if (columns.size === 0) for (const axis of axesOf(recipe.columns[0], first)) columns.add(axis);
  const axes = [...columns].map((column) => {
    const variables = [...rule.start];
    if (!rule.startGiven || column !== recipe.columns[0]) variables[rule.position] = first[column];
    return { column, variables, velocity: 0 };
  });
  /** @type {Values} */
  const inputs = {};
  const read = () => {
    const row = exact.read();
    for (const { column, variables, velocity } of axes) {
      row[column] = variables[rule.position];
      if (`v${column}` in row) row[`v${column}`] = velocity;
    }
    return row;
  };
  return {
    input(name, value) {
      inputs[name] = value;
      exact.input(name, value);
    },
    step(dt) {
      exact.step(dt);
      const row = exact.read();
      axes.forEach((axis, index) => {
        const { column, variables } = axis;
        for (const { variable, input } of rule.driven) {
          const target = input === 'to' ? row[`to-${column}`] : undefined;
          variables[variable] = target ?? [inputs[input]].flat()[index] ?? variables[variable];
        }
        const before = variables[rule.position];
        rule.frame(variables, dt);
        axis.velocity = (variables[rule.position] - before) / dt;
      });
    },
    tune: (next) => exact.tune(next),
    column: (name) => read()[name],
    read,
  };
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
  /** @type {(label: string, curve: Curve, columns: string[]) => GameRun} */
  const compared = (label, curve, columns) => {
    const meter = new GapMeter(take, columns);
    const playTo = scriptPlayer(/** @type {Motion} */ (startMotion(recipe, tuning)), recipe.script);
    curve.times.forEach((time, index) => {
      const exact = playTo(time).read();
      meter.add(exact, [exact, curve.rows[index]]);
    });
    return { label, curve, gap: meter.worst };
  };
  if (recording) {
    // A flag such as `grounded` is all wrong if it is one frame late, which would hide the gap that matters.
    const recorded = Object.keys(recording.columns);
    const charted = recorded.filter((column) => recipe.columns.includes(column));
    return [compared(recording.name, curveOfRecording(recording), charted.length > 0 ? charted : recorded)];
  }
  const given = rule;
  if (!given) return [];
  const rates = [...new Set([...laneRates, given.fps])].sort((first, second) => first - second);
  return rates.map((fps) => compared(`${fps} fps`, traceRule(given, take, fps), recipe.columns));
}
