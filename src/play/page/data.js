// `settle play` writes its own values in this file's place. This copy gives them types.

/** @type {import('./types.js').Recipe[]} */
export const recipes = [];

/**
 * The classes that `settle code` writes, by the recipe's name.
 * @type {Record<string, new (def?: object) => any>}
 */
export const classes = {};
