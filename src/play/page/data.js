// `settle play` writes its own values in this file's place. This copy gives them types.

/** @type {import('./types.js').Recipe[]} */
export const recipes = [];

/**
 * The classes that are translated from the C, by name: each recipe's, as in Spring and SpringDef,
 * and Terms, from src/recipe/formulas/terms.h.
 * @type {Record<string, new (def?: object) => any>}
 */
export const classes = {};
