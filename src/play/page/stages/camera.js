// The view through the camera itself, as it follows a ball over a tiled floor. Up is y.
import { paintDisc } from '../paint.js';
import { paintFloor, pointIn, pointMinus, projector } from '../perspective.js';
import { stages } from '../types.js';

stages.camera = (_recipe, { tuning }) => {
  const start = [tuning['look-from']].flat();
  // A tile of the floor is a fifth of the first distance from the eye to its subject.
  const tile = Math.hypot(...pointMinus([tuning['eye-from']].flat(), start)) / 5 || 1;
  return {
    hint: 'Hold beside the ball, or an arrow key, to roll it. Tap it, or Space, to swing round.',
    play(hands, { now, inputs }, _dt, send) {
      const look = pointIn(now, 'to-look');
      const [x, y, z] = pointMinus(pointIn(now, 'to-eye'), look);
      const away = hands.pointing ? Math.hypot(hands.x - 320, hands.y - 180) : 0;
      if (hands.pressed && away < 50) send('eye', [look[0] - z, look[1] + y, look[2] + x]);
      const led = hands.down && away >= 50;
      const [across, up] = led ? [(hands.x - 320) / away, (180 - hands.y) / away] : [hands.across, hands.up];
      const pace = (4 * tile) / (Math.hypot(x, z) || tile);
      const velocity = [pace * (-z * across - x * up), 0, pace * (x * across - z * up)];
      for (const name of ['look-velocity', 'eye-velocity']) {
        if (`${velocity}` !== `${inputs[name]}`) send(name, velocity);
      }
    },
    draw(view, { now }) {
      const { accent, second } = view.colours;
      if (!view.ghost) paintFloor(view, now, tile, start[1] - 0.4 * tile);
      const [x, y, depth] = projector(now, tile)(pointIn(now, 'to-look'));
      if (depth > 0.5) paintDisc(view, second, [x, y], 150 / depth, view.ghost ? 4 : 0);
      if (!view.ghost) paintDisc(view, accent, [320, 180], 42, 4);
    },
  };
};
