// The recorded frame: its passes and their draws.
import { inflate } from 'inspect/web/packing.js';
import { pageData } from 'page/web/data.js';

/** @import { DrawData, PageData, PassData, Region } from 'inspect/web/format' */
/**
 * A pass's tables run through all its draws, so each draw notes where its rows start.
 * @typedef {DrawData & { index: number, firstVertex: number, firstPrimitive: number }} Draw
 * @typedef {Omit<PassData, 'draws'> & { index: number, draws: Draw[] }} Pass
 */

/**
 * @param {PassData} pass
 * @param {number} index
 * @returns {Promise<Pass>}
 */
async function unpackPass(pass, index) {
    /** @type {Draw[]} */
    const draws = await inflate(pass.draws).json();
    draws.forEach((draw, i) => {
        const previous = draws[i - 1];
        draw.index = i;
        draw.firstVertex = previous ? previous.firstVertex + previous.vertices : 0;
        draw.firstPrimitive = previous ? previous.firstPrimitive + previous.primitives : 0;
    });
    return { ...pass, index, draws };
}

const data = /** @type {PageData} */ (pageData());

export const { title, album } = data;
export const passes = await Promise.all(data.passes.map(unpackPass));
export const allDraws = passes.flatMap((pass) => pass.draws.map((draw) => ({ pass, draw })));

/** @param {Draw} draw */
export const isSuspect = (draw) => draw.lostAt !== '' || draw.warnings.length > 0;
export const suspects = allDraws.filter(({ draw }) => isSuspect(draw));

/**
 * @param {Region} region
 * @param {{ x: number, y: number }} pixel
 */
export function contains(region, { x, y }) {
    return (
        x >= region.x &&
        x < region.x + region.width &&
        y >= region.y &&
        y < region.y + region.height
    );
}
