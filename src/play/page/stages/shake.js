// A crate in a yard. The whole picture shakes, as a screen would.
import { paintBox, paintFaded, paintGauge, paintPath } from '../paint.js';
import { stages } from '../types.js';

stages.shake = (_recipe, framing) => {
  return {
    hint: 'Hit the crate: tap it, or press Space. Quick hits add up.',
    play(hands, _scene, _dt, send) {
      if (hands.pressed || hands.tap) send('hit', 0.6);
    },
    draw(view, { now }) {
      const { pen, colours } = view;
      const scale = 40 / framing.size(({ tuning }) => Number(tuning['max-offset']), 3);
      pen.save();
      pen.translate(320 + now.x * scale, 180 - now.y * scale);
      pen.rotate(-now.roll);
      if (!view.ghost) {
        for (const [x, tall] of [[-250, 90], [-165, 140], [170, 70], [255, 170]]) {
          paintFaded(view, 0.5, () => paintBox(view, colours.faint, [x, 76 - tall / 2], [70, tall]));
        }
        paintPath(view, colours.ink, [[-2000, 80], [2000, 80]], 4);
      }
      paintBox(view, colours.accent, [0, 12], [128, 128], view.ghost ? 4 : 0);
      if (!view.ghost) {
        paintPath(view, colours.ground, [[-46, -34], [46, 58], [46, -34], [-46, 58], [-46, -34], [46, -34]], 5);
        paintPath(view, colours.ground, [[-46, 58], [46, 58]], 5);
      }
      pen.restore();
      if (!view.ghost) paintGauge(view, 'trauma', now.trauma);
    },
  };
};
