// Prepares canvases: sharp at any pixel density, and in the colours of the style sheet.

/** @typedef {import('./types.js').View['colours'] & Record<'pinned' | 'game' | 'usual' | 'quiet' | 'line', string>} PageColours */

export const stageFrame = { width: 640, height: 360 };

/** @returns {PageColours} */
export function readPageColours() {
  const style = getComputedStyle(document.documentElement);
  const names = ['ink', 'faint', 'ground', 'accent', 'second', 'pinned', 'game', 'usual', 'quiet', 'line'];
  const entries = names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
  return Object.fromEntries(entries);
}

/**
 * Clears a canvas, and gives a pen to which it is `width` by `height`.
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} frame
 */
export function clearedPen(canvas, { width, height }) {
  const across = Math.round(canvas.clientWidth * devicePixelRatio);
  const down = Math.round((across * height) / width);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.setTransform(across / width, 0, 0, down / height, 0, 0);
  pen.clearRect(0, 0, width, height);
  return pen;
}

/**
 * Draws the main scene, and over it each ghost in a colour of its own.
 * @param {HTMLCanvasElement} canvas
 * @param {import('./types.js').Stage} stage
 * @param {PageColours} colours
 * @param {[import('./player.js').Actor, import('./types.js').Scene][]} scenes
 */
export function showStage(canvas, stage, colours, scenes) {
  const pen = clearedPen(canvas, stageFrame);
  for (const [actor, scene] of scenes) {
    const ghost = actor !== 'main';
    pen.save();
    pen.globalAlpha = ghost ? 0.6 : 1;
    stage.draw({ pen, ghost, colours: ghost ? { ...colours, accent: colours[actor], second: colours[actor] } : colours }, scene);
    pen.restore();
  }
}
