// One recipe's tuning and pin, with undo and redo.

/** @import {Values} from './types.js' */

/**
 * @typedef {object} Setup
 * @property {Values} tuning
 * @property {Values | null} pinned
 * @property {Values} source The tuning before the Terms menu restated it. Every restatement starts
 *     from this, so passing through terms that cannot express a bounce does not lose the bounce.
 */

export class SetupHistory {
  /** @type {Setup[]} */
  past = [];
  /** @type {Setup[]} */
  future = [];

  /** @param {Setup} present */
  constructor(present) {
    this.present = present;
  }

  /**
   * @param {Partial<Setup>} changes
   * @param {boolean} [continues] It is part of the last change, as each move of one drag is.
   */
  change(changes, continues = false) {
    const next = { ...this.present, source: changes.tuning ?? this.present.source, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.present)) return;
    if (!continues) this.past.push(this.present);
    this.present = next;
    this.future = [];
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /**
   * @param {Setup[]} from
   * @param {Setup[]} to
   */
  travel(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(this.present);
    this.present = next;
  }
}
