// Drives Chromium over the DevTools protocol: JSON messages, each ended by a NUL, on two pipes.
import { Connection } from './connection.mjs';

const options = [
    '--headless', '--remote-debugging-pipe', '--disable-gpu', '--disable-dev-shm-usage', '--no-first-run',
    '--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-extensions',
    '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND', '--hide-scrollbars',
    // These would start a process, or keep one, for each page that is loaded.
    '--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess',
    // Chromium refuses to start as root without this.
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

const keyCodes = {
    Backspace: 8, Tab: 9, Enter: 13, Shift: 16, Control: 17, Escape: 27, ' ': 32,
    ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40,
};
const modifierBits = { Control: 2, Shift: 8 };

export class Chromium extends Connection {
    #session = {};
    #url = '';
    #loaded = () => {};
    #modifiers = 0;
    #buttons = 0;

    /** `prelude` is a function that runs in each page before the page's own script. */
    static async open(prelude) {
        const browser = new Chromium();
        browser.start('chromium', [...options, `--user-data-dir=${browser.profile}`, 'about:blank'], {
            stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
        });
        const [, , , commands, replies] = browser.child.stdio;
        let unfinished = '';
        replies.setEncoding('utf8').on('data', (text) => {
            const messages = (unfinished + text).split('\0');
            unfinished = messages.pop();
            for (const message of messages) browser.receive(JSON.parse(message));
        });
        // A pipe breaks only when the browser ends, which is reported.
        for (const pipe of [commands, replies]) pipe.on('error', () => {});
        const { targetId } = await browser.send('Target.createTarget', { url: 'about:blank' });
        browser.#session = await browser.send('Target.attachToTarget', { targetId, flatten: true });
        for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await browser.#toTab(`${domain}.enable`);
        await browser.#toTab('Emulation.setFocusEmulationEnabled', { enabled: true });
        await browser.#toTab('Page.addScriptToEvaluateOnNewDocument', { source: `(${prelude})()` });
        return browser;
    }

    write(text) {
        this.child.stdio[3].write(`${text}\0`);
    }

    #toTab(method, params) {
        return this.send(method, params, this.#session);
    }

    hear(method, event) {
        const complain = (text) => this.complaints.push(text);
        if (method === 'Page.loadEventFired') this.#loaded();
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

    async #load(method, params) {
        const loaded = new Promise((resolve) => (this.#loaded = resolve));
        await this.#toTab(method, params);
        await loaded;
    }

    navigate(url) {
        [this.#url] = url.split('#');
        return this.#load('Page.navigate', { url });
    }

    reload() {
        return this.#load('Page.reload');
    }

    async emulate({ screen, scheme, motion }) {
        await this.#toTab('Emulation.setDeviceMetricsOverride', { deviceScaleFactor: 1, ...screen });
        await this.#toTab('Emulation.setTouchEmulationEnabled', { enabled: screen.mobile });
        await this.#toTab('Emulation.setEmulatedMedia', {
            features: [{ name: 'prefers-color-scheme', value: scheme }, { name: 'prefers-reduced-motion', value: motion }],
        });
    }

    /** The expression gives a string, or a promise of one. */
    async evaluate(expression) {
        const { result, exceptionDetails } = await this.#toTab('Runtime.evaluate', { expression, awaitPromise: true });
        if (exceptionDetails) throw new Error(result.description);
        return result.value;
    }

    /** The action is down, move or up. */
    mouse(action, point) {
        this.#buttons = { down: 1, up: 0 }[action] ?? this.#buttons;
        const type = { down: 'mousePressed', move: 'mouseMoved', up: 'mouseReleased' }[action];
        const button = action === 'move' && !this.#buttons ? 'none' : 'left';
        return this.#toTab('Input.dispatchMouseEvent', { type, ...point, button, buttons: this.#buttons, clickCount: 1 });
    }

    touch(action, point) {
        const type = { down: 'touchStart', move: 'touchMove', up: 'touchEnd' }[action];
        return this.#toTab('Input.dispatchTouchEvent', { type, touchPoints: action === 'up' ? [] : [point] });
    }

    /** Each stroke is down or up, and a character or a key's name. */
    keys(strokes) {
        return Promise.all(strokes.map(([action, key]) => {
            const bit = modifierBits[key] ?? 0;
            this.#modifiers = action === 'down' ? this.#modifiers | bit : this.#modifiers & ~bit;
            const letter = /^[a-z]$/.test(key) ? key.toUpperCase() : '';
            const types = action === 'down' && !(this.#modifiers & modifierBits.Control);
            return this.#toTab('Input.dispatchKeyEvent', {
                type: action === 'down' ? 'keyDown' : 'keyUp',
                key,
                code: letter ? `Key${letter}` : key === ' ' ? 'Space' : key,
                text: !types ? '' : key === 'Enter' ? '\r' : key.length === 1 ? key : '',
                windowsVirtualKeyCode: letter ? letter.charCodeAt(0) : keyCodes[key],
                modifiers: this.#modifiers,
            });
        }));
    }

    /** Gives the window as a PNG. */
    async screenshot() {
        return Buffer.from((await this.#toTab('Page.captureScreenshot')).data, 'base64');
    }

    close() {
        return this.closeWith('Browser.close');
    }
}
