// Seeded rules, and the frames to run them through.
//
// In a rule, #w stands for a random weight, #q for a share that is kept, and #r for a rate. The
// constants k and c come from sliders that go from 0 to 1.

let seed = Number(process.env.SEED ?? 1) * 123457;

function random(low = 0, high = 1) {
  seed = (seed * 48271) % 2147483647;
  return low + ((high - low) * seed) / 2147483647;
}

const pick = (items) => items[Math.floor(random(0, items.length))];

// `follows` says that --follow makes it exact behind a steady target.
const FAMILIES = [
  { rule: "x = lerp(x, to, #w)", kind: "in-place", follows: true },
  { rule: "x = lerp(x, to, k)", kind: "in-place", follows: true },
  { rule: "x = lerp(x, to, k * #r * dt)", kind: "in-place", follows: true },
  { rule: "x = lerp(x, to, min(1.0, k * 90.0 * dt))", kind: "in-place", follows: true },
  { rule: "x = lerp(x, to, 1.0 - exp(-k * #r * dt))", kind: "already", follows: true },
  { rule: "x += (to + c - x) * dt * #r", kind: "in-place", follows: true },
  { rule: "x -= (x - to) / (1.0 + k * #r)", kind: "in-place", follows: true },
  { rule: "x = x * (1.0 - k) + to * k", kind: "in-place", follows: true },
  { rule: "let gap = to - x; x += gap * k", kind: "in-place", follows: true },
  { rule: "v += to * #w; v *= c", kind: "in-place", follows: true },
  { rule: "v = v * #q + to", kind: "in-place", follows: true },
  { rule: "x += to * #w", kind: "in-place", follows: true },
  { rule: "v -= v * k * #r * dt; x /= 1.0 + c * #r * dt", kind: "in-place" },
  { rule: "v *= #q; x += v", kind: "in-place" },
  { rule: "x += v * dt; v *= c", kind: "in-place" },
  { rule: "v -= k * 30.0 * dt; x += v * dt", kind: "in-place" },
  { rule: "x += v; v -= #w", kind: "in-place" },
  { rule: "v += to * #r * dt; v *= 1.0 - c * #r * dt; x += v * dt", kind: "in-place" },
  { rule: "x += v * dt + k; v = lerp(v, to, c)", kind: "in-place" },
  { rule: "v += to; y = abs(v); v *= #q; x += v", kind: "in-place" },
  { rule: "v += (to - x) * #w; v *= #q; x += v", kind: "helper", follows: true },
  { rule: "v += (to - x) * k; v *= c; x += v", kind: "helper", follows: true },
  { rule: "let a = (to - x) * k * 200.0 - v * c * 20.0; v += a * dt; x += v * dt", kind: "helper", follows: true },
  { rule: "v += (to - x) * k - #w; v *= c; x += v", kind: "helper", follows: true },
  { rule: "x += v * dt; v -= (x * k * #r + v * c * #r + to) * dt", kind: "helper" },
  { rule: "v = lerp(v, to, #w); x = lerp(x, v, 0.05 + c / 2.0)", kind: "helper", follows: true },
  { rule: "v = min(v + to * #r * dt, 1.0 + k); x += v * dt", kind: "fixed-step", follows: true },
  { rule: "v -= v * abs(v) * #w * dt; v += to * dt; y = lerp(y, to, k)", kind: "fixed-step", follows: true },
  { rule: "y = lerp(y, to, k); v = lerp(v, y, #w); x = lerp(x, v, c)", kind: "fixed-step", follows: true },
];

export const START = { x: 0.5, v: 1.5, y: -1, to: 2 };

const LITERALS = { w: [0.02, 0.6], q: [0.5, 0.99], r: [1, 20] };

export function makeCases() {
  return FAMILIES.flatMap(({ rule, kind, follows }) =>
    (follows ? [false, true] : [false]).map((follow) => ({
      rule: rule.replace(/#(.)/g, (_, letter) => random(...LITERALS[letter]).toFixed(2)),
      kind: follow && ["already", "in-place"].includes(kind) ? "following" : kind,
      follow,
      fps: pick([60, 60, 30, 50, 144]),
      k: random(0.05, 0.9).toFixed(2),
      c: random(0.05, 0.9).toFixed(2),
    })),
  );
}

// A frame is [its length in tuned frames, to, k, c].
function tunedFrames() {
  let sliders = [];
  return Array.from({ length: 40 }, (_, index) => {
    sliders = index % 4 ? sliders : [pick([0, 1, random(), random()]), pick([0, 1, random(), random()])];
    return [1, random(-5, 5), ...sliders];
  });
}

// Lengths in eighths, with zeros and hitches. Many end where a tuned frame does.
function unevenLengths(total) {
  const lengths = [];
  for (let time = 0; time < total; time += lengths.at(-1)) {
    const length = pick([0, 1, 2, 3, 5, 8, 13, 16, 77]) / 8;
    lengths.push(Math.min(random() < 0.3 ? Math.ceil(time + length) - time : length, total - time));
  }
  return lengths;
}

function framesOf(lengths, slope, sliders) {
  let time = 0;
  return lengths.map((length) => [length, START.to + slope * (time += length), ...sliders]);
}

// The typed rule runs `typed` and the replacement runs `fixed`. They must agree wherever both have
// a frame. The sliders are never where they were when the code was written.
export function makeTrials() {
  const trials = [{ name: "any input at ref-fps", typed: tunedFrames() }];
  trials[0].fixed = trials[0].typed;
  for (const sliders of [[random(), random()], [0, 1], [1, 0], [0, random()], [1, 1]]) {
    for (const slope of [0, 0.125]) {
      trials.push({
        name: `uneven frames, k=${sliders[0]} c=${sliders[1]}, ${slope ? "a steady" : "a still"} target`,
        moves: slope !== 0,
        typed: framesOf(Array(24).fill(1), slope, sliders),
        fixed: framesOf(unevenLengths(24), slope, sliders),
      });
    }
  }
  return trials;
}
