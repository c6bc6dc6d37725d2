import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { open, program, scratch } from './browser.js';

function echo(t, input) {
    const file = join(scratch, 'echo.html');
    writeFileSync(file, execFileSync(program('echo_page'), { input }));
    return open(t, file);
}

test('markup in the data stays text', async (t) => {
    const text = '</script><!--<script><b>é "\\ \u2028 &amp; </head>';
    const page = await echo(t, text);
    assert.equal(await page.textContent('pre'), text);
    assert.equal(await page.locator('b').count(), 0);
});

for (const bytes of [
    [0x61, 0xff, 0x62],
    [0x61, 0xfb, 0xff, 0x62],
    [0x61, 0xff, 0, 0xfe, 0x62],
]) {
    test(`${bytes.length} bytes that are not UTF-8 survive base64, and are marked in text`, async (t) => {
        const page = await echo(t, Buffer.from(bytes));
        assert.equal(await page.textContent('p'), bytes.join());
        assert.equal(await page.textContent('pre'), Buffer.from(bytes).toString());
    });
}

test('the policy allows nothing from outside the page', async (t) => {
    const page = await echo(t, '');
    const policy = await page.getAttribute('meta[http-equiv=Content-Security-Policy]', 'content');
    assert.match(policy, /^default-src 'none';/);
    const sources = policy.split(';').flatMap((rule) => rule.trim().split(' ').slice(1));
    assert.deepEqual(new Set(sources), new Set(["'none'", "'unsafe-inline'", 'data:', 'blob:']));
});
