// What a person does on the page, with the browser's own keys and clicks. Usage: person.mjs chromium|firefox
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { Chromium } from './chromium.mjs';
import { Firefox } from './firefox.mjs';
import { Tab, desk, narrow, output, sideways, writePage } from './tab.mjs';

const tab = await Tab.open({ chromium: Chromium, firefox: Firefox }[process.argv[2]]);
const all = writePage('settle', 'all.html');
const pages = {};
const pageOf = (name) => (pages[name] ??= writePage('settle', `${name}.html`, name));
// Painting is most of the work, so these are the smallest windows with the sliders, and then the list, beside the stage.
const laptop = { ...desk, width: 730, height: 510 };
const wide = { ...laptop, width: 1010 };

/** Opens a recipe, with any parameters, as the address would have them. */
async function open(address, screen = laptop, page = pageOf(address.split('&')[0])) {
    await tab.visit(`${page}#${address}`, { screen });
    await tab.frames(1);
}

const near = (got, expected, tolerance = 1e-9) => assert(Math.abs(got - expected) <= tolerance, `${got} is not ${expected}.`);
const tuning = () => tab.run(() => window.settle.take().tuning);
const last = async (frames, dt) => (await tab.frames(frames, dt)).at(-1);
const refusals = () => tab.run(() => [...document.querySelectorAll('.refusal')].map((each) => each.textContent).join(''));
const rowsOf = (command) => output('sh', '-c', command).trim().split('\n').slice(1).map((line) => line.split(',').map(Number));
const copyButton = (label) => `.way:has([data-way="${label}"]) button`;
const slider = (name) => `input[type=range][name="${name}"]`;

async function copy(label) {
    await tab.click(copyButton(label));
    await tab.until('the copy', async () => (await tab.text(copyButton(label))) === 'Copied');
    return tab.paste();
}

/** The box around the pixels of one of the style sheet's colours, as shares of a canvas's width. */
const paintedBox = (selector, colour, opacity = 255) => tab.run((selector, colour, opacity) => {
    const canvas = document.querySelector(selector);
    const hex = getComputedStyle(document.documentElement).getPropertyValue(`--${colour}`).trim();
    const wanted = [...[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)), opacity];
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    let box = null;
    for (let at = 0; at < data.length; at += 4) {
        if (!wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 4)) continue;
        const [x, y] = [((at / 4) % width) / width, Math.floor(at / 4 / width) / width];
        box ??= { left: x, right: x, top: y };
        Object.assign(box, { left: Math.min(box.left, x), right: Math.max(box.right, x), bottom: y });
    }
    return box;
}, selector, colour, opacity);
const ghostOpacity = 153;

await tab.check('a longer ease lengthens the chart, the demo, the run and the table', async () => {
    await open('ease');
    await tab.type('time', '3', 'Enter');
    assert.deepEqual(rowsOf(await copy('Table')).at(-1), [3, 1]);
    assert.deepEqual(rowsOf(await copy('Command line')).at(-1), [3, 1]);
    assert.equal((await tab.curve()).times.at(-1), 3);
    near((await last(13, 0.25)).now.x, 1);
});

await tab.check("a jump's table is one whole jump", async () => {
    await open('jump');
    const rows = rowsOf(await tab.way('Table'));
    near(rows.at(-1)[0], 0.8);
    for (const [time, y] of rows) near(y, 2 - 2 * (time / 0.4 - 1) ** 2, 1e-6);
});

await tab.check('a box reads units, fractions and a decimal comma', async () => {
    await open('spring');
    for (const [text, value] of [['0,5', 0.5], ['300ms', 0.3], [' 1/4 S', 0.25], ['2e-1', 0.2], ['0,125', 0.125]]) {
        await tab.type('smooth-time', text, 'Enter');
        assert.equal((await tuning())['smooth-time'], value, text);
    }
});

await tab.check('a box keeps its value and says why, until the text is mended', async () => {
    for (const [text, reason] of [['1,000', /1000 or 1\.000/], ['3px', /not px/], ['1/0', /finite/], ['0x1', /not a number/], ['-1', /least/], ['', /needs a number/]]) {
        await tab.type('smooth-time', text, 'Enter');
        assert.match(await refusals(), reason);
        assert.match(await refusals(), /stays at 0\.125/);
        assert.equal((await tuning())['smooth-time'], 0.125);
    }
    await tab.type('smooth-time', '0.125', 'Enter');
    assert.equal(await refusals(), '');
    await open('fling');
    await tab.type('min', '900', 'Enter');
    assert.match(await refusals(), /fit with max;.*stays at 0/);
    await tab.click(slider('max'), 0.9);
    assert.equal(await refusals(), '');
});

