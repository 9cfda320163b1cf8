// Drives Chromium over the DevTools protocol: JSON messages, each ended by a NUL, on two pipes.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Nothing that works takes this long. It only turns a hang into a failure.
export const patienceMs = 60000;

const options = [
    '--headless', '--remote-debugging-pipe', '--disable-gpu', '--disable-dev-shm-usage', '--no-first-run',
    '--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-extensions',
    '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND', '--hide-scrollbars',
    // These would start a process, or keep one, for each page that is loaded.
    '--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess',
    // Chromium refuses to start as root without this.
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

export class Chromium {
    #profile = mkdtempSync(join(tmpdir(), 'settle-chromium-'));
    #child = spawn('chromium', [...options, `--user-data-dir=${this.#profile}`, 'about:blank'], {
        stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    #ended;
    #log = '';
    #lastId = 0;
    #waiting = new Map();
    #listeners = new Map();
    running = true;

    constructor() {
        const [, , log, commands, replies] = this.#child.stdio;
        let unfinished = '';
        replies.setEncoding('utf8').on('data', (text) => {
            const messages = (unfinished + text).split('\0');
            unfinished = messages.pop();
            for (const message of messages) this.#receive(JSON.parse(message));
        });
        const note = (text) => (this.#log = (this.#log + text).slice(-500));
        log.on('data', note);
        for (const source of [commands, replies]) source.on('error', note);
        this.#ended = new Promise((resolve) => this.#child.on('exit', resolve).on('error', resolve)).then((cause) => {
            this.running = false;
            for (const id of this.#waiting.keys())
                this.#receive({ id, error: { message: `Chromium ended (${cause}): ${this.#log}` } });
        });
    }

    #receive(message) {
        if (message.id) this.#waiting.get(message.id)?.(message);
        else this.#listeners.get(message.sessionId)?.(message.method, message.params);
    }

    /** Sends a command to the browser, or to the tab that has this session, and gives its result. */
    send(method, params = {}, sessionId = undefined) {
        if (!this.running) return Promise.reject(new Error(`Chromium has ended: ${this.#log}`));
        const id = ++this.#lastId;
        return new Promise((resolve, reject) => {
            const timer = setTimeout(() => {
                this.#log += `\nIt did not answer ${method}.`;
                this.#child.kill('SIGKILL');
            }, patienceMs);
            this.#waiting.set(id, ({ result, error }) => {
                clearTimeout(timer);
                this.#waiting.delete(id);
                if (error) reject(new Error(`${method}: ${error.message}`));
                else resolve(result);
            });
            this.#child.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + '\0');
        });
    }

    /** Opens a tab whose events go to the listener, and gives the function that sends it commands. */
    async attach(listener) {
        const { targetId } = await this.send('Target.createTarget', { url: 'about:blank' });
        const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
        this.#listeners.set(sessionId, listener);
        return (method, params) => this.send(method, params, sessionId);
    }

    async close() {
        // It may end before it answers.
        await this.send('Browser.close').catch(() => {});
        await this.#ended;
        rmSync(this.#profile, { recursive: true, force: true, maxRetries: 10 });
    }
}
