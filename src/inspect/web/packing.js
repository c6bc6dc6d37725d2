// Unpacking what page/packing.cpp packed.
import { decodeBytes } from 'page/web/data.js';

/** @import { Chunk, Packed } from 'inspect/web/format' */

/** In place of an index, where there is nothing to point to. */
export const noIndex = 0xffffffff;

/** @param {Packed} text */
export function inflate(text) {
    const compressed = new Blob([decodeBytes(text)]).stream();
    return new Response(compressed.pipeThrough(new DecompressionStream('deflate')));
}

/**
 * Remembers the answers to the last `count` different questions.
 * @template Key, Value
 * @param {number} count
 * @param {(key: Key) => Value} compute
 * @returns {(key: Key) => Value}
 */
export function remembering(count, compute) {
    const answers = new Map();
    return (key) => {
        const answer = answers.get(key) ?? compute(key);
        answers.delete(key);
        answers.set(key, answer);
        if (answers.size > count) answers.delete(answers.keys().next().value);
        return answer;
    };
}

/**
 * @param {Packed} text
 * @param {number} size Bytes in each element.
 */
async function unpack(text, size) {
    const planes = new Uint8Array(await inflate(text).arrayBuffer());
    const bytes = new Uint8Array(planes.length);
    for (let plane = 0, from = 0; plane < size; ++plane) {
        for (let to = plane, byte = 0; to < bytes.length; to += size) {
            bytes[to] = byte = (byte + planes[from++]) & 0xff;
        }
    }
    return bytes.buffer;
}

/** Callers share the result, so must not change it. */
export const unpackBytes = remembering(
    8,
    async (/** @type {Packed} */ text) => new Uint8Array(await unpack(text, 1)),
);

/** Likewise. */
export const unpackWords = remembering(
    32,
    async (/** @type {Packed} */ text) => new Uint32Array(await unpack(text, 4)),
);

const unpackRows = remembering(64, async (/** @type {Chunk} */ chunk) => {
    const columns = new Float64Array(await unpack(chunk.text, 8));
    /** @type {number[][]} */
    const rows = Array.from({ length: chunk.rows }, () => []);
    let unfinished = [...rows.keys()];
    for (let column = 0, from = chunk.rows; from < columns.length; ++column) {
        unfinished = unfinished.filter((row) => columns[row] > column);
        for (const row of unfinished) rows[row].push(columns[from++]);
    }
    return rows;
});

/**
 * Nothing, if the table ends before it.
 * @param {Chunk[]} table
 * @param {number} index
 */
export async function rowOf(table, index) {
    for (const chunk of table) {
        if (index < chunk.rows) return (await unpackRows(chunk))[index];
        index -= chunk.rows;
    }
    return undefined;
}

/** @param {Chunk[]} table */
export const lengthOf = (table) => table.reduce((rows, chunk) => rows + chunk.rows, 0);

export const allRowsOf = remembering(8, async (/** @type {Chunk[]} */ table) =>
    (await Promise.all(table.map(unpackRows))).flat(),
);

/** Takes a row's numbers from the front. */
export class Reader {
    #row;
    #at = 0;

    constructor(/** @type {number[]} */ row = []) {
        this.#row = row;
    }

    next() {
        return this.#row[this.#at++];
    }

    take(count = this.#row.length - this.#at) {
        return this.#row.slice(this.#at, (this.#at += count));
    }

    /**
     * Calls `read` until the row is used up.
     * @template T
     * @param {() => T} read
     */
    repeat(read) {
        const results = [];
        while (this.#at < this.#row.length) results.push(read());
        return results;
    }
}

/**
 * How many of a draw's rows the page has.
 * @param {Chunk[]} table
 * @param {number} first
 * @param {number} count
 */
export const rowsKept = (table, first, count) =>
    Math.max(0, Math.min(count, lengthOf(table) - first));
