// What became of a draw, stage by stage; its state; and the draws that look wrong.
import { allDraws, isSuspect, suspects } from 'inspect/web/frame.js';
import { longTable } from 'inspect/web/long_table.js';
import { chooseDraw } from 'inspect/web/state.js';
import { attachmentName, counted, drawName, integer, passName, percent } from 'inspect/web/text.js';
import { badge, hint, label, live, table } from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { StageCount } from 'inspect/web/format' */
/** @import { Draw, Pass } from 'inspect/web/frame.js' */

/**
 * A bar for each stage: what it kept, and what it removed.
 * @param {string} name
 * @param {StageCount[]} stages
 * @param {string} lostAt
 */
function funnel(name, stages, lostAt) {
    const total = stages[0].arrived;
    const part = (/** @type {string} */ kind, /** @type {number} */ count) =>
        count > 0 && h('span', { class: kind, style: `width: ${(100 * count) / total}%` });
    const rows = stages.map(({ stage, arrived, lost }) => [
        h('span', { class: stage === lostAt ? 'bad' : '' }, stage),
        h('span', { class: 'bar' }, part('kept', arrived - lost), part('lost', lost)),
        lost > 0 ? integer(lost) : '',
        integer(arrived - lost),
    ]);
    const heading = h('strong', {}, `${name}: ${integer(total)}`);
    return h('div', { class: 'funnel' }, table(name, [heading, '', 'Lost', 'Left'], rows));
}

/** @param {Draw} draw */
function verdicts({ lostAt, explanation, warnings }) {
    /** @type {(tone: string, heading: string, text: string) => HTMLElement} */
    const verdict = (tone, heading, text) =>
        h('p', { class: `verdict ${tone}` }, h('strong', {}, heading), ' ', h('span', {}, text));
    return [
        lostAt && verdict('bad', `Lost at ${lostAt}.`, explanation),
        ...warnings.map((warning) => verdict('warning', 'Warning.', warning)),
    ];
}

/** @param {Pass} pass */
function attachmentsOf(pass) {
    const rows = pass.attachments.map(({ format, isCleared }, i) => [
        label(attachmentName(pass, i)),
        format,
        isCleared ? 'cleared' : 'loaded',
    ]);
    return [
        hint(
            `${pass.width}×${pass.height}, ${counted(pass.samples, 'sample')} in each pixel, ${counted(pass.draws.length, 'draw')}.`,
        ),
        table('Attachments', ['Attachment', 'Format', 'At the start'], rows),
    ];
}

export function summaryPanel() {
    return live(['pass', 'draw'], ({ pass, draw }) => {
        if (!draw) return attachmentsOf(pass);
        const { vertices, fragments, helpers } = draw;
        return [
            ...verdicts(draw),
            hint(
                `${counted(vertices, 'vertex', 'vertices')} shaded · ${counted(fragments, 'fragment')} · `,
                `${counted(helpers, 'helper lane')}, ${percent(helpers, helpers + fragments)} of all lanes`,
            ),
            h(
                'div',
                { class: 'columns' },
                funnel('Primitives', draw.primitiveStages, draw.lostAt),
                funnel('Samples', draw.sampleStages, draw.lostAt),
            ),
        ];
    });
}

export function statePanel() {
    return live(['pass', 'draw'], ({ pass, draw }) => {
        if (!draw) return attachmentsOf(pass);
        const half = Math.ceil(draw.state.length / 2);
        return [
            h(
                'div',
                { class: 'columns' },
                table('State', [], draw.state.slice(0, half)),
                table('More state', [], draw.state.slice(half)),
            ),
        ];
    });
}

export function whyPanel() {
    if (suspects.length === 0) {
        return h(
            'div',
            {},
            hint(
                allDraws.length === 0
                    ? 'No draw ran.'
                    : 'Every draw left something in its attachments.',
            ),
        );
    }
    const explanation = live(['draw'], ({ draw }) =>
        draw && isSuspect(draw)
            ? verdicts(draw)
            : [hint('These draws left nothing to see, or have a warning. Choose one.')],
    );
    return h(
        'div',
        { class: 'stack' },
        explanation,
        longTable('Lost draws', ['draw'], (now) => ({
            head: ['Pass', 'Draw', 'Lost at', 'Why'],
            count: suspects.length,
            cells(row) {
                const { pass, draw } = suspects[row];
                return [
                    label(passName(pass)),
                    label(drawName(draw)),
                    draw.lostAt ? badge(draw.lostAt, 'bad') : badge('not lost', 'warning'),
                    draw.explanation || draw.warnings[0],
                ];
            },
            chosen: suspects.findIndex(({ draw }) => draw === now.draw),
            choose: (row) => chooseDraw(suspects[row].pass, suspects[row].draw),
        })),
    );
}
