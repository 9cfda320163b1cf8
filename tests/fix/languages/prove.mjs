// prove.mjs LANGUAGE: runs each seeded rule and its replacement in that language's own runtime, and
// prints a test's line for each.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { makeCases, makeTrials } from "./cases.mjs";
import { LANGUAGES } from "./programs.mjs";

const name = process.argv[2];
const language = LANGUAGES[name];
const trials = makeTrials();
const lists = trials.flatMap((trial) => [trial.typed, trial.fixed]);

function repair(test) {
  const typed = language.type(test.rule);
  const values = ["k", "c"].filter((constant) => new RegExp(`\\b${constant}\\b`).test(test.rule));
  const words = ["fix", typed, ...values.map((constant) => `${constant}=${test[constant]}`), "dt=dt"];
  words.push(`ref-fps=${test.fps}`, "--language", name.split("-")[0], "--format", "json", ...(test.follow ? ["--follow"] : []));
  const fix = JSON.parse(execFileSync("settle", words, { encoding: "utf8" }));
  const indexes = trials.flatMap((trial, index) => (test.follow || !trial.moves ? [index] : []));
  const pieces = [
    { once: "", frame: typed, fps: test.fps, lists: indexes.map((index) => 2 * index) },
    { once: fix.once, frame: fix.each_frame, fps: test.fps, lists: indexes.map((index) => 2 * index + 1) },
  ];
  return { ...test, fix, indexes, pieces };
}

// The states after each frame, by its time.
function takeRun(rows, frames) {
  let time = 0;
  return frames.map(([length]) => ({ time: (time += length), length, states: rows.next().value }));
}

// With no stiffness, a spring that a force pulls on has no rest point to follow.
const stepsInPlace = (test, trial) => trial.moves && / - \d\S*; v \*= c/.test(test.rule) && trial.typed[0][2] * trial.typed[0][3] === 0;

// y is a temporary in some rules, and a temporary is held only to its values at ref-fps.
function faultOf(test, trial, typed, fixed) {
  const count = trial === trials[0] || !test.rule.includes("y = abs") ? 3 : 2;
  const size = Math.max(1, ...typed.flatMap(({ states }) => states.map(Math.abs)));
  for (const [index, { time, length, states }] of fixed.entries()) {
    const wanted = length === 0 && index > 0 ? fixed[index - 1] : typed.find((frame) => frame.time === time);
    const isWrong = (value, i) => !Number.isFinite(value) || Math.abs(value - wanted?.states[i]) > language.tolerance * size;
    if (states.slice(0, count).some(isWrong)) {
      return `${trial.name}: ${states} after ${time} frames, not ${wanted?.states}`;
    }
  }
  return null;
}

const tests = makeCases().filter((test) => language.takes?.(test.rule) ?? true).map(repair);
fs.writeFileSync(language.file, language.program(tests.flatMap((test) => test.pieces), lists));
const result = spawnSync(language.run, { shell: true, encoding: "utf8", maxBuffer: 1 << 26 });
const lines = result.stdout.split("\n").filter((line) => /^\S+ \S+ \S+$/.test(line));
const expected = tests.flatMap((test) => test.pieces).flatMap((piece) => piece.lists.flatMap((list) => lists[list]));
if (result.status !== 0 || result.stderr.includes("SCRIPT ERROR") || lines.length !== expected.length) {
  console.log(`FAIL ${name}: the program runs\n${result.stderr.slice(0, 3000)}`);
  process.exit();
}

const rows = lines.map((line) => line.split(" ").map(Number)).values();
for (const test of tests) {
  const [typed, fixed] = test.pieces.map((piece) => piece.lists.map((list) => takeRun(rows, lists[list])));
  const faults = test.indexes.map((index, i) => !stepsInPlace(test, trials[index]) && faultOf(test, trials[index], typed[i], fixed[i]));
  const fault = test.fix.kind === test.kind ? faults.find(Boolean) : `the repair is ${test.fix.kind}, not ${test.kind}`;
  console.log(`${fault ? "FAIL" : "ok"} ${name}: ${test.rule} at ${test.fps} fps${test.follow ? ", following" : ""}`);
  if (fault) {
    console.log(`${fault}\n${test.fix.each_frame}`.replace(/^/gm, "  "));
  }
}
