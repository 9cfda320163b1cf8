// Compares the page's model with the program. Usage: node model.mjs PAGE_FOLDER SETTLE
// It writes its files in the current folder.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const [folder, program] = process.argv.slice(2);
const files = ['definition', 'motion', 'terms'];

/** Runs a command that starts with the program's name. */
const settle = (command) =>
    execFileSync(program, command.split(' ').slice(1), {
        encoding: 'utf8',
        stdio: 'pipe',
        maxBuffer: 1e8,
    });

let pages = 0;

/** The data of a real page, with the model's files and none of those that need a browser. */
function load(words) {
    const page = settle(`settle play ${words}`.trim());
    const data = /^export const recipes = [^]*?^}\)\(\);$/m.exec(page)[0];
    const code = [data, ...files.map((name) => readFileSync(`${folder}/${name}.js`, 'utf8'))];
    const text = code.join('\n').replace(/^import .*$/gm, '');
    const file = `page-${pages++}.mjs`;
    writeFileSync(file, text);
    return import(pathToFileURL(file).href);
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

function wordsOf(model, recipe, tuning) {
    return Object.entries(tuning).flatMap(([name, value]) => {
        const { choices, isList } = model.parameterOf(recipe, name);
        if (isList) return value.flatMap((x, i) => (i % 2 ? [] : `${name}=${x},${value[i + 1]}`));
        return `${name}=${choices[value] ?? value}`;
    });
}

/** An input after the end keeps the demo off. */
function commandOf(model, recipe, tuning) {
    const late = recipe.plain.script.slice(0, 1).map((input) => ({ ...input, time: 999 }));
    const script = recipe.script.length > 0 ? recipe.script : late;
    const inputs = script.map(({ time, name, value }) => `--at ${time}:${name}=${value}`);
    const words = [...wordsOf(model, recipe, tuning), ...inputs, '--duration', recipe.duration];
    return `settle run ${recipe.name} ${words.join(' ')}`;
}

function checkCurve(model, recipe, tuning) {
    const command = commandOf(model, recipe, tuning);
    sameRows(model.traceScript(recipe, tuning, 60).rows, command);
    return command;
}

function checkMeasures(model, recipe, tuning, command) {
    const measures = recipe.columns.flatMap((column) =>
        model.measuresOf(recipe, tuning, column).map((measure) => ({ column, ...measure })),
    );
    if (measures.length === 0) return;
    const { results } = JSON.parse(settle(`${command.replace('run', 'measure')} --format json`));
    for (const { column, label, text } of measures) {
        const metrics = results[column];
        const got = parseFloat(text);
        const time = metrics['settle-time'];
        if (label === 'Overshoot') near(got / 100, metrics.overshoot, 1e-3, command);
        else if (Number.isNaN(got)) assert.ok(time === null || time > 30, command);
        else assert.ok(Math.abs(got - time) <= 0.01 * time + 1e-6, `${command}: settle time ${got}, not ${time}`);
    }
}

const withUsualMethod = 'camera chase decay fling glide jump leash move pendulum rotate spring'.split(' ');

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
    const method = recipe.usual.name;
    const playTo = model.scriptPlayer(motion, script);
    sameRows(times.map((time) => playTo(time).read()), `${command} --method ${method}`);
}

function checkAll(model, recipe, tuning) {
    const command = checkCurve(model, recipe, tuning);
    checkMeasures(model, recipe, tuning, command);
    checkUsual(model, recipe, tuning, command);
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
    // A logarithmic ease cannot start at 0, so it has a case of its own below.
    for (const field of fields.filter(({ name }) => name !== 'scale')) {
        checkCurve(model, recipe, moved(model, recipe, recipe.tuning, field));
        if (!['wrap', 'min'].includes(field.name)) tuning = moved(model, recipe, tuning, field);
    }
    checkAll(model, recipe, tuning);
}

/** A slider that moves during the motion is the command line's retune, for the usual method too. */
function checkRetune(model, recipe) {
    const field = recipe.fields.find(({ name, start, isList }) => name in recipe.tuning && !start && !isList);
    const tuning = moved(model, recipe, recipe.tuning, field);
    const changed = model.tuningWithout(tuning, (name) => name !== field.name && name !== 'ref-fps');
    const retune = wordsOf(model, recipe, changed).map((word) => `--at 0.25:${word}`).join(' ');
    const script = recipe.script.map((input) => ({ ...input, time: Math.ceil(input.time * 4) / 4 }));
    const command = `${commandOf(model, { ...recipe, script }, recipe.tuning)} ${retune}`;
    for (const method of ['exact', ...(recipe.usual ? [recipe.usual.name] : [])]) {
        const motion = (method === 'exact' ? model.startMotion : model.startUsualMotion)(recipe, recipe.tuning);
        const playTo = model.scriptPlayer(motion, script);
        const rows = model.traceScript(recipe, recipe.tuning, 60).times.map((time) => {
            playTo(time);
            if (time === 0.25) assert.ok(motion.tune(tuning));
            return motion.read();
        });
        sameRows(rows, `${command} --method ${method}`);
    }
}

