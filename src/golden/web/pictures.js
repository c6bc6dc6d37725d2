// A check's images, ready to draw.
import { decodeSamples } from 'golden/web/samples.js';

/** @typedef {import('golden/web/samples.js').Samples} Samples */
/** @typedef {import('golden/web/checks.js').PictureName} PictureName */
/** @typedef {Samples & {bitmap: ImageBitmap}} Picture */
/** @typedef {Partial<Record<PictureName, Picture>>} Pictures */

/**
 * The value that shows as full brightness. Depth and other data have none.
 * @param {Samples} samples
 */
function white({ values, channels }) {
    if (values instanceof Uint8Array) return 255;
    if (values instanceof Uint16Array) return 65535;
    return values instanceof Float32Array && channels > 2 ? 1 : undefined;
}

/**
 * The range of one channel over all these images, so that equal values look equal in each.
 * @param {Samples[]} images
 * @param {number} channel
 */
function rangeOf(images, channel) {
    let [low, high] = [Infinity, -Infinity];
    for (const { values, channels } of images) {
        for (let i = channel; i < values.length; i += channels) {
            if (!Number.isFinite(values[i])) continue;
            low = Math.min(low, values[i]);
            high = Math.max(high, values[i]);
        }
    }
    return low < high ? [low, high] : [0, 1];
}

/**
 * @param {Samples} image
 * @param {Samples[]} all
 */
function toBitmap(image, all) {
    const { width, height, channels, values } = image;
    const full = white(image);
    const alike = all.filter((other) => !white(other) && other.channels === channels);
    const rgba = new Uint8ClampedArray(4 * width * height);
    for (let c = 0; c < 4; ++c) {
        const source = channels === 1 && c < 3 ? 0 : c;
        const present = source < channels && (c < 3 || full);
        const [low, high] = full || !present ? [0, full ?? 1] : rangeOf(alike, source);
        const absent = c === 3 ? 255 : 0;
        for (let i = 0; i < width * height; ++i) {
            rgba[4 * i + c] = present ? (255 * (values[i * channels + source] - low)) / (high - low) : absent;
        }
    }
    return createImageBitmap(new ImageData(rgba, width, height));
}

/**
 * @param {import('golden/web/checks.js').Check} check
 * @returns {Promise<Pictures>}
 */
export async function loadPictures(check) {
    const all = await Promise.all(Object.values(check.pictures).map(decodeSamples));
    const pictures = await Promise.all(all.map(async (image) => ({ ...image, bitmap: await toBitmap(image, all) })));
    return Object.fromEntries(Object.keys(check.pictures).map((name, i) => [name, pictures[i]]));
}
