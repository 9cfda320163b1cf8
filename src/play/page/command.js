// What the command line adds to the recipes. `settle play` writes its own values in this file's
// place, and this copy gives them types.

/**
 * @typedef {object} Recording From --against. Its clock reads 0 when the motion starts.
 * @property {string} name
 * @property {number[]} times
 * @property {Record<string, number[]>} columns By the recipe's names.
 * @property {string[]} leftOut The recorded axes that the motion does not have.
 * @property {string[]} whole The columns that count something, and so have no values in between.
 */

/**
 * @typedef {object} Variable One of a rule's.
 * @property {string} name
 * @property {number} start
 * @property {boolean} given The command line gave that start.
 * @property {'state' | 'target' | 'other'} role
 * @property {string | null} input The input of the recipe that has its name, and so sets it.
 */

/**
 * @typedef {object} Rule From --rule.
 * @property {string} text
 * @property {number} fps The frame rate at which the game was tuned.
 * @property {Variable[]} variables
 * @property {number} position The index of the state that a designer watches.
 * @property {(variables: number[], dt: number) => void} frame
 */

/** No inputs were given, so the script is the recipe's demo. */
export const playsDemo = Boolean(true);

export const recording = /** @type {Recording | null} */ (null);

export const rule = /** @type {Rule | null} */ (null);

/**
 * The formats of `settle code`, and the recipes that it can write as a function.
 * @type {{classes: string[], functions: string[], functionRecipes: string[]}}
 */
export const codeFormats = { classes: [], functions: [], functionRecipes: [] };
