// Drawing on the canvas in the picture's pixels, with line widths in the screen's.

/** @import { Region } from 'inspect/web/format' */
/** @import { Pass } from 'inspect/web/frame.js' */

export class Painter {
    /**
     * Clears the canvas.
     * @param {HTMLCanvasElement} canvas
     * @param {{ scale: number, x: number, y: number }} camera
     * @param {Pass} pass
     */
    constructor(canvas, { scale, x, y }, pass) {
        canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
        canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
        this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
        this.context.scale(devicePixelRatio, devicePixelRatio);
        this.context.transform(scale, 0, 0, scale, x, y);
        this.context.lineJoin = 'round';
        this.scale = scale;
        // The pixels in view.
        this.left = Math.max(0, Math.floor(-x / scale));
        this.top = Math.max(0, Math.floor(-y / scale));
        this.right = Math.min(pass.width, Math.ceil((canvas.clientWidth - x) / scale));
        this.bottom = Math.min(pass.height, Math.ceil((canvas.clientHeight - y) / scale));
    }

    /** @param {CanvasImageSource} image */
    picture(image) {
        const { context, left, top } = this;
        const box = /** @type {const} */ ([left, top, this.right - left, this.bottom - top]);
        if (box[2] <= 0 || box[3] <= 0) return;
        context.fillStyle = this.#checks();
        // Short of the edge, which may fall within a point of the screen and let them through.
        const inset = 1 / this.scale;
        context.fillRect(left + inset, top + inset, box[2] - 2 * inset, box[3] - 2 * inset);
        context.imageSmoothingEnabled = this.scale * devicePixelRatio < 1;
        context.imageSmoothingQuality = 'medium';
        context.drawImage(image, ...box, ...box);
    }

    /** To show through what is transparent. */
    #checks() {
        const tile = new OffscreenCanvas(16, 16);
        const context = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext('2d'));
        context.fillStyle = '#dfe2e7';
        context.fillRect(0, 0, 16, 16);
        context.fillStyle = '#b8bcc4';
        context.fillRect(0, 0, 8, 8);
        context.fillRect(8, 8, 8, 8);
        const pattern = /** @type {CanvasPattern} */ (this.context.createPattern(tile, 'repeat'));
        pattern.setTransform(new DOMMatrix().scale(1 / this.scale));
        return pattern;
    }

    /**
     * A line with a dark rim, which shows on any colour.
     * @param {Path2D} path
     * @param {string} color
     * @param {number} width
     */
    stroke(path, color, width, { rim = 0.6, dash = 0 } = {}) {
        const { context, scale } = this;
        context.strokeStyle = `rgb(0 0 0 / ${rim})`;
        context.lineWidth = (width + 2) / scale;
        if (rim > 0) context.stroke(path);
        context.setLineDash(dash > 0 ? [dash / scale, dash / scale] : []);
        context.strokeStyle = color;
        context.lineWidth = width / scale;
        context.stroke(path);
        context.setLineDash([]);
    }

    /**
     * @param {Path2D} path
     * @param {string} color
     */
    fill(path, color) {
        this.context.fillStyle = color;
        this.context.fill(path);
    }

    /**
     * @param {number} x
     * @param {number} y
     * @param {number} radius On the screen.
     */
    dot(x, y, radius, path = new Path2D()) {
        path.moveTo(x + radius / this.scale, y);
        path.arc(x, y, radius / this.scale, 0, 2 * Math.PI);
        return path;
    }

    /** @param {number[]} corners x, y, x, y… One corner is a small ring. */
    polygon(corners, path = new Path2D()) {
        if (corners.length === 2) return this.dot(corners[0], corners[1], 3, path);
        path.moveTo(corners[corners.length - 2], corners[corners.length - 1]);
        for (let i = 0; i < corners.length; i += 2) path.lineTo(corners[i], corners[i + 1]);
        return path;
    }

    /** @param {Region} region */
    box({ x, y, width, height }, path = new Path2D()) {
        path.rect(x, y, width, height);
        return path;
    }

    /** @param {{ width: number, height: number }} cell */
    grid({ width, height }) {
        const { left, top, right, bottom } = this;
        const path = new Path2D();
        for (let x = Math.ceil(left / width) * width; x <= right; x += width)
            this.polygon([x, top, x, bottom], path);
        for (let y = Math.ceil(top / height) * height; y <= bottom; y += height)
            this.polygon([left, y, right, y], path);
        return path;
    }
}
