// The data that the page was assembled with.
import { byId } from 'page/web/dom.js';

/** @returns {unknown} */
export function pageData() {
    return JSON.parse(byId('page-data', HTMLScriptElement).text);
}

/** @param {string} text Base64. */
export function decodeBytes(text) {
    const characters = atob(text);
    const bytes = new Uint8Array(characters.length);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = characters.charCodeAt(i);
    return bytes;
}
