// The keyboard, and the dialog that lists it.
import { canvas, fit, movePixel, zoom, zoomToLanes } from 'inspect/web/camera.js';
import { stepThroughFrame } from 'inspect/web/frame_list.js';
import { stepThroughHistory } from 'inspect/web/history.js';
import { state, update, whileBusy } from 'inspect/web/state.js';
import { stepThroughOverlays, toggle } from 'inspect/web/toolbar.js';
import { goToNextDiverged } from 'inspect/web/warp_view.js';
import { hint, table } from 'inspect/web/widgets.js';
import { byId, fill, h } from 'page/web/dom.js';

const help = byId('help', HTMLDialogElement);

/** @type {(dx: number, dy: number) => (event: KeyboardEvent) => void} */
const move =
    (dx, dy) =>
    ({ shiftKey }) =>
        movePixel(dx * (shiftKey ? 8 : 1), dy * (shiftKey ? 8 : 1));

/** @type {[string, Record<string, (event: KeyboardEvent) => void>][]} */
const commands = [
    [
        'The next pixel; with Shift, eight on',
        { '←': move(-1, 0), '→': move(1, 0), '↑': move(0, -1), '↓': move(0, 1) },
    ],
    [
        'The previous or next draw',
        { '[': () => stepThroughFrame(-1), ']': () => stepThroughFrame(1) },
    ],
    [
        "The previous or next fragment in the pixel's history",
        { ',': () => stepThroughHistory(-1), '.': () => stepThroughHistory(1) },
    ],
    [
        'Zoom to fit, in, out, or to the lanes',
        { '+': () => zoom(2), '-': () => zoom(1 / 2), z: zoomToLanes, 0: fit },
    ],
    [
        'The next or previous overlay',
        { o: () => stepThroughOverlays(1), O: () => stepThroughOverlays(-1) },
    ],
    [
        'The next attachment',
        { a: () => update({ attachment: (state.attachment + 1) % state.pass.attachments.length }) },
    ],
    [
        'Edges, samples, quads, warps',
        {
            e: () => toggle('edges'),
            s: () => toggle('samples'),
            q: () => toggle('quads'),
            w: () => toggle('warps'),
        },
    ],
    [
        'Warps of 16, 32 or 64 lanes',
        {
            l: () =>
                update({ warpSize: state.warpSize === 64 ? 16 : 2 * state.warpSize, step: -1 }),
        },
    ],
    ['The next warp that diverged', { n: () => whileBusy(goToNextDiverged()) }],
    [
        'The tabs, from left to right',
        Object.fromEntries([...Array(9).keys()].map((i) => [i + 1, () => showTab(i)])),
    ],
    ['Every digit of each float', { d: () => toggle('precise') }],
    ['The picture alone', { f: () => toggle('pictureOnly') }],
    ['Back to the picture', { Escape: () => canvas.focus() }],
    ['This list', { '?': () => help.showModal() }],
];

/** @param {number} index */
function showTab(index) {
    update({ pictureOnly: false });
    /** @type {HTMLElement} */ (document.querySelectorAll('[role=tab]')[index]).click();
}

/** @type {Record<string, string>} */
const spellings = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓', '=': '+' };

/** @param {KeyboardEvent} event */
function belongsToFocus({ key, target }) {
    if (key === 'Escape' || !(target instanceof Element)) return false;
    const usesArrows = 'select, [role=grid], [role=grid] *, [role=tab], [role=tabpanel]';
    return target.matches('input') || (key.startsWith('Arrow') && target.matches(usesArrows));
}

/** @param {KeyboardEvent} event */
function press(event) {
    // Many layouts type brackets with AltGr, which also reports Ctrl and Alt.
    const isShortcut =
        (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    if (isShortcut || help.open || belongsToFocus(event)) return;
    const key = spellings[event.key] ?? event.key;
    const command = commands.find(([, keys]) => Object.hasOwn(keys, key))?.[1][key];
    if (!command) return;
    event.preventDefault();
    command(event);
}

export function mountKeys() {
    const rows = commands.map(([meaning, keys]) => [
        Object.keys(keys).map((key) => h('kbd', {}, key)),
        meaning,
    ]);
    fill(
        help,
        h(
            'form',
            { method: 'dialog', class: 'dock-head' },
            h('h2', {}, 'Keys'),
            h('button', {}, 'Close'),
        ),
        table('Keys', [], rows),
        hint(
            'Tab moves between panels, and the arrow keys move within a table. Enter zooms to a primitive. Drag to pan, and scroll to zoom.',
        ),
    );
    byId('show-help', HTMLElement).onclick = () => help.showModal();
    document.addEventListener('keydown', press);
}
