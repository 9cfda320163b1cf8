// A solid cube turns after a wire one. Quaternions are x, y, z, w, and z points at the visitor.
import { paintFaded, paintPath } from '../paint.js';
import { quaternionInverse, quaternionOfTurn, quaternionProduct, rotationIn } from '../quaternion.js';
import { stages } from '../types.js';

/** @type {(x: number, y: number, from: number[]) => number[]} Turns by these radians about x and y at once. */
const turned = (x, y, from) => quaternionProduct(quaternionOfTurn([x, y, 0]), from);

/** @type {(rotation: number[], size: number) => number[][][]} Each face's outline, or none if it is hidden. */
const faces = (rotation, size) => {
  // The cube is seen from a little above and aside, so that at rest it shows three faces.
  const seen = turned(0.4, 0, turned(0, -0.45, rotation));
  return [0, 1, 2, 3, 4, 5].map((face) => {
    const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]].map(([u, v]) => {
      const corner = [face < 3 ? 1 : -1, u, v];
      const place = [0, 1, 2].map((axis) => corner[(axis + face) % 3]);
      return quaternionProduct(quaternionProduct(seen, [...place, 0]), quaternionInverse(seen));
    });
    if (corners[0][2] + corners[2][2] <= 0) return [];
    return corners.map(([across, up]) => [320 + size * across, 180 - size * up]);
  });
};

stages.rotate = () => {
  let [lastX, lastY, dragged] = [0, 0, 0];
  return {
    hint: 'Drag the cube or use the arrow keys. Tap, or Space, for a quarter turn.',
    play(hands, { now, inputs }, _dt, send) {
      const target = rotationIn(now, 'to-q');
      if (hands.pressed) [lastX, lastY, dragged] = [hands.x, hands.y, 0];
      if (hands.pointing && hands.down) {
        send('to', turned((hands.y - lastY) / 80, (hands.x - lastX) / 80, target));
        dragged += Math.hypot(hands.x - lastX, hands.y - lastY);
        [lastX, lastY] = [hands.x, hands.y];
      }
      const tapped = hands.pointing ? hands.released && dragged < 8 : hands.pressed;
      if (tapped) send('to', turned(0, Math.PI / 2, target));
      const spin = [-3 * hands.up, 3 * hands.across, 0];
      if (hands.released || `${spin}` !== `${inputs['to-velocity']}`) send('to-velocity', spin);
    },
    draw(view, { now }) {
      const { accent, second, ground } = view.colours;
      faces(rotationIn(now, 'q'), 68).forEach((outline, face) => {
        if (view.ghost) return paintPath(view, accent, outline, 3);
        paintFaded(view, [0.7, 1, 0.42][face % 3], () => paintPath(view, accent, outline));
        paintPath(view, ground, outline, 2);
      });
      if (view.ghost) return;
      for (const outline of faces(rotationIn(now, 'to-q'), 88)) paintPath(view, second, outline, 3);
    },
  };
};
