// What every page test needs: the built programs, a scratch folder, and headless Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** The path of a built program, in $QUADRILLE_BIN or else build/native/bin. */
export function program(name) {
    return resolve(root, process.env.QUADRILLE_BIN ?? 'build/native/bin', name);
}

/** A folder that is removed when the file's tests end. */
export const scratch = mkdtempSync(join(tmpdir(), 'quadrille-pages-'));

const browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
});

after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
});

/**
 * Opens `file` offline for the length of a test, which then fails if the page threw, logged an
 * error, opened a dialog or asked for anything outside itself.
 */
export async function open(test, file, options = {}) {
    const viewport = { width: 1600, height: 900 };
    const page = await browser.newPage({ viewport, offline: true, ...options });
    const address = pathToFileURL(file).href;
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
    page.on('dialog', (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        return dialog.dismiss();
    });
    page.on('request', (request) => {
        const url = request.url();
        if (url !== address && !/^(data|blob):/.test(url)) faults.push(`request: ${url}`);
    });
    test.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
    });
    await page.goto(address);
    return page;
}
