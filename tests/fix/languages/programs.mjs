// For each language: how a rule is typed in it, and a program that runs some pieces of code through
// lists of frames. The program prints x, v and y after each frame. A piece is {once, frame, fps, lists}.
import { START } from "./cases.mjs";

const indent = (code, by) => code.replace(/^/gm, by);
const real = (number) => (Number.isInteger(number) ? number.toFixed(1) : String(number));
const starts = (write) => Object.entries(START).map(([name, value]) => write(name, real(value))).join("\n");
const withSemicolons = (rule) => `${rule.replaceAll("; ", ";\n")};`;
const withSuffixes = (rule) => withSemicolons(rule).replace(/\d+\.\d+/g, "$&f").replace("let ", "float ");
const tables = (lists, open, close) =>
  lists.map((frames) => open + frames.map((frame) => open + frame.map(real).join(", ") + close).join(", ") + close).join(",\n");
const calls = (pieces, write) => pieces.flatMap((piece, i) => piece.lists.map((list) => write(i, list))).join("\n");

export const LANGUAGES = {
  js: {
    tolerance: 1e-9,
    type: (rule) => rule.replace(/\b(min|abs|exp)\(/g, "Math.$&"),
    file: "proof.mjs",
    run: "node proof.mjs",
    program: (pieces, lists) => `const lerp = (a, b, t) => a + (b - a) * t;
const lists = [${tables(lists, "[", "]")}];
${pieces.map(({ once, frame, fps }, i) => `function run${i}(frames) {
${starts((name, value) => `let ${name} = ${value};`)}
${once}
for (const [length, target, k, c] of frames) {
const dt = length / ${fps};
to = target;
${frame}
console.log(x, v, y);
}
}`).join("\n")}
${calls(pieces, (i, list) => `run${i}(lists[${list}]);`)}`,
  },

  lua: {
    tolerance: 1e-9,
    type: (rule) =>
      rule.replace(/(\w) ([-+*/])= ([^;]*)/g, "$1 = $1 $2 ($3)").replace("let ", "local ").replace(/\b(min|abs|exp)\(/g, "math.$&"),
    file: "proof.lua",
    run: "${LUA:-lua} proof.lua",
    program: (pieces, lists) => `function lerp(a, b, t) return a + (b - a) * t end
lists = {${tables(lists, "{", "}")}}
${pieces.map(({ once, frame, fps }, i) => `function run${i}(frames)
${starts((name, value) => `local ${name} = ${value}`)}
${once}
for _, frame in ipairs(frames) do
local dt, k, c = frame[1] / ${fps}, frame[3], frame[4]
to = frame[2]
${frame}
print(string.format("%.17g %.17g %.17g", x, v, y))
end
end`).join("\n")}
${calls(pieces, (i, list) => `run${i}(lists[${list + 1}])`)}`,
  },

  gd: {
    tolerance: 1e-6, // Godot 3's min and max round to a float
    type: (rule) => rule.replaceAll("; ", "\n").replace("let ", "var "),
    file: "proof.gd",
    run: ": >project.godot && HOME=$PWD godot3-server --path . -s proof.gd",
    program: (pieces, lists) => `extends SceneTree
var lists = [${tables(lists, "[", "]")}]
${pieces.map(({ once, frame, fps }, i) => `class Piece${i}:
${indent(`${starts((name, value) => `var ${name} = ${value}`)}
${once}
func step(length, k, c):
\tvar dt = length / ${fps}
${indent(frame, "\t")}`, "\t")}`).join("\n")}
func run(piece, frames):
\tvar lines = PoolStringArray()
\tfor frame in frames:
\t\tpiece.to = frame[1]
\t\tpiece.step(frame[0], frame[2], frame[3])
\t\tlines.append("%.13f %.13f %.13f" % [piece.x, piece.v, piece.y])
\tprint(lines.join("\\n"))
func _init():
${calls(pieces, (i, list) => `\trun(Piece${i}.new(), lists[${list}])`)}
\tquit()
`,
  },

  cs: {
    tolerance: 2e-5,
    type: (rule) => withSuffixes(rule).replace(/\b(lerp|min|abs|exp)\(/g, (name) => `Mathf.${name[0].toUpperCase()}${name.slice(1)}`),
    file: "Proof.cs",
    run: "mcs -warn:0 Proof.cs && mono Proof.exe",
    program: (pieces, lists) => `static class Mathf {
public static float Min(float a, float b) { return a < b ? a : b; }
public static float Abs(float a) { return a < 0 ? -a : a; }
public static float Exp(float a) { return (float)System.Math.Exp(a); }
public static float Lerp(float a, float b, float t) { return a + (b - a) * (t < 0 ? 0 : Min(t, 1)); }
}
abstract class Piece {
protected static float x, v, y, to;
protected abstract void Step(double length, float k, float c);
static double[][,] lists = {${tables(lists, "{", "}").replace(/^/gm, "new double[,]")}};
static void Run(System.Func<Piece> make, double[,] frames) {
${starts((name, value) => `${name} = ${value}f;`)}
Piece piece = make();
for (int i = 0; i < frames.GetLength(0); i++) {
to = (float)frames[i, 1];
piece.Step(frames[i, 0], (float)frames[i, 2], (float)frames[i, 3]);
System.Console.WriteLine(System.FormattableString.Invariant($"{x:G9} {v:G9} {y:G9}"));
}
}
static void Main() {
${calls(pieces, (i, list) => `Run(() => new Piece${i}(), lists[${list}]);`)}
}
}
${pieces.map(({ once, frame, fps }, i) => `class Piece${i} : Piece {
${once}
protected override void Step(double length, float k, float c) {
float dt = (float)(length / ${fps});
${frame}
}
}`).join("\n")}`,
  },

  // A helper is a nested function, which gcc allows, so that each piece has its own.
  c: {
    tolerance: 2e-5,
    type: (rule) => withSuffixes(rule).replace(/\b(min|abs)\(/g, "f$1f(").replace("exp(", "expf("),
    file: "proof.c",
    run: "gcc -Wall -Wno-unused -Werror proof.c -o proof -lm && ./proof",
    program: (pieces, lists) => `#include <math.h>
#include <stdio.h>
static float lerp(float a, float b, float t) { return a + (b - a) * t; }
static const double lists[][100][4] = {${tables(lists, "{", "}")}};
${pieces.map(({ once, frame, fps }, i) => `static void run${i}(const double (*frames)[4], int count) {
${starts((name, value) => `float ${name} = ${value};`)}
${once}
for (int i = 0; i < count; i++) {
float dt = frames[i][0] / ${fps}, k = frames[i][2], c = frames[i][3];
to = frames[i][1];
${frame}
printf("%.9g %.9g %.9g\\n", x, v, y);
}
}`).join("\n")}
int main(void) {
${calls(pieces, (i, list) => `run${i}(lists[${list}], ${lists[list].length});`)}
}`,
  },

  rust: {
    tolerance: 2e-5,
    type: (rule) => withSemicolons(rule).replace(/\b(min|abs|exp)\(/g, "f32::$&"),
    file: "proof.rs",
    run: "rustc -A unused -D unused_parens -C debuginfo=0 proof.rs && ./proof",
    program: (pieces, lists) => `fn lerp(a: f32, b: f32, t: f32) -> f32 { a + (b - a) * t }
static LISTS: &[&[&[f64]]] = &[${tables(lists, "&[", "]")}];
fn show(x: f32, v: f32, y: f32) { println!("{:e} {:e} {:e}", x, v, y); }
${pieces.map(({ once, frame, fps }, i) => `fn run${i}(frames: &[&[f64]]) {
${starts((name, value) => `let mut ${name}: f32 = ${value};`)}
${once}
for frame in frames {
let (dt, k, c) = ((frame[0] / ${real(fps)}) as f32, frame[2] as f32, frame[3] as f32);
to = frame[1] as f32;
${frame}
show(x, v, y);
}
}`).join("\n")}
fn main() {
${calls(pieces, (i, list) => `run${i}(LISTS[${list}]);`)}
}`,
  },
};

// The same with a vector that has only a float's operators, as Unity's has, for the rules that add no
// plain number to a state. A comment cannot show the type, so each rule names it.
LANGUAGES["cs-vectors"] = {
  ...LANGUAGES.cs,
  takes: (rule) => !/abs|min\(v|to \+ c|\+ k;|- [\d.]+;|v -= ([\d.]+$|k)/.test(rule),
  type: (rule) => `Vector3 origin = Vector3.zero;\n${LANGUAGES.cs.type(rule).replace("float ", "var ").replaceAll("Mathf.Lerp", "Vector3.Lerp")}`,
  program: (pieces, lists) => `struct Vector3 {
public float x;
public static Vector3 zero;
public static Vector3 Of(double x) { return new Vector3 { x = (float)x }; }
public static Vector3 operator +(Vector3 a, Vector3 b) { return Of(a.x + b.x); }
public static Vector3 operator -(Vector3 a, Vector3 b) { return Of(a.x - b.x); }
public static Vector3 operator -(Vector3 a) { return Of(-a.x); }
public static Vector3 operator *(Vector3 a, float b) { return Of(a.x * b); }
public static Vector3 operator /(Vector3 a, float b) { return Of(a.x / b); }
public static Vector3 Lerp(Vector3 a, Vector3 b, float t) { return Of(Mathf.Lerp(a.x, b.x, t)); }
}
${LANGUAGES.cs
  .program(pieces, lists)
  .replace("static float x, v", "static Vector3 x, v")
  .replace(/^(\w+) = (-?[\d.]+f|\(float\)frames.*);$/gm, "$1 = Vector3.Of($2);")
  .replaceAll(":G9", ".x:G9")}`,
};
