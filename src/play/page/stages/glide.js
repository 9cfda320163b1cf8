// A fall past clouds. The faster the fall, the lower the body hangs in the picture.
import { paintDisc, paintGauge, paintPath } from '../paint.js';
import { demos, stages } from '../types.js';

// A table holds the fall and the opening, since a glider that opens at rest shows nothing.
demos.glide = { action: (script) => [{ time: 0, name: 'open', value: 0 }, ...script] };

stages.glide = (_recipe, framing) => {
  return {
    hint: 'Hold the picture, Space or an arrow key to open the glider.',
    play(hands, { inputs }, _dt, send) {
      const open = Number(hands.down || hands.up !== 0 || hands.across !== 0);
      if (open !== inputs.open) send('open', open);
    },
    draw(view, { now, inputs }) {
      const { accent, second, faint } = view.colours;
      const fastest = framing.size(({ tuning, high }) => Math.max(Number(tuning.terminal), high.velocity), 1.4);
      const share = now.velocity / fastest;
      if (!view.ghost) {
        [110, 520, 220, 590, 50, 430].forEach((x, cloud) => {
          // Every other cloud is nearer, so it is bigger and passes sooner.
          const near = cloud % 2 ? 1 : 0.65;
          const travel = cloud * 170 - (600 * near * now.distance) / fastest;
          const y = travel - 480 * Math.floor(travel / 480) - 50;
          paintPath(view, faint, [[x - 40 * near, y], [x + 40 * near, y]], 30 * near);
          paintDisc(view, faint, [x - 6 * near, y - 14 * near], 24 * near);
        });
        paintGauge(view, `speed ${now.velocity.toFixed(1)}`, Math.abs(share));
      }
      const y = 140 + 130 * Math.max(-0.8, Math.min(share, 1.4));
      if (inputs.open && !view.ghost) {
        const canopy = Array.from({ length: 25 }, (_, step) => (step * Math.PI) / 24);
        paintPath(view, second, canopy.map((angle) => [320 + 70 * Math.cos(angle), y - 72 - 46 * Math.sin(angle)]));
        for (const x of [252, 320, 388]) paintPath(view, second, [[x, y - 72], [320, y]], 2);
      }
      paintDisc(view, accent, [320, y], 20);
    },
  };
};
