// The view through a 3-D camera, over a tiled floor. Up is y.
import { paintFaded, paintPath } from './paint.js';

/** @type {(row: import('./types.js').Columns, name: string) => number[]} Three columns, such as eye-x to eye-z. */
export const pointIn = (row, name) => ['x', 'y', 'z'].map((axis) => row[`${name}-${axis}`]);

/** @type {(a: number[], b: number[]) => number[]} */
export const pointMinus = (a, b) => a.map((value, axis) => value - b[axis]);

/**
 * Makes a function that gives a point's x and y on the stage, and its depth in tiles.
 * @param {import('./types.js').Columns} row It has the eye and the look.
 * @param {number} tile A tile's side, in the recipe's units.
 * @returns {(point: number[]) => number[]}
 */
export function projector(row, tile) {
  const eye = pointIn(row, 'eye');
  const gaze = pointMinus(pointIn(row, 'look'), eye);
  const yaw = Math.atan2(gaze[0], gaze[2]);
  const pitch = Math.atan2(gaze[1], Math.hypot(gaze[0], gaze[2]));
  return (point) => {
    const [x, y, z] = pointMinus(point, eye);
    const ahead = x * Math.sin(yaw) + z * Math.cos(yaw);
    const depth = ahead * Math.cos(pitch) + y * Math.sin(pitch);
    const across = x * Math.cos(yaw) - z * Math.sin(yaw);
    const up = y * Math.cos(pitch) - ahead * Math.sin(pitch);
    return [320 + (380 * across) / depth, 180 - (380 * up) / depth, depth / tile];
  };
}

/**
 * @param {import('./types.js').View} view
 * @param {import('./types.js').Columns} row
 * @param {number} tile
 * @param {number} floor Its height.
 */
export function paintFloor(view, row, tile, floor) {
  const project = projector(row, tile);
  const [lookX, , lookZ] = pointIn(row, 'look').map((value) => value / tile);
  const [middleI, middleJ] = [Math.round(lookX), Math.round(lookZ)];
  for (let across = -9; across <= 9; across++) {
    for (let along = -9 + Math.abs((middleI + middleJ + across) % 2); along <= 9; along += 2) {
      const [i, j] = [middleI + across, middleJ + along];
      // The tiles shrink away with distance, so that none appears suddenly.
      const half = Math.min(0.5, (9 - Math.hypot(i - lookX, j - lookZ)) / 8);
      const corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
      const points = corners.map(([x, z]) => project([(i + x) * tile, floor, (j + z) * tile]));
      if (half > 0 && points.every(([, , depth]) => depth > 0.2)) paintFaded(view, 0.5, () => paintPath(view, view.colours.faint, points));
    }
  }
}
