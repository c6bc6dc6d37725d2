// What is drawn over the picture. Each guide unpacks what it needs, then returns a function that
// paints it from any camera, and may return a notice for the reader.
import { boundsOf, outlineOf, readPrimitive, vertexOf } from 'inspect/web/geometry.js';
import { allRowsOf } from 'inspect/web/packing.js';
import { fragmentOf, samplesOf } from 'inspect/web/quads.js';
import { chosenWarp, pixelOfLane } from 'inspect/web/warp_view.js';
import { warpShapes } from 'inspect/web/warps.js';

/** @import { Painter } from 'inspect/web/painter.js' */
/** @import { State } from 'inspect/web/state.js' */
/** @typedef {(painter: Painter) => string | void} Paint */

/** @type {Record<number, number[][]>} */
const samplePoints = {
    1: [[0.5, 0.5]],
    4: [
        [0.375, 0.125],
        [0.875, 0.375],
        [0.125, 0.625],
        [0.625, 0.875],
    ],
};
const mostEdges = 20000;
const colors = { primitive: '#ffd34d', pixel: '#ff4fa3', quad: '#ffffff', warp: '#4fe0ff' };

/** @type {(now: State) => Paint} */
const grids =
    ({ pass, quads, warps, warpSize, samples }) =>
    (painter) => {
        const { scale } = painter;
        if (quads && scale >= 12)
            painter.stroke(painter.grid({ width: 1, height: 1 }), 'rgb(128 128 128 / 0.25)', 1, {
                rim: 0,
            });
        if (quads && scale >= 6)
            painter.stroke(painter.grid({ width: 2, height: 2 }), 'rgb(255 255 255 / 0.3)', 1, {
                rim: 0.15,
            });
        if (warps && scale >= 2)
            painter.stroke(painter.grid(warpShapes[warpSize]), `${colors.warp}90`, 1, { rim: 0.2 });
        if (samples && scale >= 12 * Math.sqrt(pass.samples)) {
            const path = new Path2D();
            for (let y = painter.top; y < painter.bottom; ++y) {
                for (let x = painter.left; x < painter.right; ++x) {
                    for (const [dx, dy] of samplePoints[pass.samples])
                        painter.dot(x + dx, y + dy, 1, path);
                }
            }
            painter.stroke(path, 'rgb(255 255 255 / 0.8)', 1, { rim: 0.35 });
        }
        return warps && scale < 2 ? 'Zoom in to see warps.' : '';
    };

/**
 * @param {number[]} corners
 * @param {Painter} view
 */
function mayBeInView(corners, { left, top, right, bottom }) {
    let beyond = 15;
    for (let i = 0; i < corners.length; i += 2) {
        beyond &=
            +(corners[i] < left) |
            (+(corners[i] > right) << 1) |
            (+(corners[i + 1] < top) << 2) |
            (+(corners[i + 1] > bottom) << 3);
    }
    return beyond === 0;
}

/**
 * The chosen draw's edges are strong. Those of earlier draws, and of hidden primitives, are faint.
 * @type {(now: State) => Promise<Paint>}
 */
async function edges({ pass, draw, edges: isOn }) {
    if (!isOn || !draw) return () => {};
    const [outlines, primitives] = await Promise.all(
        [pass.tables.outlines, pass.tables.primitives].map(allRowsOf),
    );
    const wanted = draw.firstPrimitive + draw.primitives;
    const count = Math.min(wanted, outlines.length, primitives.length);
    return (painter) => {
        const [faint, strong] = [new Path2D(), new Path2D()];
        for (let i = 0, shown = 0; i < count; ++i) {
            if (!mayBeInView(outlines[i], painter)) continue;
            const { fate, passed } = readPrimitive(primitives[i]);
            if (fate !== 'drawn' && fate !== 'no samples') continue;
            if (++shown > mostEdges) return 'Zoom in to see edges.';
            painter.polygon(
                outlines[i],
                i >= draw.firstPrimitive && (passed > 0 || fate === 'no samples') ? strong : faint,
            );
        }
        painter.stroke(faint, 'rgb(255 255 255 / 0.4)', 1, { rim: 0.12 });
        painter.stroke(strong, 'rgb(255 255 255 / 0.9)', 1, { rim: 0.35 });
        return count < wanted ? 'The page has room for only some of the edges.' : '';
    };
}

