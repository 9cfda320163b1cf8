// The inexact steps that games commonly ship, as `settle run --method` takes them. Most let the
// exact class move the target, and then put the body where the usual formula would.

import { paceOf } from './engines.js';
import { quaternionOfTurn, quaternionProduct, shortTurn } from './quaternion.js';

/**
 * @typedef {object} UsualMethod
 * @property {string} name
 * @property {(body: any, dt: number, tuning: import('./types.js').Values,
 *     inputs: import('./types.js').Values) => void} step
 */

/**
 * Unity's SmoothDamp has a cubic in place of the exponential, and stops on a target that it passes.
 * Its speed limit shortens the gap that it sees.
 * @param {{x: number[], v: number[]}} body It is changed.
 * @param {number[]} to
 * @param {number} smoothTime
 * @param {number} dt
 */
function smoothDamp({ x, v }, to, smoothTime, dt, maxSpeed = Infinity) {
  const omega = 2 / smoothTime;
  const r = omega * dt;
  const kept = 1 / (1 + r + 0.48 * r * r + 0.235 * r * r * r);
  const gaps = x.map((at, i) => at - to[i]);
  const seen = Math.min(1, (maxSpeed * smoothTime) / Math.hypot(...gaps));
  let sameSide = 0;
  for (let i = 0; i < 3; i++) {
    const gap = gaps[i] * seen;
    const drift = (v[i] + omega * gap) * dt;
    v[i] = (v[i] - omega * drift) * kept;
    x[i] += (gap + drift) * kept - gap;
    sameSide += gaps[i] * (x[i] - to[i]);
  }
  for (let i = 0; sameSide < 0 && i < 3; i++) [x[i], v[i]] = [to[i], 0];
}

/** @type {(recipe: string, tuning: import('./types.js').Values) => number} The share that each frame keeps. */
const keptEachFrame = (recipe, tuning) => Math.exp(-paceOf(recipe, tuning).rate / Number(tuning['ref-fps'] ?? 60));

/** @type {Record<string, UsualMethod | undefined>} */
const usualMethods = {
  decay: {
    name: 'Lerp each frame',
    step(decay, dt, tuning) {
      const kept = keptEachFrame('decay', tuning);
      const x = [...decay.x];
      decay.step(dt);
      decay.place(x.map((at, i) => decay.target.at[i] + (at - decay.target.at[i]) * kept));
    },
  },
  spring: {
    name: 'Euler',
    step(spring, dt, tuning) {
      const { rate, zeta } = paceOf('spring', tuning);
      const [x, v] = [[...spring.x], [...spring.v]];
      spring.step(dt);
      for (let i = 0; i < 3; i++) {
        v[i] += rate * (rate * (spring.target.at[i] - x[i]) - 2 * zeta * v[i]) * dt;
        x[i] += v[i] * dt;
      }
      spring.place(x, v);
    },
  },
  chase: {
    name: 'SmoothDamp',
    // It can pass the speed limit, which `place` would refuse, so it writes the members itself.
    step(chase, dt, tuning) {
      const { at, velocity } = chase.target;
      for (let i = 0; i < 3; i++) at[i] += velocity[i] * dt;
      smoothDamp(chase, at, Number(tuning['smooth-time']), dt, Number(tuning['max-speed']));
    },
  },
  rotate: {
    name: 'Slerp each frame',
    step(rotate, dt, tuning) {
      const q = [...rotate.q];
      rotate.step(dt);
      const rate = Math.min(1 / dt, paceOf('rotate', tuning).rate / 2);
      const spin = shortTurn(q, rotate.target).map((angle) => angle * rate);
      rotate.place(quaternionProduct(quaternionOfTurn(spin.map((speed) => speed * dt)), q), spin);
    },
  },
  camera: {
    name: 'SmoothDamp',
    step(camera, dt, tuning) {
      for (const part of ['eye', 'look']) {
        const spring = camera[part];
        const body = { x: [...spring.x], v: [...spring.v] };
        spring.step(dt);
        smoothDamp(body, spring.target.at, Number(tuning[`${part}-smooth-time`]), dt);
        spring.place(body.x, body.v);
      }
    },
  },
  move: {
    name: 'Euler',
    // The velocity changes at a steady rate, so Euler's is the exact one. Only the position errs.
    step(move, dt) {
      const x = [...move.x];
      move.step(dt);
      move.place(x.map((at, i) => at + move.v[i] * dt), move.v);
    },
  },
  jump: {
    name: 'Euler',
    step(jump, dt, tuning) {
      if (jump.grounded) return;
      const { y, velocity: before } = jump;
      const [height, apexTime] = [Number(tuning.height), Number(tuning['apex-time'])];
      const fallTime = Number(tuning['fall-time'] ?? apexTime);
      const rising = (before * apexTime ** 2) / (2 * height) > 1e-9;
      const gravity = (2 * height) / (rising ? apexTime : fallTime) ** 2;
      const velocity = Math.max(before - gravity * dt, -Number(tuning['max-fall'] ?? (4 * height) / fallTime));
      // The coyote time and the buffer must run on, so the exact step is taken too high to land.
      jump.place(1e29, 0);
      jump.step(dt);
      jump.place(y + velocity * dt, velocity);
    },
  },
  fling: {
    name: 'Friction each frame',
    // `place` would aim it at a page in every frame, so it writes the members itself.
    step(fling, dt, tuning) {
      if (fling.held) return;
      const [min, max] = [Number(tuning.min ?? -Infinity), Number(tuning.max ?? Infinity)];
      const beyondEdge = () => fling.x - Math.min(Math.max(fling.x, min), max);
      const beyond = beyondEdge();
      const omega = 2 / Number(tuning['smooth-time']);
      if (beyond === 0) fling.velocity *= keptEachFrame('fling', tuning);
      else fling.velocity -= omega * (omega * beyond + 2 * fling.velocity) * dt;
      fling.x += fling.velocity * dt;
      if (beyond !== 0 && beyondEdge() === 0) fling.throw(fling.velocity);
    },
  },
  glide: {
    name: 'Euler',
    step(glide, dt, tuning, inputs) {
      const terminal = Number(tuning[inputs.open ? 'open-terminal' : 'terminal']);
      const share = glide.velocity / terminal;
      const drag = tuning.drag === 1 ? share : share * Math.abs(share);
      const velocity = glide.velocity + Number(tuning.gravity) * (1 - drag) * dt;
      glide.place(glide.distance + velocity * dt, velocity);
    },
  },
  pendulum: {
    name: 'Euler',
    step(pendulum, dt, tuning) {
      const omega = Math.sqrt(Number(tuning.gravity) / Number(tuning.length));
      const pull = tuning.model === 1 ? pendulum.angle : Math.sin(pendulum.angle);
      const drag = 2 * Number(tuning['damping-ratio']) * pendulum.velocity;
      const velocity = pendulum.velocity - omega * (omega * pull + drag) * dt;
      pendulum.place(pendulum.angle + velocity * dt, velocity);
    },
  },
};

/**
 * A spring's is always Euler's, which unlike SmoothDamp can follow the sliders to any damping.
 * @param {import('./types.js').Recipe} recipe
 */
export const usualMethodOf = (recipe) => usualMethods[recipe.name];
