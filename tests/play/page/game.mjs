// The figures that the page gives for --against and --rule must be about the right columns.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { Chromium } from './chromium.mjs';
import { Tab, writePage } from './tab.mjs';

const tab = await Tab.open(Chromium);

async function open(words, ...rule) {
    await tab.visit(writePage('settle', 'game.html', ...words.split(' '), ...rule));
    await tab.frames(1);
}

const near = (got, expected) => assert(Math.abs(got - expected) <= 1e-9, `${got} is not ${expected}.`);
const gapAt60 = () => tab.text('#game-gaps div:nth-child(2) dd');
const chartedColumn = () => tab.run(() => document.getElementById('column').value);

/** Plays for some seconds and a millisecond, so that the rule's last frame is surely due. */
async function ghostAfter(seconds) {
    await tab.frames(4 * seconds, 0.25);
    await tab.frames(1, 0.001);
    return (await tab.scene('game')).now;
}

async function laneGap() {
    await tab.places('#inexact-gap');
    await tab.frames(2, 0.25);
    return tab.text('#inexact-gap');
}

/** Two seconds at 30 fps, from a function of the share that a critical spring of 0.25 s has covered. */
function record(header, cells) {
    const rows = Array.from({ length: 61 }, (_, frame) => frame / 30).map((t) => [t, cells(1 - (1 + 8 * t) * Math.exp(-8 * t))]);
    writeFileSync('game.csv', [header, ...rows].join('\n'));
}

await tab.check('a recorded yaw may wrap, and is charted and measured beside the main columns', async () => {
    record('t,look-x,yaw', (share) => [0, (6 + share) % (2 * Math.PI)]);
    await open('orbit yaw-from=6 yaw=7 --against game.csv');
    assert.match(await tab.text('#game-gaps'), /0\.5\d apart in yaw/);
    await tab.type('turn-smooth-time', '0.25', 'Enter');
    assert.match(await tab.text('#game-gaps'), /identical|the same/);
    await tab.choose('#column', 'yaw');
    assert.equal(await chartedColumn(), 'yaw');
});

await tab.check('a recorded axis that the motion lacks is named', async () => {
    record('t,x,y', (share) => [share, 5 * share]);
    await open('spring smooth-time=0.25 --against game.csv');
    assert.match(await tab.text('#game-title'), /recording's x,.*compare y too/);
    await open('spring smooth-time=0.25 to=1,4 --against game.csv');
    assert.equal(await tab.text('#game-title'), "Your recording's x, y, against this tuning");
    assert.match(await tab.text('#game-gaps'), /1 apart in y/);
});

await tab.check('a rule with a line for each axis has each drawn on its own', async () => {
    await open('decay lerp=0.19 ref-fps=60 to=3,1 --rule', 'cam.x += (tx - cam.x) * 0.19; cam.y += (ty - cam.y) * 0.1');
    // With u = 0.9^frames, y is off by u - u^2.
    assert.match(await gapAt60(), /^0\.25 apart in y/);
    const { x, y } = await ghostAfter(0.25);
    near(x, 3 * (1 - 0.81 ** 15));
    near(y, 1 - 0.9 ** 15);
});

await tab.check("a state with a column's name is drawn as that column, behind that column's target", async () => {
    await open('orbit yaw-from=1 yaw-velocity=2 --rule', 'yaw += (wanted - yaw) * 0.5');
    assert.equal(await chartedColumn(), 'yaw');
    // Covering half of the gap in each frame, it lags by one frame.
    near((await ghostAfter(1)).yaw, 1 + 2 * (1 - 1 / 60));
    assert.match(await laneGap(), /apart in yaw/);
    await open('healthbar damage=50 delay=0 drain=40 --rule', 'chip = move_toward(chip, health, 40 * dt)');
    assert.match(await tab.text('#game-title'), /rule's chip .* tuning's chip$/);
    assert.match(await gapAt60(), /identical|the same/);
});

await tab.check('a rule that never moves is not called the same at every rate', async () => {
    await open('fling velocity=500 --rule', 'v *= 0.95; x += v * dt');
    assert.match(await laneGap(), /no movement/);
});

await tab.check("beside a game, the table is still one action, and a rule's demo suits its units", async () => {
    await open('jump --rule', 'if (held && y <= 0) v = 10; v -= 25 * dt; y = max(0, y + v * dt)');
    assert.equal(await tab.way('Table'), 'settle lut jump held=1');
    await open('leash dead-zone=80 --rule', 'x += (to - x) * 0.1');
    assert((await tab.curve()).rows.some((row) => row.x > 80), 'The camera stays still.');
});

await tab.browser.close();
