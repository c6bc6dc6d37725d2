// Passes, draws, pictures and overlays. tests/inspect/scenes.hpp describes the frames.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { open } from './browser.js';
import { Inspector, write } from './inspector.js';

const [red, blue, olive] = [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
    [128, 128, 0, 255],
];

test('it lists passes and draws, with labels as text', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    assert.equal(await inspector.text('h1'), 'small');
    assert.deepEqual((await inspector.rows('Passes and draws')).flat().slice(-5), [
        'layers 16×8',
        '0 floor 1',
        '1 behind lost',
        '2 glass 4',
        '3 </script><b>\ufffd&amp; lost',
    ]);
    assert.equal(await inspector.page.locator('b').count(), 0);
});

test('it shows the picture after each draw, and the state', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    assert.deepEqual(await inspector.colorAt(1, 1), olive);
    await inspector.click('row', /floor/);
    assert.deepEqual(await inspector.colorAt(1, 1), red);
    await inspector.press('ArrowUp');
    assert.deepEqual(await inspector.colorAt(1, 1), blue);
    await inspector.press(']', ']', ']', '2');
    assert.deepEqual(await inspector.colorAt(1, 1), olive);
    assert.deepEqual(await inspector.colorAt(12, 6), red);
    const state = Object.fromEntries([
        ...(await inspector.rows('State')),
        ...(await inspector.rows('More state')),
    ]);
    assert.equal(state.Cull, 'back');
    assert.equal(state['Blend 0'], 'source × src_alpha + destination × one_minus_src_alpha');

    await inspector.press('a');
    await inspector.clickPixel(1, 1);
    assert.equal(await inspector.text('#readout'), 'After glass (1, 1) 0.25');
    await inspector.press('[');
    assert.equal(await inspector.text('#readout'), 'After behind (1, 1) 0.5');
});

test('a pass starts from what the one before it left', async (t) => {
    const inspector = await Inspector.open(t, 'loaded');
    await inspector.clickPixel(0, 0);
    assert.equal(await inspector.text('#ends'), 'Loaded as 255, 0, 0, 255, ends as 255, 0, 0, 255');
    assert.match(await inspector.text('#history'), /No fragment touched it/);
});

test('it gives each primitive its fate, and each vertex its values', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.click('row', /glass/);
    await inspector.click('tab', 'Primitives');
    assert.deepEqual(
        (await inspector.rows('Primitives')).map((row) => row.slice(3)),
        [
            ['0 1 2', 'drawn', '6', '6', '6', ''],
            ['3 4 5', 'culled', '0', '0', '0', 'it faces away'],
            ['6 7 8', 'clipped away', '0', '0', '0', 'outside the far plane'],
            ['9 10 11', 'no samples', '0', '0', '0', 'it covers no sample point'],
        ],
    );
    await inspector.click('button', 'no samples 1');
    assert.deepEqual(
        (await inspector.rows('Primitives')).map(([row]) => row),
        ['3'],
    );
    await inspector.click('button', /^11$/);
    assert.deepEqual((await inspector.rows('Vertices')).at(-1), [
        '11',
        '11',
        '0',
        '0.2188, 0.75, 0.5, 1',
        '1, 0, 0, 1',
        '→',
        '0.2188, 0.75, 0.5, 1',
        '1, 0, 0, 1',
        '9.75, 1, 0.5',
    ]);
    await inspector.press('d');
    assert.equal((await inspector.rows('Vertices')).at(-1)[3], '0.21875, 0.75, 0.5, 1');
});

test('it names the stage at which a draw lost everything', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.click('button', '2 draws drew nothing: why?');
    assert.deepEqual(
        (await inspector.rows('Lost draws')).map((row) => row[2]),
        ['depth test', 'discard'],
    );
    await inspector.click('row', /layers behind/);
    await inspector.click('tab', 'Summary');
    assert.match(
        await inspector.text('.verdict:visible'),
        /^Lost at depth test\. 6 samples failed/,
    );
    assert.deepEqual((await inspector.rows('Samples')).at(-1), ['depth test', '', '6', '0']);
});

test('it warns of a draw that is not lost but looks wrong', async (t) => {
    const inspector = await Inspector.open(t, 'inside out');
    assert.equal((await inspector.rows('Passes and draws')).at(-1)[0], 'Draw 0 check');
    await inspector.click('button', '1 draw may be wrong: why?');
    assert.match(await inspector.text('.verdict:visible'), /^Warning\. .* inside out/);
});

test('it shows a pass that has only a stencil', async (t) => {
    const inspector = await Inspector.open(t, 'unusual');
    await inspector.click('row', /stencil only/);
    await inspector.press(']');
    await inspector.clickPixel(0, 0);
    assert.deepEqual(await inspector.rows('Sample 0'), [
        ['Stencil test', 'passed reference 0, stored 0'],
        ['Stencil after', '255'],
    ]);
});

test('each overlay paints a pixel as its legend says', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.press('e');
    await inspector.typePixel(3, 0);
    const expected = [
        ['Overdraw', '1', '4'],
        ['Helper-lane waste', '75% to 99%', 'no helpers'],
        ['Divergence, 32 lanes', 'not recorded', 'not recorded'],
        ['Mip level', 'level 2', 'no texture read'],
        ['Depth', 'from 0.5', 'from 0.25'],
        ['Triangle size', '256 to 1024', '4 to 16'],
    ];
    for (const [title, beside, under] of expected) {
        await inspector.press('o');
        assert.equal(await inspector.text('#legend h3'), title);
        assert.equal(await inspector.text('#readout'), `Whole pass (3, 0) ${title}: ${beside}`);
        const swatch = inspector.page
            .locator('#legend td')
            .getByText(under, { exact: true })
            .locator('.swatch > span');
        const color = (await swatch.getAttribute('style'))
            .match(/[\d.]+/g)
            .map((channel) => Math.round(255 * channel));
        assert.deepEqual(await inspector.colorAt(1, 1), [...color, 255]);
    }
});

test('Enter zooms to a primitive, the wheel zooms about the pointer, and a drag pans', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    const { mouse } = inspector.page;
    await inspector.press('[', '4');
    await inspector.click('row', /no samples/);
    await inspector.press('Enter');
    const box = await inspector.page.locator('#picture').boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const chosenAt = async (dx) => {
        await mouse.click(x + dx, y);
        await inspector.settle();
        return inspector.text('#history h2');
    };
    const scale = parseFloat(await inspector.text('#scale'));
    assert.equal(await chosenAt(2 * scale), 'History of (11, 1)');
    await mouse.wheel(0, -250);
    await inspector.page
        .locator('#scale')
        .filter({ hasNotText: `${scale}×` })
        .waitFor();
    assert.equal(await chosenAt(0), 'History of (10, 1)');
    await mouse.down();
    await mouse.move(x + 4 * scale, y, { steps: 3 });
    await mouse.up();
    assert.equal(await chosenAt(0), 'History of (8, 1)');
});

test('a page of nothing says so', async (t) => {
    const page = await open(t, write('nothing').file);
    await page.getByText('Nothing was recorded').waitFor();
});
