// A crate takes damage under its health bar, beside a cross that mends it.

import { paintBox, paintDisc, paintFaded, paintPath } from '../paint.js';
import { sketchCrate, sketchNumber, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.healthbar = () => {
  return {
    hint: 'Hit the crate with a press or Space. The cross or the up arrow heals it.',
    play(hands, { now, tuning }, dt, send) {
      const full = sketchNumber(tuning.max, 100);
      const { tap } = hands;
      if (!tap && !hands.pressed) return;
      // A blow to a broken crate mends it, so that one key is enough to keep playing.
      if (now.health <= 0) send('heal', full);
      else if (tap ? tap > 0 : hands.pointing && hands.x > 440) send('heal', 0.25 * full);
      else send('damage', 0.09 * full);
    },
    draw(view, { now, tuning }) {
      const { ink, faint, accent, second } = view.colours;
      const full = sketchNumber(tuning.max, 100);
      // A ghost's bar is a thin one above the other, which it would otherwise hide.
      const [y, tall] = view.ghost ? [44, 16] : [82, 44];
      /** @type {(colour: string, amount: number) => void} */
      const drawBar = (colour, amount) => {
        const wide = 480 * Math.min(1, amount / full);
        paintBox(view, colour, [80 + wide / 2, y], [wide, tall]);
      };
      if (!view.ghost) drawBar(faint, full);
      paintFaded(view, 0.4, () => drawBar(accent, now.chip));
      drawBar(accent, now.health);
      if (view.ghost) return;
      sketchText(view, ink, `${+now.health.toPrecision(6)} / ${+full.toPrecision(6)}`, [320, 132], 20);
      sketchWithin(view, { x: 320, y: 244 }, () => sketchCrate(view, now.health > 0 ? ink : faint, 62));
      paintDisc(view, second, [510, 244], 38, 4);
      paintPath(view, second, [[494, 244], [526, 244]], 10);
      paintPath(view, second, [[510, 228], [510, 260]], 10);
    },
  };
};