await tab.check('only an optional parameter can be emptied', async () => {
    await open('jump&fall-time=0.3');
    await tab.type('height', '5', 'Enter');
    await tab.type('height', '', 'Enter');
    await tab.type('fall-time', '', 'Enter');
    assert.match(await tab.way('Code'), /jump height=5 apex-time=0.4 --format/);
});

await tab.check('Copy takes a number that was typed with no Enter, and not one that is refused', async () => {
    await open('spring');
    await tab.type('smooth-time', '0.75');
    assert.match(await copy('Code'), /smooth-time=0.75 /);
    await tab.type('smooth-time', 'soon');
    await tab.run(() => (navigator.clipboard.writeText = () => console.log('It copied.')));
    await tab.click(copyButton('Table'));
    await tab.until('the refusal', async () => /not a number/.test(await refusals()));
});

await tab.check('the Code menus give a class or a function in each language', async () => {
    await open('spring&from=2', wide, all);
    await tab.choose('#language', 'Lua');
    assert.match(await tab.way('Code'), / from=2 --format lua$/);
    await tab.choose('#form', 'Function');
    assert.match(output('sh', '-c', await tab.way('Code')), /^local function|^function/m);
    await tab.choose('#language', 'Rust');
    assert.match(output('sh', '-c', await tab.way('Code')), /\bfn /);
    await tab.click('#recipes a[href^="#jump"]');
    await tab.until('the jump', async () => (await tab.way('Code')) === 'settle code jump --format js');
});

await tab.check('going through the terms keeps the bounce, and a preset keeps the rest', async () => {
    await open('spring&bounce=0.4&velocity=3&wrap=360');
    await tab.choose('#terms', 'Unity SmoothDamp');
    assert.match(await refusals(), /cannot give your motion/);
    await tab.type('velocity', '4', 'Enter');
    await tab.choose('#terms', 'Unreal');
    assert.equal((await tuning())['unreal.damping-ratio'], 0.6);
    assert.equal(await refusals(), '');
    await tab.focus('#presets');
    await tab.press('ArrowDown');
    const { velocity, wrap, 'unreal.damping-ratio': damping } = await tuning();
    assert.deepEqual([velocity, wrap, damping], [4, 360, undefined]);
});

await tab.check('undo takes back a drag in one step, and a reset, and an unpin', async () => {
    await open('spring');
    await tab.type('damping-ratio', '0.5', 'Enter');
    const typed = await tab.way();
    const at = await tab.places(slider('smooth-time'));
    for (const [action, share] of [['down', 0.2], ['move', 0.3], ['move', 0.4], ['up', 0.4]]) await tab.browser.mouse(action, at(share, 0.5));
    const dragged = await tab.way();
    assert.notEqual(dragged, typed);
    await tab.chord('Control', 'z');
    assert.equal(await tab.way(), typed);
    assert.equal(await tab.text('.box[name=smooth-time]'), '0.3');
    for (const button of ['#redo', '#pin', '#pin', '#reset', '#undo', '#undo']) await tab.click(button);
    assert.equal(await tab.way(), dragged);
    assert(await tab.scene('pinned'), 'The pin is lost.');
});

await tab.check('setting an unset parameter is a change from the pin, and Restore goes back', async () => {
    await open('spring&bounce=0.3', wide, all);
    await tab.click('#pin');
    await tab.type('wrap', '360', 'Enter');
    assert.equal(await tab.text('#pinned-values'), 'Pinned: wrap unset');
    await tab.click('#restore');
    assert.equal((await tuning()).wrap, undefined);
    assert.equal(await tab.text('.box[name=wrap]'), '');
});

await tab.check("the pin and each recipe's tuning survive a reload", async () => {
    await tab.type('bounce', '0.6', 'Enter');
    const goTo = async (name) => {
        await tab.click(`#recipes a[href^="#${name}"]`);
        await tab.until(name, async () => (await tab.text('#name')) === name);
    };
    await goTo('jump');
    await tab.type('height', '3', 'Enter');
    await tab.type('height', '4', 'Enter');
    await tab.browser.reload();
    assert.equal((await tuning()).height, 4);
    await goTo('spring');
    assert.deepEqual([(await tuning()).bounce, (await tab.scene('pinned')).tuning.bounce], [0.6, 0.3]);
});

