// A disc chases a ring, and a gauge shows how near it is to its speed limit.
import { paintDisc, paintFaded, paintGauge, paintPath, paintedPlane } from '../paint.js';
import { stages } from '../types.js';

stages.chase = (_recipe, framing) => ({
  hint: 'Drag the ring away, or move it with the arrow keys and Space.',
  ...paintedPlane(framing, (view, { now, tuning }, [x, y]) => {
    const limit = Number(tuning['max-speed']);
    const tail = [x - (36 * now.vx) / limit, y + (36 * now.vy) / limit];
    paintFaded(view, 0.25, () => paintPath(view, view.colours.accent, [[x, y], tail], 32));
    paintDisc(view, view.colours.accent, [x, y], 20);
    if (!view.ghost) paintGauge(view, 'speed', now.speed / limit);
  }),
});
