// Warps, from the tables of page/lane_tables.cpp. Lane y · width + x is at (x, y) in its block.
import { allRowsOf, Reader, rowOf } from 'inspect/web/packing.js';

/** @import { Draw, Pass } from 'inspect/web/frame.js' */
/**
 * @typedef {Awaited<ReturnType<typeof warpOf>>} Warp
 * @typedef {ReturnType<typeof readCost>} Cost
 */

/** @type {Record<number, { width: number, height: number }>} */
export const warpShapes = {
    16: { width: 4, height: 4 },
    32: { width: 8, height: 4 },
    64: { width: 8, height: 8 },
};

/** In the order of `Divergence`. */
const divergences = /** @type {const} */ (['not recorded', 'uniform', 'diverged']);

/** @param {Reader} reader */
function readCost(reader) {
    return { steps: reader.next(), active: reader.next(), idle: reader.next() };
}

/**
 * @param {Reader} reader
 * @param {number} size
 */
function readMask(reader, size) {
    const halves = reader.take(2);
    return Array.from(
        { length: size },
        (_, lane) => ((halves[lane >> 5] >>> (lane & 31)) & 1) === 1,
    );
}

/**
 * @param {Pass} pass
 * @param {number} size
 * @param {number} index
 */
export async function warpOf(pass, size, index) {
    const warp = new Reader(await rowOf(pass.tables[`warps${size}`], index));
    const steps = new Reader(await rowOf(pass.tables[`steps${size}`], index));
    return {
        index,
        draw: pass.draws[warp.next()],
        block: { x: warp.next(), y: warp.next(), ...warpShapes[size] },
        divergence: divergences[warp.next()],
        covered: readMask(warp, size),
        running: readMask(warp, size),
        cost: readCost(warp),
        steps: steps.repeat(() => ({ step: steps.next(), active: readMask(steps, size) })),
    };
}

/**
 * The first warp after `index` that diverged, going round to the start if need be.
 * @param {Pass} pass
 * @param {number} size
 * @param {number} index
 */
export async function nextDiverged(pass, size, index) {
    const rows = await allRowsOf(pass.tables[`warps${size}`]);
    for (let i = 1; i <= rows.length; ++i) {
        const next = (index + i) % rows.length;
        if (divergences[rows[next][3]] === 'diverged') return warpOf(pass, size, next);
    }
    return undefined;
}

/**
 * Over the draw's warps in the lane detail.
 * @param {Pass} pass
 * @param {number} size
 * @param {Draw} draw
 */
export async function warpTotals(pass, size, draw) {
    const reader = new Reader(await rowOf(pass.tables[`totals${size}`], draw.index));
    return {
        uniform: reader.next(),
        diverged: reader.next(),
        notRecorded: reader.next(),
        cost: readCost(reader),
        sites: reader.repeat(() => ({
            site: reader.next(),
            warps: reader.next(),
            diverged: reader.next(),
            cost: readCost(reader),
        })),
    };
}
