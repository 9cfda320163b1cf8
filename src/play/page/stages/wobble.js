// A tree sways when it is struck, between two lines that mark its bound.

import { paintBox, paintPath } from '../paint.js';
import { sketchBlow, sketchNumber, sketchScripted, sketchTaps, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.wobble = (recipe, reach) => {
  const taps = sketchTaps();
  const strength = Math.abs(sketchScripted(recipe, 'hit')[0] || 0.4);
  // A lean of one radian would look like a fall, so the widest swing is drawn at this angle.
  const widest = 0.6;
  return {
    hint: 'Strike the tree from either side, with a press, the arrow keys or Space.',
    play(hands, scene, dt, send) {
      const way = taps(hands) || sketchBlow(hands);
      if (way) send('hit', way * strength);
    },
    draw(view, { now, tuning }) {
      const { ink, faint, accent } = view.colours;
      // A bound far beyond the hits is left out, so that the sway can still be seen.
      const bound = sketchNumber(tuning.max, 1);
      const full = Math.min(bound, 4 * Math.max(reach.x || 0, strength)) || 1;
      for (const side of full === bound && !view.ghost ? [-1, 1] : []) {
        sketchWithin(view, { x: 320, y: 312, angle: side * widest }, () => {
          paintPath(view, faint, [[0, 0], [0, -270]], 3);
          sketchText(view, ink, 'max', [0, -288]);
        });
      }
      sketchWithin(view, { x: 320, y: 312, angle: (widest * now.x) / full }, () => {
        paintBox(view, ink, [0, -38], [20, 84]);
        paintPath(view, accent, [[-76, -66], [0, -176], [76, -66]]);
        paintPath(view, accent, [[-60, -126], [0, -220], [60, -126]]);
        paintPath(view, accent, [[-42, -184], [0, -260], [42, -184]]);
      });
      if (!view.ghost) paintBox(view, faint, [320, 317], [440, 14]);
    },
  };
};
