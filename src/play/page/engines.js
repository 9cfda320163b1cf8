// The names by which a spring or a decay can be given, as in src/recipe/engines.c. Each is read
// into one pair of numbers, and written from it.

/**
 * @typedef {object} Pace
 * @property {number} rate A spring's omega in rad/s, or a decay's exponent in 1/s.
 * @property {number} zeta A spring's damping ratio.
 */

/**
 * @typedef {object} Spelling
 * @property {string} label
 * @property {string} engine The prefix of its names.
 * @property {Record<string, string>} parts Each name, with settle's own field of the same kind.
 * @property {(values: number[], refFps: number) => number[]} read It gives the rate and zeta.
 * @property {(rate: number, zeta: number) => number[]} write
 */

const FULL_TURN = 2 * Math.PI;

/** @param {number} bounce */
export const zetaOfBounce = (bounce) => (bounce >= 0 ? 1 - bounce : 1 / (1 + bounce));

/** @param {number} zeta */
export const bounceOfZeta = (zeta) => (zeta <= 1 ? 1 - zeta : 1 / zeta - 1);

/** @param {number[]} values The stiffness, the damping and the mass. */
const readPhysical = ([k, c, m]) => [Math.sqrt(k / m), Math.max(0, c) / (2 * Math.sqrt(k * m))];

/** @param {number} zeta Motion plays only damping ratios in this range. */
const visualZeta = (zeta) => Math.min(Math.max(zeta, 0.05), 20);

/**
 * Omega times Motion's visual duration. Past critical damping, it is raised until as much of the
 * way is left at that time as the critical spring leaves.
 * @param {number} zeta
 */
function visualPhase(zeta) {
  let low = FULL_TURN / 1.2;
  let high = 4 * zeta * low;
  const left = (1 + low) * Math.exp(-low);
  const fast = zeta + Math.sqrt(zeta * zeta - 1);
  for (let i = 0; zeta > 1 + 1e-12 && i < 64; i++) {
    const t = (low + high) / 2;
    const share = (fast * Math.exp(-t / fast) - Math.exp(-t * fast) / fast) / (fast - 1 / fast);
    if (share > left) low = t;
    else high = t;
  }
  return low;
}

/** @type {Record<string, [Spelling['read'], Spelling['write']]>} */
const formulas = {
  lag: [([time, zeta = 1]) => [2 / time, zeta], (rate, zeta) => [2 / rate, zeta]],
  plain: [(values) => values, (rate, zeta) => [rate, zeta]],
  response: [
    ([time, zeta]) => [FULL_TURN / time, zeta],
    (rate, zeta) => [FULL_TURN / rate, zeta],
  ],
  bounce: [
    ([time, bounce]) => [FULL_TURN / time, zetaOfBounce(bounce)],
    (rate, zeta) => [FULL_TURN / rate, bounceOfZeta(zeta)],
  ],
  holden: [
    ([time, zeta]) => [(2 * Math.LN2) / (zeta * time), zeta],
    (rate, zeta) => [(2 * Math.LN2) / (Math.max(zeta, 1e-3) * rate), Math.max(zeta, 1e-3)],
  ],
  android: [([k, zeta]) => [Math.sqrt(k), zeta], (rate, zeta) => [rate * rate, zeta]],
  physical: [readPhysical, (rate, zeta) => [rate * rate, 2 * zeta * rate, 1]],
  visual: [
    ([time, bounce]) => {
      const zeta = visualZeta(zetaOfBounce(bounce));
      return [visualPhase(zeta) / time, zeta];
    },
    (rate, zeta) => [visualPhase(visualZeta(zeta)) / rate, bounceOfZeta(visualZeta(zeta))],
  ],
  origami: [
    ([tension, friction]) => readPhysical([3.62 * (tension - 30) + 194, 3 * friction + 1, 1]),
    (rate, zeta) => [(rate * rate - 194) / 3.62 + 30, (2 * zeta * rate - 1) / 3],
  ],
  halfLife: [([time]) => [Math.LN2 / time], (rate) => [Math.LN2 / rate]],
  hundredth: [([time]) => [Math.log(100) / time], (rate) => [Math.log(100) / rate]],
  interp: [
    ([speed], fps) => [fps ? -fps * Math.log1p(-Math.min(1, speed / fps)) : speed],
    (rate) => [rate],
  ],
};

/**
 * @param {string[]} row The label, the engine, the formulas, and then each NAME or NAME:KIND.
 * @returns {Spelling}
 */
function spellingOfRow([label, engine, formula, ...names]) {
  const parts = names.map((name) => name.split(':'));
  return {
    label,
    engine,
    parts: Object.fromEntries(parts.map(([name, kind]) => [`${engine}.${name}`, kind ?? name])),
    read: formulas[formula][0],
    write: formulas[formula][1],
  };
}

