// Reads a number as a person types it: as the command line does, and with a decimal comma too.
import { toDigits } from './elements.js';

const decimal = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const typedNumber = new RegExp(`^(${decimal})(?:/(${decimal}))? *([^\\d ]*)$`, 'i');

/**
 * @param {import('./types.js').Field} field
 * @param {string} typed Such as "0.25", "0,25", "1/60" or "250ms".
 * @returns {number | string} The number, or why it is refused.
 */
export function readTyped({ suffixes, min, max, whole }, typed) {
  const text = typed.trim().replace(/^\u2212/, '-');
  if (/^[-+]?[1-9]\d{0,2},\d{3}(?!\d)/.test(text)) {
    return `${text} could mean ${text.replace(',', '')} or ${text.replace(',', '.')}; type one of those.`;
  }
  const [, numerator, denominator = '1', suffix = ''] = typedNumber.exec(text.replaceAll(',', '.')) ?? [];
  if (!numerator) return text ? `"${text}" is not a number, such as ${whole ? '3' : '0.25 or 1/60'}.` : 'This needs a number.';
  const units = Object.keys(suffixes);
  const unit = units.find((each) => each.toLowerCase() === suffix.toLowerCase());
  if (suffix && !unit) return `This takes ${units.length ? `${units.join(' or ')}, not ${suffix}` : 'a number with no unit'}.`;
  const [divisor, multiplier] = unit ? suffixes[unit] : [1, 1];
  const value = (Number(numerator) / Number(denominator) / divisor) * multiplier;
  if (!Number.isFinite(value)) return `${text} is not a finite number.`;
  if (value < min) return `The least is ${toDigits(min, 6)}.`;
  if (value > max) return `The most is ${toDigits(max, 6)}.`;
  return whole && !Number.isInteger(value) ? 'This needs a whole number.' : value + 0;
}

/**
 * A number for a box. One that is too long to have been typed is rounded.
 * @param {number} value
 */
export const boxText = (value) => String(toDigits(value, 10) === value ? value : toDigits(value, 6));
