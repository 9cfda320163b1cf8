// A heart beats above a gauge of health, which the visitor sets.

import { paintDisc, paintFaded, paintPath } from '../paint.js';
import { sketchNumber, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

/** @import {Scene} from '../types.js' */

stages.heartbeat = () => {
  /** @param {Scene} scene */
  const healthOf = ({ inputs, tuning }) => sketchNumber(inputs.health, sketchNumber(tuning.from, 1));
  // This is the classic heart curve, whose half-width is 16 before it is scaled.
  const outline = Array.from({ length: 64 }, (_, step) => {
    const angle = (step * Math.PI) / 32;
    const height = [13, -5, -2, -1].reduce((sum, gain, n) => sum + gain * Math.cos((n + 1) * angle), 0);
    return [60 * Math.sin(angle) ** 3, -3.75 * height - 4];
  });
  return {
    hint: 'Drag the health down, or change it with the arrow keys. Space takes a hit.',
    play(hands, scene, dt, send) {
      const health = healthOf(scene);
      const slide = hands.across || hands.up;
      /** @param {number} share */
      const set = (share) => send('health', Math.max(0, Math.min(1, share)));
      if (hands.pointing && hands.down) set((hands.x - 120) / 400);
      else if (hands.pressed) set(health > 0 ? health - 0.25 : 1);
      else if (slide) set(health + 0.6 * slide * dt);
    },
    draw(view, scene) {
      const { ink, faint, accent, second } = view.colours;
      const { now, tuning } = scene;
      const pulse = now.pulse / Math.max(1, sketchNumber(tuning.second, 0.6));
      sketchWithin(view, { x: 320, y: 136, scale: 1 + 0.6 * pulse }, () => {
        paintFaded(view, 0.25 * pulse, () => paintDisc(view, accent, [0, 0], 82));
        paintPath(view, accent, outline);
      });
      if (view.ghost) return;
      const health = healthOf(scene);
      const label = `health ${Math.round(100 * health)}%, ${Math.round(now.bpm)} beats a minute`;
      const threshold = 120 + 400 * Math.min(1, sketchNumber(tuning.threshold, 0.5));
      sketchText(view, ink, label, [320, 332]);
      paintPath(view, faint, [[120, 299], [520, 299]], 14);
      paintPath(view, second, [[120, 299], [120 + 400 * health, 299]], 14);
      paintPath(view, ink, [[threshold, 286], [threshold, 312]], 2);
      paintDisc(view, second, [120 + 400 * health, 299], 13);
    },
  };
};
