// Plays every recipe's stage by mouse and keys, and tries what needs a phone or a setting of the system.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { Chromium } from './chromium.mjs';
import { Tab, output, phone, recipeNames, sideways, writePage } from './tab.mjs';

const tab = await Tab.open(Chromium);

const motionOf = (scenes) => JSON.stringify(scenes.map((scene) => scene.now));
const moves = (scenes) => new Set(scenes.map((scene) => motionOf([scene]))).size > 1;
// The page may put off writing its address, but not for a whole second.
const waitForAddress = () => tab.frames(1, 1);

/** Starts afresh, takes the stage with a tap, acts in each of four spells, and gives the motion. */
async function perform(act) {
    // A page's first frame takes no time, so one is played before Reset, which is quicker than a load.
    await tab.frames(1);
    await tab.run(() => document.getElementById('reset').click());
    await tab.frames(1);
    const at = await tab.places('#stage');
    await tab.focus('#stage');
    await tab.press(' ');
    const scenes = await tab.frames(2);
    for (let spell = 0; spell < 4; spell++) {
        await act(spell, at);
        scenes.push(...(await tab.frames(3)));
    }
    assert(scenes.at(-1).live, 'The visitor is not in control.');
    assert(scenes.every((scene) => Object.values(scene.now).every(Number.isFinite)), 'A column is not a number.');
    return motionOf(scenes);
}

const dragPath = [[0.5, 0.5], [0.3, 0.4], [0.8, 0.3], [0.8, 0.3]];
const rest = async () => {};
const gesture = ['down', 'move', 'move', 'up'];
const drag = (spell, at) => tab.browser.mouse(gesture[spell], at(...dragPath[spell]));
const swipe = (spell, at) => tab.browser.touch(gesture[spell], at(...dragPath[spell]));
const type = (spell) => tab.browser.keys([
    [['down', 'ArrowLeft'], ['down', 'ArrowUp']],
    [['up', 'ArrowUp'], ['down', ' ']],
    [['up', 'ArrowLeft']],
    [['up', ' ']],
][spell]);

/** Clicks on one slider after another until the curve changes. Some do nothing to the demo. */
async function moveSlider() {
    const before = JSON.stringify(await tab.curve());
    const names = await tab.run(() => [...document.querySelectorAll('input[type=range]')]
        .filter((slider) => slider.offsetParent).map((slider) => slider.name));
    for (const name of names) {
        await tab.click(`input[type=range][name="${name}"]`, 0.37);
        await tab.frames(1);
        if (JSON.stringify(await tab.curve()) !== before) return;
    }
    assert.fail(`None of these sliders changed the curve: ${names}`);
}

async function assertFitsPhone() {
    const width = await tab.run(() => document.documentElement.scrollWidth);
    assert(width <= phone.width, `The page is ${width} pixels wide.`);
}

const recipes = recipeNames('settle');
const pages = Object.fromEntries(recipes.map((name) => [name, writePage('settle', `${name}.html`, name)]));

for (const [name, page] of Object.entries(pages)) {
    await tab.check(`${name}: left alone, the script plays`, async () => {
        await tab.visit(page);
        const scenes = await tab.frames(2);
        const first = await tab.picture('#stage');
        for (let second = 0; second < 5; second++) {
            scenes.push(...(await tab.frames(15)));
            if (moves(scenes)) break;
        }
        assert(moves(scenes), 'No column changed.');
        assert(!scenes.some((scene) => scene.live), 'The script is not in control.');
        assert(first !== (await tab.picture('#stage')), 'The stage looks the same.');
    });
    await tab.check(`${name}: a slider changes the curve`, moveSlider);
    let resting;
    for (const [hand, act] of [['keys', type], ['mouse', drag]]) {
        await tab.check(`${name}: the stage answers the ${hand}`, async () => {
            if (!resting) {
                resting = await perform(rest);
                // Without this, two motions could differ by chance, and the check would prove nothing.
                assert((await perform(rest)) === resting, 'The same input gave another motion.');
            }
            assert((await perform(act)) !== resting, 'It moved just as it does with no input.');
        });
    }
}

await tab.check('an orbit shows its subject, and snaps in at a wall', async () => {
    await tab.visit(pages.orbit);
    await tab.frames(1);
    await tab.press(' ');
    const [{ now }] = await tab.frames(1);
    assert.deepEqual([now.distance, now['to-look-x']], [2, 0]);
});

await tab.check('a notch of the zoom multiplies its target by the step', async () => {
    await tab.visit(`${pages.zoom}#zoom&step=3`);
    await tab.frames(1);
    await tab.press('ArrowUp', 'ArrowUp', 'ArrowDown');
    const targets = (await tab.frames(3)).map(({ now }) => Number(now['to-x'].toFixed(9)));
    assert.deepEqual(targets, [3, 9, 3]);
});

