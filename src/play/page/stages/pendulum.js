// A sign hangs from a pin, with room to go over the top.

import { paintBox, paintDisc, paintPath } from '../paint.js';
import { sketchArc, sketchBlow, sketchNumber, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.pendulum = () => {
  return {
    hint: 'Push the sign from either side, with a press, the arrow keys or Space.',
    play(hands, { tuning }, dt, send) {
      // A kick of w, the natural rate in rad/s, lifts a resting pendulum of any length to 60 degrees.
      const rate = Math.sqrt(sketchNumber(tuning.gravity, 9.81) / sketchNumber(tuning.length, 0.5));
      const way = hands.tap || sketchBlow(hands);
      if (way) send('kick', way * Math.min(0.7 * rate, 1e5));
    },
    draw(view, { now, tuning }) {
      const { ink, faint, ground, accent } = view.colours;
      if (!view.ghost) {
        const limit = sketchNumber(tuning['max-angle'], Math.PI);
        sketchArc(view, faint, [320, 180], 124, [Math.PI / 2 - limit, Math.PI / 2 + limit], 3);
        paintPath(view, faint, [[130, 180], [320, 180]], 10);
        paintPath(view, faint, [[130, 120], [130, 330]], 14);
      }
      sketchWithin(view, { x: 320, y: 180, angle: -now.angle }, () => {
        paintPath(view, ink, [[-26, 98], [0, 66], [0, 0], [0, 66], [26, 98]], 4);
        paintBox(view, accent, [0, 124], [96, 56]);
        sketchText(view, ground, 'INN', [0, 125], 26);
        paintDisc(view, ink, [0, 0], 9);
      });
    },
  };
};
