// What each `branch` and `loop` cost the chosen draw.
import { counted, integer, siteName } from 'inspect/web/text.js';
import { idleShare, modelNote } from 'inspect/web/warp_view.js';
import { warpTotals } from 'inspect/web/warps.js';
import { badge, hint, live, table } from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { State } from 'inspect/web/state.js' */

/** @param {State} now */
async function describeDraw({ pass, draw, warpSize }) {
    if (!draw) return [hint('Choose a draw.')];
    if (draw.steps.length === 0) {
        return [
            hint(
                badge('not recorded', 'muted'),
                ' This draw reached no branch() or loop(). An if or a for cannot be seen, so it may have diverged.',
            ),
        ];
    }
    const { uniform, diverged, notRecorded, cost, sites } = await warpTotals(pass, warpSize, draw);
    const rows = sites.map((site) => [
        h('code', {}, siteName(draw, site.site)),
        ...[site.warps, site.diverged, site.cost.steps, site.cost.idle].map(integer),
        idleShare(site.cost),
    ]);
    const warps = uniform + diverged + notRecorded;
    if (warps === 0)
        return [hint(badge('not recorded', 'muted'), ' This draw has no warp in the lane detail.')];
    return [
        h(
            'p',
            { class: 'hint', id: 'warp-totals' },
            `In the lane detail, ${integer(diverged)} of ${counted(warps, 'warp')} of ${warpSize} lanes diverged`,
            notRecorded > 0 && `, and ${integer(notRecorded)} went unrecorded`,
            `. Lanes waited for ${idleShare(cost)} of their steps.`,
        ),
        table(
            'Branches and loops',
            ['Where', 'Warps', 'Diverged', 'Steps', 'Idle lane-steps', 'Idle'],
            rows,
        ),
    ];
}

export const divergencePanel = () =>
    h('div', {}, live(['draw', 'warpSize'], describeDraw), modelNote());