// A game's ghost can do what the recipe never does: blow up, reach 0, or stand between two items.
await tab.check('a ghost that goes wild breaks no stage', async () => {
    for (const name of recipes.filter((each) => each !== 'rotate')) {
        await tab.visit(writePage('settle', 'wild.html', name, '--rule', 'wild = (wild - 1) * -1e30'));
        await tab.places('#inexact-lanes');
        await tab.frames(4, 0.1);
        assert.match(await tab.text('#game-gaps'), /blown up/, name);
    }
    writeFileSync('items.csv', 't,item\n0,1\n1,2\n');
    await tab.visit(writePage('settle', 'items.html', 'swap', '--against', 'items.csv'));
    await tab.frames(3, 0.25);
    assert.equal((await tab.scene('game')).now.item, 1);
});

await tab.check("a recording's gap is in the chart's column, and not in a flag", async () => {
    writeFileSync('game.csv', output('settle', 'run', 'jump', 'apex-time=0.35', '--method', 'euler', '--fps', '30'));
    await tab.visit(writePage('settle', 'game.html', 'jump', '--against', 'game.csv'));
    const heights = (text) => text.trim().split('\n').slice(1).map((line) => Number(line.split(',')[1]));
    const exact = heights(output('settle', 'run', 'jump', '--fps', '30', '--duration', '5'));
    const gaps = heights(readFileSync('game.csv', 'utf8')).map((y, row) => Math.abs(y - exact[row]));
    assert.match(await tab.text('#game-gaps dd'), new RegExp(`^${Number(Math.max(...gaps).toPrecision(2))} apart in y,`));
});

await tab.check("an input reaches a rule at the end of its frame", async () => {
    await tab.visit(writePage('settle', 'late.html', 'decay', 'to=0', '--at', '0.005:to=1', '--rule', 'x += (to - x) * 0.5'));
    await tab.frames(2, 0.055);
    // Of the three frames so far, the first did not see it.
    assert.equal((await tab.scene('game')).now.x, 0.75);
});

await tab.check('on a phone, the stage is sharp and answers a finger', async () => {
    await tab.visit(pages.spring, { screen: { ...phone, deviceScaleFactor: 2 } });
    const density = await tab.run(() => [...document.querySelectorAll('#stage, #curve')].map((each) => each.width / each.clientWidth));
    assert.deepEqual(density, [2, 2], 'A canvas is blurred.');
    assert((await perform(rest)) !== (await perform(swipe)));
    await assertFitsPhone();
});

/** Moves the first slider as a drag does, to each of these shares of its length, with no frame between. */
const slide = (...shares) => tab.run((shares) => {
    const slider = document.querySelector('input[type=range]');
    for (const share of shares) {
        slider.value = Number(slider.min) + share * (slider.max - slider.min);
        slider.dispatchEvent(new Event('input'));
    }
}, shares);

await tab.check('a reload in the middle of a drag keeps the tuning', async () => {
    await tab.visit(pages.spring);
    const fresh = await tab.way();
    // Safari throws once the address is changed more than 100 times in 30 s.
    await tab.run(() => {
        const write = history.replaceState.bind(history);
        window.writes = 0;
        history.replaceState = (...given) => write(...given, window.writes++);
    });
    for (let step = 0; step < 6; step++) await slide(0.2, 0.3 + step / 20).then(() => tab.frames(1, 0.1));
    await slide(0.7);
    assert((await tab.run(() => window.writes)) <= 3, 'The address was written too often.');
    const dragged = await tab.way();
    for (let reload = 0; reload < 2; reload++) {
        await tab.browser.reload();
        assert.equal(await tab.way(), dragged);
    }
    await slide(0.2, 0.3);
    await tab.visit(pages.spring);
    assert.equal(await tab.way(), fresh, 'A new visit took up the last tuning.');
});

await tab.check('the metrics are faded during a drag, and are right once it pauses', async () => {
    const outdated = () => tab.run(() => document.getElementById('metrics').classList.contains('outdated'));
    await slide(0.3, 0.6);
    assert(await outdated(), 'The old metrics pass for new.');
    await tab.frames(3);
    assert(!(await outdated()), 'They stayed faded.');
    const shown = parseFloat(await tab.text('#metrics div:last-child dd'));
    const json = output('sh', '-c', `${(await tab.way()).replace('run', 'measure')} --format json`);
    const expected = JSON.parse(json).results.x['settle-time'];
    assert(Math.abs(shown / expected - 1) < 0.01, `It shows ${shown} s, and not ${expected} s.`);
});

/** Plays the spring's page for a while, after doing something to it, and gives the last scene. */
async function springAfter(act) {
    await tab.visit(pages.spring);
    await tab.frames(2);
    await act();
    return (await tab.frames(6)).at(-1);
}

await tab.check('a slider retunes the motion in flight', async () => {
    const untouched = await springAfter(() => tab.frames(1));
    const retuned = await springAfter(moveSlider);
    assert.equal(retuned.time, untouched.time);
    assert.notEqual(retuned.now.x, untouched.now.x);
});

