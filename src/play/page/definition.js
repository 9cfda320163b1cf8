// How a tuning becomes the definition that a generated class takes, as in src/recipe/RECIPE.c.

import { paceOf } from './engines.js';
import { cssHandles, FIRST_CSS_CURVE, isSpelled, parameterOf } from './terms.js';

/** @typedef {Record<string, any>} Definition Each class has its own members. */

/**
 * What the parameters that may be left out mean then.
 * @type {Record<string, import('./types.js').Values | undefined>}
 */
export const whenLeftOut = {
  chase: { wrap: 0 },
  decay: { wrap: 0 },
  fling: { min: -Infinity, max: Infinity, snap: 0 },
  healthbar: { from: NaN },
  jump: { 'fall-time': 0, 'max-fall': 0 },
  leash: { 'max-gap': 0 },
  pendulum: { 'max-angle': Infinity },
  spring: { wrap: 0 },
};

/** @param {string} name Such as "half-life", which gives "halfLife". */
export const memberName = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/**
 * @param {import('./types.js').Value} value
 * @returns {number[]}
 */
export const numbersOf = (value) => (Array.isArray(value) ? value : [value]);

/** @param {import('./types.js').Value} value One number serves every axis. */
const onEveryAxis = (value) => [0, 1, 2].map((i) => numbersOf(value)[i] ?? numbersOf(value)[0]);

/** @type {(def: Definition, tuning: import('./types.js').Values) => Definition} */
function defineSpring(def, tuning) {
  const { rate, zeta } = paceOf('spring', tuning);
  return { ...def, omega: rate, dampingRatio: zeta };
}

/** @type {typeof defineSpring} The first 30 curves are ten families, with three modes each. */
function defineEase(def, { curve, bezier }) {
  const index = Number(curve);
  const handles = bezier ?? cssHandles[index - FIRST_CSS_CURVE];
  if (handles) return { ...def, family: 13, mode: 0, bezier: handles };
  const family = index < 30 ? Math.floor(index / 3) : index - 20;
  return { ...def, family, mode: index % 3, bezier: [0, 0, 0, 0] };
}

/**
 * A member is the parameter of the same name, except for these.
 * @type {Record<string, typeof defineSpring | undefined>}
 */
const definitionRules = {
  spring: defineSpring,
  rotate: defineSpring,
  ease: defineEase,
  decay: (def, tuning) => ({ ...def, rate: paceOf('decay', tuning).rate }),
  fling: (def, tuning) => ({ ...def, rate: paceOf('fling', tuning).rate }),
  glide: ({ drag, ...def }) => ({ ...def, linearDrag: drag === 1 }),
  pendulum: ({ model, ...def }) => ({ ...def, smallAngle: model === 1 }),
  healthbar: (def, { from, max }) => ({ ...def, from: from ?? max }),
  magnet: ({ button, ...def }) => ({ ...def, buttons: button, buttonCount: button.length / 2 }),
  leash: ({ from, ...def }) => ({
    from,
    ...Object.fromEntries(Object.entries(def).map(([key, value]) => [key, onEveryAxis(value)])),
  }),
};

/**
 * @param {import('./types.js').Field | undefined} field
 * @param {import('./types.js').Value} value
 */
export function isLegalValue(field, value) {
  if (!field) return false;
  const { choices, whole } = field;
  const [min, max] = choices.length > 0 ? [0, choices.length - 1] : [field.min, field.max];
  const counts = whole || choices.length > 0;
  return numbersOf(value).every((n) => n >= min && n <= max && (!counts || Number.isInteger(n)));
}

/**
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @returns {Definition | null} It is null if a value is out of its range.
 */
export function definitionOf(recipe, tuning) {
  const given = Object.entries(tuning);
  const legal = given.every(([name, value]) => isLegalValue(parameterOf(recipe, name), value));
  if (!legal) return null;
  const def = Object.fromEntries(
    Object.entries({ ...whenLeftOut[recipe.name], ...tuning })
      .filter(([name]) => !isSpelled(recipe, name))
      .map(([name, value]) => [memberName(name), value]),
  );
  return definitionRules[recipe.name]?.(def, tuning) ?? def;
}
