// The chosen fragment's warp: which lanes were active at each step, and what the waiting cost.
import { goTo } from 'inspect/web/camera.js';
import { longTable, noRows } from 'inspect/web/long_table.js';
import { fragmentsAt } from 'inspect/web/quads.js';
import { chooseFragment, state, update, whileBusy } from 'inspect/web/state.js';
import { counted, integer, percent, regionName, siteName, stepNames } from 'inspect/web/text.js';
import { nextDiverged, warpOf, warpShapes } from 'inspect/web/warps.js';
import { badge, hint, live, noFragment } from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { Rows } from 'inspect/web/long_table.js' */
/** @import { State } from 'inspect/web/state.js' */
/** @import { Cost, Warp } from 'inspect/web/warps.js' */

/** @param {State} now */
export function chosenWarp({ pass, fragment, warpSize }) {
    return fragment && warpOf(pass, warpSize, fragment.quad.warps[warpSize]);
}

/**
 * @param {Warp} warp
 * @param {number} lane
 */
export function pixelOfLane({ block }, lane) {
    return { x: block.x + (lane % block.width), y: block.y + Math.floor(lane / block.width) };
}

/**
 * @param {Warp} warp
 * @param {number} lane
 */
async function chooseLane(warp, lane) {
    const fragments = await fragmentsAt(state.pass, pixelOfLane(warp, lane));
    const fragment = fragments.find(({ quad }) => quad.warps[warp.running.length] === warp.index);
    if (fragment) chooseFragment(fragment);
}

export async function goToNextDiverged() {
    const { pass, fragment, warpSize } = state;
    const warp = await nextDiverged(pass, warpSize, fragment?.quad.warps[warpSize] ?? -1);
    if (warp) await chooseLane(warp, warp.covered.indexOf(true));
    update({ laneTab: 'Warp' });
    if (warp && state.pixel) goTo(state.pixel);
}

/** @param {Cost} cost */
export const idleShare = ({ active, idle }) => percent(idle, active + idle);

/**
 * @param {Warp} warp
 * @param {boolean[]} active
 */
function laneClasses({ running, covered }, active) {
    return running.map((runs, lane) =>
        !runs ? 'empty' : `${active[lane] ? 'active' : 'idle'} ${covered[lane] ? '' : 'helper'}`,
    );
}

/**
 * @param {Warp} warp
 * @param {State} now
 */
function laneGrid(warp, { step, pixel }) {
    const lanes = laneClasses(warp, warp.steps[step]?.active ?? warp.running).map((kind, lane) => {
        const { x, y } = pixelOfLane(warp, lane);
        const chosen = x === pixel?.x && y === pixel.y ? ' chosen' : '';
        return h('i', {
            class: kind + chosen,
            title: `(${x}, ${y}): ${kind}`,
            onclick: () => whileBusy(chooseLane(warp, lane)),
        });
    });
    return h(
        'div',
        {
            class: 'lanes grid',
            style: `--width: ${warp.block.width}`,
            role: 'img',
            'aria-label': 'The lanes of the warp',
        },
        lanes,
    );
}

/** @param {State} now */
async function describeWarp(now) {
    const warp = now.laneTab === 'Warp' && (await chosenWarp(now));
    if (!warp) return noFragment(now, 'its warp');
    const { divergence, cost, block } = warp;
    const tone = /** @type {const} */ ({
        'not recorded': 'muted',
        uniform: 'good',
        diverged: 'bad',
    })[divergence];
    const words =
        divergence === 'not recorded'
            ? 'Only branch() and loop() are recorded, and only up to a limit. An if or a for cannot be seen, so this warp may have diverged.'
            : `It ran ${counted(cost.steps, 'step')}. Lanes waited for ${integer(cost.idle)} of ` +
              `${counted(cost.active + cost.idle, 'lane-step')}: ${idleShare(cost)}.`;
    const key = ['active', 'idle', 'active helper', 'empty'].map((kind) =>
        h('span', {}, h('i', { class: kind }), kind.split(' ').at(-1)),
    );
    return [
        h(
            'div',
            { class: 'warp' },
            laneGrid(warp, now),
            h(
                'div',
                {},
                h(
                    'p',
                    { id: 'warp-verdict' },
                    badge(divergence, tone),
                    ` ${regionName(block)}`,
                    h('br'),
                    words,
                ),
                h('p', { class: 'lanes key muted' }, key),
            ),
        ),
    ];
}

/**
 * @param {State} now
 * @returns {Promise<Rows>}
 */
async function stepRows(now) {
    const warp = now.laneTab === 'Warp' && (await chosenWarp(now));
    if (!warp) return noRows;
    return {
        head: ['Step', 'Active', 'Lanes, row by row'],
        count: warp.steps.length,
        cells(row) {
            const { step, active } = warp.steps[row];
            const { kind, site, isEmpty } = warp.draw.steps[step];
            const names = stepNames(warp.draw, step);
            const note =
                kind === 'branch' || kind === 'loop'
                    ? `line ${warp.draw.sites[site].line}`
                    : isEmpty && 'empty';
            return [
                h(
                    'span',
                    { style: `margin-left: ${0.6 * (names.length - 1)}rem` },
                    names.at(-1),
                    note &&
                        h('code', { class: 'muted', title: siteName(warp.draw, site) }, ` ${note}`),
                ),
                active.filter(Boolean).length,
                h(
                    'span',
                    { class: `lanes strip rows-of-${warp.block.width}` },
                    laneClasses(warp, active).map((classes) => h('i', { class: classes })),
                ),
            ];
        },
        chosen: now.step,
        choose: (step) => update({ step }),
    };
}

export const modelNote = () =>
    hint(
        "Each lane's steps are recorded. Grouping lanes into warps by their place on the screen is a model of a GPU.",
    );

export function warpPanel() {
    const controls = live(
        ['warpSize'],
        ({ warpSize }) => [
            ...Object.keys(warpShapes)
                .map(Number)
                .map((size) =>
                    h(
                        'button',
                        {
                            type: 'button',
                            id: `size-${size}`,
                            'aria-pressed': size === warpSize,
                            onclick: () => update({ warpSize: size, step: -1 }),
                        },
                        `${size} lanes`,
                    ),
                ),
            h(
                'button',
                {
                    type: 'button',
                    id: 'next-diverged',
                    onclick: () => whileBusy(goToNextDiverged()),
                },
                'Next diverged',
            ),
        ],
        h('div', { class: 'chips' }),
    );
    /** @type {(keyof State)[]} */
    const keys = ['pixel', 'fragment', 'warpSize', 'step', 'laneTab'];
    return h(
        'div',
        { class: 'stack' },
        controls,
        live(keys, describeWarp),
        longTable('Steps', keys, stepRows),
        modelNote(),
    );
}
