// Types seeded tunings into every recipe's page, runs each command that the page then offers, and
// compares the result with what the page shows. For a longer search, set TUNINGS and SEED.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { Chromium } from './chromium.mjs';
import { Tab, output, recipeNames, writePage } from './tab.mjs';

const tuningsEach = Number(process.env.TUNINGS ?? 2);
let seed = 1;

/** Park and Miller's generator, from 0 to 1. */
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];

const tab = await Tab.open(Chromium);
const shell = (command) => output('sh', '-c', command);
const take = () => tab.run(() => window.settle.take());

function tableOf(command) {
    const [head, ...lines] = shell(command).trim().split('\n');
    const names = head.split(',');
    return lines.map((line) => Object.fromEntries(line.split(',').map((cell, index) => [names[index], Number(cell)])));
}

/** Compares every column of the expected rows but the time, to a share of its size. */
function assertSameRows(rows, expected, share, command) {
    assert(expected.length > 1, `There is no curve from: ${command}`);
    for (const column of Object.keys(expected[0]).filter((name) => name !== 't')) {
        const size = expected.reduce((most, row) => Math.max(most, Math.abs(row[column])), 0.01);
        expected.forEach((row, index) => assert(Math.abs(rows[index][column] - row[column]) <= share * size,
            `In row ${index}, ${column} is ${rows[index][column]} on the page, but ${row[column]} from:\n${command}`));
    }
}

/** settle and the page each decide where the motion ends, so the page's rows are asked for again. */
async function assertRun({ curve, recipe }) {
    const command = await tab.way('Command line');
    const printed = tableOf(`${command} --digits 17`);
    const rows = await tab.run((times) => window.settle.rowsAt(times), printed.map((row) => row.t));
    assertSameRows(rows, printed, 1e-7, command);
    assertSameRows(curve.rows, printed.slice(0, curve.rows.length), 1e-7, command);
    const ratio = recipe.duration / Math.min(printed.at(-1).t, 120);
    assert(ratio > 0.6 && ratio < 1.6, `The chart has ${recipe.duration} s, but there are ${printed.at(-1).t} from: ${command}`);
    return printed;
}

async function assertTable() {
    const command = await tab.way('Table');
    const baked = tableOf(command).filter((_, index, all) => index % Math.ceil(all.length / 200) === 0 || index === all.length - 1);
    // The last sample is moved onto the resting value, by no more than the table's error. Times are
    // rounded, so a sample at a jump may be on either side of it.
    const [early, late] = await Promise.all([-1, 1].map((side) =>
        tab.run((times) => window.settle.rowsAt(times, 'action'), baked.map((row) => row.t * (1 + side * 1e-7)))));
    const nearer = baked.map((row, index) => Object.fromEntries(Object.keys(row).map((name) =>
        [name, [early, late].map((rows) => rows[index][name]).sort((a, b) => Math.abs(a - row[name]) - Math.abs(b - row[name]))[0]])));
    assertSameRows(nearer, baked, 3e-3, command);
}

/** Builds the class with no arguments, so that all of its tuning comes from the command. */
async function assertCode({ curve, recipe }) {
    const command = await tab.way('Code');
    const exported = await import(`data:text/javascript,${encodeURIComponent(shell(command))}`);
    const body = new exported[recipe.name[0].toUpperCase() + recipe.name.slice(1)]();
    const member = (path) => path.reduce((part, name) => part[name], body);
    const inputs = [...recipe.script];
    let now = 0;
    const stepTo = (time) => time > now && body.step(-now + (now = time));
    const rows = curve.times.map((time) => {
        while (inputs[0]?.time <= time + 1e-9) {
            const input = inputs.shift();
            const { path, flag } = recipe.calls[input.name];
            stepTo(input.time);
            member(path.slice(0, -1))[path.at(-1)](flag ? Boolean(input.value) : input.value);
        }
        stepTo(time);
        return Object.fromEntries(recipe.columns.map((column) => [column, Number(member(recipe.readers[column]))]));
    });
    assertSameRows(curve.rows, rows, 1e-7, command);
}

async function assertTuningFile(printed) {
    const text = await tab.way('Tuning file');
    writeFileSync('tuning.json', text);
    const words = (await tab.way()).split(' ').filter((word) => !(word.split('=')[0] in JSON.parse(text)));
    assert.deepEqual(tableOf(`${words.join(' ')} --params tuning.json --digits 17`), printed, text);
}

async function assertEveryWay() {
    const shown = await take();
    await assertTuningFile(await assertRun(shown));
    await assertTable();
    await assertCode(shown);
}

