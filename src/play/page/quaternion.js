// Rotations, as quaternions x, y, z, w. A turn is an axis whose length is an angle in radians.

/** @type {(a: number[], b: number[]) => number[]} The rotation b, and then a. */
export const quaternionProduct = ([x, y, z, w], [i, j, k, r]) => [
  w * i + x * r + y * k - z * j,
  w * j - x * k + y * r + z * i,
  w * k + x * j - y * i + z * r,
  w * r - x * i - y * j - z * k,
];

/** @type {(rotation: number[]) => number[]} */
export const quaternionInverse = ([x, y, z, w]) => [-x, -y, -z, w];

/** @param {number[]} turn */
export function quaternionOfTurn(turn) {
  const angle = Math.hypot(...turn);
  const share = angle && Math.sin(angle / 2) / angle;
  return [...turn.map((part) => part * share), Math.cos(angle / 2)];
}

/** @type {(from: number[], to: number[]) => number[]} The turn that goes the short way round. */
export function shortTurn(from, to) {
  const [x, y, z, w] = quaternionProduct(to, quaternionInverse(from));
  const sine = Math.hypot(x, y, z);
  const share = sine && ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine;
  return [x * share, y * share, z * share];
}

/** @type {(row: import('./types.js').Columns, prefix: string) => number[]} Four columns, such as qx to qw. */
export const rotationIn = (row, prefix) => [...'xyzw'].map((part) => row[prefix + part]);
