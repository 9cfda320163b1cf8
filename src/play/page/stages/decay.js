// A disc eases toward a ring.
import { paintDisc, paintedPlane } from '../paint.js';
import { stages } from '../types.js';

stages.decay = (_recipe, framing) => ({
  hint: 'Drag the ring, or move it with the arrow keys and Space.',
  ...paintedPlane(framing, (view, _scene, at) => paintDisc(view, view.colours.accent, at, 20)),
});