/** Each spelling has the numbers that `settle convert` prints, unless it cannot express them. */
function checkTerms(model, recipe) {
    const spelled = model.tuningWithout(recipe.tuning, (name) => !model.isSpelled(recipe, name));
    const converts = recipe.conversion && recipe.name !== 'ease';
    const given = wordsOf(model, recipe, spelled).join(' ');
    const json = converts && settle(`settle convert ${recipe.name} ${given} --format json`);
    const rows = json ? JSON.parse(json).spellings.flatMap(({ parameters }) => parameters ?? []) : [];
    model.termsOf(recipe).forEach(({ label, fields }, index) => {
        const tuning = model.respell(recipe, recipe.tuning, fields);
        assert.equal(model.termsIndex(recipe, tuning), index, label);
        checkCurve(model, recipe, tuning);
        const names = Object.keys(tuning).filter((name) => name.includes('.'));
        if (names.length === 0 || names.includes('unreal.interp-speed')) return;
        const row = rows.find((each) => names.every((name) => name in each));
        if (row || label.startsWith('Unity')) assert.equal(model.expresses(recipe, recipe.tuning, fields), Boolean(row), label);
        for (const name of row ? names : []) near([tuning[name]].flat()[0], [row[name]].flat()[0], 1e-5, name);
    });
}

/** A tuning that lacks a parameter is refused, unless the command line needs no default for it. */
function checkEmptied(model, recipe) {
    for (const { fields } of model.termsOf(recipe)) {
        const whole = model.respell(recipe, recipe.tuning, fields);
        for (const { name, term } of fields.filter((field) => field.name in whole)) {
            const tuning = model.tuningWithout(whole, (other) => other === name);
            const mayLack = term === 'mass' || (name === 'ref-fps' && 'unreal.interp-speed' in whole);
            assert.equal(model.startMotion(recipe, tuning) !== null, mayLack, `${recipe.name} without ${name}`);
        }
    }
}

const all = await load('');
for (const recipe of all.recipes) {
    checkAll(all, recipe, recipe.tuning);
    checkSliders(all, recipe);
    checkTerms(all, recipe);
    checkRetune(all, recipe);
    checkEmptied(all, recipe);
}

const [spring, ease, jump] = ['spring', 'ease', 'jump'].map((name) => all.recipes.find((each) => each.name === name));
assert.equal(all.presetsOf(spring).length, 12);
for (const { tuning } of all.presetsOf(spring, { ...spring.tuning, velocity: 3, wrap: 360 })) {
    assert.deepEqual([tuning.velocity, tuning.wrap], [3, 360]);
}

// A parameter replaces the other spellings of its quantity, and the rest of the motion is kept.
const withAll = (recipe, values) =>
    Object.entries(values).reduce((tuning, entry) => all.withParameter(recipe, tuning, ...entry), recipe.tuning);
for (const [recipe, values, expected] of [
    [spring, { bounce: 0.25, frequency: 2 }, { omega: 4 * Math.PI, dampingRatio: 0.75 }],
    [spring, { stiffness: 100, damping: 5, response: 1 }, { omega: 2 * Math.PI, dampingRatio: 0.25 }],
    [spring, { 'android.stiffness': 400, bounce: 0.5 }, { omega: 20, dampingRatio: 0.5 }],
    [jump, { speed: 18, gravity: 60 }, { height: 2.7, apexTime: 0.3 }],
    [jump, { height: 3, speed: 12 }, { height: 3, apexTime: 0.5 }],
]) {
    const def = all.definitionOf(recipe, withAll(recipe, values));
    for (const [member, value] of Object.entries(expected)) near(def[member], value, 1e-5, JSON.stringify(values));
}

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
    'decay unreal.interp-speed=7.5 ref-fps=30',
    'spring motion.duration=0.8 motion.bounce=-0.4',
    'leash cinemachine.damping=0.2,0 dead-zone=0.5 to=4,3',
    'leash lerp=0.1,0.3 ref-fps=30 look-ahead=0.2 to-velocity=6,2 --at 1:to-velocity=0,0',
    'jump height=3 speed=12 fall-gravity=90',
    'move acceleration=30 turn-acceleration=200',
    'ease scale=log from=1 to=16',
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

process.stdout.write('the model agrees with settle\n');
