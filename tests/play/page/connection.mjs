// A browser's process, and the numbered commands and replies that both protocols are made of.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// Nothing that works takes this long. It only turns a hang into a failure.
export const patienceMs = 90000;

export class Connection {
    profile = mkdtempSync(join(tmpdir(), 'settle-browser-'));
    running = true;
    /** The exceptions, console messages and requests of the page. */
    complaints = [];
    #ended;
    #log = '';
    #lastId = 0;
    #waiting = new Map();

    start(program, words, options) {
        this.child = spawn(program, words, options);
        process.on('exit', () => this.child.kill('SIGKILL'));
        this.child.stderr.on('data', (text) => (this.#log = (this.#log + text).slice(-500)));
        this.#ended = new Promise((resolve) => this.child.on('exit', resolve).on('error', resolve)).then((cause) => {
            this.running = false;
            for (const id of this.#waiting.keys()) this.receive({ id, error: `${program} ended (${cause}): ${this.#log}` });
        });
    }

    receive(message) {
        if (message.id) this.#waiting.get(message.id)?.(message);
        else this.hear(message.method, message.params);
    }

    /** Sends a command, and gives its result. */
    send(method, params = {}, envelope = {}) {
        if (!this.running) return Promise.reject(new Error(`The browser has ended: ${this.#log}`));
        const id = ++this.#lastId;
        return new Promise((resolve, reject) => {
            const timer = setTimeout(() => {
                this.#log = `It did not answer ${JSON.stringify(params).slice(0, 250)}\n${this.#log}`;
                this.child.kill('SIGKILL');
            }, patienceMs);
            this.#waiting.set(id, ({ result, error, message }) => {
                clearTimeout(timer);
                this.#waiting.delete(id);
                if (error) reject(new Error(`${method}: ${message ?? error.message ?? error}`));
                else resolve(result);
            });
            this.write(JSON.stringify({ id, method, params, ...envelope }));
        });
    }

    async closeWith(method) {
        // It may end before it answers.
        await this.send(method).catch(() => {});
        await this.#ended;
        rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
    }
}
