// What the stages of tools, gauges and menus share: reading values and presses, and a few shapes.

import { paintBox, paintPath } from './paint.js';

/** @import {Hands, Recipe, Value, View} from './types.js' */

/**
 * A single number out of a tuning or the inputs, where it may be absent.
 * @param {Value | undefined} value
 * @param {number} otherwise
 */
export const sketchNumber = (value, otherwise) => (typeof value === 'number' ? value : otherwise);

/**
 * Every number that the script gives to one input, in order.
 * @param {Recipe} recipe
 * @param {string} name
 */
export const sketchScripted = (recipe, name) =>
  recipe.script.filter((input) => input.name === name).flatMap((input) => input.value);

/**
 * The power of ten, at least 1, that brings a size down to 3 or less. A demo that is written in metres
 * is multiplied by it to suit a game that is tuned in pixels.
 * @param {number} size
 */
export const sketchUnit = (size) => 10 ** Math.max(0, Math.ceil(Math.log10(size / 3)));

/**
 * The way that a blow goes: away from the pointer, or to the right for Space. It is 0 for no press.
 * @param {Hands} hands
 */
export const sketchBlow = (hands) => (!hands.pressed ? 0 : hands.pointing && hands.x > 320 ? -1 : 1);

/**
 * Draws with the origin moved, turned clockwise in radians, and scaled.
 * @param {View} view
 * @param {{x?: number, y?: number, angle?: number, scale?: number}} frame
 * @param {() => void} draw
 */
export function sketchWithin({ pen }, { x = 0, y = 0, angle = 0, scale = 1 }, draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

/**
 * Part of a circle, between two angles that run clockwise from the right, in radians.
 * @type {(view: View, colour: string, at: number[], radius: number, angles: number[], width: number) => void}
 */
export function sketchArc(view, colour, [x, y], radius, [from, to], width) {
  const angles = Array.from({ length: 65 }, (_, step) => from + ((to - from) * step) / 64);
  const points = angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
  paintPath(view, colour, points, width);
}

/**
 * Text about a centre. It is squeezed if it would run off the stage.
 * @param {View} view
 * @param {string} colour
 * @param {string | number} text
 * @param {[number, number]} centre
 */
export function sketchText({ pen }, colour, text, centre, size = 18) {
  pen.font = `600 ${size}px system-ui, sans-serif`;
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  pen.fillStyle = colour;
  pen.fillText(String(text), ...centre, 560);
}

/**
 * A crate about the origin.
 * @param {View} view
 * @param {string} colour
 * @param {number} half Half of its side.
 */
export function sketchCrate(view, colour, half) {
  const inner = 0.72 * half;
  paintBox(view, colour, [0, 0], [2 * half, 2 * half]);
  // One stroke draws the frame and both braces.
  const [a, b, c, d] = [[-inner, -inner], [inner, -inner], [inner, inner], [-inner, inner]];
  paintPath(view, view.colours.ground, [a, b, c, d, a, c, b, d], half / 14);
}
