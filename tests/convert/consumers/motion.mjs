// Plays springs in the real Motion library, and compares them with settle's in both directions.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import process from 'node:process';
import { spring } from 'motion-dom';

const settle = (words) => execFileSync('settle', words, { encoding: 'utf8', stdio: 'pipe' }).trim();

/** Motion's generator takes `duration` in milliseconds, and `visualDuration` in seconds. */
function optionsOf(words) {
    const options = { keyframes: [0, 1], restDelta: 1e-300, restSpeed: 1e-300 };
    for (const word of words) {
        const [name, value] = word.replace('motion.', '').replace('visual-d', 'visualD').split('=');
        options[name] = Number(value) * (name === 'duration' ? 1000 : 1);
    }
    return options;
}

/** Motion snaps to the target at a duration's end, so the curves are compared until then. */
function checkSame(settleWords, motionWords) {
    const options = optionsOf(motionWords);
    const seconds = (0.99 * (options.duration ?? 800)) / 1000;
    const run = ['spring', ...settleWords, '--dt', `${seconds / 20}`, '--duration', `${seconds}`];
    const rows = settle([...run, '--digits', '17']).split('\n').slice(1);
    assert.equal(rows.length, 21);
    for (const [time, x] of rows.map((row) => row.split(',').map(Number))) {
        const played = spring(options).next(1000 * time).value;
        assert.ok(Math.abs(played - x) < 1e-9, `${motionWords} at ${time} s: ${played}, not ${x}`);
    }
}

const cases = [['motion.duration=0.5'], ['motion.bounce=0.1'], ['motion.damping=4']];
for (const bounce of [-0.99, -0.5, -0.01, 0, 1e-9, 1e-4, 0.25, 0.7, 0.95, 1]) {
    for (const length of ['duration=0.01', 'duration=0.8', 'duration=10', 'visual-duration=0.5']) {
        cases.push([`motion.${length}`, `motion.bounce=${bounce}`]);
    }
}
for (const words of cases) checkSame(words, words);

for (const ratio of [0.05, 0.4, 1, 3]) {
    for (const spelling of ['motion', 'motion.duration', 'motion.visual-duration']) {
        const own = ['frequency=3', `damping-ratio=${ratio}`];
        checkSame(own, settle(['convert', ...own, '--to', spelling]).split(' '));
    }
}
process.stdout.write('Motion plays the same curves\n');
