// A visitor's tab on a page that `settle play` wrote. Its input is the browser's own, and its frames
// come only when they are asked for, so a busy machine sees just what an idle one does.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { patienceMs } from './connection.mjs';

export const desk = { width: 1280, height: 800, mobile: false };
export const narrow = { width: 820, height: 900, mobile: false };
export const phone = { width: 390, height: 844, mobile: true };
export const sideways = { width: 844, height: 390, mobile: true };

// Most of a test's time goes in painting, so this window holds little more than the stage.
const small = { width: 360, height: 400, mobile: false };

export const output = (program, ...words) =>
    execFileSync(program, words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28, timeout: patienceMs });

export const recipeNames = (program) => output(program, 'list').trim().split('\n').map((line) => line.split(/\s/)[0]);

/** Writes the page for these words to a file, and gives its address. */
export function writePage(program, file, ...words) {
    writeFileSync(file, output(program, 'play', ...words));
    return pathToFileURL(file).href;
}

/** This runs in the page before its own script, and takes over its clock, its frames and its timers. */
function holdClock() {
    const waiting = new Map();
    let nowMs = 1000;
    let lastId = 0;
    const requestRealFrame = window.requestAnimationFrame.bind(window);
    window.realFrame = () => new Promise(requestRealFrame);
    performance.now = () => nowMs;
    window.setTimeout = (callback, delayMs = 0) => {
        waiting.set(++lastId, { callback, dueMs: nowMs + delayMs });
        return lastId;
    };
    window.requestAnimationFrame = (callback) => window.setTimeout(() => callback(nowMs));
    window.clearTimeout = window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.nextFrame = (dt) => {
        nowMs += 1000 * dt;
        for (const [id, { callback, dueMs }] of [...waiting]) if (dueMs <= nowMs && waiting.delete(id)) callback();
    };
}

const tapped = (keys) => keys.flatMap((key) => [['down', key], ['up', key]]);

export class Tab {
    #loads = 0;
    #screen = '';

    /** The kind of browser is the class Chromium or Firefox. */
    static async open(kind) {
        return Object.assign(new Tab(), { browser: await kind.open(holdClock) });
    }

    /** The exceptions, console messages and requests since the last call. */
    takeComplaints() {
        return [...new Set(this.browser.complaints.splice(0))];
    }

    /**
     * Prints a check's line. It also fails if the page threw, wrote to the console or fetched anything.
     * If CHECK is set, only the checks with that in their names run.
     */
    async check(name, body) {
        if (!this.browser.running) process.exit(1);
        if (!name.includes(process.env.CHECK ?? '')) return;
        const faults = await body().then(() => [], (error) => [error.message]);
        faults.push(...this.takeComplaints());
        console.log(faults.length ? 'FAIL' : 'ok', name);
        for (const line of faults.flatMap((fault) => fault.split('\n')).slice(0, 12)) console.log(' ', line.slice(0, 300));
    }

    async until(what, condition) {
        const deadline = Date.now() + patienceMs;
        while (!(await condition())) {
            if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`);
            await pause(5);
        }
    }

    /** Loads a page afresh. */
    async visit(address, { screen = small, scheme = 'light', motion = 'no-preference' } = {}) {
        const wanted = JSON.stringify([screen, scheme, motion]);
        if (wanted !== this.#screen) await this.browser.emulate({ screen, scheme, motion });
        this.#screen = wanted;
        // A new query makes it a new document, where a new fragment alone would not.
        const [file] = address.split('#');
        await this.browser.navigate(`${file}?${this.#loads++}${address.slice(file.length)}`);
    }

    /** Calls a function in the page, and gives its result. */
    async run(action, ...values) {
        const call = `(${action})(...${JSON.stringify(values)})`;
        return JSON.parse(await this.browser.evaluate(`(async () => JSON.stringify([await ${call}]))()`))[0];
    }

    /** Plays some frames, and gives the scene after each. */
    frames(count, dt = 1 / 20) {
        return this.run((count, dt) => Array.from({ length: count }, () => {
            window.nextFrame(dt);
            return structuredClone(window.settle.scene());
        }), count, dt);
    }

    scene(actor = 'main') {
        return this.run((actor) => window.settle.scene(actor), actor);
    }

    curve() {
        return this.run(() => window.settle.curve());
    }

    text(selector) {
        return this.run((selector) => {
            const element = document.querySelector(selector);
            return element.matches('input, textarea') ? element.value : element.textContent;
        }, selector);
    }

    /** The text that a Copy button copies. */
    way(label = 'Command line') {
        return this.text(`[data-way="${label}"]`);
    }

    picture(selector) {
        return this.run((selector) => document.querySelector(selector).toDataURL(), selector);
    }

    /** Scrolls to an element, and gives a function from shares of its width and height to a point. */
    async places(selector) {
        const box = await this.run(async (selector) => {
            // Firefox scrolls to the caret a frame after a key, which would undo this scroll.
            await window.realFrame().then(window.realFrame);
            const element = document.querySelector(selector);
            element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
            return element.getBoundingClientRect().toJSON();
        }, selector);
        return (across, down) => ({ x: box.x + across * box.width, y: box.y + down * box.height });
    }

    async click(selector, across = 0.5, down = 0.5) {
        const point = (await this.places(selector))(across, down);
        await this.browser.mouse('down', point);
        await this.browser.mouse('up', point);
    }

    focus(selector) {
        return this.run((selector) => document.querySelector(selector).focus(), selector);
    }

    /** Taps each key in turn. A key is a character, or a name such as Enter. */
    press(...keys) {
        return this.browser.keys(tapped(keys));
    }

    hold(key) {
        return this.browser.keys([['down', key]]);
    }

    release(key) {
        return this.browser.keys([['up', key]]);
    }

    /** Presses keys together, as in Control and z. */
    chord(...keys) {
        return this.browser.keys([...keys.map((key) => ['down', key]), ...keys.map((key) => ['up', key]).reverse()]);
    }

    /** Clicks in a parameter's box, and types over what it holds. Then it presses the other keys. */
    async type(label, text, ...keys) {
        await this.click(`.box[aria-label="${label}"]`);
        await this.browser.keys([['down', 'Control'], ...tapped(['a']), ['up', 'Control'], ...tapped(['Backspace', ...text, ...keys])]);
    }

    /** Goes to a menu's option with the arrow keys, and so passes through those on the way. */
    async choose(selector, label) {
        const steps = await this.run((selector, label) => {
            const menu = document.querySelector(selector);
            const options = [...menu.options].filter((option) => option.selected || !option.disabled);
            menu.focus();
            const wanted = options.findIndex((option) => option.text === label);
            if (wanted < 0) throw new Error(`${selector} does not offer ${label}`);
            return wanted - options.findIndex((option) => option.selected);
        }, selector, label);
        for (let step = 0; step < Math.abs(steps); step++) await this.press(steps > 0 ? 'ArrowDown' : 'ArrowUp');
    }

    /** What is on the clipboard, found by pasting it. */
    async paste() {
        await this.run(() => document.body.appendChild(Object.assign(document.createElement('textarea'), { id: 'pasted' })).focus());
        await this.chord('Control', 'v');
        const text = await this.text('#pasted');
        await this.run(() => document.getElementById('pasted').remove());
        return text;
    }
}
