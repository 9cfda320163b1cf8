// What the command line adds to the recipes. `settle play` writes its own values in this file's
// place, and this copy gives them types.

/**
 * @typedef {object} Recording From --against. Its clock reads 0 when the motion starts.
 * @property {string} name
 * @property {number[]} times
 * @property {Record<string, number[]>} columns By the recipe's names.
 * @property {string[]} whole The columns that count something, and so have no values in between.
 */

/**
 * @typedef {object} Rule From --rule.
 * @property {string} text
 * @property {number} fps The frame rate at which the game was tuned.
 * @property {number[]} start Each variable's first value.
 * @property {number} position The index of the variable that is drawn.
 * @property {boolean} startGiven That variable has a start value of its own.
 * @property {{variable: number, input: string}[]} driven The variables that the recipe's inputs set.
 * @property {(variables: number[], dt: number) => void} frame
 */

/** Neither inputs nor a game were given, so the page may adapt the demo to the tuning. */
export const ownsDemo = Boolean(true);

export const recording = /** @type {Recording | null} */ (null);

export const rule = /** @type {Rule | null} */ (null);

/**
 * The formats of `settle code`, and the recipes that it can write as a function.
 * @type {{classes: string[], functions: string[], functionRecipes: string[]}}
 */
export const codeFormats = { classes: [], functions: [], functionRecipes: [] };
