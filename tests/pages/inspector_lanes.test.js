// Pixel histories, quads and warps. tests/inspect/scenes.hpp describes the frames.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Inspector } from './inspector.js';

const outcomes = async (inspector) => (await inspector.rows('History')).map((row) => row[2]);

test("a click gives a pixel's history, its tests and its blend", async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.clickPixel(2, 0);
    assert.equal(await inspector.text('#history h2'), 'History of (2, 0)');
    assert.equal(
        await inspector.text('#ends'),
        'Cleared to 0, 0, 255, 255, ends as 128, 128, 0, 255',
    );
    assert.deepEqual(await outcomes(inspector), ['passed', 'depth failed', 'passed', 'discarded']);
    assert.deepEqual(await inspector.rows('Sample 0'), [
        ['Depth test', 'passed 0.25 < stored 0.5'],
        ['Depth after', '0.25'],
        ['Returned', '0, 1, 0, 0.5'],
        ['Destination', '1, 0, 0, 1'],
        ['Blend', 'source × src_alpha + destination × one_minus_src_alpha'],
        ['Result', '0.502, 0.502, 0, 1'],
    ]);
    await inspector.click('row', /depth failed/);
    assert.deepEqual((await inspector.rows('Sample 0'))[0], [
        'Depth test',
        'failed 0.75 < stored 0.5',
    ]);
    await inspector.clickPixel(3, 0);
    assert.deepEqual(await outcomes(inspector), ['passed', 'helper', 'helper', 'helper']);
});

test('a quad shows its lanes, derivatives, probes and mip level', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.clickPixel(2, 0);
    await inspector.click('tab', 'Quad');
    assert.deepEqual(await inspector.page.locator('.quad thead .badge').allInnerTexts(), [
        'passed',
        'helper',
        'helper',
        'helper',
    ]);
    // The corners are (0, 0), (0, 4) and (4, 0), so the last two weights are y / 4 and x / 4.
    assert.deepEqual(await inspector.rows('barycentrics'), [
        ['0', '0.25', '0', '0', '-0.25', '', ''],
        ['1', '0.125', '0.125', '0.375', '0.375', '', ''],
        ['2', '0.625', '0.875', '0.625', '0.875', '', ''],
    ]);
    assert.deepEqual((await inspector.rows('output 0'))[3], ['w', '0.5', '–', '–', '–', '', '']);

    await inspector.press(',', ',', 'd');
    assert.deepEqual(await inspector.rows('variable 1'), [
        ['x', '0.15625', '0.21875', '0.15625', '0.21875', '0.0625', '0'],
        ['y', '0.03125', '0.03125', '0.09375', '0.09375', '0', '0.0625'],
    ]);
    assert.deepEqual((await inspector.rows('twice <uv>'))[0], [
        'x',
        '0.3125',
        '0.4375',
        '0.3125',
        '0.4375',
        '0.125',
        '0',
    ]);
    assert.deepEqual(await inspector.rows('mip level of texture \\"bricks\\"'), [
        ['', '2', '2', '2', '2', '', ''],
    ]);
    await inspector.click('button', /^Lane 3/);
    assert.equal(await inspector.text('#history h2'), 'History of (3, 1)');
});

test('probes come first, and texture reads share rows at the end', async (t) => {
    const inspector = await Inspector.open(t, 'reads');
    await inspector.clickPixel(0, 0);
    await inspector.click('tab', 'Quad');
    assert.deepEqual(await inspector.page.locator('.quad .name .label').allInnerTexts(), [
        'last',
        'barycentrics',
        'position',
        'variable 1',
        'output 0',
        'mip level of texture "taps"',
    ]);
    assert.deepEqual(await inspector.rows('mip level of texture \\"taps\\"'), [
        ['×6', '0', '0', '0', '0', '', ''],
        ['×2', '1', '1', '1', '1', '', ''],
    ]);
});

test('with four samples, each covered one has its own tests', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.press('[', '[', '[', '[', '[');
    await inspector.clickPixel(0, 0);
    assert.equal(
        await inspector.text('#ends'),
        'Cleared to 0, 0, 255, 255, ends as 128, 0, 128, 255',
    );
    // Each triangle of the half covers one of its two samples.
    assert.deepEqual(await outcomes(inspector), ['passed', 'passed']);
    assert.deepEqual((await inspector.rows('Sample 0')).slice(0, 2), [
        ['Stencil test', 'passed reference 7, stored 0'],
        ['Stencil after', '7'],
    ]);
    await inspector.press(',');
    assert.equal(await inspector.text('.sample h3'), 'Sample 2 passed');
});

test('it follows a shader that runs for each sample, sets depth and has two targets', async (t) => {
    const inspector = await Inspector.open(t, 'unusual');
    await inspector.clickPixel(0, 0);
    assert.deepEqual(await outcomes(inspector), Array(4).fill('passed'));
    const rows = await inspector.rows('Sample 3');
    assert.deepEqual(rows[0], ['Depth test', 'passed 0.125 < stored 1']);
    assert.deepEqual(
        rows.filter(([name]) => name === 'Returned').map(([, value]) => value),
        ['1, 0, 0, 1 for Colour 0', '4000000003 for Colour 1 "ids"'],
    );
});

