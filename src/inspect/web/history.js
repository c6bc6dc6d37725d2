// The history of the chosen pixel: every lane that lay on it.
import { goTo } from 'inspect/web/camera.js';
import { contains } from 'inspect/web/frame.js';
import { longTable, noRows } from 'inspect/web/long_table.js';
import { lengthOf, noIndex } from 'inspect/web/packing.js';
import { pictureAt, summaryAt, writesAt } from 'inspect/web/pictures.js';
import { colorsOf, fragmentsAt, laneOf, samplesOf } from 'inspect/web/quads.js';
import {
    chooseDraw,
    chooseFragment,
    showPrimitive,
    state,
    update,
    watch,
    whileBusy,
} from 'inspect/web/state.js';
import { counted, drawName, pixelName } from 'inspect/web/text.js';
import {
    hint,
    label,
    link,
    live,
    number,
    outcomeBadge,
    swatch,
    texel,
} from 'inspect/web/widgets.js';
import { byId, fill, h } from 'page/web/dom.js';

/** @import { Pass } from 'inspect/web/frame.js' */
/** @import { Rows } from 'inspect/web/long_table.js' */
/** @import { Fragment } from 'inspect/web/quads.js' */
/** @import { Pixel, State } from 'inspect/web/state.js' */

/** @param {Fragment[]} fragments */
const placeOfChosen = (fragments) =>
    fragments.findIndex(({ quad }) => quad.index === state.fragment?.quad.index);

/** @param {number} step */
export function stepThroughHistory(step) {
    if (!state.pixel) return;
    whileBusy(
        fragmentsAt(state.pass, state.pixel).then((fragments) => {
            const next = fragments[placeOfChosen(fragments) + step];
            if (next) chooseFragment(next);
        }),
    );
}

/**
 * The fragment that the picture shows at a pixel. Failing that, the last that was rejected there.
 * @param {State} now
 * @returns {Promise<Partial<State> | Fragment>}
 */
async function fragmentToChoose({ pass, draw, pixel, fragment }) {
    if (!pixel) return { fragment: undefined };
    if (fragment?.x === pixel.x && fragment.y === pixel.y) return {};
    const fragments = await fragmentsAt(pass, pixel);
    const scores = await Promise.all(
        fragments.map(async (candidate) => {
            const samples = await samplesOf(pass, candidate);
            const isShown = candidate.quad.draw.index <= (draw?.index ?? -1);
            return samples.length === 0
                ? 0
                : isShown && samples.some(({ outcome }) => outcome === 'passed')
                  ? 2
                  : 1;
        }),
    );
    if (fragments.length > 0)
        return fragments[scores.lastIndexOf(scores.includes(2) ? 2 : scores.includes(1) ? 1 : 0)];
    const visible = await summaryAt(pass, pixel.y * pass.width + pixel.x);
    const primitive =
        !visible || visible.draw === noIndex
            ? undefined
            : { draw: pass.draws[visible.draw], index: visible.primitive };
    return { fragment: undefined, primitive };
}

/**
 * @param {Pass} pass
 * @param {number} attachment
 * @param {Fragment} fragment
 */
async function fragmentCells(pass, attachment, fragment) {
    const { draw, primitive } = fragment.quad;
    const lane = await laneOf(pass, fragment);
    const { format, isDepth } = pass.attachments[attachment];
    const sample = lane.samples.find(({ outcome }) => outcome === 'passed') ?? lane.samples.at(0);
    const returned = colorsOf(draw, lane).at(attachment);
    const after = sample?.after.at(attachment);
    return [
        label(drawName(draw)),
        primitive,
        outcomeBadge(lane.samples),
        isDepth ? sample && number(sample.depth) : returned && swatch(returned, format),
        isDepth ? sample && number(sample.depthAfter) : after && swatch(after, format),
    ];
}

/**
 * @param {State} now
 * @returns {Promise<Rows>}
 */
