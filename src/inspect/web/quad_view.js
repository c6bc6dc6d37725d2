// The chosen fragment's quad: a column for each lane, then the derivatives between them.
import { readFields } from 'inspect/web/geometry.js';
import { noIndex, Reader } from 'inspect/web/packing.js';
import { fragmentOf, laneOf } from 'inspect/web/quads.js';
import { chooseFragment } from 'inspect/web/state.js';
import { counted, pixelName, stepNames, typeName, variableName } from 'inspect/web/text.js';
import { hint, label, live, noFragment, number, outcomeBadge } from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { Field } from 'inspect/web/format' */
/** @import { Draw } from 'inspect/web/frame.js' */
/** @import { Lane } from 'inspect/web/quads.js' */
/** @import { State } from 'inspect/web/state.js' */
/**
 * One scalar or vector, in each lane that has it.
 * @typedef {object} Value
 * @property {string} name
 * @property {string} note
 * @property {Field['type']} type
 * @property {(number[] | undefined)[]} lanes
 * @property {ArrayLike<string>} [components] Their names.
 * @property {boolean} [hasDerivatives]
 */

/**
 * Lanes may skip a probe, so they are matched by name, step, and how often it has come before.
 * @param {Draw} draw
 * @param {Lane[]} lanes
 * @returns {Value[]}
 */
function probedValues(draw, lanes) {
    /** @type {Map<string, { probe: number, step: number, lanes: number[][][] }>} */
    const calls = new Map();
    lanes.forEach(({ probes }, lane) => {
        const seen = new Map();
        for (const { probe, step, values } of probes) {
            if (draw.probes[probe].isTextureRead) continue;
            const place = `${probe} ${step}`;
            seen.set(place, (seen.get(place) ?? 0) + 1);
            const key = `${place} ${seen.get(place)}`;
            const call = calls.get(key) ?? { probe, step, lanes: [] };
            call.lanes[lane] = readFields(draw.probes[probe].fields, new Reader(values));
            calls.set(key, call);
        }
    });
    return [...calls.values()].flatMap((call) => {
        const { name, fields } = draw.probes[call.probe];
        const inside = stepNames(draw, call.step).filter(
            (step) => step !== 'branch' && step !== 'loop',
        );
        return fields.map((field, i) => ({
            name: fields.length > 1 ? `${name}, field ${i}` : name,
            note: ['probe', ...inside].join(' › '),
            type: field.type,
            lanes: lanes.map((_, lane) => call.lanes[lane]?.[i]),
            hasDerivatives: true,
        }));
    });
}

/**
 * For each texture, a row for each run of reads in which no lane's level changed.
 * @param {Draw} draw
 * @param {Lane[]} lanes
 * @returns {Value[]}
 */
function mipLevels(draw, lanes) {
    return draw.probes.flatMap(({ name, isTextureRead }, site) => {
        if (!isTextureRead) return [];
        const levels = lanes.map(({ probes }) =>
            probes
                .filter(({ probe }) => probe === site)
                .flatMap(({ count, values }) => Array(count).fill(values[0])),
        );
        const reads = Math.max(...levels.map(({ length }) => length));
        const starts = [...Array(reads).keys()].filter((read) =>
            levels.some((lane) => lane[read] !== lane[read - 1]),
        );
        return {
            name: `mip level of ${name}`,
            note: counted(reads, 'read'),
            type: 'f32',
            components: starts.map((start, i) => `×${(starts[i + 1] ?? reads) - start}`),
            lanes: levels.map((lane) => starts.map((start) => lane[start])),
        };
    });
}

/**
 * What the shader's author asked for comes first, and what the engine noted comes last.
 * @param {Draw} draw
 * @param {Lane[]} lanes
 * @returns {Value[]}
 */
