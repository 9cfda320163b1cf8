// A hand lowers one tool and raises the next, above a bar of five slots.

import { paintBox, paintPath } from '../paint.js';
import { sketchNumber, sketchWithin } from '../sketch.js';
import { stages } from '../types.js';

/** @import {View} from '../types.js' */

stages.swap = () => {
  /** The heads of a sword, a hammer, an axe, a pick and a spade, above the handle. */
  const heads = [
    [[-11, -70], [-11, -165], [0, -186], [11, -165], [11, -70], [32, -70], [32, -58], [-32, -58], [-32, -70]],
    [[-48, -165], [48, -165], [48, -115], [-48, -115]],
    [[-18, -158], [10, -158], [52, -180], [62, -140], [52, -100], [10, -124], [-18, -124]],
    [[-78, -118], [-40, -154], [0, -164], [40, -154], [78, -118], [0, -136]],
    [[-32, -108], [-32, -158], [0, -188], [32, -158], [32, -108]],
  ];
  /** @param {number} item Any whole number, which wraps around the slots. */
  const slotOf = (item) => (((item - 1) % 5) + 5) % 5;
  /** @type {(view: View, slot: number, colour: string) => void} */
  const drawTool = (view, slot, colour) => {
    paintBox(view, view.colours.ink, [0, -75], [14, 150]);
    paintPath(view, colour, heads[slot]);
  };
  return {
    hint: 'Press a slot, or step through the tools with the arrow keys or Space.',
    play(hands, { now, inputs }, dt, send) {
      const wanted = slotOf(sketchNumber(inputs.select, now.item));
      const step = hands.tap || Number(hands.pressed);
      const slot = Math.floor((hands.x - 140) / 72);
      const onBar = hands.pressed && hands.pointing && hands.y > 270 && slot >= 0 && slot < 5;
      if (step) send('select', 1 + (onBar ? slot : slotOf(wanted + 1 + step)));
    },
    draw(view, { now, inputs }) {
      const { ink, faint, accent, second } = view.colours;
      sketchWithin(view, {}, () => {
        view.pen.beginPath();
        view.pen.rect(0, 0, 640, 262);
        view.pen.clip();
        sketchWithin(view, { x: 320, y: 236 + 200 * now.lowered, angle: 0.4 * now.lowered }, () => {
          drawTool(view, slotOf(now.item), accent);
          paintBox(view, second, [0, -25], [42, 38]);
        });
      });
      if (view.ghost) return;
      paintPath(view, faint, [[60, 262], [580, 262]], 3);
      const wanted = slotOf(sketchNumber(inputs.select, now.item));
      heads.forEach((head, slot) => {
        const x = 176 + 72 * slot;
        paintBox(view, slot === wanted ? second : faint, [x, 311], [62, 62], 4);
        sketchWithin(view, { x, y: 334, scale: 0.25 }, () => drawTool(view, slot, ink));
      });
    },
  };
};
