// Compares the page's model with the program. Usage: node model.mjs PAGE_FOLDER SETTLE
// It writes its files in the current folder.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';

const [folder, program] = process.argv.slice(2);
const files = ['definition', 'engines', 'motion', 'quaternion', 'terms', 'usual', 'words'];

/** Runs a command as the page gives it, which starts with the program's name. */
const settle = (command) =>
    execFileSync(program, command.split(' ').slice(1), {
        encoding: 'utf8',
        stdio: 'pipe',
        maxBuffer: 1e8,
    });

/** The data of a real page, with the model's files and none of those that need a browser. */
function load(words) {
    const page = settle(`settle play ${words}`.trim());
    const data = /^export const recipes = [^]*?^}\)\(\);$/m.exec(page)[0];
    const code = [data, ...files.map((name) => readFileSync(`${folder}/${name}.js`, 'utf8'))];
    const text = code.join('\n').replace(/^import .*$/gm, '');
    return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

function near(got, expected, tolerance, what) {
    const close = Math.abs(got - expected) <= tolerance * Math.max(1, Math.abs(expected));
    assert.ok(close, `${what}: got ${got}, expected ${expected}`);
}

function sameRows(rows, command, tolerance = 1e-6) {
    const [head, ...lines] = settle(`${command} --digits 17`).trim().split('\n');
    const names = head.split(',').slice(1);
    assert.equal(rows.length, lines.length, command);
    lines.forEach((line, frame) => {
        const cells = line.split(',').slice(1).map(Number);
        names.forEach((name, i) =>
            near(rows[frame][name], cells[i], tolerance, `${command}: ${name} in frame ${frame}`),
        );
    });
}

const waysOf = (model, recipe, tuning) =>
    Object.fromEntries(model.waysOut(recipe, tuning).map(({ label, text }) => [label, text]));

function checkCurve(model, recipe, tuning) {
    const command = waysOf(model, recipe, tuning)['Command line'];
    sameRows(model.traceScript(recipe, tuning, 60).rows, command);
    assert.deepEqual(model.fromAddress(`#${model.toAddress(recipe, tuning)}`)?.tuning, tuning);
    return command;
}

function checkMeasures(model, recipe, tuning, command) {
    const measures = recipe.columns.flatMap((column) =>
        model.measuresOf(recipe, tuning, column).map((measure) => ({ column, ...measure })),
    );
    if (measures.length === 0) return;
    const { results } = JSON.parse(settle(`${command.replace('run', 'measure')} --format json`));
    for (const { column, label, text } of measures) {
        const figures = results[column];
        const got = parseFloat(text);
        const time = figures['settle-time'];
        if (label === 'Overshoot') near(got / 100, figures.overshoot, 1e-3, command);
        else if (Number.isNaN(got)) assert.ok(time === null || time > 30, command);
        else near(got / time, 1, 0.01, `${command}: settle time`);
    }
}

/** The page's name for each method of `settle run`. */
const usualMethods = {
    'Lerp each frame': 'per-frame',
    'Friction each frame': 'per-frame',
    'Slerp each frame': 'slerp',
    SmoothDamp: 'smoothdamp',
    Euler: 'euler',
};
const withUsualMethod = 'camera chase decay fling glide jump move pendulum rotate spring'.split(' ');

/** The usual methods see an input only at the end of its frame. */
function checkUsual(model, recipe, tuning, command) {
    const motion = model.startUsualMotion(recipe, tuning);
    assert.equal(motion !== null, withUsualMethod.includes(recipe.name), `${recipe.name}'s usual method`);
    if (!motion) return;
    const script = recipe.script.map((input) => ({
        ...input,
        time: Math.ceil(input.time * 60 - 1e-7) / 60,
    }));
    const { times } = model.traceScript(recipe, tuning, 60);
    const method = usualMethods[model.usualName(recipe)];
    const playTo = model.scriptPlayer(motion, script);
    sameRows(times.map((time) => playTo(time).read()), `${command} --method ${method}`);
}

function checkAll(model, recipe, tuning) {
    const command = checkCurve(model, recipe, tuning);
    checkMeasures(model, recipe, tuning, command);
    checkUsual(model, recipe, tuning, command);
    const ways = waysOf(model, recipe, tuning);
    assert.match(settle(ways.Code), /export class/);
    assert.match(settle(ways.Table), /\d/);
    writeFileSync('tuning.json', ways['Tuning file']);
    const isTuned = (word) => /^[\w.-]+=/.test(word) && !/^(from|velocity)=/.test(word);
    const fromFile = command.split(' ').filter((word) => !isTuned(word)).join(' ');
    assert.equal(settle(`${fromFile} --params tuning.json`), settle(command), command);
}