await tab.check('a pinned tuning is drawn beside the next', async () => {
    await springAfter(moveSlider);
    const alone = [await tab.picture('#stage'), await tab.picture('#curve')];
    await springAfter(() => tab.click('#pin').then(moveSlider));
    assert((await tab.picture('#stage')) !== alone[0], 'The stage looks the same.');
    assert((await tab.picture('#curve')) !== alone[1], 'The curve looks the same.');
});

await tab.check('the lanes each draw at their own rate, with a row for the usual method', async () => {
    await tab.visit(pages.decay);
    await tab.places('#inexact-lanes');
    await tab.frames(5);
    const lanes = await tab.run(() => {
        const canvases = [...document.querySelectorAll('.lanes canvas')];
        const pictures = Array.from({ length: 24 }, () => {
            window.nextFrame(1 / 144);
            return canvases.map((canvas) => canvas.toDataURL());
        });
        return canvases.map((_, lane) => new Set(pictures.map((each) => each[lane])).size);
    });
    assert(lanes.every((count, lane) => Math.abs(count - [30, 60, 144][lane % 3] / 6) <= 2), `In 1/6 s they drew ${lanes} pictures.`);
    assert.match(await tab.text('#exact-gap'), /^(identical|the same)/);
    // At 1/6 s, a factor of 0.9 has left 0.9^5 of the gap at 30 fps, and 0.9^24 at 144. Later gaps are less.
    assert.equal(await tab.text('#inexact-gap'), '0.51 apart in x, 51% of its range');
});

await tab.check('the column that is chosen is drawn and measured', async () => {
    await tab.visit(pages.camera);
    const before = [await tab.picture('#curve'), await tab.text('#metrics')];
    await tab.choose('#column', 'look-x');
    await tab.frames(1);
    assert((await tab.picture('#curve')) !== before[0], 'The curve looks the same.');
    assert.notEqual(await tab.text('#metrics'), before[1]);
});

await tab.check('with reduced motion it is still until it is asked to play', async () => {
    await tab.visit(pages.spring, { motion: 'reduce' });
    assert(!moves(await tab.frames(10)), 'It moved.');
    await tab.click('#pause');
    assert(moves(await tab.frames(10)), 'It stayed still.');
});

const markup = '"><img id=planted src=x onerror=window.planted=1></script><script>window.planted=1</script>';
await tab.check('a hostile address stays text and breaks nothing', async () => {
    await springAfter(moveSlider);
    await waitForAddress();
    const honest = await tab.run(() => location.hash);
    const values = [markup, encodeURIComponent(markup), '1;echo planted', '$(echo planted)', 'NaN', '1e999', '-1', '', '%'];
    const names = [markup, '__proto__', 'constructor'];
    for (const hash of [
        ...values.map((value) => honest.replace(/=[\d.]+/, () => `=${value}`)),
        ...names.flatMap((name) => [`#${name}`, honest.replace(/[\w-]+=/, `${name}=`)]),
        ...['to=1', 'bounce=2', 'bounce=0.1,0.2', 'damping=3'].map((pair) => `#spring&${pair}`),
    ]) {
        await tab.run((hash) => new Promise((resolve) => {
            window.addEventListener('hashchange', () => resolve(), { once: true });
            location.hash = hash;
        }), hash);
        assert(moves(await tab.frames(3)), `It is still at ${hash}`);
        // An element with this id would be a property of the window too.
        assert(await tab.run(() => !('planted' in window)), `Markup was obeyed at ${hash}`);
        assert.doesNotMatch(await tab.way(), /planted/);
        assert.match(await tab.text('#notice'), /ignored/, hash);
    }
});

await tab.check('the page of all recipes fits a phone, and leads to each', async () => {
    await tab.visit(writePage('settle', 'all.html'), { screen: phone });
    const links = await tab.run(() => [...document.querySelectorAll('#recipes a')].map((link) => link.textContent));
    assert.deepEqual([...links].sort(), [...recipes].sort());
    for (const [index, name] of links.entries()) {
        await tab.run((index) => document.querySelectorAll('#recipes a')[index].click(), index);
        await tab.until(`the command of ${name}`, async () => (await tab.way()).split(' ').includes(name));
        await tab.frames(1);
        await assertFitsPhone();
    }
});

await tab.check('on a phone held sideways, a finger beside the stage scrolls the page', async () => {
    await tab.visit(pages.spring, { screen: sideways });
    const at = await tab.places('.field p');
    for (const [action, lift] of [['down', 0], ['move', 40], ['move', 120], ['up', 120]])
        await tab.browser.touch(action, { x: at(0.5, 0).x, y: at(0.5, 0.5).y - lift });
    await tab.until('the page to scroll', () => tab.run(() => scrollY > 50));
    assert((await tab.run(() => document.getElementById('stage').getBoundingClientRect().top)) >= 0, 'The stage is out of sight.');
});

await tab.browser.close();
