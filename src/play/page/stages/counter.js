// A purse rolls toward its total as coins are picked up and spent.

import { paintDisc } from '../paint.js';
import { sketchScripted, sketchText } from '../sketch.js';
import { stages } from '../types.js';

stages.counter = (recipe) => {
  const amount = Math.abs(sketchScripted(recipe, 'add')[0] || 25);
  /** Each coin's place across the stage, and its worth in pickups. */
  const coins = [
    [190, -1],
    [320, 1],
    [450, 10],
  ];
  return {
    hint: 'Press a coin. Or use Space and the arrow keys to earn and to spend.',
    play(hands, scene, dt, send) {
      const coin = coins[hands.pointing && hands.y > 210 ? +(hands.x > 255) + +(hands.x > 385) : 1];
      const worth = hands.tap || (hands.pressed ? coin[1] : 0);
      if (worth) send('add', worth * amount);
    },
    draw(view, { now }) {
      const { ink, accent, second } = view.colours;
      // Two numbers in one place could not be read, so a ghost's stands above the other.
      if (view.ghost) return sketchText(view, accent, now.shown, [320, 36], 40);
      sketchText(view, accent, now.shown, [320, 116], 104);
      sketchText(view, ink, `${now.done ? 'landed on' : 'rolling to'} ${now.total}`, [320, 188], 20);
      for (const [x, worth] of coins) {
        const label = `${worth < 0 ? '\u2212' : '+'}${Math.abs(worth) * amount}`;
        paintDisc(view, second, [x, 278], 44, 5);
        sketchText(view, ink, label, [x, 279], Math.max(14, Math.min(24, 108 / label.length)));
      }
    },
  };
};
