// A tree sways when it is struck, between two lines that mark its bound.

import { paintBox, paintPath } from '../paint.js';
import { sketchBlow, sketchScripted, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.wobble = (recipe, framing) => {
  const strength = Math.abs(sketchScripted(recipe, 'hit')[0] || 0.4);
  // A bound far beyond the hits is left out of view, so that the sway can still be seen.
  const swingOf = (/** @type {import('../types.js').Take} */ { tuning, low, high }) =>
    Math.min(Number(tuning.max), 4 * Math.max(-low.x, high.x, strength));
  return {
    hint: 'Strike the tree from either side, with a press, the arrow keys or Space.',
    play(hands, scene, dt, send) {
      const way = hands.tap || sketchBlow(hands);
      if (way) send('hit', way * strength);
    },
    draw(view, { now, tuning }) {
      const { ink, faint, accent } = view.colours;
      // In radians for each unit. The first tuning leans by 0.6, and none by over 1.2. The view never
      // zooms in, or the hits that a lower max does not cut would look wider.
      const lean = 0.6 / Math.max(framing.size(swingOf, 2), swingOf(framing.original));
      const bound = lean * Number(tuning.max);
      for (const side of bound <= 1.2 && !view.ghost ? [-1, 1] : []) {
        sketchWithin(view, { x: 320, y: 312, angle: side * bound }, () => {
          paintPath(view, faint, [[0, 0], [0, -270]], 3);
          sketchText(view, ink, 'max', [side * 20, -288]);
        });
      }
      sketchWithin(view, { x: 320, y: 312, angle: lean * now.x }, () => {
        paintBox(view, ink, [0, -38], [20, 84]);
        paintPath(view, accent, [[-76, -66], [0, -176], [76, -66]]);
        paintPath(view, accent, [[-60, -126], [0, -220], [60, -126]]);
        paintPath(view, accent, [[-42, -184], [0, -260], [42, -184]]);
      });
      if (!view.ghost) paintBox(view, faint, [320, 317], [440, 14]);
    },
  };
};
