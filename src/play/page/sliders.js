// Builds a control for each parameter: a slider with a number box, a menu or a check box.
import { byId, fillMenu, newElement, roundStep, toDigits } from './elements.js';
import { boxText, readTyped } from './typed.js';

/** @import {Field, Value} from './types.js' */

/**
 * @callback Offer Tries a value for one field.
 * @param {Value | undefined} value No value leaves the field unset.
 * @param {boolean} [continues] It is part of the last change, for undo.
 * @returns {string} Why it is refused, or '' if it was taken.
 */

/**
 * How a slider's position stands for a value. A wide range is logarithmic, so that the same
 * movement always changes the value by the same factor. `nudge` is the step of an arrow key in the box.
 * @param {number[]} range
 * @param {boolean} whole
 */
function sliderScale([low, high], whole) {
  if (!whole && low > 0 && high / low >= 30) {
    const [min, max] = [Math.log10(low), Math.log10(high)];
    return {
      min,
      max,
      step: toDigits((max - min) / 200, 6) * 0.99999,
      toValue: (/** @type {number} */ position) => toDigits(10 ** position, 3),
      toPosition: Math.log10,
      nudge: (/** @type {number} */ value) => roundStep((value || low) / 50),
    };
  }
  const step = (/** @type {number} */ count) => Math.max(roundStep((high - low) / count), whole ? 1 : 0);
  return { min: low, max: high, step: step(250), toValue: Number, toPosition: Number, nudge: () => step(100) };
}

/**
 * A slider's range, widened to leave room around a value that was typed beyond it.
 * @param {Field} field
 * @param {number[]} range
 * @param {number} value
 */
function rangeAround({ min, max }, [low, high], value) {
  const room = toDigits(Math.abs(value), 1);
  if (value > high) return [low, Math.min(max, toDigits(value + room, 2))];
  if (value >= low) return [low, high];
  return [Math.max(min, toDigits(value > 0 ? value / 2 : value - room, 2)), high];
}

/**
 * A long list that is not a start value holds points, such as a Bezier curve's handles.
 * @param {Field} field
 * @param {number} index
 * @param {number} count
 */
function axisLabel({ start }, index, count) {
  if (count === 1) return '';
  return count <= (start ? 4 : 3) ? 'xyzw'[index] : `${'xy'[index % 2]}${Math.floor(index / 2) + 1}`;
}

/** Takes down every refusal in the panel. A change to one field can mend another's. */
export function clearRefusals() {
  for (const refusal of byId('tuning').querySelectorAll('.refusal')) refusal.textContent = '';
  for (const box of byId('tuning').querySelectorAll('.box')) box.ariaInvalid = 'false';
}

/**
 * A slider and a number box, for a number or for one axis of a vector.
 * @param {Field} field
 * @param {string} axis Such as "x". It is empty for a plain number.
 * @param {number | undefined} value
 * @param {(value: number | undefined, continues: boolean) => string} offer
 * @param {HTMLElement} refusal
 */
function numberControl(field, axis, value, offer, refusal) {
  const { name } = field;
  const ariaLabel = `${name} ${axis}`.trim();
  const slider = newElement('input', { type: 'range', name, ariaLabel });
  // A phone's decimal keypad may have no minus sign.
  const inputMode = field.min < 0 ? 'text' : 'decimal';
  const box = newElement('input', { className: 'box', name, ariaLabel, inputMode, autocomplete: 'off', spellcheck: false });
  box.placeholder = field.optional ? 'unset' : '';
  // A range that only just leaves out 0 is laid out as if it started there.
  let range = field.range.map((end) => (end > 0 && end <= 1e-6 ? 0 : end));
  let scale = sliderScale(range, field.whole);
  let dragging = false;

  const shownText = () => (value === undefined ? '' : boxText(value));
  const fitBox = () => box.style.setProperty('--letters', String(box.value.length));
  const show = () => {
    if (value !== undefined && !dragging) range = rangeAround(field, range, value);
    scale = sliderScale(range, field.whole);
    const { min, max, step } = scale;
    Object.assign(slider, { min, max, step });
    slider.value = String(value === undefined ? min : scale.toPosition(Math.max(value, range[0])));
    slider.ariaValueText = value === undefined ? 'unset' : `${shownText()} ${field.unit}`.trim();
    slider.classList.toggle('unset', value === undefined);
    slider.style.setProperty('--share', `${((slider.valueAsNumber - min) / (max - min)) * 100}%`);
    box.value = shownText();
    // A box that changed its width during a drag would move the slider under the pointer.
    if (!dragging) fitBox();
  };
  /**
   * @param {number | string | undefined} next A string is the reason why the text is no number.
   * @param {boolean} continues
   * @returns {boolean} Whether the value changed.
   */
  const attempt = (next, continues = false) => {
    const before = value;
    const reason = typeof next === 'string' ? next : next === value ? '' : offer(next, continues);
    if (!reason) value = /** @type {number | undefined} */ (next);
    refusal.textContent = reason && `${reason} It stays ${value === undefined ? 'unset' : `at ${shownText()}`}.`;
    box.ariaInvalid = String(Boolean(reason));
    show();
    return value !== before;
  };
  const typed = () => (field.optional && !box.value.trim() ? undefined : readTyped(field, box.value));
  const commit = () => box.value !== shownText() && attempt(typed());

  let changedInDrag = false;
  slider.addEventListener('input', () => {
    dragging = true;
    const next = Math.min(Math.max(scale.toValue(slider.valueAsNumber), field.min), field.max);
    changedInDrag = attempt(next, changedInDrag) || changedInDrag;
  });
  for (const type of ['change', 'pointerup']) {
    slider.addEventListener(type, () => {
      dragging = changedInDrag = false;
      fitBox();
    });
  }
  box.addEventListener('input', () => {
    clearRefusals();
    fitBox();
  });
  box.addEventListener('blur', commit);
  box.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') show();
    if (event.key === 'Enter') commit();
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    commit();
    const from = value ?? range[0];
    const next = toDigits(from + way * scale.nudge(from) * (event.shiftKey ? 10 : 1), 12);
    attempt(Math.min(Math.max(Math.abs(next) < 1e-12 * Math.abs(from) ? 0 : next, field.min), field.max), event.repeat);
  });
  show();
  return newElement('div', { className: 'control' }, axis, slider, box);
}

/**
 * A check box for a flag, or a menu for any other choice.
 * @param {Field} field
 * @param {number} value
 * @param {Offer} offer
 * @param {HTMLElement} refusal
 */
function choiceControl({ name, choices }, value, offer, refusal) {
  /** @param {number} next */
  const attempt = (next) => {
    const reason = offer(next);
    refusal.textContent = reason;
    if (!reason) value = next;
    return value;
  };
  if (choices.join() === 'false,true') {
    const check = newElement('input', { type: 'checkbox', name, checked: value === 1 });
    check.addEventListener('change', () => (check.checked = attempt(Number(check.checked)) === 1));
    return check;
  }
  const menu = newElement('select', { name });
  fillMenu(menu, choices);
  menu.selectedIndex = value;
  menu.addEventListener('change', () => (menu.selectedIndex = attempt(menu.selectedIndex)));
  return newElement('div', { className: 'control' }, menu);
}

/**
 * @param {Field} field
 * @param {Value | undefined} value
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
      /** @type {(next: number | undefined, continues: boolean) => string} */
      const offerAxis = (next, continues) => {
        const changed = vector.map((old, index) => (index === axis ? (next ?? old) : old));
        const reason = offer(next === undefined ? next : changed, continues);
        if (!reason) vector = changed;
        return reason;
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
