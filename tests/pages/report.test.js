// The golden report, on the checks that tests/golden/report_fixture.cpp makes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { open, program, scratch } from './browser.js';

const results = join(scratch, 'results');
execFileSync(program('report_fixture'), [results]);
// Away from its folder, it can rely on nothing but itself.
const file = join(scratch, 'report.html');
copyFileSync(join(results, 'report.html'), file);

const [blue, green, red] = [[0, 0, 255, 255], [0, 255, 0, 255], [255, 0, 0, 255]];
const hostile = 'x</script><img src=x onerror=alert(1)>';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const captions = (page) => page.locator('figure:visible figcaption span').allTextContents();
const canvas = (page, index = 0) => page.locator('canvas').nth(index);

async function show(t, name, options) {
    const page = await open(t, file, options);
    await page.locator('#checks button', { has: page.getByText(name, { exact: true }) }).click();
    await canvas(page).waitFor();
    return page;
}

/** Where the middle of a pixel of the 16×8 image is in a pane, while all of it is in view. */
async function place(page, x, y, index = 0) {
    const { width, height } = await canvas(page, index).boundingBox();
    const zoom = parseInt(await page.textContent('#zoom'), 10) / 100;
    return { x: width / 2 + (x - 7.5) * zoom, y: height / 2 + (y - 3.5) * zoom };
}

async function colorAt(page, x, y, index = 0) {
    const read = (element, at) => [...element.getContext('2d').getImageData(at.x, at.y, 1, 1).data];
    return canvas(page, index).evaluate(read, await place(page, x, y, index));
}

test('it lists every check, failures first, and filters them', async (t) => {
    const page = await open(t, file);
    const names = () => page.locator('#checks li:visible b').allTextContents();
    assert.equal(await page.textContent('#totals'), '5 failed, 1 passed');
    assert.deepEqual(await names(), ['colour', 'depth', 'sixteen', 'size', hostile, 'same']);
    await page.keyboard.press('ArrowDown');
    assert.equal(await page.textContent('h2'), 'depth mismatch');
    await page.getByRole('searchbox').fill('SI');
    assert.deepEqual(await names(), ['sixteen', 'size']);
});

test('names, tests and explanations stay text', async (t) => {
    const page = await show(t, hostile);
    assert.equal(await page.textContent('h2'), `${hostile} missing`);
    await page.getByRole('button', { name: 'colour' }).click();
    assert.match(await page.textContent('#details'), /Suite\.<u>Test<\/u>.*draw <i>0<\/i>/);
    assert.equal(await page.locator('img, i, u').count(), 0);
});

test('side by side shows expected, actual and diff', async (t) => {
    const page = await show(t, 'colour');
    assert.deepEqual(await captions(page), ['expected, 16×8', 'actual, 16×8', 'diff, 16×8']);
    for (const [index, color] of [blue, green, red].entries()) {
        assert.deepEqual(await colorAt(page, 3, 3, index), color);
    }
    assert.equal((await colorAt(page, 12, 2, 1))[3], 0);
});

test('the slider follows its divider', async (t) => {
    const page = await show(t, 'colour');
    await press(page, 'Slider');
    assert.deepEqual([await colorAt(page, 5, 5), await colorAt(page, 10, 5)], [blue, green]);
    await canvas(page).hover();
    await page.mouse.down();
    await canvas(page).hover({ position: await place(page, 3, 5) });
    await page.mouse.up();
    assert.deepEqual([await colorAt(page, 1, 5), await colorAt(page, 5, 5)], [blue, green]);
    await page.getByRole('slider').press('End');
    assert.deepEqual(await colorAt(page, 15, 5), blue);
});

test('blinking alternates until it is paused', async (t) => {
    const page = await open(t, file);
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1e6);
    await page.reload();
    await canvas(page).waitFor();
    await press(page, 'Blink');
    const next = async () => {
        await page.clock.runFor(500);
        return [...(await captions(page)), await colorAt(page, 3, 3)];
    };
    assert.deepEqual(await next(), ['actual, 16×8', green]);
    assert.deepEqual(await next(), ['expected, 16×8', blue]);
    await press(page, 'Pause');
    assert.deepEqual(await next(), ['expected, 16×8', blue]);
});

test('the wheel zooms about the pointer, and dragging moves every pane', async (t) => {
    const page = await show(t, 'colour');
    const fitted = await page.textContent('#zoom');
    const [from, to] = [await place(page, 12, 2), await place(page, 4, 6)];
    await canvas(page).hover({ position: from });
    await page.mouse.wheel(0, -200);
    await page.locator('#zoom', { hasText: `${2 * parseInt(fitted, 10)}%` }).waitFor();
    await page.mouse.down();
    await canvas(page).hover({ position: to });
    await page.mouse.up();
    await canvas(page, 1).hover({ position: to });
    assert.match(await page.textContent('#readout'), /^\(12, 2\)/);
    await press(page, 'Fit');
    assert.equal(await page.textContent('#zoom'), fitted);
});

for (const [name, values] of Object.entries({
    colour: 'expected (0, 0, 255, 255)   actual (10, 20, 30, 0)',
    sixteen: 'expected (1, 2, 3, 65535)   actual (258, 2, 3, 65535)',
    depth: 'expected 0.75   actual 0.5',
})) {
    test(`pointing gives exact values: ${name}`, async (t) => {
        const page = await show(t, name);
        await canvas(page).hover({ position: await place(page, 12, 2) });
        assert.equal(await page.textContent('#readout'), `(12, 2)   ${values}`);
    });
}

test('depths share one scale, and the largest difference can be zoomed to', async (t) => {
    const page = await show(t, 'depth');
    assert.deepEqual([await colorAt(page, 12, 2, 0), await colorAt(page, 12, 2, 1)], [[128, 128, 128, 255], [0, 0, 0, 255]]);
    await press(page, 'Zoom to the largest difference');
    await canvas(page, 2).hover();
    assert.match(await page.textContent('#readout'), /^\(12, 2\)/);
});

test('other sizes, missing goldens and matches show what they have', async (t) => {
    const page = await show(t, 'size');
    assert.deepEqual((await captions(page)).slice(0, 2), ['expected, 16×8', 'actual, 1×1']);
    await page.keyboard.press('ArrowDown');
    await page.getByText('actual, 16×8').waitFor();
    assert.deepEqual(await captions(page), ['actual, 16×8']);
    assert.ok(await page.getByRole('button', { name: 'Slider' }).isDisabled());
    await page.keyboard.press('ArrowDown');
    assert.ok(await page.locator('#viewer').isHidden());
});

test('the approve command can be copied', async (t) => {
    const page = await show(t, 'colour', { permissions: ['clipboard-read', 'clipboard-write'] });
    await press(page, 'Copy the approve command');
    const [{ approve }] = JSON.parse(readFileSync(join(results, 'report.json'), 'utf8')).checks;
    assert.equal(await page.evaluate('navigator.clipboard.readText()'), approve);
});
