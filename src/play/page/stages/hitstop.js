// A crate and its sparks turn by the game's clock, so that each hit freezes them.

import { paintDisc, paintGauge, paintPath } from '../paint.js';
import { sketchCrate, sketchNumber, sketchScripted, sketchTaps, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.hitstop = (recipe) => {
  const taps = sketchTaps();
  const pause = sketchScripted(recipe, 'hit')[0] || 0.1;
  return {
    hint: 'Hit the crate with a press or Space. Then try a flurry.',
    play(hands, scene, dt, send) {
      if (taps(hands) || hands.pressed) send('hit', pause);
    },
    draw(view, { now, tuning }) {
      const { faint, accent, second } = view.colours;
      const frozen = now.scale < 1;
      const turn = 3 * now['game-time'];
      if (!view.ghost) paintDisc(view, faint, [320, 180], 112, 3);
      sketchWithin(view, { x: 320, y: 180, angle: turn }, () => {
        sketchCrate(view, accent, 48);
        paintDisc(view, accent, [112, 0], 13);
        paintDisc(view, accent, [-112, 0], 13);
      });
      for (let ray = 0; frozen && !view.ghost && ray < 12; ray++) {
        sketchWithin(view, { x: 320, y: 180, angle: (ray * Math.PI) / 6 }, () =>
          paintPath(view, second, [[77, 0], [ray % 2 ? 86 : 97, 0]], 6),
        );
      }
      const share = now.reserve / sketchNumber(tuning.budget, 0.2);
      if (!view.ghost) paintGauge(view, 'budget left', share);
    },
  };
};
