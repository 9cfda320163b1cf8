// What several stages draw alike. Places are in the stage's frame of 640 by 360, with y downward.

/** @typedef {import('./types.js').View} PaintView */

/**
 * Fills a polygon, or with a width, draws a line through its points.
 * @type {(view: PaintView, colour: string, points: number[][], width?: number) => void}
 */
export const paintPath = ({ pen }, colour, points, width = 0) => {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  paintShape(pen, colour, width);
};

/** @type {(view: PaintView, colour: string, at: number[], radius: number, width?: number) => void} */
export const paintDisc = ({ pen }, colour, [x, y], radius, width = 0) => {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
  paintShape(pen, colour, width);
};

/**
 * A rounded box, by its centre and its size.
 * @type {(view: PaintView, colour: string, at: number[], size: number[], width?: number) => void}
 */
export const paintBox = ({ pen }, colour, [x, y], [wide, tall], width = 0) => {
  pen.beginPath();
  pen.roundRect(x - wide / 2, y - tall / 2, wide, tall, 7);
  paintShape(pen, colour, width);
};

/** @type {(pen: CanvasRenderingContext2D, colour: string, width: number) => void} */
const paintShape = (pen, colour, width) => {
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineCap = pen.lineJoin = 'round';
  if (width > 0) {
    pen.lineWidth = width;
    pen.stroke();
  } else pen.fill();
};

/** @type {(view: PaintView, opacity: number, draw: () => void) => void} */
export const paintFaded = ({ pen }, opacity, draw) => {
  pen.save();
  pen.globalAlpha *= opacity;
  draw();
  pen.restore();
};

/**
 * A labelled bar in the top left corner, which is full at a share of 1.
 * @type {(view: PaintView, label: string, share: number) => void}
 */
export const paintGauge = (view, label, share) => {
  const { pen, colours } = view;
  pen.font = '20px system-ui, sans-serif';
  pen.textAlign = 'left';
  pen.textBaseline = 'alphabetic';
  pen.fillStyle = colours.ink;
  pen.fillText(label, 22, 34);
  paintPath(view, colours.faint, [[26, 48], [146, 48]], 8);
  if (share > 0) paintPath(view, colours.accent, [[26, 48], [26 + 120 * Math.min(share, 1), 48]], 8);
};

/** @type {(view: PaintView) => void} A dotted floor, against which motion shows. */
export const paintDots = (view) => {
  for (let x = 40; x < 640; x += 40) {
    for (let y = 20; y < 360; y += 40) paintDisc(view, view.colours.faint, [x, y], 2);
  }
};

/**
 * Converts between a recipe's units and the stage, so that the script's path fills the stage's middle.
 * @param {import('./take.js').Framing} framing
 */
function planeView(framing) {
  const [[left, right], [bottom, top]] = ['x', 'y'].map((axis) => framing.extent(axis, `to-${axis}`));
  // The view is centred on the first tuning's path. It zooms out only when another would leave the stage.
  const { low, high } = framing.original;
  const [across, up] = ['x', 'y'].map((axis) => Math.max(high[axis], high[`to-${axis}`]) - Math.min(low[axis], low[`to-${axis}`]));
  const scale = 1 / (Math.max(across / 250, up / 230, (right - left) / 560, (top - bottom) / 290) || 1 / 40);
  /** @type {(axis: string, size: number, least: number, most: number, half: number) => number} */
  const centre = (axis, size, least, most, half) =>
    Math.min(Math.max(Math.min(low[axis], low[`to-${axis}`]) + size / 2, most - half / scale), least + half / scale);
  const middle = [centre('x', across, left, right, 280), centre('y', up, bottom, top, 145)];
  return {
    scale,
    /** @type {(x: number, y: number) => number[]} */
    toStage: (x, y) => [320 + (x - middle[0]) * scale, 180 - (y - middle[1]) * scale],
    /** @type {(x: number, y: number) => number[]} */
    toUnits: (x, y) => [middle[0] + (x - 320) / scale, middle[1] + (180 - y) / scale],
  };
}

/**
 * A stage on which something follows a target over a plane.
 * @param {import('./take.js').Framing} framing
 * @param {(view: PaintView, scene: import('./types.js').Scene, at: number[], scale: number) => void} paintFollower
 *     The scale is the stage's length for one of the recipe's units.
 * @param {boolean} [walks] The target runs after the pointer, so that it always has a velocity.
 * @returns {Omit<import('./types.js').Stage, 'hint'>}
 */
export function paintedPlane(framing, paintFollower, walks = false) {
  return {
    play(hands, { now, inputs }, dt, send) {
      const { scale, toStage, toUnits } = planeView(framing);
      const [x, y] = toStage(now['to-x'], now['to-y']);
      // The keys stop the target at the stage's edges.
      let across = (hands.across > 0 ? x < 610 : x > 30) ? 300 * hands.across : 0;
      let up = (hands.up > 0 ? y > 30 : y < 330) ? 300 * hands.up : 0;
      const led = hands.pointing && hands.down;
      if (led && walks) {
        const time = Math.max(0.1, dt, Math.hypot(hands.x - x, hands.y - y) / 400);
        [across, up] = [(hands.x - x) / time, (y - hands.y) / time];
      }
      // A drag leaves the target with a velocity, so letting go must stop it.
      const velocity = [across / scale, up / scale];
      if (hands.released || `${velocity}` !== `${inputs['to-velocity']}`) send('to-velocity', velocity);
      if (led && !walks) send('to', toUnits(hands.x, hands.y));
      else if (!led && hands.pressed) send('to', toUnits(x > 320 ? 160 : 480, y));
    },
    draw(view, scene) {
      const { now } = scene;
      const { scale, toStage } = planeView(framing);
      const at = toStage(now.x, now.y);
      const target = toStage(now['to-x'], now['to-y']);
      if (!view.ghost) {
        paintDots(view);
        if (!walks) paintFaded(view, 0.4, () => paintPath(view, view.colours.second, [at, target], 3));
      }
      paintFollower(view, scene, at, scale);
      if (!view.ghost) paintDisc(view, view.colours.second, target, walks ? 13 : 28, walks ? 0 : 4);
    },
  };
}
