// A visitor's tab on a page that `settle play` wrote. Its input is the browser's own, and its frames
// come only when they are asked for, so a busy machine sees just what an idle one does.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { patienceMs } from './chromium.mjs';

export const desk = { width: 1280, height: 800, mobile: false };
export const phone = { width: 390, height: 844, mobile: true };

// Most of a test's time goes in painting, so this window holds little more than the stage.
const small = { width: 360, height: 300, mobile: false };

export const output = (program, ...words) =>
    execFileSync(program, words, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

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

const keyCodes = { Enter: 13, Space: 32, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };

export class Tab {
    #send;
    #url = '';
    #loads = 0;
    #screen = '';
    #complaints = [];

    static async open(chromium) {
        const tab = new Tab();
        tab.#send = await chromium.attach((method, event) => tab.#hear(method, event));
        for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await tab.#send(`${domain}.enable`);
        await tab.#send('Emulation.setFocusEmulationEnabled', { enabled: true });
        await tab.#send('Page.addScriptToEvaluateOnNewDocument', { source: `(${holdClock})()` });
        return tab;
    }

    #hear(method, event) {
        const complain = (text) => this.#complaints.push(text);
        if (method === 'Page.loadEventFired') this.#loads++;
        if (method === 'Runtime.exceptionThrown')
            complain(event.exceptionDetails.exception?.description ?? event.exceptionDetails.text);
        if (method === 'Runtime.consoleAPICalled')
            complain(`console.${event.type}: ${event.args.map((arg) => arg.value ?? arg.description).join(' ')}`);
        if (method === 'Log.entryAdded' && event.entry.level === 'error') complain(event.entry.text);
        if (method === 'Network.requestWillBeSent') {
            const { url } = event.request;
            if (url !== this.#url && !url.startsWith('data:')) complain(`It asked for ${url}`);
        }
    }

    /** The exceptions, console messages and requests since the last call. */
    takeComplaints() {
        return [...new Set(this.#complaints.splice(0))];
    }

    async until(what, condition) {
        const deadline = Date.now() + patienceMs;
        while (!(await condition())) {
            if (Date.now() > deadline) throw new Error(`Waited in vain for ${what}`);
            await pause(5);
        }
    }

    async #load(method, params) {
        const before = this.#loads;
        await this.#send(method, params);
        await this.until('the page to load', () => this.#loads > before);
    }

    /** Loads a page afresh. */
    async visit(address, { screen = small, scheme = 'light', motion = 'no-preference' } = {}) {
        const wanted = JSON.stringify([screen, scheme, motion]);
        if (wanted !== this.#screen) {
            this.#screen = wanted;
            await this.#send('Emulation.setDeviceMetricsOverride', { deviceScaleFactor: 1, ...screen });
            await this.#send('Emulation.setTouchEmulationEnabled', { enabled: screen.mobile });
            await this.#send('Emulation.setEmulatedMedia', {
                features: [{ name: 'prefers-color-scheme', value: scheme }, { name: 'prefers-reduced-motion', value: motion }],
            });
        }
        // A new query makes it a new document, where a new fragment alone would not.
        const [file] = address.split('#');
        this.#url = `${file}?${this.#loads}`;
        await this.#load('Page.navigate', { url: this.#url + address.slice(file.length) });
    }

    reload() {
        return this.#load('Page.reload');
    }

    /** Calls a function in the page, and gives its result. */
    async run(action, ...values) {
        const expression = `(${action})(...${JSON.stringify(values)})`;
        const { result, exceptionDetails } =
            await this.#send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
        if (exceptionDetails) throw new Error(result.description);
        return result.value;
    }

    /** Plays some frames, and gives the scene after each. */
    frames(count, dt = 1 / 20) {
        return this.run((count, dt) => Array.from({ length: count }, () => {
            window.nextFrame(dt);
            return structuredClone(window.settle.scene());
        }), count, dt);
    }

    scene() {
        return this.run(() => window.settle.scene());
    }

    /** Scrolls to an element, and gives a function from shares of its width and height to a point. */
    async places(selector) {
        const box = await this.run((selector) => {
            const element = document.querySelector(selector);
            element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
            return element.getBoundingClientRect().toJSON();
        }, selector);
        return (across, down) => ({ x: box.x + across * box.width, y: box.y + down * box.height });
    }

    /** The type is mousePressed, mouseMoved or mouseReleased. The mouse moves only while it is held. */
    mouse(type, point) {
        const buttons = type === 'mouseReleased' ? 0 : 1;
        return this.#send('Input.dispatchMouseEvent', { type, ...point, button: 'left', buttons, clickCount: 1 });
    }

    async click(selector, across = 0.5) {
        const point = (await this.places(selector))(across, 0.5);
        await this.mouse('mousePressed', point);
        await this.mouse('mouseReleased', point);
    }

    /** The type is touchStart, touchMove or touchEnd. The last takes no point. */
    touch(type, ...touchPoints) {
        return this.#send('Input.dispatchTouchEvent', { type, touchPoints });
    }

    /** The type is keyDown or keyUp. */
    key(type, code) {
        const key = code === 'Space' ? ' ' : code;
        return this.#send('Input.dispatchKeyEvent', { type, code, key, windowsVirtualKeyCode: keyCodes[code] });
    }

    focus(selector) {
        return this.run((selector) => document.querySelector(selector).focus(), selector);
    }

    async press(selector, code) {
        await this.focus(selector);
        await this.key('keyDown', code);
        await this.key('keyUp', code);
    }

    /** Waits until the page's own observers have heard what is in sight. They hear before a newer one. */
    untilPainted() {
        return this.run(() => new Promise((resolve) => new IntersectionObserver(() => resolve()).observe(document.body)));
    }

    /** Gives the window as a PNG. */
    async screenshot() {
        return Buffer.from((await this.#send('Page.captureScreenshot')).data, 'base64');
    }
}
