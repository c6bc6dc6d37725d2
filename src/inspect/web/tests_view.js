// One fragment's way from the shader to the attachments: each test, then the blend.
import { colorsOf, laneOf } from 'inspect/web/quads.js';
import { attachmentName, exact } from 'inspect/web/text.js';
import {
    badge,
    hint,
    label,
    live,
    noFragment,
    outcomeBadge,
    swatch,
    table,
    vector,
} from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { Draw, Pass } from 'inspect/web/frame.js' */
/** @import { Sample } from 'inspect/web/quads.js' */
/** @import { State } from 'inspect/web/state.js' */
/** @import { Child } from 'page/web/dom.js' */

/** @type {Record<string, string>} */
const signs = {
    less: '<',
    equal: '=',
    less_equal: '≤',
    greater: '>',
    not_equal: '≠',
    greater_equal: '≥',
};

/** @param {boolean} passed */
const mark = (passed) => (passed ? badge('passed', 'good') : badge('failed', 'bad'));

/**
 * Depths are never rounded, since the last digit can decide the test.
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {Sample} sample
 * @returns {(Child | Child[])[][]}
 */
function testRows(pass, draw, sample) {
    const { outcome, depth, depthBefore, depthAfter, stencilBefore, stencilAfter } = sample;
    if (outcome === 'discarded') return [['Discard', 'The shader discarded it.']];
    if (outcome === 'masked')
        return [['Sample mask', 'SampleMask or alpha to coverage removed it.']];
    const rows = [];
    if (draw.hasStencil) {
        rows.push([
            'Stencil test',
            [
                mark(outcome !== 'stencil failed'),
                ` reference ${draw.stencilReference}, stored ${stencilBefore}`,
            ],
        ]);
        rows.push(['Stencil after', stencilAfter]);
    }
    if (
        outcome !== 'stencil failed' &&
        pass.attachments.some(({ isDepth, format }) => isDepth && format !== 'stencil8')
    ) {
        const sign = signs[draw.depthCompare] ?? `(${draw.depthCompare})`;
        rows.push([
            'Depth test',
            [mark(outcome === 'passed'), ` ${exact(depth)} ${sign} stored ${exact(depthBefore)}`],
        ]);
        rows.push(['Depth after', exact(depthAfter)]);
    }
    return rows;
}

/**
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {Sample} sample
 * @param {number[][]} colors What the shader returned.
 */
function blendRows(pass, draw, sample, colors) {
    return colors.slice(0, sample.after.length).flatMap((source, i) => {
        const { format } = pass.attachments[i];
        const color = (/** @type {number[]} */ value) =>
            h('span', { class: 'texel' }, swatch(value, format), vector(value));
        /** @type {(Child | Child[])[][]} */
        const rows = [
            [
                'Returned',
                [
                    color(source),
                    sample.after.length > 1 &&
                        h('span', { class: 'muted' }, ' for ', label(attachmentName(pass, i))),
                ],
            ],
        ];
        if (sample.outcome !== 'passed') return rows;
        return [
            ...rows,
            ['Destination', color(sample.before[i])],
            ['Blend', draw.blends[i]],
            ['Result', color(sample.after[i])],
        ];
    });
}

/** @param {State} now */
async function build(now) {
    const { pass, fragment } = now;
    if (!fragment) return noFragment(now, 'its tests and its blend');
    const { draw } = fragment.quad;
    const lane = await laneOf(pass, fragment);
    if (lane.samples.length === 0) {
        return [
            hint(
                'A helper lane. The primitive misses this pixel but covers another in its quad, ',
                'which needs this one for derivatives. It meets no test, and writes nothing.',
            ),
        ];
    }
    return lane.samples.map((sample) =>
        h(
            'section',
            { class: 'sample' },
            pass.samples > 1 && h('h3', {}, `Sample ${sample.sample} `, outcomeBadge([sample])),
            table(
                `Sample ${sample.sample}`,
                [],
                [
                    ...testRows(pass, draw, sample),
                    ...blendRows(pass, draw, sample, colorsOf(draw, lane)),
                ],
            ),
        ),
    );
}

export const testsPanel = () => live(['pixel', 'fragment', 'precise'], build);
