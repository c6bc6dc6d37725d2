// What each attachment held after each draw. A picture has one word for each pixel: RGBA with red
// in the low byte, or the bits of a float depth.
import { album } from 'inspect/web/frame.js';
import { lengthOf, unpackWords } from 'inspect/web/packing.js';

/** @import { Pass } from 'inspect/web/frame.js' */

/**
 * At one end of the pass. It is transparent if the page had no room for it.
 * @param {Pass} pass
 * @param {number} attachment
 * @param {'before' | 'after'} end
 */
export async function pictureAt({ pictures, width, height }, attachment, end) {
    return pictures
        ? unpackWords(album[pictures[attachment][end]])
        : new Uint32Array(width * height);
}

/**
 * The pixels that each draw wrote, in rising order, with their values XOR their last ones.
 * @param {Pass} pass
 * @param {number} attachment
 */
async function* writesOf(pass, attachment) {
    let draw = 0;
    for (const chunk of pass.tables.writes) {
        const words = await unpackWords(chunk.text);
        for (let at = 0; at < words.length; ++draw) {
            for (let i = 0; i < pass.attachments.length; ++i) {
                const count = words[at++];
                const pixels = words.subarray(at, (at += count));
                const changes = words.subarray(at, (at += count));
                if (i === attachment) yield { draw, pixels, changes };
            }
        }
    }
}

/**
 * Whether the page has the picture after a draw. Draw −1 is the start of the pass.
 * @param {Pass} pass
 * @param {number} draw
 */
export function hasPictureAfter(pass, draw) {
    return draw < lengthOf(pass.tables.writes) || draw === pass.draws.length - 1;
}

/**
 * If the page does not have it, the last picture of the pass.
 * @param {Pass} pass
 * @param {number} attachment
 * @param {number} draw
 */
export async function pictureAfter(pass, attachment, draw) {
    const last = await pictureAt(pass, attachment, 'after');
    if (draw === pass.draws.length - 1 || !hasPictureAfter(pass, draw)) return last;
    const picture = (await pictureAt(pass, attachment, 'before')).slice();
    for await (const writes of writesOf(pass, attachment)) {
        if (writes.draw > draw) break;
        writes.pixels.forEach((pixel, i) => (picture[pixel] = writes.changes[i] ^ last[pixel]));
    }
    return picture;
}

/**
 * The draws that wrote a pixel, and what each left there.
 * @param {Pass} pass
 * @param {number} attachment
 * @param {number} pixel y · width + x.
 */
export async function writesAt(pass, attachment, pixel) {
    const last = await pictureAt(pass, attachment, 'after');
    const found = [];
    for await (const { draw, pixels, changes } of writesOf(pass, attachment)) {
        const i = pixels.indexOf(pixel);
        if (i >= 0) found.push({ draw, word: changes[i] ^ last[pixel] });
    }
    return found;
}

/**
 * What is known of every pixel, even beyond the lane detail. Nothing, if the page had no room.
 * @param {Pass} pass
 * @param {number} pixel y · width + x.
 */
export async function summaryAt({ pixels }, pixel) {
    if (!pixels) return undefined;
    const columns = [pixels.fragments, pixels.helpers, pixels.draw, pixels.primitive];
    const [fragments, helpers, draw, primitive] = (await Promise.all(columns.map(unpackWords))).map(
        (column) => column[pixel],
    );
    return { fragments, helpers, draw, primitive };
}

/** @param {number} word */
export const colorOf = (word) => [...new Uint8Array(Uint32Array.of(word).buffer)];

/** @param {number} word */
export const depthOf = (word) => new Float32Array(Uint32Array.of(word).buffer)[0];
