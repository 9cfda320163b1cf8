// Decides where the keys go. A control that was used with a pointer hands them back to the stage,
// so that one can tune and play in turn. A control that was reached with Tab keeps them.
import { byId } from './elements.js';

/** Takes the number that is being typed, if there is one. It returns false if that is refused. */
function commitTyping() {
  const box = document.activeElement;
  if (!(box instanceof HTMLElement) || !box.matches('.box')) return true;
  const wasRefused = box.ariaInvalid === 'true';
  box.blur();
  return wasRefused || box.ariaInvalid !== 'true';
}

export function routeFocus() {
  const toStage = () => byId('stage').focus({ preventScroll: true });
  /** @type {(event: Event, selector: string) => boolean} */
  const isOn = ({ target }, selector) => target instanceof Element && target.matches(selector);
  let byPointer = false;
  window.addEventListener('pointerdown', () => (byPointer = true), true);
  window.addEventListener('keydown', (event) => {
    byPointer = false;
    if (event.key === 'Escape' && isOn(event, 'input, select, button')) toStage();
  });
  window.addEventListener('pointerup', (event) => isOn(event, 'input[type=range]') && toStage());
  window.addEventListener('change', (event) => byPointer && !isOn(event, '.box') && toStage());

  // A box that lost the focus on the press could move the button before the release, and the click
  // would miss. So the box keeps it until the click, and is read just before the button acts.
  window.addEventListener('mousedown', (event) => isOn(event, 'button') && event.preventDefault());
  window.addEventListener('click', (event) => {
    if (!isOn(event, 'button')) return;
    const typedIn = document.activeElement;
    if (!commitTyping()) {
      event.stopPropagation();
      typedIn?.closest('.field')?.scrollIntoView({ block: 'nearest' });
    }
    if (byPointer) toStage();
  }, true);
}
