// The view through the camera itself, as it follows a ball over a tiled floor. Up is y.
import { paintDisc, paintFaded, paintPath } from '../paint.js';
import { stages } from '../types.js';

/** @type {(now: import('../types.js').Columns, name: string) => number[]} */
const point = (now, name) => ['x', 'y', 'z'].map((axis) => now[`${name}-${axis}`]);
/** @type {(a: number[], b: number[]) => number[]} */
const minus = (a, b) => a.map((value, axis) => value - b[axis]);

stages.camera = ({ tuning }) => {
  const start = [tuning['look-from']].flat();
  // A tile of the floor is a fifth of the first distance from the eye to its subject.
  const tile = Math.hypot(...minus([tuning['eye-from']].flat(), start)) / 5 || 1;
  return {
    hint: 'Hold beside the ball, or an arrow key, to roll it. Tap it, or Space, to swing round.',
    play(hands, { now, inputs }, _dt, send) {
      const look = point(now, 'to-look');
      const [x, y, z] = minus(point(now, 'to-eye'), look);
      const away = hands.pointing ? Math.hypot(hands.x - 320, hands.y - 180) : 0;
      if (hands.pressed && away < 50) send('eye', [look[0] - z, look[1] + y, look[2] + x]);
      const led = (hands.down || hands.pressed) && away >= 50;
      const [across, up] = led ? [(hands.x - 320) / away, (180 - hands.y) / away] : [hands.across, hands.up];
      const pace = (4 * tile) / (Math.hypot(x, z) || tile);
      const velocity = [pace * (-z * across - x * up), 0, pace * (x * across - z * up)];
      for (const name of ['look-velocity', 'eye-velocity']) {
        if (`${velocity}` !== `${inputs[name]}`) send(name, velocity);
      }
    },
    draw(view, { now }) {
      const { accent, second, faint } = view.colours;
      const [eye, look, ball] = ['eye', 'look', 'to-look'].map((name) => point(now, name));
      const gaze = minus(look, eye);
      const yaw = Math.atan2(gaze[0], gaze[2]);
      const pitch = Math.atan2(gaze[1], Math.hypot(gaze[0], gaze[2]));
      /** @type {(place: number[]) => number[]} Its x and y on the stage, and its depth in tiles. */
      const project = (place) => {
        const [x, y, z] = minus(place, eye);
        const ahead = x * Math.sin(yaw) + z * Math.cos(yaw);
        const depth = ahead * Math.cos(pitch) + y * Math.sin(pitch);
        const across = x * Math.cos(yaw) - z * Math.sin(yaw);
        const up = y * Math.cos(pitch) - ahead * Math.sin(pitch);
        return [320 + (380 * across) / depth, 180 - (380 * up) / depth, depth / tile];
      };
      /** @type {(places: number[][]) => void} */
      const paintTile = (places) => {
        const points = places.map(project);
        if (points.every(([, , depth]) => depth > 0.2)) paintFaded(view, 0.5, () => paintPath(view, faint, points));
      };
      const floor = start[1] - 0.4 * tile;
      const [column, row] = [look[0], look[2]].map((value) => Math.round(value / tile));
      for (let i = column - 9; i <= column + 9 && !view.ghost; i++) {
        for (let j = row - 9 + ((i + row) & 1); j <= row + 9; j += 2) {
          // The tiles shrink away with distance, so that none appears suddenly.
          const half = Math.min(0.5, (9 - Math.hypot(i - look[0] / tile, j - look[2] / tile)) / 8);
          const corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
          if (half > 0) paintTile(corners.map(([x, z]) => [(i + x) * tile, floor, (j + z) * tile]));
        }
      }
      const [x, y, depth] = project(ball);
      if (depth > 0.5) paintDisc(view, second, [x, y], 150 / depth, view.ghost ? 4 : 0);
      if (!view.ghost) paintDisc(view, accent, [320, 180], 42, 4);
    },
  };
};
