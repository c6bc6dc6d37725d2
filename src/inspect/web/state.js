// What the reader has chosen. Views watch the parts that they show, and never each other.
import { allDraws, passes } from 'inspect/web/frame.js';

/** @import { Draw, Pass } from 'inspect/web/frame.js' */
/** @import { Fragment } from 'inspect/web/quads.js' */
/**
 * @typedef {{ x: number, y: number }} Pixel
 * @typedef {typeof state} State
 */

const lastPass = passes[passes.length - 1];

export const state = {
    pass: lastPass,
    /** Nothing stands for the start of the pass. */
    draw: lastPass?.draws.at(-1),
    attachment: 0,
    overlay: '',
    pixel: /** @type {Pixel | undefined} */ (undefined),
    pointer: /** @type {Pixel | undefined} */ (undefined),
    fragment: /** @type {Fragment | undefined} */ (undefined),
    primitive: /** @type {{ draw: Draw, index: number } | undefined} */ (undefined),
    vertex: /** @type {{ draw: Draw, index: number } | undefined} */ (undefined),
    fate: '',
    warpSize: 32,
    /** Among the steps of the fragment's warp, or −1. */
    step: -1,
    edges: allDraws.reduce((sum, { draw }) => sum + draw.primitives, 0) <= 500,
    samples: true,
    quads: true,
    warps: false,
    precise: false,
    pictureOnly: false,
    drawTab: 'Summary',
    laneTab: 'Tests',
    /** Screen points for each pixel, and the place of the picture's top-left corner. */
    camera: { scale: 1, x: 0, y: 0 },
};

/** @type {{ keys: (keyof State)[], run: () => void }[]} */
const watchers = [];
let unfinished = 0;

/**
 * Marks the page as busy until `work` is done.
 * @param {Promise<unknown>} work
 */
export async function whileBusy(work) {
    document.body.ariaBusy = String(++unfinished > 0);
    try {
        await work;
    } finally {
        document.body.ariaBusy = String(--unfinished > 0);
    }
}

/** @param {Partial<State>} changes */
export function update(changes) {
    const before = { ...state };
    Object.assign(state, changes);
    const due = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
    for (const { run } of due) run();
}

/**
 * Calls `prepare` now, and whenever one of `keys` changes. Unpacking takes time, so `apply` gets its
 * result only if no later call has overtaken it.
 * @template Result
 * @param {(keyof State)[]} keys
 * @param {(now: State) => Result | Promise<Result>} prepare
 * @param {(result: Result) => void} apply
 */
export function watch(keys, prepare, apply = () => {}) {
    let latest = 0;
    const prepareAndApply = async () => {
        const call = ++latest;
        const result = await prepare({ ...state });
        if (call === latest) apply(result);
    };
    const run = () => void whileBusy(prepareAndApply());
    watchers.push({ keys, run });
    run();
}

/**
 * @param {Pass} pass
 * @param {Draw | undefined} draw
 */
export function chooseDraw(pass, draw) {
    const sameSize = pass.width === state.pass.width && pass.height === state.pass.height;
    const reset = {
        attachment: 0,
        fragment: undefined,
        primitive: undefined,
        vertex: undefined,
        pointer: undefined,
    };
    update({
        pass,
        draw,
        fate: '',
        ...(pass !== state.pass && reset),
        ...(!sameSize && { pixel: undefined }),
    });
}

/** @param {Fragment} fragment */
export function chooseFragment(fragment) {
    const { quad, x, y } = fragment;
    const moved = state.pixel?.x !== x || state.pixel.y !== y;
    const sameWarp = state.fragment?.quad.warps[state.warpSize] === quad.warps[state.warpSize];
    update({
        fragment,
        primitive: { draw: quad.draw, index: quad.primitive },
        ...(moved && { pixel: { x, y } }),
        ...(!sameWarp && { step: -1 }),
    });
}

/**
 * Opens a primitive's row in its draw's table.
 * @param {Draw} draw
 * @param {number} index
 */
export function showPrimitive(draw, index) {
    update({ draw, primitive: { draw, index }, fate: '', drawTab: 'Primitives' });
}
