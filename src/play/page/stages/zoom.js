// A zoom into squares that halve for ever, above a ruler on which each doubling is as long as the last.
import { toDigits } from '../elements.js';
import { paintBox, paintDisc, paintFaded, paintPath } from '../paint.js';
import { sketchText, sketchWithin } from '../sketch.js';
import { demos, stages } from '../types.js';

const [rulerLeft, rulerLength, rulerY] = [70, 500, 304];

/** @param {number} scale A game's ghost may reach 0, or blow up, where the recipe cannot. */
const doublings = (scale) => Math.min(Math.max(Math.log2(scale) || 0, -40), 40);

demos.zoom = {
  // The demo's targets are so many times the start.
  fit: ({ script }, { from }) =>
    script.map((input) => (input.name === 'to' ? { ...input, value: Math.min(toDigits(Number(input.value) * Number(from), 12), 1e9) } : input)),
};

stages.zoom = (_recipe, framing) => {
  /** The doublings at the ruler's ends. */
  const ends = () => {
    const [low, high] = framing.extent('x', 'to-x').map(doublings);
    return [Math.floor(low + 0.1) - 1, Math.ceil(high - 0.1) + 1];
  };
  /** @param {number} scale */
  const onRuler = (scale) => {
    const [low, high] = ends();
    return rulerLeft + rulerLength * Math.min(Math.max((doublings(scale) - low) / (high - low), -0.08), 1.08);
  };
  return {
    hint: 'Drag along the ruler, or zoom by a notch with the arrow keys. Space leaps.',
    play(hands, { now }, _dt, send) {
      const [low, high] = ends();
      /** @param {number} share Of the ruler. */
      const aim = (share) => send('to', Math.min(Math.max(2 ** (low + share * (high - low)), 1e-6), 1e9));
      if (hands.tap) send('notch', hands.tap);
      else if (hands.pointing && hands.down) aim(Math.min(Math.max((hands.x - rulerLeft) / rulerLength, 0), 1));
      else if (hands.pressed) aim(onRuler(now['to-x']) > 320 ? 0.2 : 0.8);
    },
    draw(view, { now, tuning }) {
      const { ink, faint, ground, accent, second } = view.colours;
      sketchWithin(view, {}, () => {
        view.pen.beginPath();
        view.pen.rect(0, 0, 640, 270);
        view.pen.clip();
        // Square n is 200 wide at a scale of 2^n.
        const nearest = Math.round(doublings(now.x));
        for (let n = nearest - 2; n <= nearest + 5; n++) {
          const side = (200 * now.x) / 2 ** n;
          paintFaded(view, Math.min(1, Math.max(0, side - 5) / 30), () => {
            if (!view.ghost) paintFaded(view, 0.1 * Math.min(1, Math.max(0, 900 - side) / 500), () => paintBox(view, accent, [320, 135], [side, side]));
            paintBox(view, accent, [320, 135], [side, side], 3);
            if (!view.ghost) sketchText(view, ink, toDigits(2 ** n, 4), [320, 135 - 0.375 * side], side / 9);
          });
        }
      });
      if (!view.ghost) {
        const [low, high] = ends();
        paintPath(view, faint, [[rulerLeft, rulerY], [rulerLeft + rulerLength, rulerY]], 4);
        for (let n = low; n <= high; n += Math.ceil((high - low) / 8)) {
          paintDisc(view, faint, [onRuler(2 ** n), rulerY], 5);
          sketchText(view, ink, toDigits(2 ** n, 4), [onRuler(2 ** n), rulerY + 34], 16);
        }
        for (const limit of ['min', 'max'].filter((name) => name in tuning)) {
          const x = onRuler(Number(tuning[limit]));
          paintPath(view, ink, [[x, rulerY - 12], [x, rulerY + 12]], 3);
          sketchText(view, ink, limit, [x, rulerY - 23], 14);
        }
        paintDisc(view, second, [onRuler(now['to-x']), rulerY], 15, 4);
        paintDisc(view, ground, [onRuler(now.x), rulerY], 11);
      }
      paintDisc(view, accent, [onRuler(now.x), rulerY], 9);
    },
  };
};
