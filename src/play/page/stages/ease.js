// A card slides along a rail to the place that is asked for.

import { paintBox, paintDisc, paintPath } from '../paint.js';
import { sketchNumber, sketchScripted, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.ease = (recipe, framing) => {
  const from = sketchNumber(framing.tuning.from, 0);
  const scripted = sketchScripted(recipe, 'to');
  const places = [from, ...(scripted.length ? scripted : [1])];
  const low = Math.min(...places);
  const span = Math.max(...places) - low || 1;
  // The rail leaves room at both ends for the curves that overshoot.
  const [left, length] = [160, 320];
  /** @param {number} x */
  const onRail = (x) => left + (length * (x - low)) / span;
  return {
    hint: 'Press where the card should go, or send it across with the arrow keys or Space.',
    play(hands, { inputs, tuning }, dt, send) {
      const { tap } = hands;
      const far = sketchNumber(inputs.to, 1) < low + span / 2;
      // On a log scale, the target must stay above 0.
      if (hands.pressed && hands.pointing) send('to', Math.max(low + (span * (hands.x - left)) / length, tuning.scale ? low / 10 : -Infinity));
      else if (tap || hands.pressed) send('to', (tap ? tap > 0 : far) ? low + span : low);
    },
    draw(view, { now, inputs }) {
      const { faint, ground, accent, second } = view.colours;
      if (!view.ghost) {
        const goal = onRail(sketchNumber(inputs.to, 1));
        paintPath(view, faint, [[40, 270], [600, 270]], 3);
        for (const end of [left, left + length]) paintPath(view, faint, [[end, 258], [end, 282]], 3);
        paintBox(view, second, [goal, 158], [114, 150], 3);
        paintDisc(view, second, [goal, 270], 13, 3);
      }
      sketchWithin(view, { x: onRail(now.x) }, () => {
        paintBox(view, accent, [0, 158], [100, 136]);
        paintDisc(view, ground, [0, 134], 20);
        paintPath(view, ground, [[-28, 180], [28, 180]], 6);
        paintPath(view, ground, [[-16, 198], [16, 198]], 6);
        paintDisc(view, accent, [0, 270], 8);
      });
    },
  };
};
