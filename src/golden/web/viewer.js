// The views of one check's images, and their controls.
import { Camera } from 'golden/web/camera.js';
import { Pane } from 'golden/web/pane.js';
import { loadPictures } from 'golden/web/pictures.js';
import { spell } from 'golden/web/samples.js';
import { byId, fill, h } from 'page/web/dom.js';

/** @typedef {import('golden/web/checks.js').Check} Check */
/** @typedef {import('golden/web/checks.js').PictureName} PictureName */

/** @type {Record<string, PictureName[]>} The pictures that each view needs. */
const views = {
    'Side by side': [],
    Slider: ['expected', 'actual'],
    Blink: ['expected', 'actual'],
    Diff: ['diff'],
};

const section = byId('viewer', HTMLElement);
const split = byId('split', HTMLInputElement);
const pause = byId('pause', HTMLButtonElement);
const closest = byId('closest', HTMLButtonElement);

const camera = new Camera();
/** @type {Check | undefined} */
let check;
/** @type {import('golden/web/pictures.js').Pictures} */
let pictures = {};
/** @type {import('golden/web/camera.js').Point | undefined} */
let pointed;
let chosenView = 'Side by side';
let blinkShowsActual = false;
let paused = matchMedia('(prefers-reduced-motion)').matches;

const panes = [0, 1, 2].map(() => new Pane(camera, {
    moved: draw,
    pointed: (pixel) => update(() => (pointed = pixel)),
    slid: (fraction) => update(() => (split.valueAsNumber = fraction)),
}));
const viewButtons = Object.keys(views).map((name, i) =>
    h('button', { title: `Key ${i + 1}`, onclick: () => update(() => (chosenView = name)) }, name));

/** @param {() => unknown} change */
function update(change) {
    change();
    draw();
}

/** @param {string} view */
function isPossible(view) {
    return views[view].every((name) => pictures[name]);
}

/**
 * What each pane shows.
 * @param {string} view
 * @returns {PictureName[][]}
 */
function layout(view) {
    if (view === 'Blink') return [[blinkShowsActual ? 'actual' : 'expected']];
    if (view !== 'Side by side') return [views[view]];
    return /** @type {PictureName[][]} */ ([['expected'], ['actual'], ['diff']]).filter(([name]) => pictures[name]);
}

function readout() {
    if (!pointed) return 'Point at a pixel for its values. Drag to move, and scroll to zoom.';
    const { x, y } = pointed;
    const values = /** @type {PictureName[]} */ (['expected', 'actual']).flatMap((name) => {
        const text = pictures[name] && spell(pictures[name], x, y);
        return text ? [`${name} ${text}`] : [];
    });
    return values.length > 0 ? [`(${x}, ${y})`, ...values].join('   ') : '';
}

function draw() {
    const all = Object.values(pictures);
    section.hidden = all.length === 0;
    if (section.hidden) return;

    const view = isPossible(chosenView) ? chosenView : 'Side by side';
    for (const [i, name] of Object.keys(views).entries()) {
        viewButtons[i].disabled = !isPossible(name);
        viewButtons[i].ariaPressed = `${name === view}`;
    }
    split.hidden = view !== 'Slider';
    pause.hidden = view !== 'Blink';
    pause.ariaPressed = `${paused}`;
    closest.disabled = !check?.largest;
    fill(byId('readout', HTMLElement), readout());

    const shown = layout(view);
    for (const [i, pane] of panes.entries()) {
        pane.element.hidden = i >= shown.length;
        pane.label((shown[i] ?? []).map((name) => `${name}, ${pictures[name]?.width}×${pictures[name]?.height}`));
    }
    if (camera.fits) {
        const width = Math.max(...all.map((picture) => picture.width));
        camera.fit({ width, height: Math.max(...all.map((picture) => picture.height)) }, panes[0].size);
    }
    fill(byId('zoom', HTMLOutputElement), `${Math.round(100 * camera.zoom)}%`);
    for (const [i, names] of shown.entries()) {
        panes[i].draw({
            pictures: names.map((name) => pictures[name]),
            split: split.valueAsNumber,
            outline: names[0] === 'diff' ? check?.bounds : undefined,
            pointed,
        });
    }
}

/** @param {Check | undefined} next */
export async function showPictures(next) {
    check = next;
    update(() => (pictures = {}));
    const loaded = next ? await loadPictures(next) : {};
    if (check !== next) return;
    camera.fits = true;
    pointed = undefined;
    update(() => (pictures = loaded));
}

/** @param {number} index */
export function chooseView(index) {
    viewButtons[index]?.click();
}

/** @type {Record<string, () => unknown>} */
const actions = {
    'zoom-in': () => camera.magnify(2),
    'zoom-out': () => camera.magnify(0.5),
    fit: () => (camera.fits = true),
    pause: () => (paused = !paused),
    closest: () => {
        pointed = check?.largest;
        if (pointed) camera.look({ x: pointed.x + 0.5, y: pointed.y + 0.5 }, Math.max(camera.zoom, 32));
    },
};
for (const [id, action] of Object.entries(actions)) {
    byId(id, HTMLButtonElement).addEventListener('click', () => update(action));
}
split.addEventListener('input', draw);
fill(byId('views', HTMLElement), viewButtons);
fill(byId('panes', HTMLElement), panes.map((pane) => pane.element));
new ResizeObserver(draw).observe(byId('panes', HTMLElement));
setInterval(() => {
    if (chosenView === 'Blink' && !paused) update(() => (blinkShowsActual = !blinkShowsActual));
}, 500);
