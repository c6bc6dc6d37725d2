// Each primitive's fate, and why it met it.
import { zoomToOutline } from 'inspect/web/camera.js';
import { fates, outlineOf, primitiveOf, readPrimitive } from 'inspect/web/geometry.js';
import { longTable, noRows } from 'inspect/web/long_table.js';
import { allRowsOf, rowsKept } from 'inspect/web/packing.js';
import { update, whileBusy } from 'inspect/web/state.js';
import { integer } from 'inspect/web/text.js';
import { badge, hint, link, live, shortfall } from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { Draw, Pass } from 'inspect/web/frame.js' */
/** @import { Primitive } from 'inspect/web/geometry.js' */
/** @import { State } from 'inspect/web/state.js' */

/**
 * @param {Draw} draw
 * @param {Primitive} primitive
 */
function reason(draw, { fate, planes, isBackFacing, passed }) {
    if (fate === 'clipped away') return `outside ${draw.planes[planes] ?? 'the clip volume'}`;
    const why = {
        'not finite': 'a position or clip distance is NaN or infinite',
        'no area': draw.noun === 'line' ? 'its ends meet' : 'its corners lie on one line',
        culled: `it faces ${isBackFacing ? 'away' : 'the front'}`,
        'off screen': 'beside the viewport or the scissor',
        'no samples': 'it covers no sample point',
        drawn: passed === 0 && 'every fragment was rejected',
    }[fate];
    return [planes !== 0 && `cut by ${draw.planes[planes]}`, why].filter(Boolean).join('; ');
}

/**
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {number} row
 */
async function cells(pass, draw, row) {
    const primitive = await primitiveOf(pass, draw, row);
    if (!primitive) return [];
    const { fate } = primitive;
    const corner = (/** @type {number} */ index) =>
        link(index, () => update({ vertex: { draw, index }, drawTab: 'Vertices' }));
    return [
        h('span', { class: 'muted' }, row),
        primitive.index,
        primitive.instance,
        h('span', { class: 'corners' }, primitive.vertices.map(corner)),
        badge(fate, fate === 'drawn' ? 'good' : fate === 'not finite' ? 'bad' : 'warning'),
        ...[primitive.fragments, primitive.helpers, primitive.passed].map(integer),
        reason(draw, primitive),
    ];
}

/** @param {State} now */
function filters({ pass, draw, fate }) {
    if (!draw?.primitives) return [hint(draw ? 'No primitive was assembled.' : 'Choose a draw.')];
    const lost = draw.primitiveStages.map((stage) => stage.lost);
    const counts = [...lost, draw.primitives - lost.reduce((a, b) => a + b)];
    const chip = (/** @type {string} */ name, /** @type {number} */ count) =>
        count > 0 &&
        h(
            'button',
            {
                type: 'button',
                id: `fate-${name}`,
                'aria-pressed': name === fate,
                onclick: () => update({ fate: name }),
            },
            `${name || 'all'} ${integer(count)}`,
        );
    return [
        h(
            'div',
            { class: 'chips' },
            chip('', draw.primitives),
            fates.map((name, i) => chip(name, counts[i])),
        ),
        shortfall(
            rowsKept(pass.tables.primitives, draw.firstPrimitive, draw.primitives),
            draw.primitives,
        ),
    ];
}

/** @param {State} now */
async function rowsOf({ pass, draw, fate, primitive }) {
    if (!draw) return noRows;
    const count = rowsKept(pass.tables.primitives, draw.firstPrimitive, draw.primitives);
    const chosen = primitive?.draw === draw ? primitive.index : -1;
    const all = fate ? await allRowsOf(pass.tables.primitives) : undefined;
    const matches =
        all &&
        [...Array(count).keys()].filter(
            (i) => readPrimitive(all[draw.firstPrimitive + i]).fate === fate,
        );
    return {
        head: [
            'Row',
            'Index',
            'Instance',
            'Vertex rows',
            'Fate',
            'Fragments',
            'Helpers',
            'Passed',
            'Why',
        ],
        count: matches?.length ?? count,
        cells: (/** @type {number} */ row) => cells(pass, draw, matches?.[row] ?? row),
        chosen: matches?.indexOf(chosen) ?? chosen,
        choose: (/** @type {number} */ row) =>
            update({ primitive: { draw, index: matches?.[row] ?? row } }),
        open: (/** @type {number} */ row) =>
            whileBusy(outlineOf(pass, draw, matches?.[row] ?? row).then(zoomToOutline)),
    };
}

export function primitivePanel() {
    return h(
        'div',
        { class: 'stack' },
        live(['draw', 'fate'], filters),
        longTable('Primitives', ['draw', 'fate', 'primitive'], rowsOf),
    );
}
