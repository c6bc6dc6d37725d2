// The exact samples in a PNG that Quadrille wrote. The browser's own decoder would premultiply
// alpha, keep 8 bits, and show only the preview of floats.
import { decodeBytes } from 'page/web/data.js';

/**
 * @typedef {object} Samples
 * @property {number} width
 * @property {number} height
 * @property {number} channels
 * @property {Uint8Array | Uint16Array | Float32Array | Uint32Array | Int32Array} values
 */

/** @param {Uint8Array<ArrayBuffer>[]} parts A zlib stream. */
function inflate(parts) {
    const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Response(stream).arrayBuffer();
}

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {string} type
 */
function chunksOf(file, type) {
    const view = new DataView(file.buffer);
    const found = [];
    for (let at = 8; at < file.length; at += 12 + view.getUint32(at)) {
        if (String.fromCharCode(...file.subarray(at + 4, at + 8)) === type) {
            found.push(file.subarray(at + 8, at + 8 + view.getUint32(at)));
        }
    }
    return found;
}

/**
 * @param {string} base64
 * @returns {Promise<Samples>}
 */
export async function decodeSamples(base64) {
    const file = decodeBytes(base64);
    const header = new DataView(file.buffer, 16);
    const [width, height, bits] = [header.getUint32(0), header.getUint32(4), header.getUint8(8)];

    const [wide] = chunksOf(file, 'quAD');
    if (wide) {
        const [letter, digit] = String.fromCharCode(...wide.subarray(0, 2));
        const Type = letter === 'f' ? Float32Array : letter === 'u' ? Uint32Array : Int32Array;
        const values = new Type(await inflate([wide.subarray(2)]));
        return { width, height, channels: Number(digit), values };
    }

    // Every row starts with a byte that names the Sub filter: add the pixel to the left.
    const rows = new Uint8Array(await inflate(chunksOf(file, 'IDAT')));
    const step = bits / 2;
    const size = width * step;
    const swap = bits === 16 ? 1 : 0; // PNG's samples are big-endian.
    const bytes = new Uint8Array(size * height);
    for (let y = 0; y < height; ++y) {
        for (let i = 0, to = y * size; i < size; ++i, ++to) {
            bytes[to] = rows[y * (size + 1) + 1 + (i ^ swap)] + (i < step ? 0 : bytes[to - step]);
        }
    }
    return { width, height, channels: 4, values: swap ? new Uint16Array(bytes.buffer) : bytes };
}

/**
 * The pixel as text, or nothing if it lies outside.
 * @param {Samples} samples
 * @param {number} x
 * @param {number} y
 */
export function spell({ width, height, channels, values }, x, y) {
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    const start = (y * width + x) * channels;
    const digits = values instanceof Float32Array ? 9 : 10;
    const numbers = Array.from(values.subarray(start, start + channels), (value) =>
        Object.is(value, -0) ? '-0' : `${Number(value.toPrecision(digits))}`);
    return channels === 1 ? numbers[0] : `(${numbers.join(', ')})`;
}
