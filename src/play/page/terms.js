// The ways to spell a recipe's tuning, and how to pass from one to another.

import { engineKinds, paceOf, spellingsByRecipe, spellPace } from './engines.js';

/** @typedef {{label: string, fields: import('./types.js').Field[]}} Terms */

const springTerms = [
  ['smooth-time', 'damping-ratio'],
  ['frequency', 'damping-ratio'],
  ['response', 'bounce'],
  ['stiffness', 'damping', 'mass'],
];
const shareTerms = [
  ['factor', 'ref-fps'],
  ['lerp', 'ref-fps'],
];

/** @type {Record<string, string[][] | undefined>} Each recipe's own spellings, plainest first. */
const ownTerms = {
  spring: springTerms,
  rotate: springTerms,
  decay: [['half-life'], ['rate'], ...shareTerms],
  fling: [['rate'], ['half-life'], ...shareTerms],
  ease: [['curve'], ['bezier']],
};

/** The names in each row set the same quantity, and so exclude each other. */
const rivalNames = [
  ['smooth-time', 'frequency', 'response', 'stiffness', 'half-life', 'rate', 'factor', 'lerp'],
  ['damping-ratio', 'damping', 'bounce'],
  ['curve', 'bezier'],
];

/** The handles of CSS's named curves, which are the last four choices of `curve`. */
export const cssHandles = [
  [0.25, 0.1, 0.25, 1],
  [0.42, 0, 1, 1],
  [0, 0, 0.58, 1],
  [0.42, 0, 0.58, 1],
];
export const FIRST_CSS_CURVE = 33;

/** @param {string} name */
const isEngineName = (name) => name.includes('.');

/**
 * Whether the name is one of those that change with the terms.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 */
export const isSpelled = (recipe, name) =>
  isEngineName(name) || (ownTerms[recipe.name] ?? []).some((names) => names.includes(name));

/**
 * A parameter by its name, which may be another engine's.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 * @returns {import('./types.js').Field | undefined}
 */
export function parameterOf(recipe, name) {
  const listed = recipe.fields.find((field) => field.name === name);
  const spellings = spellingsByRecipe[recipe.name] ?? [];
  const spelling = spellings.find(({ parts }) => Object.hasOwn(parts, name));
  if (!spelling) return listed;
  const kind = spelling.parts[name];
  const like = recipe.fields.find((field) => field.name === kind);
  if (like) return { ...like, name, help: kind === 'response' ? like.help : '' };
  const [help, unit, min, max, range] = engineKinds[kind];
  return { name, help, unit, min, max, range, whole: false, choices: [], start: false };
}

/**
 * @param {import('./types.js').Recipe} recipe
 * @returns {Terms[]}
 */
export function termsOf(recipe) {
  const own = [...(ownTerms[recipe.name] ?? [[]])];
  // The command line may have mixed two spellings, such as smooth-time and bounce.
  const given = [...new Set([...rivalNames.flat(), ...own.flat()])].filter(
    (name) => name in recipe.tuning && isSpelled(recipe, name),
  );
  const mixed = !own.some((names) => given.every((name) => names.includes(name)));
  if (mixed) own.push(given);
  const rest = recipe.fields.filter(({ name }) => !isSpelled(recipe, name));
  return [
    ...own.map((names) => ({ label: names.join(', ') || recipe.name, names })),
    ...(spellingsByRecipe[recipe.name] ?? []).map(({ label, parts }) => ({
      label,
      names: Object.keys(parts),
    })),
  ].map(({ label, names }) => ({
    label,
    fields: [...names.flatMap((name) => parameterOf(recipe, name) ?? []), ...rest],
  }));
}

/**
 * The terms that share the most names with a tuning.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
export function termsIndex(recipe, tuning) {
  const shared = termsOf(recipe).map(({ fields }) => fields.filter(({ name }) => name in tuning));
  const counts = shared.map((fields) => fields.length);
  return counts.indexOf(Math.max(...counts));
}

/**
 * @param {import('./types.js').Values} tuning
 * @param {(name: string) => boolean} unwanted
 * @returns {import('./types.js').Values}
 */
