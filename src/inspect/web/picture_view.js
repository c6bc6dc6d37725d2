// The picture or overlay on the canvas, its legend, and the line of text below it.
import { canvas } from 'inspect/web/camera.js';
import { guideKeys, prepareGuides } from 'inspect/web/guides.js';
import { unpackBytes } from 'inspect/web/packing.js';
import { Painter } from 'inspect/web/painter.js';
import { hasPictureAfter, pictureAfter } from 'inspect/web/pictures.js';
import { state, watch, whileBusy } from 'inspect/web/state.js';
import { drawName, integer, percent, pixelName, regionName } from 'inspect/web/text.js';
import { label, live, swatch, texel } from 'inspect/web/widgets.js';
import { byId, fill, h } from 'page/web/dom.js';

/** @import { Overlay } from 'inspect/web/format' */
/** @import { Paint } from 'inspect/web/guides.js' */
/** @import { State } from 'inspect/web/state.js' */

/**
 * @param {State} now
 * @returns {Overlay | undefined}
 */
function overlayOf({ pass, overlay, warpSize }) {
    return pass.overlays?.[overlay === 'divergence' ? overlay + warpSize : overlay];
}

/**
 * Stretches the depths that are in use from white, for the least, to dark grey.
 * @param {Uint32Array} words
 */
function depthAsGrey(words) {
    const depths = new Float32Array(words.buffer);
    let [least, most] = [1, 0];
    for (const depth of depths) {
        if (depth > 0 && depth < 1) [least, most] = [Math.min(least, depth), Math.max(most, depth)];
    }
    return words.map((_, i) => {
        const depth = depths[i];
        const grey =
            depth >= 1 ? 0 : depth <= 0 ? 255 : 235 - (195 * (depth - least)) / (most - least || 1);
        return 0xff000000 + 0x010101 * Math.round(grey);
    });
}

/** @param {State} now */
async function preparePicture(now) {
    const { pass, attachment, draw } = now;
    const overlay = overlayOf(now);
    const words = await pictureAfter(pass, attachment, draw?.index ?? -1);
    const entries = overlay && (await unpackBytes(overlay.entries));
    const data = new ImageData(pass.width, pass.height);
    const colors = new Uint32Array(data.data.buffer);
    if (entries) {
        const palette = new Uint32Array(
            Uint8Array.from(overlay.legend.flatMap(({ color }) => color)).buffer,
        );
        entries.forEach((entry, i) => (colors[i] = palette[entry]));
    } else {
        colors.set(pass.attachments[attachment].isDepth ? depthAsGrey(words) : words);
    }
    return { now, words, overlay, entries, image: await createImageBitmap(data) };
}

/** @type {Awaited<ReturnType<typeof preparePicture>> | undefined} */
let shown;
/** @type {Paint[]} */
let guides = [];
let isPaintDue = false;

/** @param {State} now */
function whatIsMissing({ pass, draw, overlay }) {
    const advice = 'Inspect fewer or smaller passes, or raise PageOptions::max_bytes.';
    if (!pass.pictures) return `The page has no room for this pass's pictures. ${advice}`;
    if (overlay)
        return !pass.overlays && `The page has no room for this pass's overlays. ${advice}`;
    return (
        !hasPictureAfter(pass, draw?.index ?? -1) &&
        'The picture after this draw was not kept. This is the end of the pass.'
    );
}

function paint() {
    isPaintDue = false;
    if (!shown) return;
    const painter = new Painter(canvas, state.camera, shown.now.pass);
    painter.picture(shown.image);
    const notices = [whatIsMissing(shown.now), ...guides.map((guide) => guide(painter))];
    fill(byId('notice', HTMLElement), notices.filter(Boolean).join(' '));
}

function paintSoon() {
    if (!isPaintDue) whileBusy(new Promise(requestAnimationFrame).then(paint));
    isPaintDue = true;
}

function readOut() {
    if (!shown) return;
    const {
        now: { pass, draw, attachment },
        words,
        overlay,
        entries,
    } = shown;
    const pixel = pass === state.pass && (state.pointer ?? state.pixel);
    const index = pixel ? pixel.y * pass.width + pixel.x : -1;
    const moment = overlay
        ? ['Whole pass']
        : draw
          ? ['After ', label(drawName(draw))]
          : ['At the start of the pass'];
    fill(
        byId('readout', HTMLElement),
        h('span', { class: 'muted' }, moment),
        pixel && [
            h('span', {}, pixelName(pixel)),
            overlay && entries
                ? h('span', {}, `${overlay.title}: ${overlay.legend[entries[index]].label}`)
                : pass.pictures && texel(pass.attachments[attachment], words[index]),
        ],
    );
}

/** @param {State} now */
function legend(now) {
    const overlay = overlayOf(now);
    byId('legend', HTMLElement).hidden = !overlay;
    if (!overlay) return [];
    const rows = overlay.legend.map((entry) =>
        h(
            'tr',
            { class: entry.pixels === 0 ? 'muted' : '' },
            h('td', {}, swatch(entry.color.map((byte) => byte / 255)), entry.label),
            h(
                'td',
                { title: `${integer(entry.pixels)} pixels` },
                percent(entry.pixels, now.pass.width * now.pass.height),
            ),
        ),
    );
    return [
        h('h3', {}, overlay.title),
        h('table', {}, rows),
        h('p', { class: 'muted' }, overlay.description),
    ];
}

/** @param {State} now */
function whereDetailEnds({ pass: { detail, width, height } }) {
    if (detail.width === 0 || detail.height === 0) return ['No lane detail'];
    const isWhole = detail.width >= width && detail.height >= height;
    return [
        isWhole
            ? 'Lane detail: every pixel'
            : `Lane detail ends at the dashed box: ${regionName(detail)}`,
    ];
}

export function mountPicture() {
    watch(['pass', 'draw', 'attachment', 'overlay', 'warpSize'], preparePicture, (picture) => {
        shown?.image.close();
        shown = picture;
        paintSoon();
        readOut();
    });
    watch(guideKeys, prepareGuides, (paints) => {
        guides = paints;
        paintSoon();
    });
    watch(['camera'], paintSoon);
    watch(['pointer', 'pixel', 'precise'], readOut);
    live(['pass', 'overlay', 'warpSize'], legend, byId('legend', HTMLElement));
    live(['pass'], whereDetailEnds, byId('detail', HTMLElement));
}
