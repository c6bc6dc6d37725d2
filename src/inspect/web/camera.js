// Zooming and panning the picture, and pointing at its pixels.
import { contains } from 'inspect/web/frame.js';
import { boundsOf } from 'inspect/web/geometry.js';
import { state, update, watch } from 'inspect/web/state.js';
import { byId } from 'page/web/dom.js';

/** @import { Pixel } from 'inspect/web/state.js' */

export const canvas = byId('picture', HTMLCanvasElement);

const margin = 12;
const largestScale = 256;
const dragThreshold = 4;
let isFitted = true;

const middleOfCanvas = () => ({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });

/**
 * Puts a point of the picture at a point of the canvas: by default, its middle.
 * @param {Pixel} point
 * @param {number} scale
 */
function place(point, scale, at = middleOfCanvas()) {
    isFitted = false;
    update({
        camera: {
            scale,
            x: Math.round(at.x - point.x * scale),
            y: Math.round(at.y - point.y * scale),
        },
    });
}

function fittingScale() {
    const { width, height } = state.pass;
    const scale = Math.min(
        (canvas.clientWidth - 2 * margin) / width,
        (canvas.clientHeight - 2 * margin) / height,
    );
    return Math.max(
        1 / largestScale,
        Math.min(largestScale, scale >= 4 ? Math.floor(scale) : scale),
    );
}

export function fit() {
    place({ x: state.pass.width / 2, y: state.pass.height / 2 }, fittingScale());
    isFitted = true;
}

/** @param {Pixel} at A point of the canvas. */
function pointUnder({ x, y }) {
    const { camera } = state;
    return { x: (x - camera.x) / camera.scale, y: (y - camera.y) / camera.scale };
}

/** @param {Pixel} pixel */
const centreOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/**
 * @param {number} factor
 * @param {Pixel} [at] The point of the canvas to hold still. By default, it centres the chosen pixel.
 */
export function zoom(factor, at) {
    const scale = Math.max(
        Math.min(1, fittingScale() / 8),
        Math.min(largestScale, state.camera.scale * factor),
    );
    place(
        !at && state.pixel ? centreOf(state.pixel) : pointUnder(at ?? middleOfCanvas()),
        scale,
        at,
    );
}

/** Near enough to see lanes and samples. */
export const zoomToLanes = () =>
    zoom(Math.round(Math.min(canvas.clientWidth, canvas.clientHeight) / 12) / state.camera.scale);

/** @param {number[]} outline */
export function zoomToOutline(outline) {
    if (outline.length === 0) return;
    const { width, height, centre } = boundsOf(outline);
    const around = (/** @type {number} */ length) => 1.2 * length + 6;
    place(
        centre,
        Math.min(canvas.clientWidth / around(width), canvas.clientHeight / around(height)),
    );
}

/**
 * Chooses the nearest pixel of the picture, and brings it into view.
 * @param {Pixel} wanted
 */
export function goTo(wanted) {
    const { pass, camera } = state;
    const pixel = {
        x: Math.max(0, Math.min(pass.width - 1, wanted.x)),
        y: Math.max(0, Math.min(pass.height - 1, wanted.y)),
    };
    const view = {
        ...pointUnder({ x: 0, y: 0 }),
        width: canvas.clientWidth / camera.scale,
        height: canvas.clientHeight / camera.scale,
    };
    update({ pixel, pointer: undefined });
    if (!contains(view, centreOf(pixel))) place(centreOf(pixel), camera.scale);
}

/**
 * The first press chooses the middle of the view.
 * @param {number} dx
 * @param {number} dy
 */
export function movePixel(dx, dy) {
    const { x, y } = pointUnder(middleOfCanvas());
    goTo(
        state.pixel
            ? { x: state.pixel.x + dx, y: state.pixel.y + dy }
            : { x: Math.floor(x), y: Math.floor(y) },
    );
}

/** @param {MouseEvent} event */
function pixelUnder({ offsetX, offsetY }) {
    const { x, y } = pointUnder({ x: offsetX, y: offsetY });
    const pixel = { x: Math.floor(x), y: Math.floor(y) };
    return contains({ x: 0, y: 0, width: state.pass.width, height: state.pass.height }, pixel)
        ? pixel
        : undefined;
}

export function mountCamera() {
    /** @type {{ start: Pixel, held: Pixel, isDrag: boolean } | undefined} */
    let press;
    canvas.onpointerdown = ({ button, pointerId, offsetX: x, offsetY: y }) => {
        if (button !== 0) return;
        canvas.setPointerCapture(pointerId);
        press = { start: { x, y }, held: pointUnder({ x, y }), isDrag: false };
    };
    canvas.onpointermove = (event) => {
        const at = { x: event.offsetX, y: event.offsetY };
        if (press)
            press.isDrag ||= Math.hypot(at.x - press.start.x, at.y - press.start.y) > dragThreshold;
        if (press?.isDrag) place(press.held, state.camera.scale, at);
        update({ pointer: pixelUnder(event) });
    };
    canvas.onpointerup = (event) => {
        if (press && !press.isDrag) update({ pixel: pixelUnder(event) });
        press = undefined;
    };
    canvas.onpointercancel = () => (press = undefined);
    canvas.onpointerleave = () => update({ pointer: undefined });
    canvas.ondblclick = zoomToLanes;
    canvas.addEventListener(
        'wheel',
        (event) => {
            event.preventDefault();
            zoom(2 ** (-event.deltaY / 250), { x: event.offsetX, y: event.offsetY });
        },
        { passive: false },
    );

    let middle = middleOfCanvas();
    new ResizeObserver(() => {
        if (isFitted) fit();
        else place(pointUnder(middle), state.camera.scale);
        middle = middleOfCanvas();
    }).observe(canvas);
    let size = '';
    watch(
        ['pass'],
        ({ pass }) => `${pass.width}×${pass.height}`,
        (next) => {
            if (next !== size) fit();
            size = next;
        },
    );
}
