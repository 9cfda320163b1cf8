// A ball on a spring, which stretches along its path as it gathers speed.
import { paintDisc, paintedPlane } from '../paint.js';
import { stages } from '../types.js';

stages.spring = (_recipe, framing) => ({
  hint: 'Drag the ring, or move it with the arrow keys and Space.',
  ...paintedPlane(framing, (view, { now }, [x, y], scale) => {
    const stretch = 1 + Math.min(0.3, (Math.hypot(now.vx, now.vy) * scale) / 6000);
    view.pen.save();
    view.pen.translate(x, y);
    view.pen.rotate(Math.atan2(-now.vy, now.vx));
    view.pen.scale(stretch, 1 / stretch);
    paintDisc(view, view.colours.accent, [0, 0], 20);
    view.pen.restore();
  }),
});