await tab.check('a target that moves straight up shows in the chart and in the gap', async () => {
    await open('spring');
    await tab.frames(7, 0.25);
    await tab.hold('ArrowUp');
    await tab.frames(8);
    await tab.release('ArrowUp');
    assert(await paintedBox('#curve', 'accent', 140), 'There is no second curve.');
    await tab.places('#inexact-gap');
    await tab.frames(1);
    assert.match(await tab.text('#inexact-gap'), /^0\.0\d+ apart in y, [\d.]+% of its range$/);
});

await tab.check('after a slider is used the arrows play, and after Tab they tune', async () => {
    await open('spring');
    await tab.click(slider('smooth-time'), 0.3);
    const before = await tab.way();
    await tab.hold('ArrowLeft');
    assert((await last(2)).inputs['to-velocity'][0] < 0, 'The target is still.');
    await tab.release('ArrowLeft');
    assert.equal(await tab.way(), before);
    await tab.click('.box[name=smooth-time]');
    await tab.press('Tab', 'ArrowLeft');
    assert((await tuning())['damping-ratio'] < 1, 'The slider ignored its key.');
});

await tab.check('the demo waits for as long as someone is tuning', async () => {
    assert((await last(24, 0.25)).live, 'It took over from a slider.');
    await tab.press('Escape');
    assert((await last(19, 0.25)).live, 'It came back early.');
    assert(!(await last(3, 0.25)).live, 'It did not come back.');
});

await tab.check('a second key counts while the first is down, even in one frame', async () => {
    await open('counter');
    await tab.hold('ArrowRight');
    await tab.hold('ArrowUp');
    await tab.hold(' ');
    await tab.press('Enter');
    assert.equal((await last(5, 0.01)).now.total, 100);
    for (const key of ['ArrowRight', 'ArrowUp', ' ']) await tab.release(key);
});

await tab.check('a twitch of the mouse does not take over from a held key', async () => {
    await open('move');
    await tab.hold(' ');
    await tab.frames(1);
    await tab.browser.mouse('move', (await tab.places('#stage'))(0.05, 0.1));
    assert.deepEqual((await last(2)).inputs.stick, [1, 0]);
    await tab.release(' ');
});

await tab.check('the arrows in a box step by a share of its range, and a box fits its number', async () => {
    await open('spring');
    await tab.type('smooth-time', '0.3', 'ArrowUp', 'ArrowUp');
    assert.equal((await tuning())['smooth-time'], 0.32);
    await tab.type('from', '-123456.7891', 'Enter');
    assert(await tab.run(() => [...document.querySelectorAll('.box')].every((box) => box.scrollWidth <= box.clientWidth)), 'It is clipped.');
});

await tab.check("a slider has room above a game's own large number", async () => {
    await open('', laptop, writePage('settle', 'pixels.html', 'move', 'speed=300'));
    await tab.click(slider('speed'), 0.99);
    assert((await tuning()).speed > 450, 'It starts at its end.');
});

await tab.check('a hitch at rest stalls the lanes in mid-motion', async () => {
    await open('spring');
    await tab.frames(8, 0.25);
    await tab.click('#hitch');
    await tab.frames(1);
    const stalled = await paintedBox('#exact-lanes canvas', 'accent');
    await tab.frames(3);
    assert.deepEqual(await paintedBox('#exact-lanes canvas', 'accent'), stalled);
    await tab.frames(6);
    assert((await paintedBox('#exact-lanes canvas', 'accent')).left > stalled.left + 0.2, 'It did not leap.');
    assert.match(await tab.text('#exact-gap'), /^(identical|the same)/);
    assert.match(await tab.text('#inexact-help'), /velocity/);
});

await tab.check('a high jump stays on the stage, and looks higher', async () => {
    const tops = [];
    for (const height of ['2', '4', '500']) {
        await open('jump');
        await tab.type('height', height, 'Enter');
        await tab.frames(3, 0.17);
        tops.push((await paintedBox('#stage', 'accent')).top);
    }
    assert(tops[0] > tops[1] && tops[1] > tops[2] && tops[2] > 0.02, `Its top is at ${tops}.`);
});

await tab.check('a lower max makes the wobble narrower', async () => {
    const leans = [];
    for (const max of [1, 0.3]) {
        await open(`wobble&max=${max}`);
        await tab.frames(2, 0.08);
        leans.push((await paintedBox('#stage', 'accent')).right);
    }
    assert(leans[1] < leans[0], `It leans to ${leans}.`);
});

