// A crate and its sparks turn by the game's clock, so that each hit freezes them.

import { paintDisc, paintGauge, paintPath } from '../paint.js';
import { sketchCrate, sketchNumber, sketchScripted, sketchText, sketchWithin } from '../sketch.js';
import { demos, stages } from '../types.js';

// A hit is cut to max-stop, so only a hit that asks for all of it can show what that is.
demos.hitstop = {
  fit: ({ script, plain }, { 'max-stop': longest }) =>
    script.map((input, index) => (index === 0 && longest !== plain?.tuning['max-stop'] ? { ...input, value: longest } : input)),
};

stages.hitstop = (recipe) => {
  const light = Math.min(0.05, ...sketchScripted(recipe, 'hit').filter(Boolean));
  return {
    hint: 'A press or Space is a heavy hit, and an arrow key a light one. Try a flurry.',
    play(hands, scene, dt, send) {
      if (hands.pressed) send('hit', scene.tuning['max-stop']);
      if (hands.tap) send('hit', light);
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
      if (view.ghost) return;
      paintGauge(view, 'budget left', share);
      if (tuning['max-stop'] > tuning.budget) sketchText(view, view.colours.ink, 'the budget ends a freeze before max-stop does', [320, 332]);
    },
  };
};
