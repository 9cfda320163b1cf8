// The rows that take a tuning out of the page, each with its Copy button.
import { codeFormats } from './command.js';
import { byId, fillMenu, menuById, newElement, showText } from './elements.js';
import { waysOut } from './words.js';

/** @type {Record<string, string | undefined>} */
const languageNames = { c: 'C', cs: 'C#', unity: 'C# for Unity', gd: 'GDScript 4', gd3: 'GDScript 3', js: 'JavaScript', ts: 'TypeScript', lua: 'Lua', rust: 'Rust' };

/**
 * Browsers may withhold the clipboard from a page that is opened as a file. Then the text is
 * selected and copied the old way, and if that fails too, it is left selected for the visitor.
 * @param {HTMLElement} source
 */
async function copyTextOf(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? '');
    return true;
  } catch {
    getSelection()?.selectAllChildren(source);
    return document.execCommand('copy');
  }
}

/** The rows are made once and then only their text changes, so a click cannot lose its button. */
export class Ways {
  /** @type {import('./types.js').Take | null} */
  take = null;
  /** @type {import('./words.js').CodeChoice} The visitor's choice, which a recipe may not offer. */
  wanted = { format: 'js', asFunction: false };

  constructor() {
    for (const row of byId('ways').children) {
      const source = /** @type {HTMLElement} */ (row.querySelector('pre'));
      const button = /** @type {HTMLElement} */ (row.querySelector('button'));
      button.addEventListener('click', async () => {
        button.textContent = (await copyTextOf(source)) ? 'Copied' : 'Copy it by hand';
        setTimeout(() => (button.textContent = 'Copy'), 2000);
      });
    }
    const [languages, forms] = [menuById('language'), menuById('form')];
    const formats = [...new Set([...codeFormats.classes, ...codeFormats.functions])];
    languages.append(...formats.map((format) => newElement('option', { value: format }, languageNames[format] ?? format)));
    fillMenu(forms, ['Class', 'Function']);
    languages.addEventListener('change', () => this.choose({ format: languages.value }));
    forms.addEventListener('change', () => this.choose({ asFunction: forms.selectedIndex === 1 }));
  }

  /** @param {Partial<import('./words.js').CodeChoice>} choice */
  choose(choice) {
    Object.assign(this.wanted, choice);
    if (this.take) this.show(this.take);
  }

  /** @param {import('./types.js').Take} take */
  show(take) {
    this.take = take;
    const [languages, forms] = [menuById('language'), menuById('form')];
    const { classes } = codeFormats;
    const functions = codeFormats.functionRecipes.includes(take.recipe.name) ? codeFormats.functions : [];
    for (const option of languages.options) option.disabled = ![...classes, ...functions].includes(option.value);
    const format = [...classes, ...functions].includes(this.wanted.format) ? this.wanted.format : 'js';
    forms.options[0].disabled = !classes.includes(format);
    forms.options[1].disabled = !functions.includes(format);
    const asFunction = forms.options[0].disabled || (this.wanted.asFunction && !forms.options[1].disabled);
    languages.value = format;
    forms.selectedIndex = Number(asFunction);
    for (const { label, text } of waysOut(take.recipe, take.tuning, { format, asFunction })) {
      showText(/** @type {HTMLElement} */ (byId('ways').querySelector(`[data-way="${label}"]`)), text);
    }
  }
}
