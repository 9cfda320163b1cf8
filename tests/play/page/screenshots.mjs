// What scripts/screenshots runs. It lives here beside the driver that it shares with the tests.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Chromium } from './chromium.mjs';
import { Tab, desk, narrow, phone, recipeNames, sideways, writePage } from './tab.mjs';

const { values, positionals } = parseArgs({ options: { dark: { type: 'boolean' } }, allowPositionals: true });
const [program, folder, ...words] = positionals;
if (!folder) {
    console.error('Usage: screenshots [--dark] PROGRAM FOLDER [RECIPE [NAME=VALUE...]]');
    process.exit(2);
}

/** The time at which half of the demo's movement is done, so that the picture shows it under way. */
function middleOfDemo() {
    const { times, rows } = window.settle.curve();
    const [column] = Object.keys(rows[0]).filter((name) => rows.some((row) => row[name] !== rows[0][name]));
    let distance = 0;
    const travelled = rows.map((row, frame) => (distance += frame && Math.abs(row[column] - rows[frame - 1][column])));
    return times[travelled.findIndex((sofar) => sofar >= distance / 2)] ?? 0;
}

const runs = words.length ? [words] : recipeNames(program).map((name) => [name]);
mkdirSync(folder, { recursive: true });
const scratch = mkdtempSync(join(tmpdir(), 'settle-pages-'));
const tab = await Tab.open(Chromium);
try {
    for (const run of runs) {
        const page = writePage(program, join(scratch, 'page.html'), ...run);
        for (const [size, screen] of Object.entries({ desk, narrow, phone, sideways })) {
            for (const scheme of values.dark ? ['light', 'dark'] : ['light']) {
                await tab.visit(page, { screen, scheme });
                await tab.frames(1);
                await tab.frames(Math.ceil(30 * (await tab.run(middleOfDemo))), 1 / 30);
                const file = join(folder, `${run[0]}-${size}-${scheme}.png`);
                writeFileSync(file, await tab.browser.screenshot());
                for (const complaint of tab.takeComplaints()) {
                    console.error(`${file}: ${complaint}`);
                    process.exitCode = 1;
                }
            }
        }
    }
} finally {
    await tab.browser.close();
    rmSync(scratch, { recursive: true });
}
