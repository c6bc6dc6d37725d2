// Vertices and primitives, from the tables of page/draw_tables.cpp.
import { noIndex, Reader, rowOf } from 'inspect/web/packing.js';

/** @import { Field } from 'inspect/web/format' */
/** @import { Draw, Pass } from 'inspect/web/frame.js' */
/** @typedef {ReturnType<typeof readPrimitive>} Primitive */

/** In the order of `Fate`. */
export const fates = /** @type {const} */ ([
    'not finite',
    'clipped away',
    'no area',
    'culled',
    'off screen',
    'no samples',
    'drawn',
]);

/**
 * Cuts a list of scalars into one list for each field.
 * @param {Field[]} fields
 * @param {Reader} reader
 */
export const readFields = (fields, reader) => fields.map((field) => reader.take(field.components));

/**
 * Nothing, if the page had no room for it.
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {number} index A row of the draw's vertex table.
 */
export async function vertexOf(pass, draw, index) {
    const row = await rowOf(pass.tables.vertices, draw.firstVertex + index);
    const reader = new Reader(row);
    return (
        row && {
            index: reader.next(),
            instance: reader.next(),
            screen: reader.take(3),
            attributes: readFields(draw.attributes, reader),
            variables: readFields(draw.variables, reader),
        }
    );
}

/** @param {number[]} row */
export function readPrimitive([
    index,
    instance,
    fate,
    back,
    planes,
    fragments,
    helpers,
    passed,
    ...rows
]) {
    const vertices = rows.filter((row) => row !== noIndex);
    return {
        index,
        instance,
        fate: fates[fate],
        isBackFacing: back === 1,
        planes,
        fragments,
        helpers,
        passed,
        vertices,
    };
}

/**
 * Nothing, if the page had no room for it.
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {number} index
 */
export async function primitiveOf(pass, draw, index) {
    const row = await rowOf(pass.tables.primitives, draw.firstPrimitive + index);
    return row && readPrimitive(row);
}

/**
 * Its corners in pixels, after any clipping: x, y, x, y…
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {number} index
 */
export async function outlineOf(pass, draw, index) {
    return (await rowOf(pass.tables.outlines, draw.firstPrimitive + index)) ?? [];
}

/** @param {number[]} outline */
export function boundsOf(outline) {
    const [xs, ys] = [0, 1].map((axis) => outline.filter((_, i) => i % 2 === axis));
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) - x, Math.max(...ys) - y];
    return { width, height, centre: { x: x + width / 2, y: y + height / 2 } };
}
