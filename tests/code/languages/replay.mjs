// Replays the trace (see trace.c) on generated JavaScript.
// Usage: node replay.mjs FOLDER together|alone
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector';
import { pathToFileURL } from 'node:url';

const [folder, layout] = process.argv.slice(2);
const lines = readFileSync('trace', 'utf8').trimEnd().split('\n');
const WORDS = { true: true, false: false, none: undefined, throws: 'throws', nan: NaN, inf: Infinity, '-inf': -Infinity };
const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const pascal = (name) => camel(`_${name}`);

function parse(text) {
    if (text[0] === '[') return text.slice(1, -1).split(',').filter(Boolean).map(parse);
    return text in WORDS ? WORDS[text] : Number(text.replace('#', ''));
}

function keyOf(object, name) {
    const key = [camel(name), `${camel(name)}_`].find((key) => key in object);
    if (!key) throw new Error(`there is no ${camel(name)}`);
    return key;
}

const reach = (object, names) => names.reduce((part, name) => part[keyOf(part, name)], object);

let comparisons = 0;
function matches(found, wanted) {
    if (Array.isArray(wanted)) {
        return found?.length >= wanted.length && wanted.every((x, i) => matches(found[i], x));
    }
    comparisons++;
    if (typeof wanted !== 'number' || found === wanted) return found === wanted;
    return typeof found === 'number' && Math.abs(found - wanted) <= 1e-9 * Math.max(Math.abs(wanted), 0.01);
}

// Only the first mismatch of a recipe is shown, since the rest tend to follow from it.
let mismatches = 0;
const shown = new Set();
function mismatch(recipe, text) {
    mismatches++;
    if (!shown.has(recipe) && shown.size < 10) console.log(`${recipe}, ${text}`);
    shown.add(recipe);
}

function definition(Def, pairs, plain) {
    const def = new Def(), table = {};
    for (const [name, value] of pairs.map((pair) => pair.split('='))) {
        (plain ? table : def)[keyOf(def, name)] = parse(value);
    }
    return plain ? table : def;
}

const listOf = (owner, method) => (method === 'slide' ? owner.displacement : owner.x ?? owner.eye ?? owner.q);

// With `asPoints`, a whole vector goes in as { x, y, z }, and must come back so.
function callInKind(owner, method, values, asPoints) {
    const isPoint = (value) => asPoints && value.length >= (owner.q ? 4 : 2);
    const pointOf = (list) => Object.fromEntries(list.map((item, i) => ['xyzw'[i], item]));
    try {
        const result = owner[method](...values.map((value) => (isPoint(value) ? pointOf(value) : value)));
        if (typeof result !== 'object' || !isPoint(values[0])) return result;
        return [result.x, result.y, values[0].length > 2 ? result.z : listOf(owner, method)[2], result.w];
    } catch (error) {
        if (error instanceof RangeError) return 'throws';
        throw error;
    }
}

let state, spare;
const states = [];
function perform(Class, Def, call, words, plain) {
    switch (call) {
        case 'new':
            state = new Class();
            try {
                if (words.length) state = new Class(definition(Def, words, plain));
            } catch (error) {
                if (error instanceof RangeError) return false;
                throw error;
            }
            states.push(state);
            return true;
        case 'tune_some':
            return state.tune(definition(Def, words, true));
        case 'tune':
            return state.tune(definition(Def, words, plain));
        case 'save': // It goes on with the copy, which shows anything that was not copied.
            [state, spare] = [new Class(), state];
        // falls through
        case 'restore':
            state.copyFrom(spare);
            return undefined;
        default: {
            const path = call.split('.'), owner = reach(state, path.slice(0, -1));
            return callInKind(owner, keyOf(owner, path.at(-1)), words.map(parse), plain);
        }
    }
}

// V8 boxes numbers as it likes, so bytes say little. Instead, this reads the code that steps ran.
function checkAllocation(inspector) {
    inspector.post('Profiler.takePreciseCoverage');
    for (const each of states) {
        for (const dt of [0.001, 0.016, 0.1, 0.5, 3]) each.step(dt);
        each.tryFollow?.(typeof each.x === 'number' ? 2 : [1, 2, 3, 4], 0.016, 0.016, 0.016);
        each.trySlide?.({ x: 1, y: 0 }, 0.016);
        each.copyFrom(each);
    }
    inspector.post('Profiler.takePreciseCoverage', (_, { result }) => {
        const { functions } = result.find(({ url }) => url.endsWith('/feel.js'));
        const source = readFileSync(`${folder}/feel.js`, 'utf8');
        const ran = new Uint8Array(source.length);
        for (const range of functions.flatMap(({ ranges }) => ranges)) {
            ran.fill(Math.min(range.count, 1), range.startOffset, range.endOffset);
        }
        // Comments go, and so does the head of a function that is made once, as the module loads.
        const pieces = /\/\/.*|\/\*[^]*?\*\/|^const \w+ = \([^)]*\) =>|[^]/gm;
        const code = source.replace(pieces, (text, at) => (text.length === 1 && ran[at] ? text : ''));
        const allocation = /(\bnew |\.\.\.|=>|\.(slice|map|concat|from)\(|([=(,?:]|\breturn) *[[{]).*/.exec(code);
        if (allocation || !code.includes('step(')) mismatch('a step', `allocates: ${allocation?.[0]}`);
    });
}

const inspector = new Session();
inspector.connect();
inspector.post('Profiler.enable');
inspector.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

const modules = {};
for (const [index, line] of lines.entries()) {
    const [[recipe, call, ...words], [result, ...fields]] = line.split(' -> ').map((half) => half.split(' '));
    modules[recipe] ??= await import(pathToFileURL(`${folder}/${layout === 'alone' ? recipe : 'feel'}.js`));
    const complain = (text) => mismatch(recipe, `line ${index + 1}, ${call}: ${text}`);
    const hold = (name, found, wanted) => matches(found, parse(wanted)) || complain(`${name} is ${found}, not ${wanted}`);
    try {
        const { [pascal(recipe)]: Class, [`${pascal(recipe)}Def`]: Def } = modules[recipe];
        const found = perform(Class, Def, call, words, index % 2 === 0);
        if (result !== 'none') hold('the result', found, result);
        for (const [name, wanted] of fields.map((field) => field.split('='))) {
            hold(name, reach(state, name.split('.')), wanted);
        }
    } catch (error) {
        complain(error.stack.split('\n').slice(0, 2).join(''));
    }
}
if (layout !== 'alone') checkAllocation(inspector);
console.log(`${lines.length} lines, ${comparisons} comparisons, ${mismatches} mismatches`);