export const tuningWithout = (tuning, unwanted) =>
  Object.fromEntries(Object.entries(tuning).filter(([name]) => !unwanted(name)));

/**
 * The same motion in other fields, to the six digits that `settle convert` prints. Where they
 * cannot express it, as Unity's cannot a bounce, it is the nearest that they can.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {import('./types.js').Field[]} fields
 * @returns {import('./types.js').Values}
 */
export function respell(recipe, tuning, fields) {
  const wanted = fields.filter(({ name }) => isSpelled(recipe, name));
  const kept = tuningWithout(tuning, (name) => isSpelled(recipe, name));
  if (wanted.every(({ name }) => name in tuning)) {
    return { ...Object.fromEntries(wanted.map(({ name }) => [name, tuning[name]])), ...kept };
  }
  if (recipe.name === 'ease') {
    const handles = cssHandles[Number(tuning.curve) - FIRST_CSS_CURVE] ?? cssHandles[3];
    const css = cssHandles.findIndex((row) => String(row) === String(tuning.bezier));
    return 'curve' in tuning
      ? { ...kept, bezier: [...handles] }
      : { ...kept, curve: FIRST_CSS_CURVE + (css < 0 ? 3 : css) };
  }
  const pace = paceOf(recipe.name, tuning);
  const values = spellPace(recipe.name, pace, Number(tuning['ref-fps'] ?? 60));
  const spelled = wanted.map(({ name, min, max }) => [
    name,
    Math.min(Math.max(Number(values[name].toPrecision(6)), min), max),
  ]);
  return { ...Object.fromEntries(spelled), ...kept };
}

/**
 * A tuning with one more parameter set, in place of any other spelling of that quantity.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {string} name
 * @param {import('./types.js').Value} value
 * @returns {import('./types.js').Values}
 */
export function withParameter(recipe, tuning, name, value) {
  const rivals = rivalNames.find((names) => names.includes(name));
  if (name in tuning || !isSpelled(recipe, name) || !(rivals || isEngineName(name))) {
    return { ...tuning, [name]: value };
  }
  if (!rivals) {
    const terms = termsOf(recipe).find(({ fields }) => fields.some((it) => it.name === name));
    return { ...respell(recipe, tuning, terms?.fields ?? []), [name]: value };
  }
  // An engine's names stand for the whole motion, and mass and damping need their stiffness.
  const losesStiffness = 'stiffness' in tuning && rivals.includes('stiffness');
  let base = tuning;
  if (losesStiffness || Object.keys(tuning).some(isEngineName)) {
    const values = spellPace(recipe.name, paceOf(recipe.name, tuning), 60);
    base = tuningWithout(tuning, (other) => isSpelled(recipe, other));
    for (const plain of ownTerms[recipe.name]?.[0] ?? []) base[plain] = values[plain];
  }
  const isRival = (/** @type {string} */ other) =>
    rivals.includes(other) && isSpelled(recipe, other);
  return { ...tuningWithout(base, isRival), [name]: value };
}

/**
 * Each is a whole tuning, in the terms of the engine that has the preset.
 * @param {import('./types.js').Recipe} recipe
 * @returns {{label: string, tuning: import('./types.js').Values}[]}
 */
export function presetsOf(recipe) {
  const kept = tuningWithout(recipe.tuning, (name) => isSpelled(recipe, name));
  const terms = termsOf(recipe);
  return recipe.presets.map(({ label, tuning }) => {
    const prefix = label.slice(0, label.indexOf('.') + 1);
    const { fields } = terms.find((each) => each.fields[0].name.startsWith(prefix)) ?? terms[0];
    return { label, tuning: respell(recipe, { ...tuning, ...kept }, fields) };
  });
}
