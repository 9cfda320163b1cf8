// Takes one motion through time, in frames of any length, with each input at its own instant.

/** @typedef {import('./types.js').Value} RunnerValue */

/**
 * @typedef {object} Drag The target moves in a straight line from `time` to `until`.
 * @property {number} time
 * @property {number} until
 * @property {RunnerValue} from
 * @property {RunnerValue} to
 */

/** @typedef {import('./types.js').Input | Drag | {time: number, tuning: import('./types.js').Values}} Cue */

/** An input that is due this soon after a frame's end belongs to that frame, in seconds. */
const tieTime = 1e-9;

/**
 * @param {Drag} drag
 * @param {number} time
 */
function draggedPlace({ time: start, until, from, to }, time) {
  if (time >= until) return to;
  const share = (time - start) / (until - start);
  const starts = [from].flat();
  const place = [to].flat().map((end, axis) => end + ((starts[axis] ?? end) - end) * (1 - share));
  return Array.isArray(to) ? place : place[0];
}

export class Runner {
  time = 0;
  /** @type {import('./types.js').Values} */
  inputs = {};
  /** @type {Drag | null} */
  drag = null;

  /**
   * @param {import('./types.js').Motion} motion
   * @param {import('./types.js').Values} tuning
   * @param {Cue[]} cues What is still to come, in order of time.
   * @param {boolean} wholeFrames It steps once a frame, and inputs wait for the frame's end, as
   *     they do with `settle run --input-timing frame`.
   */
  constructor(motion, tuning, cues, wholeFrames = false) {
    this.motion = motion;
    this.tuning = tuning;
    this.cues = [...cues];
    this.wholeFrames = wholeFrames;
    this.runFrame(0);
  }

  /** @param {Cue} cue */
  add(cue) {
    const later = this.cues.findIndex((other) => other.time > cue.time);
    this.cues.splice(later < 0 ? this.cues.length : later, 0, cue);
  }

  /**
   * Runs one frame. Like a game, it sees a dragged target only where it is at the frame's end.
   * @param {number} end In seconds.
   */
  runFrame(end) {
    const later = this.cues.findIndex((cue) => cue.time > end + tieTime);
    const due = this.cues.splice(0, later < 0 ? this.cues.length : later);
    // A drag replaces the target, so whatever came before it cannot wait for the frame's end.
    const lastDrag = due.map((cue) => 'until' in cue).lastIndexOf(true);
    due.forEach((cue, index) => {
      if ('until' in cue) {
        this.drag = cue;
        return;
      }
      if (!this.wholeFrames) this.stepTo(cue.time);
      else if (index > lastDrag) this.stepTo(end);
      if ('tuning' in cue) {
        if (this.motion.tune(cue.tuning)) this.tuning = cue.tuning;
      } else {
        if (cue.name === 'to') this.drag = null;
        this.inputs[cue.name] = cue.value;
        this.motion.input(cue.name, cue.value);
      }
    });
    this.stepTo(end);
  }

  /** @param {number} time */
  stepTo(time) {
    const dt = time - this.time;
    if (dt <= 0) return;
    this.time = time;
    if (!this.drag) return this.motion.step(dt);
    const to = (this.inputs.to = draggedPlace(this.drag, time));
    if (time >= this.drag.until) this.drag = null;
    if (this.motion.follow) return this.motion.follow(to, dt);
    this.motion.input('to', to);
    this.motion.step(dt);
  }

  /**
   * @param {boolean} live
   * @returns {import('./types.js').Scene}
   */
  scene(live) {
    return { now: this.motion.read(), inputs: this.inputs, tuning: this.tuning, time: this.time, live };
  }
}
