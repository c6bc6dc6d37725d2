// One row for each call of the vertex shader.
import { vertexOf } from 'inspect/web/geometry.js';
import { longTable, noRows } from 'inspect/web/long_table.js';
import { rowsKept } from 'inspect/web/packing.js';
import { update } from 'inspect/web/state.js';
import { typeName, variableName } from 'inspect/web/text.js';
import { hint, live, shortfall, vector } from 'inspect/web/widgets.js';
import { h } from 'page/web/dom.js';

/** @import { Field } from 'inspect/web/format' */
/** @import { Draw, Pass } from 'inspect/web/frame.js' */

/**
 * @param {string} name
 * @param {Field} field
 */
const heading = (name, field) => [name, ' ', h('code', {}, typeName(field))];

/**
 * @param {Pass} pass
 * @param {Draw} draw
 * @param {number} row
 */
async function cells(pass, draw, row) {
    const vertex = await vertexOf(pass, draw, row);
    if (!vertex) return [];
    return [
        h('span', { class: 'muted' }, row),
        vertex.index,
        vertex.instance,
        ...vertex.attributes.map((values, i) => vector(values, draw.attributes[i].type)),
        h('span', { class: 'muted' }, '→'),
        ...vertex.variables.map((values, i) => vector(values, draw.variables[i].type)),
        Number.isNaN(vertex.screen[0])
            ? h('span', { class: 'muted' }, 'none')
            : vector(vertex.screen),
    ];
}

export function vertexPanel() {
    const note = live(['draw'], ({ pass, draw }) => {
        if (!draw?.vertices)
            return [hint(draw ? 'The vertex shader never ran.' : 'Choose a draw.')];
        return [
            shortfall(
                rowsKept(pass.tables.vertices, draw.firstVertex, draw.vertices),
                draw.vertices,
            ),
        ];
    });
    const rows = longTable('Vertices', ['draw', 'vertex', 'precise'], ({ pass, draw, vertex }) =>
        !draw
            ? noRows
            : {
                  head: [
                      'Row',
                      'Index',
                      'Instance',
                      ...draw.attributes.map((field, i) => heading(`in ${i}`, field)),
                      '',
                      ...draw.variables.map((field, i) => heading(variableName(i), field)),
                      'Screen x, y, depth',
                  ],
                  count: rowsKept(pass.tables.vertices, draw.firstVertex, draw.vertices),
                  cells: (row) => cells(pass, draw, row),
                  chosen: vertex?.draw === draw ? vertex.index : -1,
                  choose: (index) => update({ vertex: { draw, index } }),
              },
    );
    return h('div', { class: 'stack' }, note, rows);
}
