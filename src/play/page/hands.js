// Gathers the pointer and the keys on the stage into one Hands for each frame.
import { stageFrame } from './canvas.js';

/** Keys go by their place on the keyboard, so that WASD is a cluster in every layout. */
const handKeys = {
  action: ['Space', 'Enter', 'NumpadEnter'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
};

export class HandWatcher {
  place = { x: stageFrame.width / 2, y: stageFrame.height / 2 };
  pointing = false;
  moved = false;
  wasDown = false;
  /** @type {Set<string>} The codes of the keys that are held, and "Pointer". */
  held = new Set();
  /** @type {Set<string>} What went down since the last frame. Even the quickest tap lasts one. */
  struck = new Set();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onPress
   */
  constructor(canvas, onPress) {
    /** @param {string} code */
    const press = (code) => {
      this.held.add(code);
      this.struck.add(code);
      onPress();
    };
    /** @param {PointerEvent} event */
    const point = (event) => {
      if (!event.isPrimary) return;
      const box = canvas.getBoundingClientRect();
      const scale = stageFrame.width / box.width;
      this.place = { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
      this.pointing = this.moved = true;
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
    canvas.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (!Object.values(handKeys).flat().includes(event.code)) return;
      event.preventDefault();
      if (event.repeat) return;
      this.pointing = false;
      press(event.code);
    });
    canvas.addEventListener('keyup', (event) => this.held.delete(event.code));
    canvas.addEventListener('blur', () => this.held.clear());
    // A long press is a move in the game, and must not open a phone's menu.
    canvas.addEventListener('contextmenu', (event) => this.held.has('Pointer') && event.preventDefault());
  }

  /** Whether the visitor has done anything since the last frame. */
  get busy() {
    return this.moved || this.held.size > 0 || this.struck.size > 0;
  }

  /** @returns {import('./types.js').Hands} */
  nextFrame() {
    /** @param {string[]} codes */
    const any = (codes) => codes.some((code) => this.held.has(code) || this.struck.has(code));
    const down = any(['Pointer', ...handKeys.action]);
    const hands = {
      ...this.place,
      down,
      pressed: down && !this.wasDown,
      released: !down && this.wasDown,
      pointing: this.pointing,
      across: Number(any(handKeys.right)) - Number(any(handKeys.left)),
      up: Number(any(handKeys.up)) - Number(any(handKeys.down)),
    };
    this.wasDown = down;
    this.moved = false;
    this.struck.clear();
    return hands;
  }
}