/** Moves one slider by a tenth of its range, in a direction that the recipe accepts. */
function moved(model, recipe, tuning, { name, range, whole }) {
    const tries = [0.1, -0.1, 0.01, 0.6].map((share) => {
        const step = share * (range[1] - range[0]);
        const move = (value) => value + (whole ? Math.sign(step) : step);
        const value = tuning[name] ?? range[0];
        return { ...tuning, [name]: Array.isArray(value) ? value.map(move) : move(value) };
    });
    const found = tries.find((each) => model.startMotion(recipe, each));
    assert.ok(found, `${recipe.name} refuses every ${name}`);
    return found;
}

function checkSliders(model, recipe) {
    const { fields } = model.termsOf(recipe)[model.termsIndex(recipe, recipe.tuning)];
    let tuning = recipe.tuning;
    for (const field of fields) {
        checkCurve(model, recipe, moved(model, recipe, recipe.tuning, field));
        if (!['wrap', 'min'].includes(field.name)) tuning = moved(model, recipe, tuning, field);
    }
    checkAll(model, recipe, tuning);
}

/** Each engine's numbers are those that `settle convert` prints, unless it cannot express them. */
function checkTerms(model, recipe) {
    const words = Object.entries(recipe.tuning).filter(([name]) => model.isSpelled(recipe, name));
    const converts = ['spring', 'rotate', 'decay'].includes(recipe.name);
    const given = words.map((pair) => pair.join('=')).join(' ');
    const table = converts ? settle(`settle convert ${recipe.name} ${given}`) : '';
    model.termsOf(recipe).forEach(({ fields }, index) => {
        const tuning = model.respell(recipe, recipe.tuning, fields);
        assert.equal(model.termsIndex(recipe, tuning), index);
        checkCurve(model, recipe, tuning);
        for (const { name } of fields.filter((field) => field.name.includes('.'))) {
            const printed = new RegExp(` ${name}=(\\S+)`).exec(table);
            if (printed) near(tuning[name], Number(printed[1]), 1e-5, name);
            else assert.match(`${name} ${table}`, /^(unity|holden|motion)\.[^]*cannot express/);
        }
    });
}

const all = await load('');
for (const recipe of all.recipes) {
    const short = `settle run ${recipe.name} --duration ${recipe.duration}`;
    assert.equal(waysOf(all, recipe, recipe.tuning)['Command line'], short);
    checkAll(all, recipe, recipe.tuning);
    checkSliders(all, recipe);
    checkTerms(all, recipe);
}

const [spring, ease] = ['spring', 'ease'].map((name) => all.fromAddress(name).recipe);
assert.ok(all.presetsOf(spring).length > 0);
for (const { label, tuning } of all.presetsOf(spring)) {
    const command = `settle run spring preset=${label} --duration ${spring.duration}`;
    sameRows(all.traceScript(spring, tuning, 60).rows, command, 1e-4);
}
for (const curve of all.parameterOf(ease, 'curve').choices.keys()) {
    checkCurve(all, ease, { ...ease.tuning, curve });
}

for (const words of [
    'spring bounce=0.6 to=3,4 --at 0.51:kick=-9,2 --at 1:to-velocity=1,0',
    'spring bounce=0.9 frequency=8',
    'spring damping-ratio=0 frequency=1 --duration 2',
    'spring stiffness=90 mass=2 damping-ratio=2.5 from=5',
    'decay half-life=0.2 ref-fps=24 to=350 wrap=360',
    'chase to=5 --at 0.3:to=-2',
    'leash dead-zone=1,2 max-gap=3 to-velocity=6,2 --at 2:to-velocity=0,0',
    'fling min=0 max=500 snap=100 from=-80 velocity=2000 --at 1:throw=2000',
    'pendulum from=0',
    'wobble --at 5:hit=1 --duration 1',
]) {
    const model = await load(words);
    const [recipe] = model.recipes;
    const { rows } = model.traceScript(recipe, recipe.tuning, 60);
    const given = words.replace(/ --duration.*/, '');
    sameRows(rows, `settle run ${given} --duration ${recipe.duration}`);
    checkAll(model, recipe, recipe.tuning);
    checkTerms(model, recipe);
}

for (const address of [
    '',
    'constructor',
    'spring&__proto__=1',
    'spring&to=1',
    'spring&bounce=',
    'spring&bounce=2',
    'spring&bounce=0.1,0.2',
    'spring&from=1e999',
    'spring&damping=3',
    'spring&smooth-time=1;ls',
    'shake&seed=0.5',
    'ease&curve=<b>',
    'healthbar&delay=9',
]) {
    assert.equal(all.fromAddress(`#${address}`), null, address);
}
process.stdout.write('the model agrees with settle\n');
