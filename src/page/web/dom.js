// Building elements. Strings become text nodes, never markup, so that users' labels stay text.

/** @typedef {Node | string | number | false | null | undefined} Child The last three are skipped. */
/** @typedef {Record<string, string | number | boolean | EventListener | undefined>} Attributes */

/** @param {(Child | Child[])[]} children */
function nodes(children) {
    return children
        .flat()
        .filter((child) => child !== false && child !== null && child !== undefined)
        .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * `h('button', { class: 'wide', disabled: false, onclick: save }, 'Save')`
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
        else if (name.startsWith('aria-') && value !== undefined)
            element.setAttribute(name, `${value}`);
        else if (typeof value === 'boolean') element.toggleAttribute(name, value);
        else if (value !== undefined) element.setAttribute(name, `${value}`);
    }
    element.append(...nodes(children));
    return element;
}

/**
 * Replaces what `parent` holds.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
    parent.replaceChildren(...nodes(children));
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
    return element;
}
