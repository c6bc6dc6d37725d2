// What the report says about each check. docs/golden.md describes the fields.
import { pageData } from 'page/web/data.js';

/** @typedef {'expected' | 'actual' | 'diff'} PictureName */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {string} [test]
 * @property {string} golden
 * @property {'matched' | 'created' | 'updated' | 'mismatch' | 'missing' | 'error'} status
 * @property {boolean} match
 * @property {number} differing_pixels
 * @property {string[]} description
 * @property {{left: number, top: number, right: number, bottom: number}} [bounds]
 * @property {{x: number, y: number}} [largest]
 * @property {string} [files]
 * @property {string} [approve]
 * @property {number} [time]
 * @property {Partial<Record<PictureName, string>>} pictures PNG files, in base64.
 */

export const report = /** @type {{passed: number, failed: number, checks: Check[]}} */ (pageData());

/** @param {Check} check */
export function verdict(check) {
    if (!check.bounds) return check.status;
    const count = check.differing_pixels;
    return `${check.status}, ${count.toLocaleString('en')} ${count === 1 ? 'pixel differs' : 'pixels differ'}`;
}

/**
 * The class that colours its verdict.
 * @param {Check} check
 */
export function tone(check) {
    if (!check.match) return 'bad';
    return check.status === 'matched' ? 'good' : 'warning';
}
