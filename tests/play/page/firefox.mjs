// Drives Firefox over WebDriver BiDi, on a loopback port. Node.js 20 needs --experimental-websocket.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Connection } from './connection.mjs';

// The first four keep it off the network, and the rest save starting processes.
const preferences = {
    'network.dns.disabled': true,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'dom.ipc.processPrelaunch.enabled': false,
    'browser.newtabpage.enabled': false,
    'browser.sessionhistory.max_total_viewers': 0,
};

/** WebDriver gives each key that types nothing a character of Unicode's private area. */
const keyValues = {
    Backspace: '\uE003', Tab: '\uE004', Enter: '\uE006', Shift: '\uE008', Control: '\uE009', Escape: '\uE00C',
    ArrowLeft: '\uE012', ArrowUp: '\uE013', ArrowRight: '\uE014', ArrowDown: '\uE015',
};

/** It has the methods of Chromium that need no emulation of a phone. */
export class Firefox extends Connection {
    #socket;
    #context;

    static async open(prelude) {
        const browser = new Firefox();
        const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`);
        writeFileSync(join(browser.profile, 'user.js'), lines.join(''));
        browser.start('firefox-esr', ['--headless', '--no-remote', '--profile', browser.profile, '--remote-debugging-port', '0'], {
            stdio: ['ignore', 'ignore', 'pipe'],
            env: { ...process.env, HOME: browser.profile },
        });
        const address = await new Promise((resolve, reject) => {
            let log = '';
            browser.child.on('exit', () => reject(new Error(`Firefox did not start: ${log}`)));
            browser.child.stderr.on('data', (text) => {
                const [, found] = /BiDi listening on (\S+)\n/.exec((log += text)) ?? [];
                if (found) resolve(found);
            });
        });
        browser.#socket = new WebSocket(`${address}/session`);
        browser.#socket.onmessage = ({ data }) => browser.receive(JSON.parse(data));
        await new Promise((onopen, onerror) => Object.assign(browser.#socket, { onopen, onerror }));
        await browser.send('session.new', { capabilities: {} });
        browser.#context = (await browser.send('browsingContext.create', { type: 'tab' })).context;
        await browser.send('session.subscribe', { events: ['log.entryAdded'], contexts: [browser.#context] });
        await browser.send('script.addPreloadScript', { functionDeclaration: `${prelude}` });
        return browser;
    }

    write(text) {
        this.#socket.send(text);
    }

    #toTab(method, params) {
        return this.send(method, { context: this.#context, ...params });
    }

    hear(method, event) {
        if (method === 'log.entryAdded') this.complaints.push(event.text);
    }

    navigate(url) {
        return this.#toTab('browsingContext.navigate', { url, wait: 'complete' });
    }

    reload() {
        return this.#toTab('browsingContext.reload', { wait: 'complete' });
    }

    emulate({ screen: { width, height } }) {
        return this.#toTab('browsingContext.setViewport', { viewport: { width, height } });
    }

    async evaluate(expression) {
        const { result, exceptionDetails } =
            await this.send('script.evaluate', { expression, awaitPromise: true, target: { context: this.#context } });
        if (exceptionDetails) throw new Error(exceptionDetails.text);
        return result.value;
    }

    #perform(type, actions) {
        return this.#toTab('input.performActions', { actions: [{ type, id: type, actions }] });
    }

    mouse(action, { x, y }) {
        const move = { type: 'pointerMove', x: Math.round(x), y: Math.round(y) };
        const steps = { down: [move, { type: 'pointerDown', button: 0 }], move: [move], up: [{ type: 'pointerUp', button: 0 }] };
        return this.#perform('pointer', steps[action]);
    }

    keys(strokes) {
        const actions = strokes.map(([action, key]) => ({ type: action === 'down' ? 'keyDown' : 'keyUp', value: keyValues[key] ?? key }));
        return this.#perform('key', actions);
    }

    async screenshot() {
        return Buffer.from((await this.#toTab('browsingContext.captureScreenshot')).data, 'base64');
    }

    close() {
        return this.closeWith('browser.close');
    }
}
