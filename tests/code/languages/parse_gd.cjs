// Parses GDScript files with tree-sitter's grammar for Godot 4. It fails on a syntax error, on a
// declaration with no type, and on the names that Godot's editor warns of: a local that is unused,
// or that shadows a member or a built-in function, and a private field that is unused.
const { readFileSync } = require('node:fs');
const Parser = require('tree-sitter');

const parser = new Parser();
parser.setLanguage(require('tree-sitter-gdscript'));

// The global functions that are plain words, and the members of a Resource that are.
const BUILT_IN = new Set(`abs acos asin assert atan ceil char clamp convert cos ease exp floor fmod hash len lerp load
    log max min ord pingpong pow print range remap round seed sign sin smoothstep snapped sqrt str tan typeof wrap
    call changed connect disconnect duplicate free get notification reference script set tr`.split(/\s+/));

const nameOf = (node) => node.childForFieldName('name')?.text ?? node.descendantsOfType('identifier')[0]?.text;
const uses = (scope, name) => scope.text.replace(/#.*/g, '').match(new RegExp(`(?<![\\w.])${name}\\b`, 'g')).length - 1;

function checkFunction(method, members, complain) {
    const parameters = method.childForFieldName('parameters').namedChildren;
    const counters = method.descendantsOfType('for_statement').map((loop) => loop.childForFieldName('left'));
    if (!method.childForFieldName('return_type')) complain(method, 'it has no return type');
    for (const local of [...parameters, ...method.descendantsOfType('variable_statement'), ...counters]) {
        const name = local.type === 'identifier' ? local.text : nameOf(local);
        if (members.has(name) || BUILT_IN.has(name)) complain(local, `${name} shadows something`);
        if (counters.includes(local)) continue;
        if (!local.text.includes(':')) complain(local, `${name} has no type`);
        if (!name.startsWith('_') && uses(method, name) === 0) complain(local, `${name} is unused`);
    }
}

function checkClass(body, complain) {
    const declared = body.namedChildren.filter(({ type }) => /^(variable_statement|(function|constructor)_definition)$/.test(type));
    const members = new Set(declared.filter(({ type }) => type !== 'constructor_definition').map(nameOf));
    for (const member of declared) {
        const name = nameOf(member);
        if (member.type !== 'variable_statement') checkFunction(member, members, complain);
        else if (!/var \w+ ?:/.test(member.text)) complain(member, `${name} has no type`);
        else if (name.startsWith('_') && uses(body, name) === 0) complain(member, `${name} is unused`);
        else if (BUILT_IN.has(name) && !`${member.previousNamedSibling.text}${member.text}`.includes('@warning_ignore')) {
            complain(member, `${name} shadows something`);
        }
    }
    for (const inner of body.namedChildren.filter(({ type }) => type === 'class_definition')) {
        checkClass(inner.childForFieldName('body'), complain);
    }
}

for (const file of process.argv.slice(2)) {
    const source = readFileSync(file, 'utf8');
    const complain = ({ startPosition: { row } }, problem) => {
        console.log(`${file}:${row + 1}: ${problem}: ${source.split('\n')[row].trim()}`);
        process.exitCode = 1;
    };
    let node = parser.parse((at) => source.slice(at, at + 4096)).rootNode;
    if (node.hasError || node.descendantsOfType('function_definition').length === 0) {
        while (node.children.some((child) => child.hasError)) node = node.children.find((child) => child.hasError);
        complain(node, 'cannot parse');
    } else {
        checkClass(node, complain);
    }
}