test('it follows points, lines, and a pass with only depth', async (t) => {
    const inspector = await Inspector.open(t, 'unusual');
    const source = () => inspector.text('#lane-dock .dock-head .link');
    await inspector.press('[', '[', '8');
    await inspector.clickPixel(8, 0);
    assert.equal(await source(), 'point 0 of draw 1');
    await inspector.clickPixel(1, 0);
    assert.equal(await source(), 'line 0 of draw 0');
    assert.deepEqual((await inspector.rows('barycentrics'))[1].slice(1, 3), ['0.125', '0.375']);
    await inspector.press('[', '[', '[');
    assert.equal(await inspector.text('#ends'), 'Cleared to 1, ends as 0.5');
    assert.deepEqual(await inspector.rows('History'), [['Draw 0', '0', 'passed', '0.5', '0.5']]);
});

test('a warp shows the active lanes of each step, and the cost', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.click('row', /Draw 0/);
    await inspector.clickPixel(1, 5);
    await inspector.click('tab', 'Warp');
    assert.equal(
        await inspector.text('#warp-verdict'),
        'diverged 8×4 at (0, 4) It ran 5 steps. Lanes waited for 64 of 160 lane-steps: 40%.',
    );
    assert.match(await inspector.text('#lane-dock'), /is a model of a GPU/);
    const steps = (await inspector.rows('Steps')).map(
        ([name, active]) => `${name.replace(/ line \d+$/, '')}: ${active}`,
    );
    assert.deepEqual(steps, [
        'branch: 32',
        'then: 12',
        'otherwise: 20',
        'loop: 32',
        'iteration 0: 32',
        'iteration 1: 16',
        'iteration 2: 16',
    ]);

    const lanes = () =>
        inspector.page
            .locator('.lanes.grid i')
            .evaluateAll((all) => all.map((lane) => +lane.matches('.active')).join(''));
    await inspector.click('row', /^then/);
    assert.equal(await lanes(), '11100000'.repeat(4));
    await inspector.click('button', '64 lanes');
    await inspector.click('row', /^iteration 2/);
    assert.equal(await lanes(), '0'.repeat(48) + '1'.repeat(16));
    await inspector.click('button', '16 lanes');
    await inspector.clickPixel(5, 1);
    assert.match(await inspector.text('#warp-verdict'), /^uniform 4×4 at \(4, 0\)/);
    await inspector.click('button', 'Next diverged');
    assert.match(await inspector.text('#warp-verdict'), /^diverged 4×4 at \(0, 4\)/);

    await inspector.click('tab', 'Divergence');
    assert.equal(
        await inspector.text('#warp-totals'),
        'In the lane detail, 5 of 8 warps of 16 lanes diverged. Lanes waited for 23% of their steps.',
    );
    assert.deepEqual(
        (await inspector.rows('Branches and loops')).map((row) => row.slice(1)),
        [
            ['8', '2', '10', '32', '20%'],
            ['8', '4', '16', '64', '25%'],
        ],
    );
});

test('a plain if is not recorded, and is never called uniform', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.click('row', /plain if/);
    await inspector.press(']', '5', '9');
    await inspector.clickPixel(1, 1);
    assert.match(await inspector.text('#warp-verdict'), /^not recorded/);
    assert.match(await inspector.text('#draw-dock [aria-label=Divergence]'), /^not recorded/);
    assert.doesNotMatch(await inspector.text('#warp-verdict'), /uniform|0%/);
});

test('the page says where lane detail ends', async (t) => {
    const inspector = await Inspector.open(t, 'region');
    assert.match(await inspector.text('#detail'), /8×8 at \(8, 0\)$/);
    await inspector.clickPixel(8, 0);
    assert.deepEqual(await outcomes(inspector), ['passed']);
    await inspector.clickPixel(1, 1);
    assert.match(
        await inspector.text('#history'),
        /4 fragments and 0 helpers\. The last to write: triangle 0 of glass\. This pixel is beyond the lane detail/,
    );
    assert.deepEqual(await inspector.rows('History'), [
        ['floor', '255, 0, 0, 255'],
        ['glass', '128, 128, 0, 255'],
    ]);
});

test('the keyboard alone reaches a lane', async (t) => {
    const inspector = await Inspector.open(t, 'small');
    await inspector.press('ArrowLeft');
    assert.equal(await inspector.text('#history h2'), 'History of (8, 4)');
    await inspector.press('Shift+ArrowLeft', 'Shift+ArrowUp', 'ArrowDown', '.', '8');
    assert.equal(await inspector.text('#history h2'), 'History of (0, 1)');
    assert.deepEqual(
        await inspector.page.locator('.quad thead .badge').allInnerTexts(),
        Array(4).fill('discarded'),
    );
    const scale = parseFloat(await inspector.text('#scale'));
    await inspector.press('+');
    assert.equal(parseFloat(await inspector.text('#scale')), 2 * scale);
    await inspector.press('?');
    assert.ok(await inspector.page.getByRole('dialog').isVisible());
    await inspector.press('Escape', 'f');
    assert.ok(await inspector.page.locator('#frame').isHidden());
});
