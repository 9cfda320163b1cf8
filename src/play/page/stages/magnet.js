// A cursor is steered among buttons, each inside the circle where it pulls.

import { paintBox, paintDisc } from '../paint.js';
import { sketchNumber } from '../sketch.js';
import { stages } from '../types.js';

/** @import {Value} from '../types.js' */

stages.magnet = (recipe, { tuning: first }) => {
  /** @type {(value: Value | undefined) => number[][]} */
  const pairsOf = (value) =>
    [value ?? []].flat(2).flatMap((x, i, all) => (i % 2 ? [] : [[x, all[i + 1]]]));
  // The view fits the start and every button's reach, and stays put while the sliders move.
  const margin = 1.3 * sketchNumber(recipe.tuning.radius, 40);
  const places = [...pairsOf(first.button), ...pairsOf(first.from)];
  const [across, along] = [0, 1].map((axis) => {
    const values = places.map((place) => place[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: high - low + 2 * margin };
  });
  const zoom = Math.min(600 / across.size, 340 / along.size);
  /** @type {(x: number, y: number) => [number, number]} */
  const onStage = (x, y) => [320 + zoom * (x - across.middle), 180 + zoom * (y - along.middle)];
  return {
    hint: 'Hold the pointer where the cursor should head, or steer with the arrow keys.',
    play(hands, { now, inputs, tuning }, dt, send) {
      const [x, y] = onStage(now.x, now.y);
      // Keys push a little harder than the pull, so that they escape it and still feel it.
      const push = Math.min(1, sketchNumber(tuning.pull, 0.3) + 0.1);
      let stick = [push * (hands.across || (hands.up ? 0 : +hands.down)), -push * hands.up];
      if (hands.down && hands.pointing) stick = [(hands.x - x) / 240, (hands.y - y) / 240];
      // The stick lets go at the edges, so that the cursor is never lost.
      if (stick[0] < 0 ? x < 20 : x > 620) stick[0] = 0;
      if (stick[1] < 0 ? y < 20 : y > 340) stick[1] = 0;
      if (hands.pressed || String(stick) !== String(inputs.stick ?? [0, 0])) send('stick', stick);
    },
    draw(view, { now, inputs, tuning }) {
      const { faint, accent, second } = view.colours;
      const radius = zoom * sketchNumber(tuning.radius, 40);
      const [x, y] = onStage(now.x, now.y);
      if (!view.ghost) {
        const buttons = pairsOf(tuning.button).map(([u, v]) => onStage(u, v));
        const half = Math.max(6, (zoom * margin) / 3.6);
        for (const button of buttons) paintDisc(view, faint, button, radius, 2);
        buttons.forEach((button, index) => {
          const colour = index === now.button ? second : faint;
          paintBox(view, colour, button, [2 * half, 1.2 * half], 5);
        });
        const [[pushX, pushY] = [0, 0]] = pairsOf(inputs.stick);
        const throwOfStick = 24 / Math.max(1, Math.hypot(pushX, pushY));
        paintDisc(view, faint, [52, 308], 32, 3);
        paintDisc(view, second, [52 + throwOfStick * pushX, 308 + throwOfStick * pushY], 13);
      }
      paintDisc(view, accent, [x, y], 8);
      paintDisc(view, accent, [x, y], 20 - 5 * now.grip, 4);
    },
  };
};