/** Changes the terms or a menu, and types numbers from the sliders' ranges. Some will be refused. */
async function retune() {
    const menus = await tab.run(() => [...document.querySelectorAll('#terms, #fields select')].filter((menu) => menu.offsetParent)
        .map((menu) => [menu.name ? `select[name="${menu.name}"]` : '#terms', [...menu.options].map((option) => option.text)]));
    const [menu, labels] = pick(menus) ?? [];
    if (menu) await tab.choose(menu, pick(labels.slice(0, 12)));
    const sliders = await tab.run(() => {
        const { fields, engineFields } = window.settle.take().recipe;
        return [...document.querySelectorAll('#fields .box')].map((box) => ({ ...[...fields, ...engineFields].find(({ name }) => name === box.name), label: box.ariaLabel }));
    });
    for (let count = 0; count < 3; count++) {
        const { label, range: [low, high], whole } = pick(sliders);
        const value = low > 1e-6 ? low * (high / low) ** (0.2 + 0.6 * random()) : low + (high - low) * random();
        await tab.type(label, String(whole ? Math.round(value) : Number(value.toPrecision(2))), 'Enter');
    }
}

const screen = { width: 360, height: 300, mobile: false };
for (const name of recipeNames('settle')) {
    await tab.check(`${name}: each command gives what the page shows`, async () => {
        const page = writePage('settle', `${name}.html`, name);
        await tab.visit(page, { screen });
        seed = parseInt(name, 36) % 1e6 + Number(process.env.SEED ?? 1);
        const commands = new Set();
        for (let round = 0; round <= tuningsEach; round++) {
            if (round > 0) await retune();
            await assertEveryWay();
            commands.add(await tab.way());
        }
        assert(commands.size > 1, 'Nothing was retuned.');
        const { tuning } = await take();
        await tab.frames(2, 1);
        await tab.visit(page + (await tab.run(() => location.hash)), { screen });
        const asWords = (values) => Object.entries(values).map((pair) => pair.join('=')).sort();
        assert.deepEqual(asWords((await take()).tuning), asWords(tuning), 'The address lost the tuning.');
    });
}

for (const words of [
    'spring bounce=0.6 to=3,4 --at 0.51:kick=-9,2 --at 1:to-velocity=1,0',
    'spring stiffness=90 mass=2 damping-ratio=2.5 from=5 --duration 0.5',
    'decay factor=0.9 ref-fps=24 to=350 wrap=360',
    'leash dead-zone=40,20 max-gap=300',
    'jump speed=400 gravity=500',
    'jump height=2 gravity=30',
    'move acceleration=30 turn-acceleration=90',
    'ease from=1 to=16 scale=log',
    'fling min=0 max=500 snap=100 from=-80 velocity=2000 --at 1:throw=2000',
    'pendulum from=0',
    'wobble --at 5:hit=1 --duration 1',
]) {
    await tab.check(`each command gives what the page shows: ${words}`, async () => {
        await tab.visit(writePage('settle', 'given.html', ...words.split(' ')), { screen });
        await assertEveryWay();
        if (/--|to=|from=/.test(words)) assert.deepEqual(tableOf(await tab.way()), tableOf(`settle run ${words}`));
    });
}

await tab.check('a tuning under which an input would be refused is not taken', async () => {
    await tab.visit(writePage('settle', 'ease.html', 'ease', 'from=3', 'to=-1'), { screen });
    await tab.choose('select[name=scale]', 'log');
    assert.equal(await tab.way(), 'settle run ease from=3 to=-1');
});

await tab.check("the zoom's and the orbit's demos are scaled to their starts", async () => {
    await tab.visit(`${writePage('settle', 'zoom.html', 'zoom')}#zoom&from=16`, { screen });
    assert.equal(tableOf(await tab.way('Table')).at(-1).x, 256);
    await tab.visit(`${writePage('settle', 'orbit.html', 'orbit')}#orbit&distance-from=400`, { screen });
    const distances = tableOf(await tab.way()).map((row) => Math.round(row.distance));
    assert.deepEqual([Math.min(...distances), distances.at(-1)], [160, 400]);
});

await tab.check('every preset and every language gives a command that runs', async () => {
    await tab.visit(writePage('settle', 'spring.html', 'spring'), { screen });
    const labels = (menu) => tab.run((menu) => [...document.querySelectorAll(`${menu} option:enabled`)].map((each) => each.text), menu);
    for (const preset of await labels('#presets')) {
        await tab.choose('#presets', preset);
        const { curve } = await take();
        assertSameRows(curve.rows, tableOf(`settle run spring preset=${preset}`).slice(0, curve.rows.length), 1e-4, preset);
    }
    const texts = [];
    for (const language of await labels('#language')) {
        await tab.choose('#language', language);
        for (const form of await labels('#form')) {
            await tab.choose('#form', form);
            texts.push(shell(await tab.way('Code')));
        }
    }
    assert(texts.length > 15 && new Set(texts).size === texts.length, `There were ${new Set(texts).size} different files.`);
});

await tab.browser.close();
