// Large frames: the page's size, what it leaves out, and its values against the engine's.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { test } from 'node:test';

import { Inspector, write } from './inspector.js';

/** Every lane on the middle pixel must show the inputs and outputs that the engine recorded. */
async function compareWithEngine(inspector, name) {
    const { x, y, lanes } = write(name).engine;
    assert.ok(lanes.length > 0);
    await inspector.typePixel(x, y);
    assert.equal(
        await inspector.page.getByRole('grid', { name: 'History' }).getAttribute('aria-rowcount'),
        String(lanes.length),
    );
    await inspector.press('d', '8');
    await inspector.page.getByRole('grid', { name: 'History' }).focus();
    await inspector.press('Home');
    for (const { draw, primitive, inputs, outputs } of lanes) {
        assert.equal(
            await inspector.text('#lane-dock .dock-head .link'),
            `triangle ${primitive} of draw ${draw}`,
        );
        const shown = (kind) =>
            inspector.page.locator(`.quad tbody:is(${kind}) td.chosen`).allInnerTexts();
        const floats = (texts) =>
            texts.filter((text) => text !== '–').map((text) => Math.fround(text) + 0);
        assert.deepEqual(
            floats(await shown('[aria-label=position], [aria-label^=variable]')),
            floats(inputs),
        );
        assert.deepEqual(floats(await shown('[aria-label^=output]')), floats(outputs));
        await inspector.press('ArrowDown');
    }
}

async function lastRow(inspector, name) {
    await inspector.page.getByRole('grid', { name }).focus();
    await inspector.press('End');
    return (await inspector.rows(name)).at(-1);
}

test('a 1080p mesh of 102,400 triangles fits in 30 MB, with every row', async (t) => {
    assert.ok(statSync(write('mesh').file).size < 30e6);
    const inspector = await Inspector.open(t, 'mesh');
    assert.match(await inspector.text('#detail'), /^Lane detail ends/);
    await inspector.click('tab', 'Primitives');
    assert.equal((await lastRow(inspector, 'Primitives'))[0], '102399');
    await inspector.click('tab', 'Vertices');
    assert.doesNotMatch(await inspector.text('#draw-dock'), /room for only/);
    await compareWithEngine(inspector, 'mesh');
});

test('so do 100,000 random triangles in 5,000 draws', async (t) => {
    assert.ok(statSync(write('confetti').file).size < 30e6);
    const inspector = await Inspector.open(t, 'confetti');
    assert.match((await inspector.rows('Passes and draws')).at(-1)[0], /^Draw 4999/);
    assert.ok((await inspector.page.locator('#frame tr').count()) < 50);
    await compareWithEngine(inspector, 'confetti');
    await inspector.press('[');
    assert.match(await inspector.text('#notice'), /^The picture after this draw was not kept/);
});

test('a page keeps to a smaller limit, and says what it left out', async (t) => {
    assert.ok(statSync(write('squeezed').file).size <= 1e6);
    const inspector = await Inspector.open(t, 'squeezed');
    assert.match(await inspector.text('#detail'), /^Lane detail ends/);
    await inspector.click('tab', 'Vertices');
    assert.match(await inspector.text('#draw-dock'), /room for only the first/);
    await compareWithEngine(inspector, 'squeezed');
});

test('with too many passes, the early ones lose their pictures, and say so', async (t) => {
    const inspector = await Inspector.open(t, 'passes');
    await inspector.typePixel(0, 0);
    assert.match(await inspector.text('#ends'), /ends as 255, 0, 0, 255$/);
    assert.equal(await inspector.text('#notice'), '');
    await inspector.page.getByRole('grid', { name: 'Passes and draws' }).focus();
    await inspector.press('Home', 'ArrowDown', 'o');
    assert.match(await inspector.text('#notice'), /^The page has no room for this pass's pictures/);
    assert.equal(await inspector.page.locator('#ends').count(), 0);
    await inspector.click('tab', 'Primitives');
    assert.equal((await inspector.rows('Primitives'))[0][4], 'drawn');
});
