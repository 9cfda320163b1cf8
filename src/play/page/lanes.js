// Runs the same input at three frame rates, and measures how far apart the results are.
import { rule } from './command.js';
import { axesOf, GapMeter } from './gap.js';
import { startMotion, startUsualMotion } from './motion.js';
import { ruleCopies, startRule } from './rule.js';
import { Runner } from './runner.js';

/** @import {Motion, Take} from './types.js' */

export const laneRates = [30, 60, 144];

/** All three rates end a frame together this many times a second. Only then can they be compared. */
const sharedFrameRate = 6;

/** The widest gaps between the rates, for settle and for the inexact method. */
export class LaneGaps {
  /** @param {Take} take */
  constructor(take) {
    const columns = [...new Set(take.recipe.columns.flatMap((column) => axesOf(column, take.low)))];
    this.exact = new GapMeter(take, columns);
    this.inexact = new GapMeter(take, rule ? ruleCopies(rule, take.recipe, take.low).flat().map(({ column }) => column) : columns);
  }
}

export class Lanes {
  /** The lanes draw no frame before this time, in seconds. */
  stalledUntil = 0;
  /** How many shared instants have passed. */
  shared = 0;

  /** @param {Take} take */
  constructor({ recipe, tuning }) {
    this.lanes = laneRates.map((fps) => {
      const inexact = rule ? startRule(rule, recipe, tuning) : startUsualMotion(recipe, tuning);
      return {
        fps,
        frames: 0,
        /** It has a frame that is not yet drawn. */
        fresh: true,
        exact: new Runner(/** @type {Motion} */ (startMotion(recipe, tuning)), tuning, recipe.script),
        /** The game's rule, or else the usual method, if the recipe has one. */
        inexact: inexact && new Runner(inexact, tuning, recipe.script, true),
      };
    });
  }

  get runners() {
    return this.lanes.flatMap(({ exact, inexact }) => (inexact ? [exact, inexact] : [exact]));
  }

  /**
   * The stall ends at a shared instant, so that the long frame itself is measured.
   * @param {number} time
   */
  hitch(time) {
    this.stalledUntil = (Math.ceil(time * sharedFrameRate) + 2) / sharedFrameRate;
  }

  /**
   * Runs every frame that ends by `time`, and measures the gaps at each shared instant on the way.
   * @param {number} time
   * @param {LaneGaps} gaps
   */
  runTo(time, gaps) {
    while ((this.shared + 1) / sharedFrameRate <= time) {
      const instant = ++this.shared / sharedFrameRate;
      this.runFrames(instant);
      if (instant < this.stalledUntil) continue;
      const exact = this.lanes.map((lane) => lane.exact.motion.read());
      const inexact = this.lanes.flatMap((lane) => (lane.inexact ? [lane.inexact.motion.read()] : []));
      gaps.exact.add(exact[0], exact);
      if (inexact.length > 0) gaps.inexact.add(exact[0], inexact);
    }
    this.runFrames(time);
  }

  /** @param {number} time */
  runFrames(time) {
    for (const lane of this.lanes) {
      while ((lane.frames + 1) / lane.fps <= time) {
        const end = ++lane.frames / lane.fps;
        if (end < this.stalledUntil) continue;
        lane.exact.runFrame(end);
        lane.inexact?.runFrame(end);
        lane.fresh = true;
      }
    }
  }
}
