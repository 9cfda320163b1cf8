// Uses the pages that `settle play` writes as a visitor would, and prints a line for each check.
import assert from 'node:assert/strict';
import { Chromium } from './chromium.mjs';
import { Tab, output, phone, recipeNames, writePage } from './tab.mjs';

const chromium = new Chromium();
const tab = await Tab.open(chromium);

/** A check also fails if the page threw, wrote to the console or fetched anything meanwhile. */
async function check(name, body) {
    if (!chromium.running) process.exit(1);
    const faults = await body().then(() => [], (error) => [error.message]);
    faults.push(...tab.takeComplaints());
    console.log(faults.length ? 'FAIL' : 'ok', name);
    for (const line of faults.flatMap((fault) => fault.split('\n')).slice(0, 12)) console.log(' ', line.slice(0, 200));
}

const motionOf = (scenes) => JSON.stringify(scenes.map((scene) => scene.now));
const moves = (scenes) => new Set(scenes.map((scene) => motionOf([scene]))).size > 1;
const asText = (tuning) => Object.entries(tuning).map(([name, value]) => `${name}=${value}`).sort();
const curve = () => tab.run(() => window.settle.curve());
const picture = (selector) => tab.run((selector) => document.querySelector(selector).toDataURL(), selector);
// The page may put off writing its address, but not for a whole second.
const waitForAddress = () => tab.frames(1, 1);
const text = (selector) => tab.run((selector) => document.querySelector(selector).textContent, selector);
const command = () => text('[data-way="Command line"]');