function valuesOf(draw, lanes) {
    const listed = (/** @type {Field} */ field) => ({ note: typeName(field), type: field.type });
    return [
        ...probedValues(draw, lanes),
        {
            name: 'barycentrics',
            note: '',
            type: 'f32',
            components: '012',
            lanes: lanes.map((lane) => lane.barycentrics),
        },
        ...draw.variables.map((field, i) => ({
            name: variableName(i),
            ...listed(field),
            lanes: lanes.map((lane) => lane.inputs[i]),
            hasDerivatives: true,
        })),
        ...draw.outputs.map((field, i) => ({
            name: `output ${i}`,
            ...listed(field),
            lanes: lanes.map((lane) => lane.outputs[i]),
        })),
        ...mipLevels(draw, lanes),
    ];
}

/**
 * @param {Value} value
 * @param {string[]} classes For each lane's column.
 */
function rowsOf({ name, note, type, lanes, components = 'xyzw', hasDerivatives }, classes) {
    const length = Math.max(...lanes.map((lane) => lane?.length ?? 0));
    const rows = Array.from({ length }, (_, component) => {
        const values = lanes.map((lane) => lane?.at(component));
        // Coarse, as dpdx and dpdy are: along the top row, and down the left column.
        const derivatives = [values[1], values[2]].map(
            (other) =>
                hasDerivatives &&
                type === 'f32' &&
                other !== undefined &&
                values[0] !== undefined &&
                number(Math.fround(other - values[0])),
        );
        return h(
            'tr',
            {},
            h('th', { scope: 'row' }, length > 1 && components[component]),
            values.map((value, lane) =>
                h('td', { class: classes[lane] }, value === undefined ? '–' : number(value, type)),
            ),
            derivatives.map((derivative) => h('td', { class: 'derivative' }, derivative)),
        );
    });
    return (
        length > 0 &&
        h(
            'tbody',
            { 'aria-label': name },
            h(
                'tr',
                { class: 'name' },
                h('th', { colspan: 7, scope: 'rowgroup' }, label(name), ' ', h('code', {}, note)),
            ),
            rows,
        )
    );
}

/** @param {State} now */
async function build(now) {
    const { pass, fragment, laneTab } = now;
    if (!fragment || laneTab !== 'Quad') return noFragment(now, 'the four lanes of its quad');
    const { quad } = fragment;
    const fragments = [0, 1, 2, 3].map((lane) => fragmentOf(quad, lane));
    const lanes = await Promise.all(fragments.map((each) => laneOf(pass, each)));
    const classes = lanes.map(
        ({ samples }, i) =>
            `${samples.length === 0 ? 'helper' : ''} ${i === fragment.lane ? 'chosen' : ''}`,
    );
    const headings = fragments.map((each, i) =>
        h(
            'th',
            { scope: 'col', class: classes[i] },
            h(
                'button',
                {
                    type: 'button',
                    id: `lane-${i}`,
                    class: 'link',
                    'aria-label': `Lane ${i}, pixel ${pixelName(each)}`,
                    onclick: () => chooseFragment(each),
                },
                h('i', { class: 'place', style: `--lane: ${[270, 0, 180, 90][i]}deg` }),
                `lane ${i}`,
            ),
            outcomeBadge(lanes[i].samples),
        ),
    );
    return [
        quad.sample !== noIndex &&
            hint(`The shader runs once for each sample. This is sample ${quad.sample}.`),
        h(
            'table',
            { class: 'quad', 'aria-label': 'Lanes' },
            h(
                'thead',
                {},
                h(
                    'tr',
                    {},
                    h('td'),
                    headings,
                    h('th', { scope: 'col' }, 'dpdx'),
                    h('th', { scope: 'col' }, 'dpdy'),
                ),
            ),
            valuesOf(quad.draw, lanes).map((value) => rowsOf(value, classes)),
        ),
        quad.draw.hasFragmentShader &&
            lanes.some(({ ran }) => !ran) &&
            hint('A plain shader is not called for helpers, so they have only inputs.'),
    ];
}

export const quadPanel = () => live(['pixel', 'fragment', 'precise', 'laneTab'], build);
