// The ways to spell a recipe's tuning, and how to pass from one to another.

import { numbersOf, parameterOf, resolvedTerms } from './definition.js';

/** @typedef {{label: string, fields: import('./types.js').Field[]}} Terms */

/** A share of each frame is spelled for this frame rate, if the tuning has none. */
const usualFrameRate = 60;

/**
 * Whether the name is one of those that change with the terms.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 */
export const isSpelled = (recipe, name) => Boolean(parameterOf(recipe, name)?.term);

/**
 * @param {import('./types.js').Values} tuning
 * @param {(name: string) => boolean} unwanted
 * @returns {import('./types.js').Values}
 */
export const tuningWithout = (tuning, unwanted) =>
  Object.fromEntries(Object.entries(tuning).filter(([name]) => !unwanted(name)));

/**
 * The recipe's own spellings, and then other engines'. Each has all of the other parameters too.
 * @param {import('./types.js').Recipe} recipe
 * @returns {Terms[]}
 */
export function termsOf(recipe) {
  const spellings = recipe.conversion?.spellings ?? [{ label: null, names: [] }];
  /** @param {string[]} names Stiffness brings its mass along. */
  const withDependents = (names) => [
    ...new Set([...names, ...recipe.fields.filter(({ needs }) => needs && names.includes(needs)).map(({ name }) => name)]),
  ];
  const own = spellings.filter(({ label }) => !label).map(({ names }) => withDependents(names));
  // The command line may have mixed two spellings, such as smooth-time and bounce.
  const given = recipe.fields.filter(({ name, term }) => term && name in recipe.tuning).map(({ name }) => name);
  if (!own.some((names) => given.every((name) => names.includes(name)))) {
    const fits = (/** @type {string} */ name) => {
      const field = parameterOf(recipe, name);
      return field?.optional && ![name, ...field.rivals].some((rival) => given.includes(rival));
    };
    own.push([...given, ...own[0].filter(fits)]);
  }
  const rest = recipe.fields.filter(({ term }) => !term);
  return [
    ...own.map((names) => ({ label: names.join(', ') || recipe.name, names })),
    ...spellings.flatMap(({ label, names }) => (label ? [{ label, names }] : [])),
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
  const counts = termsOf(recipe).map(({ fields }) => fields.filter(({ name }) => name in tuning).length);
  return counts.indexOf(Math.max(...counts));
}

/**
 * The same motion in other fields, to the six digits that `settle convert` prints. Where they
 * cannot express it, as Unity's cannot a bounce, it is the nearest that they can.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {import('./types.js').Field[]} fields
 * @returns {import('./types.js').Values}
 */
export function respell(recipe, tuning, fields) {
  const wanted = fields.filter(({ term }) => term);
  const kept = tuningWithout(tuning, (name) => isSpelled(recipe, name));
  if (!recipe.conversion || wanted.every(({ name }) => name in tuning)) {
    return { ...Object.fromEntries(wanted.map(({ name }) => [name, tuning[name]])), ...kept };
  }
  const axes = resolvedTerms(recipe, tuning);
  for (const terms of axes) {
    if (wanted.some(({ term }) => term === 'refFps')) terms.chooseFrameRate(terms.refFps || usualFrameRate);
    terms[recipe.conversion.spell]();
  }
  const axisCount = Math.max(...Object.keys(tuning).map((name) => (isSpelled(recipe, name) ? numbersOf(tuning[name]).length : 1)));
  const spelled = wanted.flatMap(({ name, term, min, max, perAxis }) => {
    const exact = axes.slice(0, perAxis ? axisCount : 1).flatMap((terms) => terms[term ?? '']);
    const numbers = exact.map((number) => Math.min(Math.max(Number(number.toPrecision(6)), min), max));
    // An optional parameter that was left out stays so.
    return numbers.some(Number.isNaN) ? [] : [[name, perAxis || numbers.length > 1 ? numbers : numbers[0]]];
  });
  return { ...Object.fromEntries(spelled), ...kept };
}

/**
 * Whether those fields can give the motion of a tuning, to within the rounding of `respell`.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {import('./types.js').Field[]} fields
 */
export function expresses(recipe, tuning, fields) {
  const [before, after] = [tuning, respell(recipe, tuning, fields)].map((each) =>
    resolvedTerms(recipe, each).flatMap((terms) => recipe.conversion?.members.flatMap((member) => terms[member])),
  );
  return before.every((number, i) => Object.is(number, after[i]) || Math.abs(after[i] - number) < 1e-3 * Math.abs(after[i]) + 1e-6);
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
  const field = parameterOf(recipe, name);
  if (field?.anyTwo) {
    // Of the others that decide it, only the one that was set last stays.
    const others = Object.keys(tuning).filter((other) => other !== name && parameterOf(recipe, other)?.anyTwo);
    return { ...tuningWithout(tuning, (other) => other === name || others.slice(0, -1).includes(other)), [name]: value };
  }
  if (!field || name in tuning || field.rivals.length === 0) return { ...tuning, [name]: value };
  const isOwn = (/** @type {string} */ other) => recipe.fields.some((own) => own.name === other);
  const terms = termsOf(recipe);
  if (!isOwn(name)) {
    const { fields } = terms.find((each) => each.fields.includes(field)) ?? { fields: [] };
    return { ...respell(recipe, tuning, fields), [name]: value };
  }
  // An engine's names stand for the whole motion, and mass and damping need their stiffness.
  const fallsApart = Object.keys(tuning).some((other) => !isOwn(other) || field.rivals.includes(parameterOf(recipe, other)?.needs ?? ''));
  const base = fallsApart ? respell(recipe, tuning, terms[0].fields) : tuning;
  return { ...tuningWithout(base, (other) => field.rivals.includes(other)), [name]: value };
}

/**
 * Each is the given tuning with a preset's speed and damping, in the terms of the preset's engine.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {{label: string, tuning: import('./types.js').Values}[]}
 */
export function presetsOf(recipe, tuning = recipe.tuning) {
  const kept = tuningWithout(tuning, (name) => isSpelled(recipe, name));
  const terms = termsOf(recipe);
  return (parameterOf(recipe, 'preset')?.choices ?? []).map((label, preset) => {
    const engine = label.slice(0, label.indexOf('.') + 1);
    const { fields } = terms.find((each) => each.fields[0].name.startsWith(engine)) ?? terms[0];
    return { label, tuning: respell(recipe, { preset, ...kept }, fields) };
  });
}
