// A runner crosses gaps. The recipe has only height, so the course is measured in seconds of running.
import { definitionOf } from '../definition.js';
import { toDigits } from '../elements.js';
import { paintBox, paintDisc, paintFaded, paintPath } from '../paint.js';
import { sketchText, sketchUnit } from '../sketch.js';
import { demos, stages } from '../types.js';

/** How far the floor scrolls in a second, where the runner stands, and where height 0 is on the stage. */
const [pace, runnerX, floorY] = [200, 200, 250];

/** @type {(recipe: import('../types.js').Recipe, tuning: import('../types.js').Values) => {height: number, apexTime: number}} */
const jumpOf = (recipe, tuning) => /** @type {{height: number, apexTime: number}} */ (definitionOf(recipe, tuning));

demos.jump = {
  // The first press is held until the apex, and the ledge is deep enough to see.
  fit(recipe, tuning) {
    const { height, apexTime } = jumpOf(recipe, tuning);
    const [press, release] = recipe.script;
    const slowness = Math.min(Math.ceil(apexTime / (release.time - press.time)), 30);
    return recipe.script.map(({ time, name, value }) => ({
      time: toDigits(time * slowness, 12),
      name,
      value: name === 'ground' ? Number(value) * sketchUnit(height / 4) : value,
    }));
  },
};

stages.jump = (recipe, framing) => {
  const ledges = recipe.script.filter(({ name }) => name === 'ground');
  const heightOf = (/** @type {{tuning: import('../types.js').Values}} */ { tuning }) => jumpOf(recipe, tuning).height;
  const depth = Math.max(0, ...ledges.map(({ value }) => -value));
  let run = 0;
  let wasUp = false;
  /** @type {(along: number, live: boolean, height: number) => number} */
  const floorAt = (along, live, height) => {
    if (!live) return Number(ledges.filter(({ time }) => time <= along).pop()?.value ?? 0);
    // A gap is shallow enough to jump out of, however low the jump is tuned.
    return along % 2.2 > 1.6 ? -0.4 * height : 0;
  };
  return {
    hint: 'Jump the gaps: tap for a hop, or hold for full height. Space and the up arrow work too.',
    play(hands, scene, dt, send) {
      const height = heightOf(scene);
      // A wall stops the runner's front, a tenth of a second ahead, until it jumps clear.
      if (floorAt(run + dt + 0.1, true, height) <= scene.now.y + 1e-6 * height) run += dt;
      const ground = floorAt(run, true, height);
      const held = Number(hands.down || hands.up > 0);
      if (ground !== scene.inputs.ground) send('ground', ground);
      // A second button is a new press, even while the first is held.
      const pressedAgain = scene.inputs.held && (hands.pressed || (hands.up > 0 && !wasUp));
      wasUp = hands.up > 0;
      if (pressedAgain) send('held', 0);
      if (pressedAgain || held !== scene.inputs.held) send('held', held);
    },
    draw(view, scene) {
      const { accent, second, faint, ink, ground } = view.colours;
      const height = heightOf(scene);
      const size = framing.size((take) => Math.max(heightOf(take), take.high.y), 2);
      const scale = Math.min(100 / size, 100 / depth);
      // The runner shrinks as the view zooms out, so that a higher jump looks as much higher as it is.
      const shrink = Math.min(Math.max((scale * heightOf(framing.original)) / 100, 0.5), 1);
      if (!view.ghost) {
        const top = floorY - scale * height;
        paintPath(view, faint, [[runnerX - 120, top], [runnerX + 60, top]], 2);
        sketchText(view, ink, toDigits(height, 3), [runnerX - 90, top - 14]);
        const along = scene.live ? run : scene.time;
        /** @type {number[][]} */
        const floor = [];
        // The floor is sampled at places that scroll with it, so that its edges move smoothly.
        for (let x = -4 - ((along * pace) % 4); x < 648; x += 4) {
          const y = floorY - scale * floorAt(along + (x - runnerX) / pace + 1e-6, scene.live, height);
          floor.push([x, y], [x + 4, y]);
        }
        paintFaded(view, 0.5, () => paintPath(view, faint, [...floor, [648, 400], [-8, 400]]));
        paintPath(view, ink, floor, 3);
        for (let x = -((along * pace) % 80); x < 648; x += 80) paintDisc(view, faint, [x, 14], 3);
        const { held } = scene.inputs;
        paintBox(view, second, [580, 66], [76, 32], held ? 0 : 3);
        Object.assign(view.pen, { font: '20px system-ui, sans-serif', textAlign: 'center', fillStyle: held ? ground : second });
        view.pen.fillText('jump', 580, 72);
      }
      paintBox(view, accent, [runnerX, floorY - 2 - 20 * shrink - scale * scene.now.y], [34 * shrink, 40 * shrink]);
    },
  };
};