const springSpellings = [
  ['Unity SmoothDamp', 'unity', 'lag', 'smooth-time'],
  ['Unreal', 'unreal', 'lag', 'smoothing-time:smooth-time', 'damping-ratio'],
  ['Holden', 'holden', 'holden', 'halflife:smooth-time', 'damping-ratio'],
  ['Harmonica', 'harmonica', 'plain', 'angular-frequency:omega', 'damping-ratio'],
  ['SwiftUI', 'swiftui', 'bounce', 'duration:response', 'bounce'],
  ['SwiftUI, by response', 'swiftui', 'response', 'response', 'damping-fraction:damping-ratio'],
  ['Flutter', 'flutter', 'bounce', 'duration:response', 'bounce'],
  ['Android', 'android', 'android', 'stiffness', 'damping-ratio'],
  ['Motion', 'motion', 'physical', 'stiffness', 'damping', 'mass'],
  ['Motion, by duration', 'motion', 'visual', 'visual-duration:response', 'bounce'],
  ['react-spring', 'react-spring', 'physical', 'tension:stiffness', 'friction:damping', 'mass'],
  ['Reanimated', 'reanimated', 'physical', 'stiffness', 'damping', 'mass'],
  ['Origami', 'origami', 'origami', 'tension', 'friction'],
].map(spellingOfRow);

/** @type {Record<string, Spelling[] | undefined>} */
export const spellingsByRecipe = {
  spring: springSpellings,
  rotate: springSpellings,
  decay: [
    ['Holden', 'holden', 'halfLife', 'halflife:half-life'],
    ['Cinemachine', 'cinemachine', 'hundredth', 'damping:half-life'],
    ['Godot', 'godot', 'plain', 'speed:rate'],
    ['Unreal FInterpTo', 'unreal', 'interp', 'interp-speed:rate'],
  ].map(spellingOfRow),
};

/**
 * The kinds that settle has no field for: the help, the unit, the legal range and the useful one.
 * @type {Record<string, [string, string, number, number, [number, number]]>}
 */
export const engineKinds = {
  omega: ['the frequency, if it were undamped', 'rad/s', 1e-6, 1e6, [0.03, 200]],
  tension: ['higher is quicker', '', -23.59, 1e9, [1, 2000]],
  friction: ['higher rings less', '', -0.33333333334, 1e9, [0.1, 100]],
};

/**
 * The motion that a spring's or a decay's tuning gives. It is NaN if a name is missing.
 * @param {string} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {Pace}
 */
export function paceOf(recipe, tuning) {
  const at = (/** @type {string} */ name) => Number(tuning[name]);
  const spelling = spellingsByRecipe[recipe]?.find(({ parts }) =>
    Object.keys(parts).some((name) => name in tuning),
  );
  if (spelling) {
    const [rate, zeta = 0] = spelling.read(Object.keys(spelling.parts).map(at), at('ref-fps'));
    return { rate, zeta };
  }
  if (spellingsByRecipe[recipe] !== springSpellings) {
    if ('half-life' in tuning) return { rate: Math.LN2 / at('half-life'), zeta: 0 };
    const kept = 'lerp' in tuning ? Math.log1p(-at('lerp')) : Math.log(at('factor'));
    return { rate: 'rate' in tuning ? at('rate') : Math.abs(at('ref-fps') * kept), zeta: 0 };
  }
  const mass = Number(tuning.mass ?? 1);
  let rate = 2 / at('smooth-time');
  if ('frequency' in tuning) rate = FULL_TURN * at('frequency');
  if ('response' in tuning) rate = FULL_TURN / at('response');
  if ('stiffness' in tuning) rate = Math.sqrt(at('stiffness') / mass);
  else if ('damping' in tuning || 'mass' in tuning) rate = NaN;
  if ('damping' in tuning) return { rate, zeta: at('damping') / (2 * mass * rate) };
  return { rate, zeta: 'bounce' in tuning ? zetaOfBounce(at('bounce')) : at('damping-ratio') };
}

/**
 * A motion in every name at once. A recipe takes those that it has.
 * @param {string} recipe
 * @param {Pace} pace
 * @param {number} refFps
 * @returns {Record<string, number>}
 */
export function spellPace(recipe, { rate, zeta }, refFps) {
  /** @type {Record<string, number>} */
  const values = {
    'smooth-time': 2 / rate,
    frequency: rate / FULL_TURN,
    response: FULL_TURN / rate,
    stiffness: rate * rate,
    mass: 1,
    'damping-ratio': zeta,
    damping: 2 * zeta * rate,
    bounce: bounceOfZeta(zeta),
    'half-life': Math.LN2 / rate,
    rate,
    factor: Math.exp(-rate / refFps),
    lerp: -Math.expm1(-rate / refFps),
    'ref-fps': refFps,
  };
  for (const { parts, write } of spellingsByRecipe[recipe] ?? []) {
    const written = write(rate, zeta);
    Object.keys(parts).forEach((name, i) => (values[name] = written[i]));
  }
  return values;
}
