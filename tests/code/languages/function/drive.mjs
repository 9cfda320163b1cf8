// See function_test.sh.
import { ok, throws } from 'node:assert';
import { readFileSync } from 'node:fs';
import { smoothCritical } from './critical.mjs';
import { smoothHeavy } from './heavy.mjs';
import { smoothLerp } from './lerp.mjs';
import { smoothRinging } from './ringing.mjs';
import { smoothTurn } from './turn.mjs';
import { smoothYaw } from './yaw.mjs';

for (const smooth of [smoothCritical, smoothLerp]) {
    for (const target of [NaN, undefined, '1', [1, 2], { x: 1 }]) throws(() => smooth(0, target, {}, 0.1));
    throws(() => smooth(0, 1, {}, 0.1, NaN));
    throws(() => smooth({ x: 0, y: 0 }, { x: 1, y: 2, z: 3 }, {}, 0.1));
}
throws(() => smoothCritical(0, 1, {}, 0.1, 0.3, NaN));
// A velocity that is given before the first call counts: x = v t e^(-omega t), where omega is 8.
ok(Math.abs(smoothCritical(0, 0, { velocity: 3 }, 0.125) - 0.375 / Math.E) < 1e-12);

const functions = [smoothCritical, smoothRinging, smoothHeavy, smoothLerp, smoothYaw, smoothTurn];
const x = [0, 0, 0, 0, 0, 0];
const states = Array.from({ length: 8 }, () => ({}));
const [space, plane] = [{ x: 0, y: 0, z: 0 }, { x: 0, y: 0 }];
for (const line of readFileSync(0, 'utf8').trim().split('\n')) {
    const [dt, to] = line.split(' ').map(Number);
    functions.forEach((smooth, i) => { x[i] = smooth(x[i], i < 4 ? to : to % 7, states[i], dt); });
    smoothCritical(space, { x: 1, y: -to, z: to }, states[6], dt);
    console.log(...x, space.z, smoothLerp(plane, { x: 1, y: to }, states[7], dt).y);
}