/** @type {(now: State) => Promise<Paint>} */
async function chosenGeometry({ pass, primitive, vertex, drawTab }) {
    const outline = primitive ? await outlineOf(pass, primitive.draw, primitive.index) : [];
    const corner =
        vertex && drawTab === 'Vertices' && (await vertexOf(pass, vertex.draw, vertex.index));
    return (painter) => {
        painter.stroke(painter.polygon(outline), colors.primitive, 2);
        const { width, height, centre } = boundsOf(outline);
        const isSpeck = outline.length > 0 && Math.max(width, height) * painter.scale < 8;
        if (isSpeck) painter.stroke(painter.dot(centre.x, centre.y, 12), colors.primitive, 2);
        if (corner)
            painter.stroke(painter.dot(corner.screen[0], corner.screen[1], 6), colors.primitive, 3);
    };
}

/**
 * The warp, with the lanes that sit out the chosen step darkened.
 * @type {(now: State) => Promise<Paint>}
 */
async function chosenWarpLanes(now) {
    const warp = now.laneTab === 'Warp' && (await chosenWarp(now));
    return (painter) => {
        if (!warp) return;
        warp.steps[now.step]?.active.forEach((isActive, lane) => {
            if (!isActive)
                painter.fill(
                    painter.box({ ...pixelOfLane(warp, lane), width: 1, height: 1 }),
                    'rgb(0 0 0 / 0.72)',
                );
        });
        painter.stroke(painter.box(warp.block), colors.warp, 2);
    };
}

/**
 * The quad, with its helpers hatched and a dot on each covered sample.
 * @type {(now: State) => Promise<Paint>}
 */
async function chosenQuad({ pass, fragment }) {
    if (!fragment) return () => {};
    const lanes = [0, 1, 2, 3].map((lane) => fragmentOf(fragment.quad, lane));
    const covered = await Promise.all(lanes.map((lane) => samplesOf(pass, lane)));
    return (painter) => {
        if (painter.scale < 6) return;
        lanes.forEach(({ x, y }, lane) => {
            const marks = new Path2D();
            if (covered[lane].length === 0) {
                for (const line of [
                    [x, y + 0.5, x + 0.5, y],
                    [x, y + 1, x + 1, y],
                    [x + 0.5, y + 1, x + 1, y + 0.5],
                ])
                    painter.polygon(line, marks);
                painter.stroke(marks, colors.quad, 1, { rim: 0.3 });
            } else if (painter.scale >= 12) {
                for (const { sample } of covered[lane]) {
                    const [dx, dy] = samplePoints[pass.samples][sample];
                    painter.dot(x + dx, y + dy, 1.5, marks);
                }
                painter.stroke(marks, colors.primitive, 3);
            }
        });
        painter.stroke(
            painter.box({ x: fragment.quad.x, y: fragment.quad.y, width: 2, height: 2 }),
            colors.quad,
            2,
        );
    };
}

/** @type {(now: State) => Paint} */
const marks =
    ({ pass, pixel }) =>
    (painter) => {
        const { detail } = pass;
        const isPart = detail.width < pass.width || detail.height < pass.height;
        if (isPart && detail.width > 0)
            painter.stroke(painter.box(detail), colors.warp, 1.5, { dash: 6 });
        if (!pixel) return;
        const mark =
            painter.scale < 6
                ? painter.dot(pixel.x + 0.5, pixel.y + 0.5, 7)
                : painter.box({ ...pixel, width: 1, height: 1 });
        painter.stroke(mark, colors.pixel, 2.5);
    };

/** @type {(keyof State)[]} */
export const guideKeys = [
    'pass',
    'draw',
    'pixel',
    'fragment',
    'primitive',
    'vertex',
    'step',
    'warpSize',
    'edges',
    'samples',
    'quads',
    'warps',
    'drawTab',
    'laneTab',
];

/** @param {State} now */
export function prepareGuides(now) {
    return Promise.all(
        [grids, edges, chosenWarpLanes, chosenGeometry, chosenQuad, marks].map((guide) =>
            guide(now),
        ),
    );
}
