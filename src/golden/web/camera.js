// The part of the images that every pane shows.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */

const maxZoom = 128;
const minZoom = 1 / 128;

export class Camera {
    /** The image position in the middle of a pane. */
    centre = { x: 0, y: 0 };
    /** Screen pixels for each image pixel. */
    zoom = 1;
    /** Until the user moves it, the camera keeps the whole image in view. */
    fits = true;

    /**
     * @param {Size} image
     * @param {Size} pane
     */
    fit(image, pane) {
        const zoom = 0.98 * Math.min(pane.width / image.width, pane.height / image.height);
        this.zoom = zoom < 1 ? zoom : Math.min(Math.floor(zoom), maxZoom);
        this.centre = { x: image.width / 2, y: image.height / 2 };
    }

    /**
     * @param {Point} centre
     * @param {number} zoom
     */
    look(centre, zoom = this.zoom) {
        Object.assign(this, { centre, zoom, fits: false });
    }

    /**
     * @param {number} factor
     * @param {Point} still The image position that stays where it is.
     */
    magnify(factor, still = this.centre) {
        const zoom = Math.min(Math.max(this.zoom * factor, minZoom), maxZoom);
        const ratio = this.zoom / zoom;
        const { x, y } = this.centre;
        this.look({ x: still.x + (x - still.x) * ratio, y: still.y + (y - still.y) * ratio }, zoom);
    }

    /**
     * Where the image's top left corner lies in a pane.
     * @param {Size} pane
     */
    origin(pane) {
        return {
            x: Math.round(pane.width / 2 - this.centre.x * this.zoom),
            y: Math.round(pane.height / 2 - this.centre.y * this.zoom),
        };
    }
}
