// A tuning as text: the commands and the file that take it out of the page, and the page's address.

import { recipes } from './data.js';
import { isLegalValue, numbersOf, parameterOf } from './definition.js';
import { isPlayable } from './motion.js';
import { actionOf } from './take.js';
import { isSpelled, tuningWithout, withParameter } from './terms.js';

/**
 * A value as a tuning file holds it. A choice is its name, and a list is split into its items.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 * @param {import('./types.js').Value} value
 */
function writtenValue(recipe, name, value) {
  const numbers = numbersOf(value);
  const field = parameterOf(recipe, name);
  if (field?.isList) return numbers.flatMap((_, i) => (i % field.size ? [] : [numbers.slice(i, i + field.size)]));
  return field?.choices[numbers[0]] ?? value;
}

/**
 * The words for the command line. Each is made of names from the descriptors and of numbers, so
 * none needs quotes.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 * @param {import('./types.js').Value} value
 */
function assignmentWords(recipe, name, value) {
  const written = writtenValue(recipe, name, value);
  return (parameterOf(recipe, name)?.isList && Array.isArray(written) ? written : [written]).map(
    (item) => `${name}=${item}`,
  );
}

/**
 * The parameters that differ from the defaults. Those of a spelling depend on each other, as a factor
 * does on its ref-fps, so they are given together or not at all.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
function changedParameters(recipe, tuning) {
  const isDefault = (/** @type {string} */ name) =>
    String(tuning[name]) === String(recipe.plain?.tuning[name]);
  const respelled = Object.keys({ ...recipe.plain?.tuning, ...tuning }).some((name) => isSpelled(recipe, name) && !isDefault(name));
  return tuningWithout(tuning, (name) => (isSpelled(recipe, name) ? !respelled : isDefault(name)));
}

/**
 * The words that give a run its inputs. The demo plays by itself, unless a start value is given.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Input[]} script
 * @param {import('./types.js').Values} given The parameters that the command already gives.
 */
function scriptWords(recipe, script, given) {
  const starts = recipe.fields.filter(({ start }) => start).map(({ name }) => name);
  const setsScene = starts.some((name) => name in given);
  const demo = recipe.plain?.script ?? [];
  if (!setsScene && script.length === 0) {
    // With no input, it takes a start value or an input after the end to keep the demo off.
    const name = starts.find((start) => start in recipe.tuning);
    if (name) return assignmentWords(recipe, name, recipe.tuning[name]);
    script = demo.slice(0, 1).map((input) => ({ ...input, time: recipe.duration + 1 }));
  }
  if (!setsScene && JSON.stringify(script) === JSON.stringify(demo)) return [];
  const isLone = script.length === 1 && script[0].time === 0;
  return script.flatMap(({ time, name, value }) =>
    assignmentWords(recipe, name, value).map((word) => (isLone ? word : `--at ${time}:${word}`)),
  );
}

/** @typedef {{format: string, asFunction: boolean}} CodeChoice */

/**
 * A command has a duration only if the page was given one. Otherwise settle finds where the motion ends.
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 * @param {CodeChoice} code
 * @returns {{label: string, text: string}[]}
 */
export function waysOut(recipe, tuning, { format, asFunction } = { format: 'js', asFunction: false }) {
  const changed = changedParameters(recipe, tuning);
  const isStart = (/** @type {string} */ name) => Boolean(parameterOf(recipe, name)?.start);
  const tuned = (/** @type {import('./types.js').Values} */ values) => [
    recipe.name,
    ...Object.entries(values).flatMap((entry) => assignmentWords(recipe, ...entry)),
  ];
  const duration = recipe.durationGiven ? ['--duration', recipe.duration] : [];
  const run = (/** @type {import('./types.js').Input[]} */ script) =>
    [...tuned(changed), ...scriptWords(recipe, script, changed), ...duration].join(' ');
  // A function keeps no state, so the start values are the game's own.
  const code = asFunction ? [...tuned(tuningWithout(changed, isStart)), '--function'] : tuned(changed);
  const lines = Object.entries(tuning)
    .filter(([name]) => name in changed || !isStart(name))
    .map(([name, value]) => `  "${name}": ${JSON.stringify(writtenValue(recipe, name, value))}`);
  return [
    { label: 'Command line', text: `settle run ${run(recipe.script)}` },
    { label: 'Code', text: `settle code ${code.join(' ')} --format ${format}` },
    { label: 'Table', text: `settle lut ${run(actionOf(recipe))}` },
    { label: 'Tuning file', text: `{\n${lines.join(',\n')}\n}\n` },
  ];
}

/**
 * The part of the address after the #, such as "spring&response=0.5&bounce=0.3".
 * @param {import('./types.js').Recipe} recipe
 * @param {import('./types.js').Values} tuning
 */
export function toAddress(recipe, tuning) {
  const pairs = Object.entries(tuning).map(([name, value]) => {
    const choice = parameterOf(recipe, name)?.choices[Number(value)];
    return `${name}=${choice ?? value}`;
  });
  return [recipe.name, ...pairs].join('&');
}

/**
 * Reads one value of an address. It must have as many numbers as the page's own tuning has there.
 * @param {import('./types.js').Recipe} recipe
 * @param {string} name
 * @param {string} text
 * @returns {import('./types.js').Value | null}
 */
function addressValue(recipe, name, text) {
  const field = parameterOf(recipe, name);
  if (!field) return null;
  const numbers = text.split(',').map((part) => {
    if (field.choices.length > 0) return field.choices.indexOf(part);
    return /^-?[\d.]+(e[-+]?\d+)?$/.test(part) ? Number(part) : NaN;
  });
  const size = field.size > 1 && !field.isList ? field.size : numbersOf(recipe.tuning[name] ?? 0).length;
  const perAxis = numbers.length === 1 || numbers.length === recipe.columns.length;
  const fits = numbers.length === size || (field.perAxis && perAxis);
  if (!fits || !isLegalValue(field, numbers)) return null;
  return numbers.length > 1 || Array.isArray(recipe.tuning[name]) ? numbers : numbers[0];
}

/**
 * Anyone can write an address, so it gives null unless all of it is a tuning that settle accepts.
 * @param {string} hash
 * @returns {{recipe: import('./types.js').Recipe, tuning: import('./types.js').Values} | null}
 */
export function fromAddress(hash) {
  const [title, ...pairs] = hash.replace(/^#/, '').replace(/%2C/gi, ',').split('&');
  const recipe = recipes.find(({ name }) => name === title);
  if (!recipe) return null;
  if (pairs.length === 0) return { recipe, tuning: { ...recipe.tuning } };
  let tuning = tuningWithout(recipe.tuning, (name) => Boolean(parameterOf(recipe, name)?.optional));
  for (const pair of pairs) {
    const [, name = '', text = ''] = /^(.*?)=(.*)$/.exec(pair) ?? [];
    const value = addressValue(recipe, name, text);
    if (value === null) return null;
    tuning = withParameter(recipe, tuning, name, value);
  }
  const perFrame = 'factor' in tuning || 'lerp' in tuning || hash.includes('&ref-fps=');
  if (!perFrame) delete tuning['ref-fps'];
  return isPlayable(recipe, tuning) ? { recipe, tuning } : null;
}
