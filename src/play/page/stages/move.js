// A character seen from above, and its stick. It leaves by one edge and returns by the other.
import { paintBox, paintDisc, paintDots, paintFaded, paintPath } from '../paint.js';
import { stages } from '../types.js';

/** @type {(value: number, period: number) => number} */
const wrapped = (value, period) => value - period * Math.floor(value / period);

stages.move = (_recipe, framing) => {
  const scaleNow = () => 360 / framing.size(({ tuning }) => Number(tuning.speed), 3);
  const [fromX = 0, fromY = 0] = [framing.tuning.from].flat();
  /** @type {(now: import('../types.js').Columns) => number[]} */
  const place = (now) => [wrapped(160 + (now.x - fromX) * scaleNow(), 640), wrapped(180 - (now.y - fromY) * scaleNow(), 360)];
  return {
    hint: 'Hold where you want to go, or run with the arrow keys.',
    play(hands, { now, inputs }, _dt, send) {
      const [x, y] = place(now);
      // The stick eases off near the pointer, so that the character can come to rest there.
      const led = hands.down && hands.pointing;
      const stick = led ? [(hands.x - x) / 60, (y - hands.y) / 60] : [hands.across || Number(hands.down), hands.up];
      if (`${stick}` !== `${inputs.stick}`) send('stick', stick);
    },
    draw(view, { now, inputs }) {
      const { accent, second, ground } = view.colours;
      if (!view.ghost) {
        const [across = 0, up = 0] = [inputs.stick].flat();
        const throwLength = 22 / Math.max(1, Math.hypot(across, up));
        paintDots(view);
        paintDisc(view, ground, [64, 296], 38);
        paintDisc(view, second, [64, 296], 38, 3);
        paintDisc(view, second, [64 + across * throwLength, 296 - up * throwLength], 13);
      }
      const [x, y] = place(now);
      const scale = scaleNow();
      const tail = [x - 0.12 * now.vx * scale, y + 0.12 * now.vy * scale];
      paintFaded(view, 0.25, () => paintPath(view, accent, [[x, y], tail], 30));
      paintBox(view, accent, [x, y], [42, 42]);
    },
  };
};
