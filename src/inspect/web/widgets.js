// Small pieces that several views share.
import { contains } from 'inspect/web/frame.js';
import { colorOf, depthOf } from 'inspect/web/pictures.js';
import { state, update, watch } from 'inspect/web/state.js';
import { counted, exact, integer, scalar } from 'inspect/web/text.js';
import { fill, h } from 'page/web/dom.js';

/** @import { Attachment, Field } from 'inspect/web/format' */
/** @import { Sample } from 'inspect/web/quads.js' */
/** @import { State } from 'inspect/web/state.js' */
/** @import { Child } from 'page/web/dom.js' */

/**
 * An element that is built again whenever one of `keys` changes. A control in it that has an id
 * keeps the focus.
 * @param {(keyof State)[]} keys
 * @param {(now: State) => Child[] | Promise<Child[]>} build
 * @param {HTMLElement} element
 */
export function live(keys, build, element = h('div')) {
    watch(keys, build, (children) => {
        const focused = element.contains(document.activeElement) && document.activeElement?.id;
        fill(element, children);
        if (focused) document.getElementById(focused)?.focus();
    });
    return element;
}

/**
 * A user's text, kept from reordering what is around it.
 * @param {string} text
 */
export const label = (text) => h('bdi', { class: 'label', title: text }, text);

/** @param {...(Child | Child[])} children */
export const hint = (...children) => h('p', { class: 'hint' }, ...children);

/**
 * @param {string} text
 * @param {'good' | 'warning' | 'bad' | 'muted'} tone
 */
export const badge = (text, tone) => h('span', { class: `badge ${tone}` }, text);

/**
 * @param {Child} text
 * @param {() => void} onclick
 */
export const link = (text, onclick) =>
    h('button', { type: 'button', class: 'link', onclick }, text);

/**
 * @param {number} value
 * @param {Field['type']} [type]
 */
export const number = (value, type) =>
    h('span', { class: 'number', title: exact(value) }, scalar(value, type));

/**
 * @param {number[]} values
 * @param {Field['type']} [type]
 */
export function vector(values, type) {
    const text = values.map((value) => scalar(value, type)).join(', ');
    return h('span', { class: 'number', title: values.map(exact).join(', ') }, text);
}

/**
 * @param {number[]} color As a shader has it. One channel is grey.
 * @param {string} format
 */
export function swatch(color, format = 'rgba8unorm') {
    const [r = 0, g = color.length === 1 ? r : 0, b = color.length === 1 ? r : 0, a = 1] =
        color.map((channel) => (format.endsWith('int') ? channel / 255 : channel));
    const paint = h('span');
    paint.style.background = `color(${format.endsWith('srgb') ? 'srgb-linear' : 'srgb'} ${r} ${g} ${b} / ${a})`;
    return h('span', { class: 'swatch checkered' }, paint);
}

/**
 * One pixel of a picture.
 * @param {Attachment} attachment
 * @param {number} word
 */
export function texel(attachment, word) {
    if (attachment.isDepth) return h('span', { class: 'texel' }, number(depthOf(word)));
    const color = colorOf(word);
    return h('span', { class: 'texel' }, swatch(color.map((byte) => byte / 255)), vector(color));
}

/**
 * @param {string} name For screen readers, and tests.
 * @param {Child[]} head
 * @param {(Child | Child[])[][]} rows Each starts with its own heading.
 */
export function table(name, head, rows) {
    return h(
        'table',
        { class: 'plain', 'aria-label': name },
        head.length > 0 &&
            h(
                'thead',
                {},
                h(
                    'tr',
                    {},
                    head.map((cell) => h('th', { scope: 'col' }, cell)),
                ),
            ),
        h(
            'tbody',
            {},
            rows.map(([first, ...rest]) =>
                h(
                    'tr',
                    {},
                    h('th', { scope: 'row' }, first),
                    rest.map((cell) => h('td', {}, cell)),
                ),
            ),
        ),
    );
}

/**
 * Fills a dock with one tab for each panel.
 * @param {HTMLElement} dock
 * @param {'drawTab' | 'laneTab'} key
 * @param {Record<string, HTMLElement>} panels
 * @param {Child} aside Shown beside the tabs.
 */
export function mountTabs(dock, key, panels, aside = false) {
    const names = Object.keys(panels);
    const onkeydown = (/** @type {Event} */ event) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[/** @type {KeyboardEvent} */ (event).key];
        if (!step) return;
        const next = (names.indexOf(state[key]) + step + names.length) % names.length;
        tabs[next].click();
        tabs[next].focus();
    };
    const tabs = names.map((name) =>
        h(
            'button',
            { type: 'button', role: 'tab', onkeydown, onclick: () => update({ [key]: name }) },
            name,
        ),
    );
    const bodies = names.map((name) =>
        h('div', { role: 'tabpanel', 'aria-label': name }, panels[name]),
    );
    fill(
        dock,
        h('div', { class: 'dock-head' }, h('div', { role: 'tablist' }, tabs), aside),
        bodies,
    );
    watch([key], (now) =>
        names.forEach((name, i) => {
            tabs[i].ariaSelected = String(name === now[key]);
            tabs[i].tabIndex = name === now[key] ? 0 : -1;
            bodies[i].hidden = name !== now[key];
        }),
    );
}

/**
 * A warning, if a table was cut short.
 * @param {number} kept
 * @param {number} count
 */
export function shortfall(kept, count) {
    const text = `The page has room for only the first ${integer(kept)} of ${counted(count, 'row')}.`;
    return kept < count && h('p', { class: 'hint warning' }, text);
}

/** @param {Sample[]} samples */
export function outcomeBadge(samples) {
    if (samples.length === 0) return badge('helper', 'muted');
    const passed = samples.filter(({ outcome }) => outcome === 'passed').length;
    if (passed === 0)
        return badge([...new Set(samples.map(({ outcome }) => outcome))].join(', '), 'bad');
    return passed === samples.length
        ? badge('passed', 'good')
        : badge(`${passed} of ${samples.length} passed`, 'warning');
}

/**
 * For a panel that has no fragment to show.
 * @param {State} now
 * @param {string} what
 */
export function noFragment({ pass, pixel }, what) {
    const isBeyond = pixel && !contains(pass.detail, pixel);
    return [
        hint(
            isBeyond
                ? 'No lanes were recorded at this pixel.'
                : `Choose a fragment to see ${what}.`,
        ),
    ];
}
