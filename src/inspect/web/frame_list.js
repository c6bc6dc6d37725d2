// The list of passes and draws, and the page's heading.
import { allDraws, passes, suspects, title } from 'inspect/web/frame.js';
import { longTable } from 'inspect/web/long_table.js';
import { chooseDraw, state, update } from 'inspect/web/state.js';
import { counted, drawName, integer, passName } from 'inspect/web/text.js';
import { label } from 'inspect/web/widgets.js';
import { byId, fill, h } from 'page/web/dom.js';

const entries = passes.flatMap((pass) =>
    [undefined, ...pass.draws].map((draw) => ({ pass, draw })),
);

const chosenEntry = () =>
    entries.findIndex(({ pass, draw }) => pass === state.pass && draw === state.draw);

/** @param {number} step */
export function stepThroughFrame(step) {
    const entry = entries[chosenEntry() + step];
    if (entry) chooseDraw(entry.pass, entry.draw);
}

/** @param {number} row */
function cells(row) {
    const { pass, draw } = entries[row];
    if (!draw) {
        return [
            h(
                'div',
                { class: 'entry pass' },
                label(passName(pass)),
                h('span', { class: 'muted' }, `${pass.width}×${pass.height}`),
            ),
        ];
    }
    const note = draw.lostAt
        ? h('span', { class: 'bad', title: `Lost at: ${draw.lostAt}` }, 'lost')
        : draw.warnings.length > 0
          ? h('span', { class: 'warning', title: draw.warnings[0] }, 'check')
          : h(
                'span',
                { class: 'muted', title: counted(draw.primitives, draw.noun) },
                integer(draw.primitives),
            );
    return [
        h(
            'div',
            { class: 'entry' },
            draw.label && h('span', { class: 'muted' }, draw.index),
            label(drawName(draw)),
            note,
        ),
    ];
}

export function mountFrameList() {
    document.title = `${title} – Quadrille inspector`;
    fill(byId('title', HTMLElement), label(title));
    const total = (/** @type {'primitives' | 'fragments'} */ key) =>
        allDraws.reduce((sum, { draw }) => sum + draw[key], 0);
    fill(
        byId('totals', HTMLElement),
        [
            counted(passes.length, 'pass', 'passes'),
            counted(allDraws.length, 'draw'),
            counted(total('primitives'), 'primitive'),
            counted(total('fragments'), 'fragment'),
        ].join(' · '),
    );

    const lost = allDraws.filter(({ draw }) => draw.lostAt).length;
    const why = byId('why', HTMLButtonElement);
    const [text, tone] =
        lost > 0
            ? [`${counted(lost, 'draw')} drew nothing: why?`, 'bad']
            : suspects.length > 0
              ? [`${counted(suspects.length, 'draw')} may be wrong: why?`, 'warning']
              : ['Why is nothing drawn?', ''];
    fill(why, text);
    why.className = tone;
    why.onclick = () => update({ drawTab: 'Why is nothing drawn?', pictureOnly: false });

    const list = longTable('Passes and draws', ['pass', 'draw'], () => ({
        head: [],
        count: entries.length,
        cells,
        chosen: chosenEntry(),
        choose: (row) => chooseDraw(entries[row].pass, entries[row].draw),
    }));
    fill(byId('frame', HTMLElement), h('div', { class: 'dock-head' }, h('h2', {}, 'Frame')), list);
}
