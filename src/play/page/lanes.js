// Runs the same input at three frame rates, and measures how far apart the results are.
import { startMotion, startUsualMotion } from './motion.js';
import { Runner } from './runner.js';

export const laneRates = [30, 60, 144];

/** All three rates end a frame together this many times a second. Only then can they be compared. */
const sharedFrameRate = 6;

export class Lanes {
  /** The lanes draw no frame before this time, in seconds. */
  stalledUntil = 0;
  /** How many shared instants have passed. */
  shared = 0;

  /**
   * @param {import('./types.js').Recipe} recipe
   * @param {import('./types.js').Values} tuning One that the recipe accepts.
   */
  constructor(recipe, tuning) {
    this.columns = recipe.columns;
    this.lanes = laneRates.map((fps) => {
      const ours = /** @type {import('./types.js').Motion} */ (startMotion(recipe, tuning));
      const usual = startUsualMotion(recipe, tuning);
      return {
        fps,
        frames: 0,
        /** It has a frame that is not yet drawn. */
        fresh: true,
        ours: new Runner(ours, tuning, recipe.script),
        usual: usual && new Runner(usual, tuning, recipe.script, true),
      };
    });
  }

  get runners() {
    return this.lanes.flatMap(({ ours, usual }) => (usual ? [ours, usual] : [ours]));
  }

  /**
   * The stall ends at a shared instant, so that the long frame itself is measured.
   * @param {number} time
   */
  hitch(time) {
    this.stalledUntil = (Math.ceil(time * sharedFrameRate) + 2) / sharedFrameRate;
  }

  /**
   * Runs every frame that ends by `time`.
   * @param {number} time
   * @returns {{ours: number, usual: number}[]} The gaps at each shared instant on the way.
   */
  runTo(time) {
    const gaps = [];
    while ((this.shared + 1) / sharedFrameRate <= time) {
      const instant = ++this.shared / sharedFrameRate;
      this.runFrames(instant);
      if (instant >= this.stalledUntil) gaps.push({ ours: this.gap('ours'), usual: this.gap('usual') });
    }
    this.runFrames(time);
    return gaps;
  }

  /** @param {number} time */
  runFrames(time) {
    for (const lane of this.lanes) {
      while ((lane.frames + 1) / lane.fps <= time) {
        const end = ++lane.frames / lane.fps;
        if (end < this.stalledUntil) continue;
        lane.ours.runFrame(end);
        lane.usual?.runFrame(end);
        lane.fresh = true;
      }
    }
  }

  /** @param {'ours' | 'usual'} method */
  gap(method) {
    const rows = this.lanes.map((lane) => lane[method]?.motion.read());
    const gaps = this.columns.map((column) => {
      const values = rows.map((row) => row?.[column] ?? NaN);
      return Math.max(...values) - Math.min(...values);
    });
    return Math.max(...gaps);
  }
}
