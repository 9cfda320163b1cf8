// A row of cards follows a finger and coasts when it is thrown.

import { paintBox, paintPath } from '../paint.js';
import { sketchNumber, sketchText, sketchWithin } from '../sketch.js';
import { demos, stages } from '../types.js';

// Without ends, smooth-time and stretch would do nothing.
demos.fling = {
  opening: { min: 0, max: 600 },
  action: (script) => script.filter(({ name }) => name === 'throw').slice(0, 1),
};

/**
 * Where the cards are. A card is a page if there are pages. Otherwise the cards are spaced to end on
 * the edges, and widely enough that a stretch past an edge stays in view.
 * @param {import('../take.js').Framing} framing
 */
function cardLayout(framing) {
  const { snap, stretch, min, max } = framing.tuning;
  const span = sketchNumber(max, NaN) - sketchNumber(min, NaN);
  const travel = Math.max(-framing.original.low.x, framing.original.high.x) || 800;
  const rough = Math.max(travel / 5, (min ?? max) === undefined ? 0 : Number(stretch) / 2);
  const page = sketchNumber(snap, span > 0 ? span / Math.max(1, Math.round(span / rough)) : rough);
  // Small pages make narrow cards, and the view zooms only to keep them between 60 and 300 wide.
  const pitch = Math.min(Math.max((170 * page) / rough, 60), 300);
  return { page, pitch, zoom: pitch / page, origin: snap === undefined ? sketchNumber(min ?? max, 0) : 0 };
}

stages.fling = (_recipe, framing) => {
  /** @type {{x: number, velocity: number} | null} In the stage's units, while it is held. */
  let finger = null;
  return {
    hint: 'Drag the cards and let go, or throw them with the arrow keys or Space.',
    play(hands, scene, dt, send) {
      const { zoom } = cardLayout(framing);
      const tap = hands.tap || Number(hands.pressed && !hands.pointing);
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
      const { page, pitch, zoom, origin } = cardLayout(framing);
      const wide = 0.87 * pitch;
      for (let offset = -6; offset <= 6; offset++) {
        const card = Math.round((now.x - origin) / page) + offset;
        const place = origin + card * page;
        if (place < min - page / 2 || place > max + page / 2) continue;
        sketchWithin(view, { x: 320 + zoom * (place - now.x) }, () => {
          // The cards all look alike, so a ghost's have a numbered row of their own.
          if (view.ghost) {
            paintBox(view, accent, [0, 38], [wide, 44]);
            sketchText(view, view.colours.ink, card, [0, 40], Math.min(32, wide / 2));
            return;
          }
          paintBox(view, accent, [0, 170], [wide, 200]);
          sketchText(view, ground, card, [0, 146], Math.min(48, wide / 2));
          paintPath(view, ground, [[-0.3 * wide, 214], [0.3 * wide, 214]], 6);
          paintPath(view, ground, [[-0.18 * wide, 234], [0.18 * wide, 234]], 6);
        });
      }
      if (view.ghost) return;
      const [first, last] = [min, max].map((edge) => Math.max(-9, Math.min(649, 320 + zoom * (edge - now.x))));
      paintPath(view, faint, [[first, 292], [last, 292]], 6);
      for (const end of [first, last]) paintPath(view, view.colours.ink, [[end, 280], [end, 304]], 4);
      paintPath(view, second, [[320, 298], [334, 320], [306, 320]]);
    },
  };
};
