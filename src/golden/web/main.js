// The list of checks, and the words about the chosen one.
import { report, tone, verdict } from 'golden/web/checks.js';
import { chooseView, showPictures } from 'golden/web/viewer.js';
import { byId, fill, h } from 'page/web/dom.js';

/** @typedef {import('golden/web/checks.js').Check} Check */

const filter = byId('filter', HTMLInputElement);
const entries = report.checks.map((check) => {
    const button = h('button', { onclick: () => choose(check) },
        h('b', {}, check.name),
        check.test && h('small', { class: 'muted' }, check.test),
        h('small', { class: tone(check) }, verdict(check)));
    return { check, button, item: h('li', {}, button) };
});
/** @type {Check | undefined} */
let chosen;

/** @param {string} command */
function approval(command) {
    const copy = h('button', {}, 'Copy the approve command');
    const code = h('code', {}, command);
    copy.addEventListener('click', async () => {
        // A page that is not served securely has no clipboard.
        getSelection()?.selectAllChildren(code);
        await navigator.clipboard?.writeText(command);
    });
    return h('p', { id: 'approve' }, copy, code);
}

/** @param {Check} check */
function details(check) {
    const time = check.time && new Date(1000 * check.time).toLocaleString();
    const leftOut = !['matched', 'error'].includes(check.status) && Object.keys(check.pictures).length === 0;
    return [
        h('h2', {}, check.name, ' ', h('span', { class: tone(check) }, check.status)),
        h('p', { class: 'muted' }, [check.test, check.golden, time].filter(Boolean).join(' · ')),
        ...check.description.map((line) => h('p', {}, line)),
        leftOut && h('p', { class: 'warning' }, 'The report has no room for these images.', check.files && ` They are in ${check.files}.`),
        check.approve && approval(check.approve),
    ];
}

/** @param {Check} check */
function choose(check) {
    chosen = check;
    for (const entry of entries) entry.button.ariaPressed = `${entry.check === check}`;
    fill(byId('details', HTMLElement), details(check));
    showPictures(check);
}

/** @param {number} by */
function step(by) {
    const listed = entries.filter(({ item }) => !item.hidden);
    const next = listed[listed.findIndex(({ check }) => check === chosen) + by];
    next?.button.focus();
    next?.button.click();
}

filter.addEventListener('input', () => {
    for (const { check, item } of entries) {
        item.hidden = !`${check.name}\n${check.test ?? ''}`.toLowerCase().includes(filter.value.toLowerCase());
    }
});

addEventListener('keydown', (event) => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
        event.preventDefault();
        step(event.key === 'ArrowDown' ? 1 : -1);
    } else {
        chooseView(Number(event.key) - 1);
    }
});

const totals = `${report.failed} failed, ${report.passed} passed`;
document.title = `${totals} · Golden images`;
fill(byId('totals', HTMLElement), h('span', { class: report.failed > 0 ? 'bad' : 'good' }, totals));
fill(byId('checks', HTMLElement), entries.map(({ item }) => item));
if (report.checks.length > 0) choose(report.checks[0]);
