// Builds a control for each parameter: a slider with a number box, a menu or a tick box.
import { fillMenu, newElement, roundStep, toDigits } from './elements.js';

/**
 * @callback Offer Tries a value for one field. No value leaves the field to the recipe.
 * @param {import('./types.js').Value | undefined} value
 * @returns {boolean} Whether it was taken.
 */

/**
 * How a slider's position stands for a value. A wide range is logarithmic, so that the same
 * movement always changes the value by the same factor.
 * @param {import('./types.js').Field} field
 */
function sliderScale({ range: [low, high], whole }) {
  if (!whole && low > 0 && high / low >= 30) {
    const [min, max] = [Math.log10(low), Math.log10(high)];
    const toValue = (/** @type {number} */ position) => toDigits(10 ** position, 3);
    return { min, max, step: toDigits((max - min) / 200, 6) * 0.99999, toValue, toPosition: Math.log10 };
  }
  const step = Math.max(roundStep((high - low) / 250), whole ? 1 : 0);
  return { min: low, max: high, step, toValue: Number, toPosition: Number };
}

/**
 * Why a number cannot be a field's value, or '' if it may be.
 * @param {import('./types.js').Field} field
 * @param {number} value
 */
function numberObjection({ min, max, whole }, value) {
  if (Number.isNaN(value)) return 'This needs a number.';
  if (value < min) return `The least is ${toDigits(min, 6)}.`;
  if (value > max) return `The most is ${toDigits(max, 6)}.`;
  return whole && !Number.isInteger(value) ? 'This needs a whole number.' : '';
}

/**
 * A long list that is not a start value holds points, such as a Bezier curve's handles.
 * @param {import('./types.js').Field} field
 * @param {number} index
 * @param {number} count
 */
function axisLabel({ start }, index, count) {
  if (count === 1) return '';
  return count <= (start ? 4 : 3) ? 'xyzw'[index] : `${'xy'[index % 2]}${Math.floor(index / 2) + 1}`;
}

/**
 * A slider and a number box, for a number or for one axis of a vector.
 * @param {import('./types.js').Field} field
 * @param {string} axis Such as "x". It is empty for a plain number.
 * @param {number | undefined} value
 * @param {(value: number | undefined) => boolean} offer
 * @param {HTMLElement} refusal
 */
function numberControl(field, axis, value, offer, refusal) {
  const { name } = field;
  const { min, max, step, toValue, toPosition } = sliderScale(field);
  const ariaLabel = `${name} ${axis}`.trim();
  const slider = newElement('input', { type: 'range', name, ariaLabel, min: `${min}`, max: `${max}`, step: `${step}` });
  const box = newElement('input', { type: 'number', name, ariaLabel, step: field.whole ? '1' : 'any', placeholder: 'unset' });
  const goodText = () => (value === undefined ? '' : String(toDigits(value, 6)));

  const placeSlider = () => {
    slider.value = String(value === undefined ? min : toPosition(Math.max(value, field.range[0])));
    slider.ariaValueText = value === undefined ? 'unset' : `${goodText()} ${field.unit}`.trim();
    slider.classList.toggle('unset', value === undefined);
    slider.style.setProperty('--share', `${((slider.valueAsNumber - min) / (max - min)) * 100}%`);
  };
  /** @param {number | undefined} next */
  const attempt = (next) => {
    let objection = next === undefined ? '' : numberObjection(field, next);
    if (!objection && next !== value && !offer(next)) objection = `The recipe refuses ${next ?? 'an empty box'} here.`;
    if (!objection) value = next;
    refusal.textContent = objection && `${objection} It stays ${goodText() ? `at ${goodText()}` : 'unset'}.`;
    box.ariaInvalid = String(Boolean(objection));
    box.value = goodText();
    placeSlider();
  };
  slider.addEventListener('input', () => attempt(toValue(slider.valueAsNumber)));
  box.addEventListener('change', () => attempt(box.value || box.validity.badInput ? box.valueAsNumber : undefined));
  box.value = goodText();
  placeSlider();
  return newElement('div', { className: 'control' }, axis, slider, box);
}

/**
 * A tick box for a flag, or a menu for any other choice.
 * @param {import('./types.js').Field} field
 * @param {number} value
 * @param {Offer} offer
 * @param {HTMLElement} refusal
 */
function choiceControl({ name, choices }, value, offer, refusal) {
  /** @param {number} next */
  const attempt = (next) => {
    if (offer(next)) value = next;
    refusal.textContent = value === next ? '' : `The recipe refuses ${choices[next]} with these other values.`;
    return value;
  };
  if (choices.join() === 'false,true') {
    const tick = newElement('input', { type: 'checkbox', name, checked: value === 1 });
    tick.addEventListener('change', () => (tick.checked = attempt(Number(tick.checked)) === 1));
    return tick;
  }
  const menu = newElement('select', { name });
  fillMenu(menu, choices);
  menu.selectedIndex = value;
  menu.addEventListener('change', () => (menu.selectedIndex = attempt(menu.selectedIndex)));
  return newElement('div', { className: 'control' }, menu);
}

/**
 * @param {import('./types.js').Field} field
 * @param {import('./types.js').Value | undefined} value
 * @param {Offer} offer
 */
export function fieldControls(field, value, offer) {
  const refusal = newElement('p', { className: 'refusal', role: 'alert' });
  const label = newElement('label', { htmlFor: `field-${field.name}` }, field.name, newElement('span', {}, field.unit));
  const help = newElement('p', { id: `help-${field.name}` }, field.help);
  const row = newElement('div', { className: 'field' }, label, help);

  if (field.choices.length > 0) {
    const control = choiceControl(field, Number(value ?? -1), offer, refusal);
    if (control instanceof HTMLInputElement) row.prepend(control);
    else row.append(control);
  } else if (Array.isArray(value)) {
    let vector = value;
    vector.forEach((part, axis) => {
      /** @param {number | undefined} next */
      const offerAxis = (next) => {
        if (next === undefined) return false;
        const changed = vector.map((old, index) => (index === axis ? next : old));
        if (!offer(changed)) return false;
        vector = changed;
        return true;
      };
      row.append(numberControl(field, axisLabel(field, axis, vector.length), part, offerAxis, refusal));
    });
  } else {
    row.append(numberControl(field, '', value, offer, refusal));
  }
  row.append(refusal);
  const controls = row.querySelectorAll('input, select');
  controls[0].id = label.htmlFor;
  controls.forEach((control) => control.setAttribute('aria-describedby', help.id));
  return row;
}
