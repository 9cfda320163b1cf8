// A row of cards follows a finger and coasts when it is thrown.

import { paintBox, paintPath } from '../paint.js';
import { sketchNumber, sketchTaps, sketchText, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

stages.fling = (recipe, reach) => {
  const taps = sketchTaps();
  // A card is a page if there are pages. Otherwise the cards are spaced to end on the edges, and
  // widely enough that a stretch past an edge stays in view.
  const { snap, stretch, min: low, max: high } = recipe.tuning;
  const span = sketchNumber(high, NaN) - sketchNumber(low, NaN);
  const edged = low !== undefined || high !== undefined;
  const rough = Math.max((reach.x || 800) / 5, edged ? sketchNumber(stretch, 300) / 2 : 0);
  const page = sketchNumber(snap, span > 0 ? span / Math.max(1, Math.round(span / rough)) : rough);
  const origin = snap === undefined ? sketchNumber(low ?? high, 0) : 0;
  const pitch = 170;
  const zoom = pitch / page;
  /** @type {{x: number, velocity: number} | null} In the stage's units, while it is held. */
  let finger = null;
  return {
    hint: 'Drag the cards and let go, or throw them with the arrow keys or Space.',
    play(hands, scene, dt, send) {
      const tap = taps(hands) || Number(hands.pressed && !hands.pointing);
      if (tap) send('throw', (tap * 1200) / zoom);
      if (hands.pressed && hands.pointing) {
        finger = { x: hands.x, velocity: 0 };
        send('drag', 0);
      }
      if (!finger) return;
      const moved = finger.x - hands.x;
      finger.x = hands.x;
      if (moved) send('drag', moved / zoom);
      // A pointer reports unevenly, so its velocity is averaged over about the last 50 ms.
      if (dt > 0) finger.velocity += (moved / dt - finger.velocity) * -Math.expm1(-dt / 0.05);
      if (hands.down) return;
      send('throw', finger.velocity / zoom);
      finger = null;
    },
    draw(view, { now, tuning }) {
      const { faint, ground, accent, second } = view.colours;
      const [min, max] = [sketchNumber(tuning.min, -Infinity), sketchNumber(tuning.max, Infinity)];
      for (let offset = -3; offset <= 3; offset++) {
        const card = Math.round((now.x - origin) / page) + offset;
        const place = origin + card * page;
        if (place < min - page / 2 || place > max + page / 2) continue;
        sketchWithin(view, { x: 320 + zoom * (place - now.x) }, () => {
          // The cards all look alike, so a ghost's have a numbered row of their own.
          if (view.ghost) {
            paintBox(view, accent, [0, 38], [148, 44]);
            sketchText(view, view.colours.ink, card, [0, 40], 32);
            return;
          }
          paintBox(view, accent, [0, 170], [148, 200]);
          sketchText(view, ground, card, [0, 146], 48);
          paintPath(view, ground, [[-44, 214], [44, 214]], 6);
          paintPath(view, ground, [[-26, 234], [26, 234]], 6);
        });
      }
      if (view.ghost) return;
      const [first, last] = [min, max].map((edge) => Math.max(-9, Math.min(649, 320 + zoom * (edge - now.x))));
      paintPath(view, faint, [[first, 292], [last, 292]], 6);
      paintPath(view, second, [[320, 298], [334, 320], [306, 320]]);
    },
  };
};
