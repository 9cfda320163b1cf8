// Runs the game's own rule, from --rule, as a motion with the recipe's columns and inputs.
import { axesOf } from './gap.js';
import { startMotion } from './motion.js';

/** @import {Rule, Variable} from './command.js' */
/** @import {Columns, Motion, Recipe, Values} from './types.js' */

/** @typedef {{state: number, column: string, axis: number}} Drawn A variable, and the column that shows it. */

/** @param {string} name Such as "position.y" or "ty". It gives -1 for one that ends in no axis. */
const axisNamedBy = (name) => 'xyz'.indexOf(name.slice(-1).toLowerCase());

/**
 * Which of the rule's states is drawn as which column. Each item is one copy of the rule: there is
 * one for each axis, unless the rule has a state for each itself.
 * @param {Rule} rule
 * @param {Recipe} recipe
 * @param {Columns} row
 * @returns {Drawn[][]}
 */
export function ruleCopies({ variables, position }, recipe, row) {
  const { name } = variables[position];
  const followers = recipe.columns.filter((column) => `to-${column}` in row);
  const shown = Object.hasOwn(row, name) ? [name] : followers.length > 0 ? followers : [recipe.columns[0]];
  const vectors = [...new Set(shown.map((column) => axesOf(column, row)[0]))].map((column) => axesOf(column, row));
  const stem = axisNamedBy(name) < 0 ? null : name.slice(0, -1);
  return vectors.flatMap((columns) => {
    const own = columns.flatMap((column, axis) => {
      const state = variables.findIndex((each) => each.role === 'state' && each.name.slice(0, -1) === stem && axisNamedBy(each.name) === axis);
      return state < 0 ? [] : [{ state, column, axis }];
    });
    return own.length > 1 ? [own] : columns.map((column, axis) => [{ state: position, column, axis }]);
  });
}

/**
 * What the recipe gives one of the rule's variables in this frame, if anything.
 * @param {Variable} variable
 * @param {Drawn[]} drawn
 * @param {Columns} row
 * @param {Values} inputs The latest value of each.
 * @returns {number | undefined}
 */
function givenValue({ name, role, input }, drawn, row, inputs) {
  const { column, axis } = drawn.find((each) => each.axis === axisNamedBy(name)) ?? drawn[0];
  /** @param {string} level */
  const latest = (level) => [inputs[level]].flat()[axis];
  if (input) return row[`${input}-${column}`] ?? latest(input);
  if (role !== 'target') return undefined;
  return Object.hasOwn(row, name) ? row[name] : (row[`to-${column}`] ?? latest('to') ?? latest(column));
}

/**
 * Runs the rule once a step. The recipe runs beside it only to move the target, and to fill the
 * columns that the rule does not have.
 * @param {Rule} rule
 * @param {Recipe} recipe
 * @param {Values} tuning
 * @returns {Motion}
 */
export function startRule(rule, recipe, tuning) {
  const exact = /** @type {Motion} */ (startMotion(recipe, tuning));
  const first = exact.read();
  const copies = ruleCopies(rule, recipe, first).map((drawn, copy) => {
    const values = rule.variables.map(({ start }) => start);
    for (const { state, column } of drawn) if (!rule.variables[state].given || copy > 0) values[state] = first[column];
    return { drawn, values, velocities: drawn.map(() => 0) };
  });
  /** @type {Values} A level such as `yaw` starts at its `yaw-from`. */
  const inputs = Object.fromEntries(recipe.inputs.flatMap((name) => (`${name}-from` in tuning ? [[name, tuning[`${name}-from`]]] : [])));
  /** @param {number} dt */
  const moveLevels = (dt) => {
    for (const name of Object.keys(inputs)) {
      const velocity = [inputs[`${name}-velocity`]].flat();
      inputs[name] = [inputs[name]].flat().map((value, axis) => value + (velocity[axis] ?? 0) * dt);
    }
  };
  const read = () => {
    const row = exact.read();
    for (const { drawn, values, velocities } of copies) {
      drawn.forEach(({ state, column }, index) => {
        row[column] = values[state];
        if (`v${column}` in row) row[`v${column}`] = velocities[index];
      });
    }
    return row;
  };
  return {
    input(name, value) {
      inputs[name] = value;
      return exact.input(name, value);
    },
    step(dt) {
      exact.step(dt);
      moveLevels(dt);
      const row = exact.read();
      for (const copy of copies) {
        const { drawn, values } = copy;
        rule.variables.forEach((variable, index) => (values[index] = givenValue(variable, drawn, row, inputs) ?? values[index]));
        const before = [...values];
        rule.frame(values, dt);
        copy.velocities = drawn.map(({ state }) => (values[state] - before[state]) / dt);
      }
    },
    tune: (next) => exact.tune(next),
    column: (name) => read()[name],
    read,
  };
}
