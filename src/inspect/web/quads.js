// Quads and their lanes, from the tables of page/lane_tables.cpp.
import { readFields } from 'inspect/web/geometry.js';
import { allRowsOf, Reader, rowOf } from 'inspect/web/packing.js';

/** @import { Draw, Pass } from 'inspect/web/frame.js' */
/**
 * One lane of one quad: a fragment, or a helper.
 * @typedef {{ quad: Quad, lane: number, x: number, y: number }} Fragment
 * @typedef {ReturnType<typeof readQuad>} Quad
 * @typedef {Awaited<ReturnType<typeof samplesOf>>[number]} Sample
 * @typedef {Awaited<ReturnType<typeof laneOf>>} Lane
 */

/** In the order of `Outcome`. */
const outcomes = /** @type {const} */ ([
    'discarded',
    'masked',
    'stencil failed',
    'depth failed',
    'passed',
]);

/**
 * @param {Pass} pass
 * @param {number} index
 * @param {number[]} row
 */
function readQuad(pass, index, [x, y, draw, primitive, sample, warp16, warp32, warp64]) {
    /** @type {Record<number, number>} */
    const warps = { 16: warp16, 32: warp32, 64: warp64 };
    return { index, x, y, draw: pass.draws[draw], primitive, sample, warps };
}

/**
 * @param {Quad} quad
 * @param {number} lane
 * @returns {Fragment}
 */
export function fragmentOf(quad, lane) {
    return { quad, lane, x: quad.x + (lane & 1), y: quad.y + (lane >> 1) };
}

/**
 * Every lane that lay on a pixel, in the order of submission.
 * @param {Pass} pass
 * @param {{ x: number, y: number }} pixel
 */
export async function fragmentsAt(pass, { x, y }) {
    const lane = (y & 1) * 2 + (x & 1);
    /** @type {Fragment[]} */
    const found = [];
    (await allRowsOf(pass.tables.quads)).forEach((row, index) => {
        if (row[0] === (x & ~1) && row[1] === (y & ~1))
            found.push(fragmentOf(readQuad(pass, index, row), lane));
    });
    return found;
}

/**
 * @param {Pass} pass
 * @param {string} table
 * @param {Fragment} fragment
 */
async function readerOf(pass, table, { quad, lane }) {
    return new Reader(await rowOf(pass.tables[table], 4 * quad.index + lane));
}

/**
 * What it did to each sample that it covered. A helper covers none.
 * @param {Pass} pass
 * @param {Fragment} fragment
 */
export async function samplesOf(pass, fragment) {
    const reader = await readerOf(pass, 'samples', fragment);
    return reader.repeat(() => {
        const [
            sample,
            outcome,
            depth,
            depthBefore,
            depthAfter,
            stencilBefore,
            stencilAfter,
            length,
        ] = reader.take(8);
        const before = Array.from({ length }, () => reader.take(4));
        const after = Array.from({ length }, () => reader.take(4));
        return {
            sample,
            outcome: outcomes[outcome],
            depth,
            depthBefore,
            depthAfter,
            stencilBefore,
            stencilAfter,
            before,
            after,
        };
    });
}

/**
 * @param {Pass} pass
 * @param {Fragment} fragment
 */
export async function laneOf(pass, fragment) {
    const { draw } = fragment.quad;
    const values = await readerOf(pass, 'values', fragment);
    const probes = await readerOf(pass, 'probes', fragment);
    return {
        ran: values.next() === 1,
        barycentrics: values.take(3),
        inputs: readFields(draw.variables, new Reader(values.take(values.next()))),
        outputs: readFields(draw.outputs, values),
        probes: probes.repeat(() => ({
            probe: probes.next(),
            step: probes.next(),
            count: probes.next(),
            values: probes.take(probes.next()),
        })),
        samples: await samplesOf(pass, fragment),
    };
}

/**
 * What a lane returned for each colour attachment: its outputs, less the built-in ones.
 * @param {Draw} draw
 * @param {Lane} lane
 */
export function colorsOf(draw, lane) {
    return lane.ran ? lane.outputs.filter((_, i) => draw.outputs[i].tags.length === 0) : [];
}
