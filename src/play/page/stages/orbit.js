// The view through a camera on a boom, and in a corner the boom seen from above, with any wall.
import { toDigits } from '../elements.js';
import { paintBox, paintDisc, paintPath } from '../paint.js';
import { paintFloor, pointIn, projector } from '../perspective.js';
import { sketchNumber, sketchWithin } from '../sketch.js';
import { demos, stages } from '../types.js';

demos.orbit = {
  // The wall and the walk keep their sizes beside the boom, in whatever units it has.
  fit({ script, plain }, tuning) {
    /** @param {number} length */
    const scaled = (length) => Math.min(toDigits((length * Number(tuning['distance-from'])) / Number(plain?.tuning['distance-from']), 6), 1e9);
    return script.map(({ time, name, value }) => ({
      time,
      name,
      value: !['room', 'pivot-velocity'].includes(name) ? value : Array.isArray(value) ? value.map(scaled) : scaled(value),
    }));
  },
  action: (script) => script.filter(({ name }) => name === 'yaw-velocity'),
};

stages.orbit = (_recipe, { tuning: first }) => {
  const boom = Number(first['distance-from']);
  const tile = boom / 5;
  const floor = [first['pivot-from']].flat()[1] - 0.4 * tile;
  /** @param {import('../types.js').Values} inputs */
  const hasWall = (inputs) => sketchNumber(inputs.room, Infinity) < boom;
  /** Where the pointer and the camera were at the press, and how far the pointer has strayed since. */
  let grip = { x: 0, y: 0, yaw: 0, pitch: 0, strayed: 0 };
  return {
    hint: 'Drag to look around, or walk and turn with the arrow keys. Tap, or Space, for a wall.',
    play(hands, { now, inputs }, _dt, send) {
      if (hands.pressed) grip = { x: hands.x, y: hands.y, yaw: now.yaw, pitch: now.pitch, strayed: 0 };
      if (hands.pointing && hands.down) grip.strayed = Math.max(grip.strayed, Math.hypot(hands.x - grip.x, hands.y - grip.y));
      const drags = grip.strayed >= 8;
      if (hands.down && drags) {
        send('yaw', (grip.yaw + (hands.x - grip.x) / 100) % (2 * Math.PI));
        send('pitch', grip.pitch + (hands.y - grip.y) / 150);
      }
      if (hands.pointing ? hands.released && !drags : hands.pressed) send('room', (hasWall(inputs) ? 4 : 0.4) * boom);
      const pace = -4 * tile * hands.up;
      const velocity = [pace * Math.sin(now.yaw), 0, pace * Math.cos(now.yaw)];
      if (`${velocity}` !== `${inputs['pivot-velocity']}`) send('pivot-velocity', velocity);
      if (3 * hands.across !== inputs['yaw-velocity']) send('yaw-velocity', 3 * hands.across);
    },
    draw(view, { now, inputs }) {
      const { accent, second, faint, ground, ink } = view.colours;
      if (!view.ghost) paintFloor(view, now, tile, floor);
      const [x, y, depth] = projector(now, tile)(pointIn(now, 'to-look'));
      if (depth > 0.5) paintDisc(view, second, [x, y], 150 / depth, view.ghost ? 4 : 0);
      if (!view.ghost) {
        paintBox(view, ground, [558, 82], [140, 140]);
        paintBox(view, faint, [558, 82], [140, 140], 2);
        paintDisc(view, faint, [558, 82], 54, 1);
      }
      const onMap = (/** @type {number} */ length) => Math.min((54 * length) / boom, 62);
      sketchWithin(view, { x: 558, y: 82, angle: now.yaw }, () => {
        const wall = onMap(sketchNumber(inputs.room, 0)) + 9;
        if (!view.ghost && hasWall(inputs)) paintPath(view, ink, [[-30, wall], [30, wall]], 5);
        paintPath(view, accent, [[0, 0], [0, onMap(now.distance)]], 3);
        paintDisc(view, accent, [0, onMap(now.distance)], 7);
        if (!view.ghost) paintDisc(view, second, [0, 0], 6);
      });
    },
  };
};
