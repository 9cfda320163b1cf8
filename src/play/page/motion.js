// Runs the classes that `settle code` writes, by the command line's names for inputs and columns.

import { classOf, definitionOf, usualTuningOf } from './definition.js';

/** An input that is due within this many seconds happens now. */
const SAME_INSTANT = 1e-9;

/** @type {(body: any, path: string[]) => any} Such as body.target.at[0], for target, at and 0. */
const memberAt = (body, path) => path.reduce((part, name) => part[name], body);

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {any} An instance of the recipe's class, or null if the tuning is refused.
 */
function newBody(recipe, tuning) {
  const def = definitionOf(recipe, tuning);
  try {
    return def && new (classOf(recipe))(def);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {boolean} usual It steps as games commonly do, and not exactly.
 * @returns {import('./types.js').Motion | null}
 */
function startStepping(recipe, tuning, usual) {
  const body = newBody(recipe, tuning);
  if (!body) return null;
  const usualStep = usual && recipe.usual?.call;
  let usualTuning = usual && usualTuningOf(recipe, tuning);
  const names = Object.keys(recipe.readers);
  let unaimed = true;
  /** @type {import('./types.js').Motion} */
  const motion = {
    input(name, value) {
      const { path, flag } = recipe.calls[name];
      unaimed = true;
      return memberAt(body, path.slice(0, -1))[path[path.length - 1]](flag ? Boolean(value) : value) !== false;
    },
    step(dt) {
      if (usualStep) body[usualStep](dt, usualTuning);
      else body.step(dt);
    },
    tune(next) {
      // A class checks its start values only when it is made, so one is made to check them.
      if (!newBody(recipe, next) || !body.tune(definitionOf(recipe, next))) return false;
      usualTuning &&= usualTuningOf(recipe, next);
      return true;
    },
    column(name) {
      // A chase brakes once all of an instant's inputs are in, and its row shows that.
      if (unaimed && !usual) body.aim?.(body.target.at, body.target.velocity);
      unaimed = false;
      const value = memberAt(body, recipe.readers[name]);
      return Array.isArray(value) ? Math.hypot(...value) : Number(value);
    },
    read() {
      /** @type {import('./types.js').Columns} */
      const columns = {};
      for (const name of names) columns[name] = motion.column(name);
      return columns;
    },
  };
  if (body.tryFollow && recipe.calls.to) {
    motion.follow = (to, dt) => {
      if (usual) {
        motion.input('to', to);
        motion.step(dt);
      } else body.tryFollow(to, dt);
      unaimed = false;
    };
  }
  return motion;
}

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
export const startMotion = (recipe, tuning) => startStepping(recipe, tuning, false);

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
export const startUsualMotion = (recipe, tuning) =>
  recipe.usual ? startStepping(recipe, tuning, true) : null;

/**
 * Whether the recipe accepts a tuning, and then each input of its script, as the command line requires.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
export function isPlayable(recipe, tuning) {
  const motion = startMotion(recipe, tuning);
  return motion !== null && recipe.script.every(({ name, value }) => motion.input(name, value));
}

/**
 * Makes a function that advances a motion to a time, with each input at its own instant.
 * @param {import('./types.js').Motion} motion
 * @param {import('./types.js').Input[]} script
 * @returns {(time: number) => import('./types.js').Motion}
 */
export function scriptPlayer(motion, script) {
  let now = 0;
  let next = 0;
  const stepTo = (/** @type {number} */ time) => {
    if (time > now) motion.step(time - now);
    now = Math.max(now, time);
  };
  return (time) => {
    for (; next < script.length && script[next].time <= time + SAME_INSTANT; next++) {
      stepTo(script[next].time);
      motion.input(script[next].name, script[next].value);
    }
    stepTo(time);
    return motion;
  };
}

/**
 * The rows that `settle run` prints. There are none if the tuning is refused.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {number} fps
 * @returns {{times: number[], rows: import('./types.js').Columns[]}}
 */
export function traceScript(recipe, tuning, fps) {
  const motion = startMotion(recipe, tuning);
  if (!motion) return { times: [], rows: [] };
  const frames = Math.floor((recipe.duration + SAME_INSTANT) * fps);
  const times = Array.from({ length: frames + 1 }, (_, frame) => frame / fps);
  const playTo = scriptPlayer(motion, recipe.script);
  return { times, rows: times.map((time) => playTo(time).read()) };
}

/**
 * Overshoot and settle time after the script's last input, as `settle measure` defines them.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {string} column
 * @returns {{label: string, text: string}[]}
 */
export function measuresOf(recipe, tuning, column) {
  const [scout, motion] = [startMotion(recipe, tuning), startMotion(recipe, tuning)];
  if (!scout || !motion || !recipe.settles) return [];
  const origin = recipe.script.at(-1)?.time ?? 0;
  const [peek, sample] = [scout, motion].map((each) => {
    const playTo = scriptPlayer(each, recipe.script);
    return (/** @type {number} */ time) => playTo(origin + time).column(column);
  });

  // It rests once two ever longer waits change nothing. Their odd ratio keeps time with no swing.
  const start = peek(0);
  let [span, final, size, quiet] = [0.01, start, 0, 0];
  while (quiet < 2 || span < 8) {
    const value = peek((span *= 1.618));
    size = Math.max(size, Math.abs(value - start));
    const change = Math.abs(value - final);
    if (span > 3000 || (span > 60 && change > 0.1 * size)) {
      return [{ label: 'Settle time', text: 'over 30 s, or never' }];
    }
    quiet = change <= 1e-7 * size ? quiet + 1 : 0;
    final = value;
  }

  // The samples are closest at first, where the motion is quickest.
  const times = Array.from({ length: 2001 }, (_, i) => span * (i / 2000) ** 3);
  const offsets = times.map((time) => sample(time) - final);
  const farthest = Math.max(...offsets.map(Math.abs));
  const band = 0.02 * farthest;
  const last = offsets.map((offset) => Math.abs(offset) > band).lastIndexOf(true);
  if (last < 0) return [];
  const [outside, inside] = offsets.slice(last);
  const share = (outside - Math.sign(outside) * band) / (outside - inside);
  const settled = times[last] + share * (times[last + 1] - times[last]);
  const measures = [{ label: 'Settle time', text: `${Number(settled.toPrecision(3))} s` }];
  if (Math.abs(final - start) <= 1e-6 * farthest) return measures;
  const overshoot = Math.max(0, ...offsets.map((offset) => offset / (final - start)));
  return [{ label: 'Overshoot', text: `${Number((100 * overshoot).toFixed(1))}%` }, ...measures];
}

/** @param {import('./types.js').Recipe} recipe It is empty if the recipe has no usual method. */
export const usualName = (recipe) => recipe.usual?.label ?? '';