async function rowsOf({ pass, draw, attachment, pixel }) {
    if (!pixel) return noRows;
    if (contains(pass.detail, pixel)) {
        const fragments = await fragmentsAt(pass, pixel);
        return {
            head: [
                'Draw',
                'Primitive',
                'Outcome',
                pass.attachments[attachment].isDepth ? 'Depth' : 'Returned',
                'After',
            ],
            count: fragments.length,
            cells: (row) => fragmentCells(pass, attachment, fragments[row]),
            chosen: placeOfChosen(fragments),
            choose: (row) => chooseFragment(fragments[row]),
        };
    }
    const writes = await writesAt(pass, attachment, pixel.y * pass.width + pixel.x);
    return {
        head: ['Draw that wrote it', 'After'],
        count: writes.length,
        cells: (row) => [
            label(drawName(pass.draws[writes[row].draw])),
            texel(pass.attachments[attachment], writes[row].word),
        ],
        chosen: writes.findIndex((write) => write.draw === draw?.index),
        choose: (row) => chooseDraw(pass, pass.draws[writes[row].draw]),
    };
}

/**
 * @param {Pass} pass
 * @param {Pixel} pixel
 */
async function beyondDetail(pass, pixel) {
    const summary = await summaryAt(pass, pixel.y * pass.width + pixel.x);
    const visible = summary && pass.draws[summary.draw];
    const known = lengthOf(pass.tables.writes);
    const region = [Math.max(0, pixel.x - 32), Math.max(0, pixel.y - 32), 64, 64];
    return [
        summary &&
            hint(
                `${counted(summary.fragments, 'fragment')} and ${counted(summary.helpers, 'helper')}. `,
                visible && [
                    'The last to write: ',
                    link(`${visible.noun} ${summary.primitive}`, () =>
                        showPrimitive(visible, summary.primitive),
                    ),
                    ' of ',
                    label(drawName(visible)),
                    '.',
                ],
            ),
        h(
            'p',
            { class: 'hint warning' },
            'This pixel is beyond the lane detail. To see its lanes, record with ',
            h('code', {}, `.region = {{${region.join(', ')}}}`),
            ' or ',
            h('code', {}, `--region ${region.join(',')}`),
            '.',
            known < pass.draws.length && ` Below are only the first ${counted(known, 'draw')}.`,
        ),
    ];
}

/** @param {State} now */
async function introduction({ pass, attachment, pixel }) {
    if (!pixel) return [hint('Click a pixel, or choose one with the arrow keys.')];
    const index = pixel.y * pass.width + pixel.x;
    const target = pass.attachments[attachment];
    const [before, after] = await Promise.all([
        pictureAt(pass, attachment, 'before'),
        pictureAt(pass, attachment, 'after'),
    ]);
    const ends =
        pass.pictures &&
        h(
            'p',
            { class: 'hint', id: 'ends' },
            target.isCleared ? 'Cleared to ' : 'Loaded as ',
            texel(target, before[index]),
            ', ends as ',
            texel(target, after[index]),
        );
    if (!contains(pass.detail, pixel)) return [ends, ...(await beyondDetail(pass, pixel))];
    return [ends, (await fragmentsAt(pass, pixel)).length === 0 && hint('No fragment touched it.')];
}

export function mountHistory() {
    watch(['pass', 'pixel'], fragmentToChoose, (choice) =>
        'quad' in choice ? chooseFragment(choice) : update(choice),
    );

    const [x, y] = ['x', 'y'].map((name) =>
        h('input', { type: 'number', min: 0, placeholder: name, 'aria-label': `Pixel ${name}` }),
    );
    x.onchange = y.onchange = () =>
        goTo({ x: Math.floor(Number(x.value)), y: Math.floor(Number(y.value)) });
    const heading = h('h2');
    watch(['pixel'], ({ pixel }) => {
        fill(heading, pixel ? `History of ${pixelName(pixel)}` : 'Pixel history');
        [x.value, y.value] = [String(pixel?.x ?? ''), String(pixel?.y ?? '')];
    });
    fill(
        byId('history', HTMLElement),
        h('div', { class: 'dock-head' }, heading, h('span', {}, x, ' ', y)),
        live(['pass', 'attachment', 'pixel', 'precise'], introduction),
        longTable(
            'History',
            ['pass', 'draw', 'attachment', 'pixel', 'fragment', 'precise'],
            rowsOf,
        ),
    );
}
