// One canvas, which can be dragged and zoomed.
import { fill, h } from 'page/web/dom.js';

/** @typedef {import('golden/web/camera.js').Point} Point */
/** @typedef {import('golden/web/pictures.js').Picture} Picture */

/**
 * @typedef {object} Scene
 * @property {(Picture | undefined)[]} pictures One, or two with `split` between them.
 * @property {number} split As a fraction of the pane's width.
 * @property {import('golden/web/checks.js').Check['bounds']} outline
 * @property {Point | undefined} pointed
 */

/**
 * @typedef {object} Listener
 * @property {() => void} moved
 * @property {(pixel: Point | undefined) => void} pointed
 * @property {(split: number) => void} slid
 */

export class Pane {
    canvas = h('canvas');
    caption = h('figcaption');
    element = h('figure', {}, this.caption, h('div', { class: 'frame checkered' }, this.canvas));
    /** @type {number | undefined} Where the slider's divider is, if there is one. */
    divider;

    /**
     * @param {import('golden/web/camera.js').Camera} camera
     * @param {Listener} listener
     */
    constructor(camera, listener) {
        this.camera = camera;
        const { canvas } = this;
        /** @type {Point | 'divider' | undefined} */
        let held;
        /** @param {MouseEvent} event */
        const onDivider = (event) => Math.abs(event.offsetX - (this.divider ?? -Infinity)) < 12;

        canvas.addEventListener('pointerdown', (event) => {
            canvas.setPointerCapture(event.pointerId);
            held = onDivider(event) ? 'divider' : this.positionOf(event);
        });
        canvas.addEventListener('lostpointercapture', () => (held = undefined));
        canvas.addEventListener('pointerleave', () => listener.pointed(undefined));
        canvas.addEventListener('pointermove', (event) => {
            const { x, y } = this.positionOf(event);
            canvas.style.cursor = onDivider(event) ? 'ew-resize' : '';
            if (held === 'divider') {
                listener.slid(event.offsetX / this.size.width);
            } else if (held) {
                camera.look({ x: camera.centre.x + held.x - x, y: camera.centre.y + held.y - y });
                listener.moved();
            } else {
                listener.pointed({ x: Math.floor(x), y: Math.floor(y) });
            }
        });
        canvas.addEventListener('wheel', (event) => {
            event.preventDefault();
            camera.magnify(2 ** (-event.deltaY / 200), this.positionOf(event));
            listener.moved();
        }, { passive: false });
    }

    get size() {
        return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    }

    /** @param {MouseEvent} event */
    positionOf(event) {
        const { x, y } = this.camera.origin(this.size);
        return { x: (event.offsetX - x) / this.camera.zoom, y: (event.offsetY - y) / this.camera.zoom };
    }

    /** @param {string[]} captions */
    label(captions) {
        fill(this.caption, captions.map((text) => h('span', {}, text)));
    }

    /** @param {Scene} scene */
    draw({ pictures, split, outline, pointed }) {
        const { width, height } = this.size;
        this.canvas.width = width * devicePixelRatio;
        this.canvas.height = height * devicePixelRatio;
        const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
        context.scale(devicePixelRatio, devicePixelRatio);
        context.fillStyle = getComputedStyle(this.canvas).color;
        context.fillRect(0, 0, width, height);

        const { zoom } = this.camera;
        const origin = this.camera.origin(this.size);
        context.imageSmoothingEnabled = zoom < 1;
        this.divider = pictures.length > 1 ? Math.round(split * width) : undefined;
        const edges = [0, this.divider ?? width, width];
        for (const [i, picture] of pictures.entries()) {
            if (!picture) continue;
            context.save();
            context.beginPath();
            context.rect(edges[i], 0, edges[i + 1] - edges[i], height);
            context.clip();
            context.clearRect(origin.x, origin.y, picture.width * zoom, picture.height * zoom);
            context.drawImage(picture.bitmap, origin.x, origin.y, picture.width * zoom, picture.height * zoom);
            context.restore();
        }

        /** @type {(left: number, top: number, right: number, bottom: number, margin: number) => void} */
        const surround = (left, top, right, bottom, margin) => context.rect(
            origin.x + left * zoom - margin, origin.y + top * zoom - margin,
            (right + 1 - left) * zoom + 2 * margin, (bottom + 1 - top) * zoom + 2 * margin);
        context.beginPath();
        // Without the outline, a few pixels in a large image could not be found.
        if (outline) surround(outline.left, outline.top, outline.right, outline.bottom, 5);
        if (pointed && zoom >= 4) surround(pointed.x, pointed.y, pointed.x, pointed.y, 1);
        if (this.divider !== undefined) context.rect(this.divider, -5, 0, height + 10);
        for (const [strokeStyle, lineWidth] of [['black', 3], ['white', 1]]) {
            Object.assign(context, { strokeStyle, lineWidth }).stroke();
        }
    }
}
