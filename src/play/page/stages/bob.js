// A walk down an avenue, through the walker's eyes. The ring shows where the head is.
import { paintBox, paintDisc, paintFaded, paintPath } from '../paint.js';
import { stages } from '../types.js';

stages.bob = (_recipe, framing) => {
  return {
    hint: 'Hold the picture or the up arrow to walk, and the feet or the down arrow to creep.',
    play(hands, scene, _dt, send) {
      const creeps = hands.up < 0 || (hands.down && hands.pointing && hands.y > 270);
      const walks = hands.down || hands.up !== 0 || hands.across !== 0;
      const speed = walks ? Number(scene.tuning['full-speed']) * (creeps ? 0.6 : 1) : 0;
      for (const [name, value] of Object.entries({ speed, stride: creeps ? 0.7 : 1.4, grounded: 1 })) {
        if (scene.inputs[name] !== value) send(name, value);
      }
    },
    draw(view, { now, inputs }) {
      const { accent, second, faint, ink } = view.colours;
      const scale = 18 / framing.size(({ tuning }) => Math.max(Number(tuning.height), Number(tuning.sway)), 4);
      const [sway, lift] = [now.x * scale, now.y * scale];
      if (!view.ghost) {
        /** @type {(x: number, y: number, depth: number) => number[]} Nearer things shift more. */
        const project = (x, y, depth) => [320 + (x - 2 * sway) / depth, 150 + (y + 2 * lift) / depth];
        const road = [[320, 150], project(-230, 210, 0.5), project(230, 210, 0.5)];
        paintFaded(view, 0.5, () => paintPath(view, faint, road));
        paintPath(view, faint, [[0, 150], [640, 150]], 2);
        for (let post = 8; post > 0; post--) {
          const depth = Math.max(0.5, post - 0.2 - (now.steps % 1));
          // A post fades as it nears the stage's edge, where it would look like a scroll bar.
          paintFaded(view, 0.6 * Math.min(1 - depth / 7.8, Math.max(0, depth - 1.1)), () => {
            for (const x of [-300, 300]) {
              paintPath(view, ink, [project(x, 210, depth), project(x, -110, depth)], 14 / depth);
            }
          });
        }
        for (const foot of [0, 1]) {
          const planted = inputs.grounded !== 0 && (now.weight < 0.05 || now.footfalls % 2 === foot);
          paintBox(view, second, [298 + 44 * foot, 318], [22, 40], planted ? 0 : 2);
        }
      }
      paintDisc(view, accent, [320 + sway, 150 - lift], 22, 5);
      paintDisc(view, accent, [320 + sway, 150 - lift], 5);
    },
  };
};
