// Three crates stand in a row, and a ring fills around the one that is in focus.

import { paintBox, paintDisc } from '../paint.js';
import { sketchArc, sketchCrate, sketchNumber, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.hold = () => {
  /** @param {number} focus Any whole number, which wraps around the crates. */
  const crateOf = (focus) => (((focus - 1) % 3) + 3) % 3;
  return {
    hint: 'Press and hold a crate. Or choose with the arrow keys and hold Space.',
    play(hands, { inputs }, dt, send) {
      const focus = sketchNumber(inputs.focus, 1);
      const { tap } = hands;
      const pointed = 1 + +(hands.x > 225) + +(hands.x > 415);
      const wanted = hands.pointing && hands.down ? pointed : 1 + crateOf(focus + tap);
      if (wanted !== focus) send('focus', wanted);
      // The script may have left the key down, and only a fresh press arms the ring.
      if (hands.pressed && inputs.held) send('held', 0);
      if (hands.pressed || hands.down !== Boolean(inputs.held)) send('held', Number(hands.down));
    },
    draw(view, { now, inputs }) {
      const { ink, faint, ground, accent, second } = view.colours;
      const focus = sketchNumber(inputs.focus, 1);
      for (let crate = 0; crate < 3; crate++) {
        const focused = focus !== 0 && crate === crateOf(focus);
        sketchWithin(view, { x: 130 + 190 * crate, y: 140 }, () => {
          if (!view.ghost) {
            sketchCrate(view, !focused ? faint : now.progress >= 1 ? accent : ink, 38);
            if (focused) paintDisc(view, faint, [0, 0], 78, 14);
          }
          if (!focused || now.progress <= 0) return;
          const top = -Math.PI / 2;
          sketchArc(view, accent, [0, 0], 78, [top, top + 2 * Math.PI * now.progress], 14);
        });
      }
      if (view.ghost) return;
      paintBox(view, second, [320, 275], [140, 42], inputs.held ? 0 : 3);
      sketchText(view, inputs.held ? ground : ink, inputs.held ? 'held' : 'let go', [320, 276], 20);
      sketchText(view, ink, `opened ${now.fired}`, [320, 326]);
    },
  };
};
