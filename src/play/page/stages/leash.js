// A camera's frame follows a runner. The tinted box is the dead zone, and the outline is the limit.
import { paintBox, paintFaded, paintPath, paintedPlane } from '../paint.js';
import { sketchUnit } from '../sketch.js';
import { demos, stages } from '../types.js';

demos.leash = {
  // The runner must be able to leave the dead zone and reach the limit, in whatever units they have.
  fit({ script }, tuning) {
    const [zone, limit] = [tuning['dead-zone'], tuning['max-gap'] ?? 0].map((value) => Math.max(...[value].flat()));
    const unit = sketchUnit(Math.max(zone, limit / 4));
    return script.map(({ value, ...input }) => ({ ...input, value: Array.isArray(value) ? value.map((axis) => axis * unit) : value * unit }));
  },
  // The run that first leaves the dead zone, and its end.
  action: (script) => [script[2], { ...script[4], time: script[3].time }],
};

stages.leash = (_recipe, framing) => ({
  hint: 'Lead the runner with the pointer, or with the arrow keys.',
  ...paintedPlane(
    framing,
    (view, { tuning }, [x, y], scale) => {
      const { accent } = view.colours;
      /** @type {(reach: import('../types.js').Value) => number[]} One number serves both axes. */
      const size = (reach) => {
        const [across, up = across] = [reach].flat();
        return [across, up].map((half) => Math.min(2 * half * scale, 4000));
      };
      for (const [across, up] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
        const [cornerX, cornerY] = [x + 140 * across, y + 95 * up];
        const arms = [[cornerX - 28 * across, cornerY], [cornerX, cornerY], [cornerX, cornerY - 28 * up]];
        paintPath(view, accent, arms, 5);
      }
      paintPath(view, accent, [[x - 9, y], [x + 9, y]], 3);
      paintPath(view, accent, [[x, y - 9], [x, y + 9]], 3);
      if (view.ghost) return;
      paintFaded(view, 0.18, () => paintBox(view, accent, [x, y], size(tuning['dead-zone'])));
      if (tuning['max-gap']) paintBox(view, accent, [x, y], size(tuning['max-gap']), 1.5);
    },
    true,
  ),
});
