// Measures how far apart motions are, and gives that a scale: the range that the motion covers.
import { toDigits } from './elements.js';
import { rotationIn, shortTurn } from './quaternion.js';

/** @import {Columns, Take} from './types.js' */

/** @typedef {{column: string, size: number, share: number}} Gap */

/** @param {string} column */
const isRotation = (column) => /^q[xyzw]$/.test(column);

/**
 * Every axis of the vector that a column belongs to. A stage moves axes that the script leaves still.
 * @param {string} column
 * @param {Columns} row
 */
export function axesOf(column, row) {
  const [, vector] = /^(|q|.*-)[xyzw]$/.exec(column) ?? [];
  return vector === undefined ? [column] : [...'xyzw'].map((axis) => vector + axis).filter((name) => name in row);
}

export class GapMeter {
  /** @type {Columns} The widest gap so far in each column. */
  widest = {};
  /** Motions that have stood still agree, but that shows nothing. */
  moved = false;

  /**
   * @param {Take} take It gives the range, until a motion goes beyond that.
   * @param {string[]} columns
   */
  constructor({ tuning, curve, low, high }, columns) {
    this.columns = columns;
    this.start = curve.rows[0];
    this.wrap = Number(tuning.wrap ?? 0);
    this.low = { ...low };
    this.high = { ...high };
    const turns = columns.some(isRotation) ? curve.rows.map((row) => this.distance('qw', curve.rows[0], row)) : [];
    this.widestTurn = turns.reduce((most, turn) => Math.max(most, turn), 0);
  }

  /**
   * Rotations are an angle apart, in radians. Values that differ by whole wraps are the same.
   * @param {string} column
   * @param {Columns} first
   * @param {Columns} second
   */
  distance(column, first, second) {
    if (isRotation(column)) return Math.hypot(...shortTurn(rotationIn(first, 'q'), rotationIn(second, 'q')));
    const apart = first[column] - second[column];
    return Math.abs(this.wrap ? apart - this.wrap * Math.round(apart / this.wrap) : apart);
  }

  /**
   * @param {Columns} exact The recipe's row at some instant, which may widen the range.
   * @param {Columns[]} rows The motions to compare at that instant.
   */
  add(exact, rows) {
    for (const column of this.columns) {
      this.low[column] = Math.min(this.low[column], exact[column]);
      this.high[column] = Math.max(this.high[column], exact[column]);
      const gap = Math.max(...rows.flatMap((row, index) => rows.slice(0, index).map((other) => this.distance(column, row, other))));
      this.moved ||= rows.some((row) => row[column] !== this.start[column]);
      this.widest[column] = Math.max(this.widest[column] ?? 0, Number.isNaN(gap) ? Infinity : gap);
    }
  }

  /** @param {string} column */
  range(column) {
    if (isRotation(column)) return this.widestTurn;
    return Math.max(...axesOf(column, this.low).map((axis) => this.high[axis] - this.low[axis]));
  }

  /** @returns {Gap | undefined} The gap that is the largest share of its column's range. */
  get worst() {
    const gaps = Object.entries(this.widest).map(([column, size]) => ({ column, size, share: size && size / this.range(column) }));
    return this.moved ? gaps.sort((first, second) => second.share - first.share)[0] : undefined;
  }
}

/**
 * Such as "0.067 apart in x, 6.7% of its range".
 * @param {Gap | undefined} gap
 */
export function gapInWords(gap) {
  if (!gap) return 'no movement to compare yet';
  const { column, size, share } = gap;
  if (size === Infinity) return 'blown up';
  if (size === 0) return 'identical';
  if (share < 1e-9) return 'the same, to 9 digits';
  const rounded = (/** @type {number} */ value) => (value < 1e-3 || value >= 1e6 ? value.toExponential(1) : toDigits(value, 2));
  const apart = isRotation(column) ? `${rounded(size)} rad apart` : `${rounded(size)} apart in ${column}`;
  return share === Infinity ? apart : `${apart}, ${share < 1e-4 ? 'under 0.01' : rounded(100 * share)}% of its range`;
}
