// A runner crosses gaps. The recipe has only height, so the course is measured in seconds of running.
import { paintBox, paintDisc, paintFaded, paintPath } from '../paint.js';
import { stages } from '../types.js';

/** How far the floor scrolls in a second, and where the runner stands on the stage. */
const [pace, runnerX] = [200, 200];

stages.jump = ({ tuning, script }, reach) => {
  const height = Number(tuning.height);
  const scale = 120 / Math.max(height, reach.y || 0);
  const ledges = script.filter(({ name }) => name === 'ground');
  let run = 0;
  /** @type {(along: number, scene: import('../types.js').Scene) => number} */
  const floorAt = (along, scene) => {
    if (!scene.live) return Number(ledges.filter(({ time }) => time <= along).pop()?.value ?? 0);
    // A gap is shallow enough to jump out of, however low the jump is tuned.
    return along % 2.2 > 1.6 ? -0.6 * Math.min(height, Number(scene.tuning.height)) : 0;
  };
  return {
    hint: 'Jump the gaps: tap for a hop, or hold for full height. Space works too.',
    play(hands, scene, dt, send) {
      // A wall stops the runner's front, a tenth of a second ahead, until it jumps clear.
      const wall = floorAt(run + dt + 0.1, scene);
      if (wall <= scene.now.y + 1e-6 * height) run += dt;
      const ground = floorAt(run, scene);
      const held = Number(hands.down || hands.pressed || hands.up !== 0 || hands.across !== 0);
      if (ground !== scene.inputs.ground) send('ground', ground);
      if (held !== scene.inputs.held) send('held', held);
    },
    draw(view, scene) {
      const { accent, second, faint, ink, ground } = view.colours;
      if (!view.ghost) {
        const along = scene.live ? run : scene.time;
        /** @type {number[][]} */
        const floor = [];
        // The floor is sampled at places that scroll with it, so that its edges move smoothly.
        for (let x = -4 - ((along * pace) % 4); x < 648; x += 4) {
          const y = 205 - scale * floorAt(along + (x - runnerX) / pace + 1e-6, scene);
          floor.push([x, y], [x + 4, y]);
        }
        paintFaded(view, 0.5, () => paintPath(view, faint, [...floor, [648, 400], [-8, 400]]));
        paintPath(view, ink, floor, 3);
        for (let x = -((along * pace) % 80); x < 648; x += 80) paintDisc(view, faint, [x, 30], 3);
        const { held } = scene.inputs;
        paintBox(view, second, [580, 66], [76, 32], held ? 0 : 3);
        Object.assign(view.pen, { font: '20px system-ui, sans-serif', textAlign: 'center', fillStyle: held ? ground : second });
        view.pen.fillText('jump', 580, 72);
      }
      paintBox(view, accent, [runnerX, Math.max(0, 183 - scale * scene.now.y)], [34, 40]);
    },
  };
};
