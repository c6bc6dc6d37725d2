// The controls around the picture.
import { fit, zoom } from 'inspect/web/camera.js';
import { state, update } from 'inspect/web/state.js';
import { attachmentName } from 'inspect/web/text.js';
import { live } from 'inspect/web/widgets.js';
import { byId, fill, h } from 'page/web/dom.js';

/** @import { State } from 'inspect/web/state.js' */
/** @typedef {'edges' | 'samples' | 'quads' | 'warps' | 'precise' | 'pictureOnly'} Switch */

const overlays = {
    '': 'No overlay',
    overdraw: 'Overdraw',
    helpers: 'Helper-lane waste',
    divergence: 'Divergence',
    mip: 'Mip level',
    depth: 'Depth',
    size: 'Triangle size',
};

/** @param {number} step */
export function stepThroughOverlays(step) {
    const names = Object.keys(overlays);
    update({ overlay: names.at((names.indexOf(state.overlay) + step) % names.length) });
}

/** @param {Switch} key */
export const toggle = (key) => update({ [key]: !state[key] });

/**
 * @param {string} name
 * @param {Record<string, string>} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
function menu(name, options, chosen, choose) {
    const select = h(
        'select',
        { id: `menu-${name}`, 'aria-label': name, onchange: () => choose(select.value) },
        Object.entries(options).map(([value, text]) =>
            h('option', { value, selected: value === chosen }, text),
        ),
    );
    return select;
}

/** @param {State} now */
function menus({ pass, attachment, overlay }) {
    const attachments = Object.fromEntries(
        pass.attachments.map((_, i) => [i, attachmentName(pass, i)]),
    );
    return [
        menu('Attachment', attachments, String(attachment), (value) =>
            update({ attachment: Number(value) }),
        ),
        menu('Overlay', overlays, overlay, (value) => update({ overlay: value })),
    ];
}

export function mountToolbar() {
    /** @type {[Switch, string, string][]} */
    const switches = [
        ['edges', 'Edges', "The primitives' edges"],
        ['samples', 'Samples', 'Sample points, when zoomed in'],
        ['quads', 'Quads', 'The grid of 2×2 quads, when zoomed in'],
        ['warps', 'Warps', 'The grid of warps'],
        ['precise', 'All digits', 'Every digit of each float'],
    ];
    const group = () => h('div', { class: 'group' });
    fill(
        byId('toolbar', HTMLElement),
        live(['pass', 'attachment', 'overlay'], menus, group()),
        live(
            switches.map(([key]) => key),
            (now) =>
                switches.map(([key, name, title]) =>
                    h(
                        'button',
                        {
                            type: 'button',
                            id: `switch-${key}`,
                            title,
                            'aria-pressed': now[key],
                            onclick: () => toggle(key),
                        },
                        name,
                    ),
                ),
            group(),
        ),
    );
    fill(
        byId('zoom', HTMLElement),
        h('button', { type: 'button', 'aria-label': 'Zoom out', onclick: () => zoom(1 / 2) }, '−'),
        live(
            ['camera'],
            ({ camera }) => [`${Number(camera.scale.toPrecision(3))}×`],
            h('output', { id: 'scale', 'aria-label': 'Zoom' }),
        ),
        h('button', { type: 'button', 'aria-label': 'Zoom in', onclick: () => zoom(2) }, '+'),
        h('button', { type: 'button', onclick: fit }, 'Fit'),
    );
}