await tab.check('a fling has ends, and its cards follow a later snap', async () => {
    await open('fling');
    assert.match(await tab.way(), / min=0 max=600/);
    await tab.type('snap', '250', 'Enter');
    await tab.click('#stage');
    await tab.press('ArrowRight');
    await tab.frames(1);
    await tab.hold('ArrowRight');
    const { x } = (await last(18, 0.25)).now;
    await tab.release('ArrowRight');
    near(x, 500, 1);
    // The last card is the page at 500, so it is centred. It is 87% of a pitch of 170 * 250 / 150.
    near((await paintedBox('#stage', 'accent')).right, (320 + 123) / 640, 0.01);
});

await tab.check('a hit freezes for all of a longer max-stop', async () => {
    await open('hitstop&max-stop=0.5&budget=1');
    near((await tab.curve()).rows[36]['game-time'], 0.1);
    await tab.press(' ');
    const [first, ...rest] = await tab.frames(11);
    near(rest.at(-1).now['game-time'] - first.now['game-time'], 0.05);
});

await tab.check('a leash that is tuned in pixels still has a demo', async () => {
    await open('leash');
    await tab.type('dead-zone', '80', 'Enter');
    assert((await tab.curve()).rows.some((row) => row.x > 80), 'The camera stays still.');
});

await tab.check('a recording is a ghost, and its gap shrinks as it is matched', async () => {
    const rows = Array.from({ length: 91 }, (_, frame) => `${5 + frame / 30},${1 - 0.5 ** (frame / 30 / 0.4)}`);
    writeFileSync('a<b>.csv', ['t,camera', ...rows].join('\n'));
    await open('', laptop, writePage('settle', 'against.html', 'decay', 'half-life=0.2', '--against', 'a<b>.csv', '--lead-in', '5'));
    // With u = 0.5^(t / 0.4), the gap is u - u^2, which is at most 1/4.
    assert.equal(await tab.text('#game-gaps'), 'a<b>.csv0.25 apart in x, 25% of its range');
    assert.equal((await tab.curve()).times.at(-1), 3);
    await tab.frames(2, 0.2);
    near((await tab.scene('game')).now.x, 0.5);
    assert(await paintedBox('#stage', 'game', ghostOpacity), 'It is not on the stage.');
    assert(await paintedBox('#curve', 'game'), 'It is not on the chart.');
    await tab.type('half-life', '0.4', 'Enter');
    assert.match(await tab.text('#game-gaps'), /identical|the same/);
});

await tab.check("a rule runs at each lane's frame rate, and follows the visitor", async () => {
    const words = ['decay', 'lerp=0.1', 'ref-fps=60', '--rule', 'pos += (goal - pos) * k // </script>', 'k=0.1'];
    await open('', laptop, writePage('settle', 'rule.html', ...words));
    const gaps = await tab.run(() => [...document.querySelectorAll('#game-gaps dd')].map((each) => each.textContent));
    // At 30 fps the gap is u - u^2, and at 144 it is u - u^2.4, where u runs from 1 to 0.
    assert.deepEqual(gaps.map((text) => text.split(/,| apart/)[0].replace('identical', 'the same')), ['0.25', 'the same', '0.31']);
    await tab.hold('ArrowUp');
    await tab.frames(3);
    await tab.release('ArrowUp');
    const { now } = await last(16, 0.25);
    assert(now.y > 0.1, 'The target stayed.');
    near((await tab.scene('game')).now.y, now.y, 1e-6);
    await tab.places('#inexact-lanes');
    await tab.frames(1);
    assert(await paintedBox('#inexact-lanes canvas', 'game'), 'It is not in the lanes.');
    assert.match(await tab.text('#inexact-gap'), /apart/);
    assert.equal(await tab.text('#inexact-help'), words[4]);
});

await tab.check('in a narrow window, a menu leads to every recipe', async () => {
    await open('spring', narrow, all);
    const counts = await tab.run(() => ['#recipe-menu option', '#recipes a'].map((each) => document.querySelectorAll(each).length));
    assert.equal(counts[0], counts[1]);
    await tab.choose('#recipe-menu', 'chase');
    await tab.until('the chase', async () => (await tab.way()) === 'settle run chase');
});

await tab.check('on a phone held sideways, the stage leaves room to scroll by', async () => {
    for (const screen of [sideways, { ...sideways, width: 667, height: 375 }]) {
        await open('spring', screen);
        const at = await tab.places('#stage');
        assert(at(1, 1).x < 0.6 * screen.width && at(1, 1).y < screen.height, `It ends at ${JSON.stringify(at(1, 1))}.`);
        assert((await tab.run(() => document.documentElement.scrollWidth)) <= screen.width, 'The page is too wide.');
    }
});

await tab.browser.close();
