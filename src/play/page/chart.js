// Draws one column against time: the script's whole curve, or the last few seconds of the visitor's own.
import { clearedPen } from './canvas.js';
import { rule } from './command.js';
import { roundStep, toDigits } from './elements.js';
import { axesOf } from './gap.js';
import { liveSpan } from './player.js';

/** Room for the labels, in CSS pixels. */
const chartMargin = { left: 46, right: 18, top: 12, bottom: 26 };

/** A rule has a line for each frame rate. The legend's style sheet has the same patterns. */
const gameDashes = [[7, 4], [], [2, 3], [10, 3, 2, 3]];

/**
 * Round numbers from `low` to `high`, at most about `count` of them.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
function chartTicks(low, high, count) {
  const step = roundStep((high - low) / count);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => toDigits((first + index) * step, 12));
}

/**
 * The lowest and highest values of some columns, with a little room around them.
 * @param {import('./types.js').Curve[]} curves
 * @param {string[]} columns
 * @param {number[]} otherwise The bounds if there are no values.
 */
function chartBounds(curves, columns, otherwise = [0, 1]) {
  let [low, high] = [Infinity, -Infinity];
  for (const { rows } of curves) {
    for (const row of rows) {
      for (const column of columns) {
        if (!Number.isFinite(row[column])) continue;
        low = Math.min(low, row[column]);
        high = Math.max(high, row[column]);
      }
    }
  }
  if (low > high) return otherwise;
  const size = Math.max(-low, high);
  const room = high - low > size * 1e-9 ? (high - low) * 0.06 : size / 10 || 1;
  return [low - room, high + room];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import('./player.js').Player} player
 * @param {string} column
 * @param {import('./canvas.js').PageColours} colours
 */
export function showChart(canvas, { now, take, pinned, game }, column, colours) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [left, right] = [chartMargin.left, width - chartMargin.right];
  const [top, bottom] = [chartMargin.top, height - chartMargin.bottom];
  if (right <= left) return;
  const curve = now.trails.get('main') ?? take.curve;
  const pinnedCurve = now.trails.get('pinned') ?? pinned?.curve;
  const gameTrail = now.trails.get('game');
  const gameRuns = !now.live ? game : gameTrail ? [{ label: '', curve: gameTrail }] : [];
  // The visitor can move along axes that the script does not, so those that move are drawn too.
  const otherAxes = axesOf(column, take.low).filter(
    (axis) => now.live && axis !== column && curve.rows.some((row) => row[axis] !== curve.rows[0][axis]),
  );
  const columns = [column, ...otherAxes];
  const targets = columns.map((axis) => `to-${axis}`);
  // The script's curve always counts, so that the scale holds still when the visitor does.
  const exact = chartBounds([take.curve, curve, pinned?.curve ?? curve, pinnedCurve ?? curve], [...columns, ...targets]);
  // A rule may blow up, so it may widen the scale only by as much again at each end.
  const room = rule ? exact[1] - exact[0] : Infinity;
  const [gameLow, gameHigh] = chartBounds(gameRuns.map((run) => run.curve), columns, exact);
  const low = Math.max(Math.min(exact[0], gameLow), exact[0] - room);
  const high = Math.min(Math.max(exact[1], gameHigh), exact[1] + room);
  const [start, end] = now.live ? [now.time - liveSpan, now.time] : [0, take.recipe.duration || 1];
  const toX = (/** @type {number} */ time) => left + ((time - start) / (end - start)) * (right - left);
  const toY = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const pen = clearedPen(canvas, { width, height });

  pen.font = '11px system-ui, sans-serif';
  pen.textBaseline = 'middle';
  pen.textAlign = 'right';
  for (const value of chartTicks(low, high, 5)) {
    pen.fillStyle = colours.line;
    pen.fillRect(left, Math.round(toY(value)), right - left, 1);
    pen.fillStyle = colours.quiet;
    pen.fillText(String(value), left - 8, toY(value), left - 12);
  }
  pen.textAlign = 'center';
  const origin = now.live ? now.time : 0;
  for (const time of chartTicks(now.live ? -liveSpan : 0, end - origin, width / 70)) {
    pen.fillText(now.live && time === 0 ? 'now' : `${time} s`, toX(time + origin), bottom + 14);
  }

  /** @type {(curve: import('./types.js').Curve, name: string, colour: string, thickness: number, dash?: number[]) => void} */
  const plot = ({ times, rows }, name, colour, thickness, dash = []) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness, lineJoin: 'round' });
    pen.setLineDash(dash);
    pen.beginPath();
    times.forEach((time, index) => pen.lineTo(toX(time), toY(rows[index][name])));
    pen.stroke();
  };
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, width, bottom + 1);
  pen.clip();
  for (const target of targets) plot(curve, target, colours.quiet, 1, [3, 4]);
  for (const axis of columns) {
    pen.globalAlpha = axis === column ? 1 : 0.55;
    if (pinnedCurve) plot(pinnedCurve, axis, colours.pinned, 1.5);
    plot(curve, axis, colours.accent, 2);
    gameRuns.forEach((run, index) => plot(run.curve, axis, colours.game, 1.5, gameDashes[gameRuns.length > 1 ? index : 1]));
  }
  pen.restore();
  pen.fillStyle = colours.accent;
  for (const axis of otherAxes.length > 0 ? columns : []) {
    pen.fillText(axis.slice(-1), right + 11, toY(curve.rows[curve.rows.length - 1][axis]));
  }

  const playhead = toX(Math.min(now.time, end));
  pen.fillStyle = colours.faint;
  pen.fillRect(playhead - 0.5, top, 1, bottom - top);
  pen.fillStyle = colours.accent;
  pen.beginPath();
  const reached = now.time > end ? curve.rows[curve.rows.length - 1] : now.main.motion.read();
  pen.arc(playhead, toY(reached[column]), 4, 0, 2 * Math.PI);
  pen.fill();
}
