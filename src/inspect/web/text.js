// Numbers and names, as the page writes them.
import { noIndex } from 'inspect/web/packing.js';
import { state } from 'inspect/web/state.js';

/** @import { Field, Region } from 'inspect/web/format' */
/** @import { Draw, Pass } from 'inspect/web/frame.js' */

const grouped = new Intl.NumberFormat('en');

/** @param {number} value */
export const integer = (value) => grouped.format(value);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun, plural = `${noun}s`) =>
    `${integer(count)} ${count === 1 ? noun : plural}`;

/**
 * Only none is 0%, and only all is 100%.
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
    if (part === 0 || part === whole) return part === 0 ? '0%' : '100%';
    const rounded = Math.round((100 * part) / whole);
    return rounded === 0 ? '<1%' : rounded === 100 ? '>99%' : `${rounded}%`;
}

/**
 * With the fewest digits that tell it from every other float.
 * @param {number} value
 */
export function exact(value) {
    if (Number.isSafeInteger(value) && Math.abs(value) < 2 ** 32)
        return Object.is(value, -0) ? '-0' : String(value);
    for (let digits = 1; digits < 9; ++digits) {
        const rounded = Number(value.toPrecision(digits));
        if (Math.fround(rounded) === Math.fround(value)) return String(rounded);
    }
    return String(Number(value.toPrecision(9)));
}

/**
 * To four digits, unless the reader asked for all.
 * @param {number} value
 * @param {Field['type']} type
 */
export function scalar(value, type = 'f32') {
    if (type === 'bool') return String(value !== 0);
    const size = Math.abs(value);
    if (state.precise || !Number.isFinite(value) || (Number.isInteger(value) && size < 2 ** 32))
        return exact(value);
    if (size < 1e-3 || size >= 1e7) return value.toExponential(2);
    return String(Number(size >= 100 ? value.toFixed(2) : value.toPrecision(4)));
}

/** @param {Pass} pass */
export const passName = (pass) => pass.label || `Pass ${pass.index}`;

/** @param {Draw} draw */
export const drawName = (draw) => draw.label || `Draw ${draw.index}`;

/**
 * With its texture's label, if that has one.
 * @param {Pass} pass
 * @param {number} index
 */
export function attachmentName(pass, index) {
    const { name, isDepth } = pass.attachments[index];
    return `${isDepth ? 'Depth' : `Colour ${index}`} ${name.match(/".*"/s) ?? ''}`.trim();
}

/** @param {{ x: number, y: number }} pixel */
export const pixelName = ({ x, y }) => `(${x}, ${y})`;

/** @param {Region} region */
export const regionName = (region) => `${region.width}×${region.height} at ${pixelName(region)}`;

/**
 * As in C++: "Flat<UVec2>".
 * @param {Field} field
 */
export function typeName(field) {
    const wrappers = ['Flat', 'Linear', 'Centroid', 'PerSample'];
    return field.tags.reduce(
        (name, tag) => (wrappers.includes(tag) ? `${tag}<${name}>` : tag),
        field.typeName,
    );
}

/**
 * C++ does not give away the names of fields, so they are numbered.
 * @param {number} index In what the vertex shader returns.
 */
export const variableName = (index) => (index === 0 ? 'position' : `variable ${index}`);

/**
 * @param {Draw} draw
 * @param {number} site
 */
export function siteName(draw, site) {
    const { file, line } = draw.sites[site];
    return `${file.split(/[/\\]/).at(-1)}:${line}`;
}

/**
 * The steps that `step` runs inside, outermost first, and then itself.
 * @param {Draw} draw
 * @param {number} step
 * @returns {string[]}
 */
export function stepNames(draw, step) {
    if (step === noIndex) return [];
    const { kind, parent, order } = draw.steps[step];
    return [...stepNames(draw, parent), kind === 'iteration' ? `iteration ${order}` : kind];
}
