// Parses GDScript files with tree-sitter's grammar for Godot 4, and fails on any error.
const { readFileSync } = require('node:fs');
const Parser = require('tree-sitter');

const parser = new Parser();
parser.setLanguage(require('tree-sitter-gdscript'));

for (const file of process.argv.slice(2)) {
    const source = readFileSync(file, 'utf8');
    let node = parser.parse((at) => source.slice(at, at + 4096)).rootNode;
    if (node.hasError || node.descendantsOfType('function_definition').length === 0) {
        while (node.children.some((child) => child.hasError)) node = node.children.find((child) => child.hasError);
        const { row } = node.startPosition;
        console.log(`${file}:${row + 1}: cannot parse: ${source.split('\n')[row].trim()}`);
        process.exitCode = 1;
    }
}
