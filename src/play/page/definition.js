// How a tuning becomes the definition that a recipe's class takes. It knows no recipe: the names
// come from the descriptors, and the formulas are translated from src/recipe/formulas/.

import { classes } from './data.js';

/** @typedef {Record<string, any>} Definition Each class has its own members. */

/**
 * @param {import('./types.js').Value} value
 * @returns {number[]}
 */
export const numbersOf = (value) => (Array.isArray(value) ? value : [value]);

/** @type {(value: import('./types.js').Value, axis: number) => number} One number serves every axis. */
const onAxis = (value, axis) => numbersOf(value)[axis] ?? numbersOf(value)[0];

/** @type {(recipe: import('./types.js').Recipe, ending?: string) => typeof classes[string]} */
export const classOf = ({ name }, ending = '') => classes[name[0].toUpperCase() + name.slice(1) + ending];

/**
 * A parameter by its name, which may be another engine's.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 * @returns {import('./types.js').Field | undefined}
 */
export const parameterOf = (recipe, name) =>
  recipe.fields.find((field) => field.name === name) ?? recipe.engineFields.find((field) => field.name === name);

/**
 * @param {import('./types.js').Field | undefined} field
 * @param {import('./types.js').Value} value
 */
export function isLegalValue(field, value) {
  if (!field) return false;
  return numbersOf(value).every((n) => n >= field.min && n <= field.max && (!field.whole || Number.isInteger(n)));
}

/**
 * For each of three axes, the terms that a tuning gives and those that follow from them for the
 * library. The rest are NaN. There are none if the recipe has only one spelling.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {any[]} Instances of Terms.
 */
export function resolvedTerms(recipe, tuning) {
  const { conversion } = recipe;
  if (!conversion) return [];
  return [0, 1, 2].map((axis) => {
    const terms = new classes.Terms();
    for (const [term, zero] of Object.entries(terms)) terms[term] = Array.isArray(zero) ? zero.fill(NaN) : NaN;
    for (const [name, value] of Object.entries(tuning)) {
      const term = parameterOf(recipe, name)?.term;
      if (term) terms[term] = Array.isArray(terms[term]) ? [...numbersOf(value)] : onAxis(value, axis);
    }
    terms[conversion.resolve]();
    return terms;
  });
}

/**
 * @param {Definition} def It is changed.
 * @param {import('./types.js').Field} field
 * @param {import('./types.js').Value} value
 */
function setMember(def, { name, member, perAxis, isList, size }, value) {
  if (typeof def[member] === 'boolean') def[member] = value === 1;
  else def[member] = perAxis ? [0, 1, 2].map((axis) => onAxis(value, axis)) : value;
  if (isList) def[`${name}Count`] = numbersOf(value).length / size;
}

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {Definition | null} It is null if a value is missing or out of its range.
 */
export function definitionOf(recipe, tuning) {
  if (!Object.entries(tuning).every(([name, value]) => isLegalValue(parameterOf(recipe, name), value))) return null;
  // What an optional parameter means when it is left out is the class's own default.
  const def = new (classOf(recipe, 'Def'))();
  for (const field of recipe.fields.filter(({ term }) => !term)) {
    const value = tuning[field.name] ?? tuning[field.otherwise ?? ''];
    if (value !== undefined) setMember(def, field, value);
    else if (!field.optional) return null;
  }
  const axes = resolvedTerms(recipe, tuning);
  if (recipe.conversion?.results.some((term) => Number.isNaN(axes[0][term]))) return null;
  for (const member of recipe.conversion?.members ?? []) {
    const value = axes[0][member];
    if (numbersOf(value).some(Number.isNaN)) continue;
    def[member] = Array.isArray(def[member]) && !Array.isArray(value) ? axes.map((terms) => terms[member]) : value;
  }
  return def;
}

/**
 * What the usual methods need besides the state: UsualTuning, in src/recipe/formulas/usual.h.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
export function usualTuningOf(recipe, tuning) {
  const axes = resolvedTerms(recipe, tuning);
  const perAxis = Object.keys(axes[0] ?? {}).map((term) => [term, axes.map((terms) => terms[term])]);
  return { ...definitionOf(recipe, tuning), ...Object.fromEntries(perAxis) };
}
