// Puts each view in its place.
import { mountCamera } from 'inspect/web/camera.js';
import { divergencePanel } from 'inspect/web/divergence_view.js';
import { statePanel, summaryPanel, whyPanel } from 'inspect/web/draw_summary.js';
import { passes } from 'inspect/web/frame.js';
import { mountFrameList } from 'inspect/web/frame_list.js';
import { mountHistory } from 'inspect/web/history.js';
import { mountKeys } from 'inspect/web/keys.js';
import { mountPicture } from 'inspect/web/picture_view.js';
import { primitivePanel } from 'inspect/web/primitive_table.js';
import { quadPanel } from 'inspect/web/quad_view.js';
import { showPrimitive, watch } from 'inspect/web/state.js';
import { testsPanel } from 'inspect/web/tests_view.js';
import { mountToolbar } from 'inspect/web/toolbar.js';
import { vertexPanel } from 'inspect/web/vertex_table.js';
import { warpPanel } from 'inspect/web/warp_view.js';
import { hint, link, live, mountTabs } from 'inspect/web/widgets.js';
import { byId, fill } from 'page/web/dom.js';

function mountDocks() {
    mountTabs(byId('draw-dock', HTMLElement), 'drawTab', {
        Summary: summaryPanel(),
        State: statePanel(),
        Vertices: vertexPanel(),
        Primitives: primitivePanel(),
        Divergence: divergencePanel(),
        'Why is nothing drawn?': whyPanel(),
    });
    const source = live(['fragment'], ({ fragment }) => {
        if (!fragment) return [];
        const { draw, primitive } = fragment.quad;
        return [
            link(`${draw.noun} ${primitive} of draw ${draw.index}`, () =>
                showPrimitive(draw, primitive),
            ),
        ];
    });
    mountTabs(
        byId('lane-dock', HTMLElement),
        'laneTab',
        { Tests: testsPanel(), Quad: quadPanel(), Warp: warpPanel() },
        source,
    );
    watch(['pictureOnly'], ({ pictureOnly }) =>
        document.body.classList.toggle('picture-only', pictureOnly),
    );
}

if (passes.length === 0) {
    fill(
        document.body,
        hint('Nothing was recorded: no pass ran on the thread that called inspect().'),
    );
} else {
    mountFrameList();
    mountToolbar();
    mountCamera();
    mountPicture();
    mountHistory();
    mountDocks();
    mountKeys();
}
