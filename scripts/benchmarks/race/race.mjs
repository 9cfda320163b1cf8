// Prints the nanoseconds that a step takes: SmoothDamp, the function and the class. See scripts/race.
import { Spring } from './class.mjs';
import { smoothSpring } from './function.mjs';

const [COUNT, FRAMES, ROUNDS] = [1000, 500, 9];

/** @type {(x: number, target: number, state: {velocity: number}, smoothTime: number, dt: number) => number} */
function smoothDamp(x, target, state, smoothTime, dt) {
    const omega = 2 / Math.max(smoothTime, 1e-4), z = omega * dt, gap = x - target;
    const left = 1 / (1 + z + 0.48 * z * z + 0.235 * z * z * z);
    const push = (state.velocity + omega * gap) * dt, next = target + (gap + push) * left;
    const passes = target > x === next > target;
    state.velocity = passes ? 0 : (state.velocity - omega * push) * left;
    return passes ? target : next;
}

const x = new Float64Array(COUNT);
const plain = Array.from(x, () => ({ velocity: 0 }));
const states = Array.from(x, () => ({}));
const springs = Array.from(x, () => new Spring());

/** @type {((target: number, dt: number) => void)[]} */
const racers = [
    (target, dt) => { for (let i = 0; i < COUNT; i++) x[i] = smoothDamp(x[i], target + i, plain[i], 0.3, dt * (1 + i * 1e-4)); },
    (target, dt) => { for (let i = 0; i < COUNT; i++) x[i] = smoothSpring(x[i], target + i, states[i], dt * (1 + i * 1e-4)); },
    (target, dt) => { for (let i = 0; i < COUNT; i++) x[i] = springs[i].follow(target + i, dt * (1 + i * 1e-4)); },
];
const best = racers.map(() => Infinity);
for (let round = 0; round < ROUNDS; round++) {
    racers.forEach((step, racer) => {
        const start = performance.now();
        for (let frame = 0; frame < FRAMES; frame++) step(Math.sin(frame / 20), (1 + 0.1 * Math.sin(frame)) / 60);
        best[racer] = Math.min(best[racer], (performance.now() - start) * 1e6 / COUNT / FRAMES);
    });
}
console.log(...best);
