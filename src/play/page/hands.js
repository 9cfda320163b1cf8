// Gathers the pointer and the keys into one Hands for each frame.
import { stageFrame } from './canvas.js';

/** Keys go by their position on the keyboard, so that WASD is a cluster in every layout. */
const handKeys = {
  action: ['Pointer', 'Space', 'Enter', 'NumpadEnter'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
};

/**
 * Whether the element that has the focus needs this key for itself.
 * @param {KeyboardEvent} event
 */
function isControlKey({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=range]')) return code.startsWith('Arrow');
  if (target.matches('button, a, input[type=checkbox]')) return handKeys.action.includes(code);
  return target.matches('input, select');
}

export class HandWatcher {
  position = { x: stageFrame.width / 2, y: stageFrame.height / 2 };
  pointing = false;
  moved = false;
  wasDown = false;
  /** @type {Set<string>} The codes of the keys that are held, and "Pointer", in the order pressed. */
  held = new Set();
  /** @type {string[]} Presses that no frame has seen yet. Each gets a frame, so none is lost. */
  presses = [];

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => boolean} isInSight Otherwise the keys scroll the page as usual.
   * @param {() => void} onPress
   */
  constructor(canvas, isInSight, onPress) {
    /** @param {string} code */
    const press = (code) => {
      this.held.add(code);
      this.presses.push(code);
      onPress();
    };
    /** @param {PointerEvent} event */
    const point = (event) => {
      if (!event.isPrimary) return;
      const box = canvas.getBoundingClientRect();
      const scale = stageFrame.width / box.width;
      this.position = { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
      this.moved = true;
    };
    canvas.addEventListener('pointermove', point);
    canvas.addEventListener('pointerdown', (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      point(event);
      press('Pointer');
      canvas.setPointerCapture(event.pointerId);
    });
    for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
      canvas.addEventListener(type, (event) => event.isPrimary && this.held.delete('Pointer'));
    }
    window.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || isControlKey(event) || !isInSight()) return;
      if (!Object.values(handKeys).flat().includes(event.code)) return;
      event.preventDefault();
      if (!event.repeat) press(event.code);
    });
    window.addEventListener('keyup', (event) => this.held.delete(event.code));
    window.addEventListener('blur', () => this.held.clear());
    // A long press is a move in the game, and must not open a phone's menu.
    canvas.addEventListener('contextmenu', (event) => this.held.has('Pointer') && event.preventDefault());
  }

  /** Whether the visitor has done anything since the last frame. */
  get busy() {
    return this.moved || this.held.size > 0 || this.presses.length > 0;
  }

  /** @returns {import('./types.js').Hands} */
  nextFrame() {
    const { action, left, right, up, down } = handKeys;
    const press = this.presses.shift() ?? '';
    const active = [...this.held].filter((code) => !this.presses.includes(code)).concat(press || []);
    /** @type {(codes: string[], less: string[], more: string[]) => number} The later of two opposite keys wins. */
    const axis = (codes, less, more) => codes.reduce((way, code) => (less.includes(code) ? -1 : more.includes(code) ? 1 : way), 0);
    // Only a press passes control between the pointer and the keys. A moving mouse does not.
    const actions = active.filter((code) => action.includes(code));
    const released = actions.length === 0 && this.wasDown;
    if (press || (active.length > 0 && !released)) this.pointing = (actions.at(-1) ?? active.at(-1)) === 'Pointer';
    this.wasDown = actions.length > 0;
    this.moved = false;
    return {
      ...this.position,
      down: this.wasDown,
      pressed: action.includes(press),
      released,
      pointing: this.pointing,
      across: axis(active, left, right),
      up: axis(active, down, up),
      tap: axis([press], [...left, ...down], [...right, ...up]),
    };
  }
}