/** Starts afresh, takes the stage with a tap, acts in each of four spells, and gives the motion. */
async function perform(act) {
    // A page's first frame takes no time, so one is played before Reset, which is quicker than a load.
    await tab.frames(1);
    await tab.run(() => document.getElementById('reset').click());
    await tab.frames(1);
    const at = await tab.places('#stage');
    await tab.press('#stage', 'Space');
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
const drag = (spell, at) =>
    tab.mouse(['mousePressed', 'mouseMoved', 'mouseMoved', 'mouseReleased'][spell], at(...dragPath[spell]));
const swipe = (spell, at) =>
    spell === 3 ? tab.touch('touchEnd') : tab.touch(spell ? 'touchMove' : 'touchStart', at(...dragPath[spell]));
const type = (spell) => Promise.all([
    [['keyDown', 'ArrowLeft'], ['keyDown', 'ArrowUp']],
    [['keyUp', 'ArrowUp'], ['keyDown', 'Space']],
    [['keyUp', 'ArrowLeft']],
    [['keyUp', 'Space']],
][spell].map((stroke) => tab.key(...stroke)));

/** Clicks on one slider after another until the curve changes. Some do nothing to the demo. */
async function moveSlider() {
    const before = JSON.stringify(await curve());
    const names = await tab.run(() => [...document.querySelectorAll('input[type=range]')]
        .filter((slider) => slider.offsetParent).map((slider) => slider.name));
    for (const name of names) {
        await tab.click(`input[type=range][name="${name}"]`, 0.37);
        await tab.frames(1);
        if (JSON.stringify(await curve()) !== before) return;
    }
    assert.fail(`None of these sliders changed the curve: ${names}`);
}

/** Runs the page's command line in a shell, and holds the page's curve to what settle prints. */
async function assertCommandGivesCurve() {
    const line = await command();
    const { times, rows } = await curve();
    const printed = JSON.parse(output('sh', '-c', `${line} --format json --digits 17`));
    assert(times.length > 10, 'The curve is all but empty.');
    assert.equal(times.length, printed.rows.length, `${times.length} rows, but ${printed.rows.length} from: ${line}`);
    printed.columns.forEach((column, index) => {
        const size = Math.max(0.01, ...printed.rows.map((row) => Math.abs(row[index])));
        printed.rows.forEach((row, frame) => {
            const drawn = column === 't' ? times[frame] : rows[frame][column];
            assert(Math.abs(drawn - row[index]) <= 1e-7 * size,
                `At ${row[0]} s, ${column} is ${drawn}, but ${row[index]} from:\n${line}`);
        });
    });
}

/** Fills in a box, or picks from a menu by its index. */
const enter = (selector, value) => tab.run((selector, value) => {
    const control = document.querySelector(selector);
    control.value = value;
    control.dispatchEvent(new Event('change'));
}, selector, value);

async function assertKeepsTuning(loadAgain) {
    const line = await command();
    const { tuning } = (await tab.frames(1)).at(-1);
    await loadAgain();
    assert.deepEqual(asText((await tab.scene()).tuning), asText(tuning));
    assert.equal(await command(), line);
}

async function assertFitsPhone() {
    const width = await tab.run(() => document.documentElement.scrollWidth);
    assert(width <= phone.width, `The page is ${width} pixels wide.`);
}

const recipes = recipeNames('settle');
const pages = Object.fromEntries(recipes.map((name) => [name, writePage('settle', `${name}.html`, name)]));

for (const [name, page] of Object.entries(pages)) {
    await check(`${name}: left alone, the script plays`, async () => {
        await tab.visit(page);
        const scenes = await tab.frames(2);
        const first = await picture('#stage');
        for (let second = 0; second < 5; second++) {
            scenes.push(...(await tab.frames(15)));
            if (moves(scenes)) break;
        }
        assert(moves(scenes), 'No column changed.');
        assert(!scenes.some((scene) => scene.live), 'The script is not in control.');
        assert(first !== (await picture('#stage')), 'The stage looks the same.');
    });
    await check(`${name}: a slider changes the curve`, moveSlider);
    await check(`${name}: the copied command gives the curve`, assertCommandGivesCurve);
    await check(`${name}: the address keeps the tuning`, () => assertKeepsTuning(async () => {
        await waitForAddress();
        await tab.visit(page + (await tab.run(() => location.hash)));
    }));
    let resting;
    for (const [hand, act] of [['keys', type], ['mouse', drag]]) {
        await check(`${name}: the stage answers the ${hand}`, async () => {
            if (!resting) {
                resting = await perform(rest);
                // Without this, two motions could differ by chance, and the check would prove nothing.
                assert((await perform(rest)) === resting, 'The same input gave another motion.');
            }
            assert((await perform(act)) !== resting, 'It moved just as it does with no input.');
        });
    }
}

await check('on a phone, the stage is sharp and answers a finger', async () => {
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

await check('a reload in the middle of a drag keeps the tuning', async () => {
    await tab.visit(pages.spring);
    const fresh = await command();
    // Safari throws once the address is changed more than 100 times in 30 s.
    await tab.run(() => {
        const write = history.replaceState.bind(history);
        window.writes = 0;
        history.replaceState = (...given) => write(...given, window.writes++);
    });
    for (let step = 0; step < 6; step++) await slide(0.2, 0.3 + step / 20).then(() => tab.frames(1, 0.1));
    await slide(0.7);
    assert((await tab.run(() => window.writes)) <= 3, 'The address was written too often.');
    await assertKeepsTuning(() => tab.reload());
    await assertKeepsTuning(() => tab.reload());
    await slide(0.2, 0.3);
    await tab.visit(pages.spring);
    assert.equal(await command(), fresh, 'A new visit took up the last tuning.');
});

await check('the figures are faded during a drag, and are right once it pauses', async () => {
    const outdated = () => tab.run(() => document.getElementById('measures').classList.contains('outdated'));
    await slide(0.3, 0.6);
    assert(await outdated(), 'The old figures pass for new.');
    await tab.frames(3);
    assert(!(await outdated()), 'They stayed faded.');
    const shown = parseFloat(await text('#measures div:last-child dd'));
    const json = output('sh', '-c', `${(await command()).replace('run', 'measure')} --format json`);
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

await check('a slider retunes the motion in flight', async () => {
    const untouched = await springAfter(() => tab.frames(1));
    const retuned = await springAfter(moveSlider);
    assert.equal(retuned.time, untouched.time);
    assert.notEqual(retuned.now.x, untouched.now.x);
});

await check('a pinned tuning is drawn beside the next', async () => {
    await springAfter(moveSlider);
    const alone = [await picture('#stage'), await picture('#curve')];
    await springAfter(() => tab.click('#pin').then(moveSlider));
    assert((await picture('#stage')) !== alone[0], 'The stage looks the same.');
    assert((await picture('#curve')) !== alone[1], 'The curve looks the same.');
});

await check('a hitch holds the frame rates, which then catch up', async () => {
    await tab.visit(pages.spring);
    const laneMoves = async (frames) => {
        const before = await picture('#lanes canvas');
        await tab.frames(frames);
        return before !== (await picture('#lanes canvas'));
    };
    // The page draws the lanes only once the browser has told it that they are in sight.
    await tab.places('#lanes');
    await tab.untilPainted();
    await tab.frames(2);
    assert(await laneMoves(2), 'It was still before the hitch.');
    await tab.click('#hitch');
    await tab.frames(1);
    assert(!(await laneMoves(2)), 'Nothing was held.');
    assert(await laneMoves(12), 'It stayed held.');
});

await check('the lanes each draw at their own rate, with the usual method beside ours', async () => {
    await tab.visit(pages.decay);
    await tab.places('#lanes');
    await tab.untilPainted();
    await tab.frames(5);
    const lanes = await tab.run(() => {
        const canvases = [...document.querySelectorAll('#lanes canvas')];
        const pixels = (canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
        const pictures = Array.from({ length: 24 }, () => {
            window.nextFrame(1 / 144);
            return canvases.map((canvas) => canvas.toDataURL());
        });
        // Only a ghost is green.
        const ghost = pixels(canvases[2]).some((red, at, all) => at % 4 === 0 && all[at + 1] > Math.max(red + 60, all[at + 2]));
        return { ghost, counts: canvases.map((_, lane) => new Set(pictures.map((each) => each[lane])).size) };
    });
    assert(lanes.ghost, 'The usual method is not drawn.');
    assert(lanes.counts.every((count, lane) => Math.abs(count - [30, 60, 144][lane] / 6) <= 2), `In 1/6 s they drew ${lanes.counts} pictures.`);
    assert.match(await text('#our-gap'), /^(identical|under 1e-9)/);
    // At 1/6 s, a factor of 0.9 has left 0.9^5 of the gap at 30 fps, and 0.9^24 at 144. Later gaps are less.
    assert.equal(await text('#usual-gap'), `${(0.9 ** 5 - 0.9 ** 24).toFixed(2)} apart`);
});

await check('boxes and menus retune, Copy copies, and Reset goes back', async () => {
    await tab.visit(writePage('settle', 'handles.html', 'ease', 'bezier=0.1,0.2,0.3,0.4'));
    const fresh = await command();
    await enter('input[type=number][aria-label="bezier x2"]', 0.75);
    await enter('input[type=number][name=time]', 0.5);
    await enter('input[type=number][name=time]', -1);
    assert.match(await command(), / time=0.5 bezier=0.1,0.2,0.75,0.4 /);
    assert.match(await text('.field .refusal:not(:empty)'), /The least is .* It stays at 0.5/);
    await enter('#terms', 0);
    await enter('select[name=curve]', 0);
    assert.equal((await tab.frames(2)).at(-1).tuning.curve, 0, 'The menu did nothing.');
    await tab.run(() => (navigator.clipboard.writeText = async (copied) => (window.copied = copied)));
    await tab.click('.way button');
    assert.equal(await tab.run(() => window.copied), await command());
    await tab.click('#reset');
    assert.equal(await command(), fresh);
});

await check('the column that is chosen is drawn and measured', async () => {
    await tab.visit(pages.camera);
    const before = [await picture('#curve'), await text('#measures')];
    await enter('#column', 3);
    await tab.frames(1);
    assert((await picture('#curve')) !== before[0], 'The curve looks the same.');
    assert.notEqual(await text('#measures'), before[1]);
});

await check('the demo comes back after 5 s without input', async () => {
    await tab.press('#stage', 'Space');
    assert((await tab.frames(19, 0.25)).at(-1).live, 'It came back early.');
    assert(!(await tab.frames(4, 0.25)).at(-1).live, 'It did not come back.');
});

for (const menu of ['presets', 'terms']) {
    await check(`each of the ${menu} gives a command for its curve`, async () => {
        await tab.visit(pages.spring);
        const count = await tab.run((menu) => document.getElementById(menu).length, menu);
        const lines = new Set();
        for (let index = 1; index < count; index++) {
            await enter(`#${menu}`, index);
            await tab.frames(1);
            await assertCommandGivesCurve();
            lines.add(await command());
        }
        assert(lines.size > Math.max(1, count / 2), `${count} choices gave ${lines.size} commands.`);
    });
}

await check('inputs that were given are played and copied', async () => {
    await tab.visit(writePage('settle', 'given.html', 'spring', 'bounce=0.3', 'to=4', '--at', '0.505:to=-2'));
    assert.equal((await tab.frames(1))[0].tuning.bounce, 0.3);
    await assertCommandGivesCurve();
    assert(Math.abs((await curve()).rows.at(-1).x + 2) < 0.1, 'It did not end at the last target.');
});

await check('with reduced motion it is still until it is asked to play', async () => {
    await tab.visit(pages.spring, { motion: 'reduce' });
    assert(!moves(await tab.frames(10)), 'It moved.');
    await tab.click('#pause');
    assert(moves(await tab.frames(10)), 'It stayed still.');
});

const markup = '"><img id=planted src=x onerror=window.planted=1></script><script>window.planted=1</script>';
await check('a hostile address stays text and breaks nothing', async () => {
    await springAfter(moveSlider);
    await waitForAddress();
    const honest = await tab.run(() => location.hash);
    const values = [markup, encodeURIComponent(markup), '1;echo planted', '$(echo planted)', 'NaN', '1e999', '-1', '', '%'];
    const names = [markup, '__proto__', 'constructor'];
    for (const hash of [
        ...values.map((value) => honest.replace(/=[\d.]+/, () => `=${value}`)),
        ...names.flatMap((name) => [`#${name}`, honest.replace(/[\w-]+=/, `${name}=`)]),
    ]) {
        await tab.visit(pages.spring + hash);
        assert(moves(await tab.frames(4)), `It is still at ${hash}`);
        // An element with this id would be a property of the window too.
        assert(await tab.run(() => !('planted' in window)), `Markup was obeyed at ${hash}`);
        assert.doesNotMatch(await command(), /planted/);
        await assertCommandGivesCurve();
    }
});

await check('the page of all recipes fits a phone, and leads to each', async () => {
    await tab.visit(writePage('settle', 'all.html'), { screen: phone });
    const links = await tab.run(() => [...document.querySelectorAll('#recipes a')].map((link) => link.textContent));
    assert.deepEqual([...links].sort(), [...recipes].sort());
    for (const [index, name] of links.entries()) {
        await tab.run((index) => document.querySelectorAll('#recipes a')[index].click(), index);
        await tab.until(`the command of ${name}`, async () => (await command()).split(' ').includes(name));
        await tab.frames(1);
        await assertFitsPhone();
    }
    await tab.press('#recipes a', 'Enter');
    await tab.until(`the command of ${links[0]}`, async () => (await command()).split(' ').includes(links[0]));
    assert.equal(await tab.run(() => document.activeElement.id), 'stage', 'The keys were left in the list.');
});

await chromium.close();
