// A table of any length, which builds only the rows in view. The table itself stays still, and its
// scroll bar chooses the first row, so it is not bound by a browser's limit on heights.
import { watch, whileBusy } from 'inspect/web/state.js';
import { fill, h } from 'page/web/dom.js';

/** @import { State } from 'inspect/web/state.js' */
/** @import { Child } from 'page/web/dom.js' */
/**
 * @typedef {(Child | Child[])[]} Cells
 * @typedef {object} Rows
 * @property {Cells} head
 * @property {number} count
 * @property {(row: number) => Cells | Promise<Cells>} cells
 * @property {number} chosen Or −1.
 * @property {(row: number) => void} choose
 * @property {(row: number) => void} [open] For Enter, or a double click.
 */

/** @type {Rows} */
export const noRows = { head: [], count: 0, cells: () => [], chosen: -1, choose: () => {} };

const rowHeightInRem = 1.7;
const longestScroll = 4e6;

class LongTable {
    #rows = noRows;
    #latest = 0;
    #mustReveal = false;
    #table = h('table');
    #track = h('div', {}, this.#table);

    /** @param {string} name */
    constructor(name) {
        this.element = h(
            'div',
            { class: 'long-table', role: 'grid', tabindex: 0, 'aria-label': name },
            this.#track,
        );
        this.element.style.setProperty('--row', `${rowHeightInRem}rem`);
        this.element.addEventListener('scroll', () => this.#refresh());
        this.element.addEventListener('keydown', (event) => this.#press(event));
        this.#table.role = 'none';
        new ResizeObserver(() => this.#refresh()).observe(this.element);
    }

    /** @param {Rows} rows */
    show(rows) {
        this.#mustReveal ||= rows.chosen !== this.#rows.chosen || rows.count !== this.#rows.count;
        this.#rows = rows;
        this.element.hidden = rows.count === 0;
        this.#refresh();
    }

    #measure() {
        const { head, count } = this.#rows;
        const rowHeight =
            rowHeightInRem * parseFloat(getComputedStyle(document.documentElement).fontSize);
        const visible = Math.max(
            1,
            Math.floor(this.element.clientHeight / rowHeight) - Math.min(head.length, 1),
        );
        const beyond = Math.max(0, count - visible);
        return { visible, beyond, pitch: Math.min(rowHeight, longestScroll / beyond) };
    }

    #refresh() {
        const { element } = this;
        if (element.clientHeight === 0) return;
        const { count, chosen } = this.#rows;
        const { visible, beyond, pitch } = this.#measure();
        this.#track.style.height = `${element.clientHeight + beyond * pitch}px`;
        let first = Math.min(beyond, Math.round(element.scrollTop / pitch));
        if (this.#mustReveal && chosen >= 0) {
            first = Math.max(Math.min(first, chosen), chosen - visible + 1);
            element.scrollTop = first * pitch;
        }
        this.#mustReveal = false;
        whileBusy(this.#build(first, Math.min(count, first + visible + 1)));
    }

    /**
     * @param {number} first
     * @param {number} end
     */
    async #build(first, end) {
        const call = ++this.#latest;
        const { head, count, cells, chosen, choose, open = choose } = this.#rows;
        const rows = await Promise.all(
            Array.from({ length: end - first }, async (_, i) => {
                const row = first + i;
                const attributes = {
                    role: 'row',
                    'aria-rowindex': row + 1,
                    'aria-selected': row === chosen,
                };
                const onclick = (/** @type {Event} */ event) =>
                    event instanceof UIEvent && event.detail === 2 ? open(row) : choose(row);
                return h(
                    'tr',
                    { ...attributes, onclick },
                    (await cells(row)).map((cell) => h('td', { role: 'gridcell' }, cell)),
                );
            }),
        );
        if (call !== this.#latest) return;
        if (this.#table.contains(document.activeElement)) this.element.focus();
        const headings = head.map((cell) => h('th', { role: 'columnheader' }, cell));
        fill(
            this.#table,
            head.length > 0 && h('thead', {}, h('tr', { role: 'row' }, headings)),
            h('tbody', {}, rows),
        );
        this.element.ariaRowCount = String(count);
        this.element.ariaActiveDescendantElement = rows[chosen - first] ?? null;
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const { count, chosen, choose, open } = this.#rows;
        if (event.key === 'Enter' && event.target === this.element && chosen >= 0) open?.(chosen);
        const { visible } = this.#measure();
        const step = {
            ArrowUp: -1,
            ArrowDown: 1,
            PageUp: -visible,
            PageDown: visible,
            Home: -count,
            End: count,
        }[event.key];
        if (!step) return;
        event.preventDefault();
        choose(Math.max(0, Math.min(count - 1, chosen + step)));
    }
}

/**
 * @param {string} name For screen readers, and tests.
 * @param {(keyof State)[]} keys What its rows depend on.
 * @param {(now: State) => Rows | Promise<Rows>} rowsOf
 */
export function longTable(name, keys, rowsOf) {
    const table = new LongTable(name);
    watch(keys, rowsOf, (rows) => table.show(rows));
    return table.element;
}
