// Using the inspector's page as a reader does.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { open, program, scratch } from './browser.js';

const written = new Map();

/** Writes the page of one of inspector_page.cpp's frames. */
export function write(name) {
    if (!written.has(name)) {
        const file = join(scratch, `${name}.html`);
        const output = execFileSync(program('inspector_page'), [name, file], { encoding: 'utf8' });
        written.set(name, { file, engine: output && JSON.parse(output) });
    }
    return written.get(name);
}

export class Inspector {
    static async open(test, name, options) {
        const inspector = new Inspector();
        inspector.page = await open(test, write(name).file, options);
        await inspector.settle();
        return inspector;
    }

    /** Waits until the page has stayed idle for a frame, in which it may have reacted to its layout. */
    async settle() {
        await this.page.evaluate(async () => {
            for (let idle = 0; idle < 2; idle = document.body.ariaBusy === 'false' ? idle + 1 : 0) {
                await new Promise(requestAnimationFrame);
            }
        });
    }

    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.settle();
        }
    }

    async click(role, name) {
        await this.page.getByRole(role, { name }).first().click();
        await this.settle();
    }

    /** Where a pixel is on the canvas while the picture, of this size, is fitted and so centred. */
    async #place(x, y, [width, height]) {
        const box = await this.page.locator('#picture').boundingBox();
        const scale = parseFloat(await this.text('#scale'));
        const point = {
            x: box.width / 2 + (x - width / 2) * scale,
            y: box.height / 2 + (y - height / 2) * scale,
        };
        return { box, point };
    }

    async clickPixel(x, y, size = [16, 8]) {
        const { box, point } = await this.#place(x + 0.5, y + 0.5, size);
        await this.page.mouse.click(box.x + point.x, box.y + point.y);
        await this.settle();
    }

    async typePixel(x, y) {
        await this.page.getByLabel('Pixel x').fill(String(x));
        await this.page.getByLabel('Pixel y').fill(String(y));
        await this.press('Enter');
        await this.page.locator('#picture').focus();
    }

    /** What the canvas shows in a pixel of a small frame, away from its sample and its edges. */
    async colorAt(x, y) {
        const { point } = await this.#place(x + 0.3, y + 0.3, [16, 8]);
        return this.page
            .locator('#picture')
            .evaluate(
                (canvas, at) => [...canvas.getContext('2d').getImageData(at.x, at.y, 1, 1).data],
                point,
            );
    }

    async text(selector) {
        return (await this.page.locator(selector).innerText()).replace(/\s+/g, ' ').trim();
    }

    /** The text in each cell of a visible table's body. */
    rows(name) {
        const named = this.page.locator(
            `:is(table, tbody, [role=grid])[aria-label="${name}"]:visible`,
        );
        return named
            .locator('tr:not(thead tr, .name)')
            .evaluateAll((rows) =>
                rows.map((row) =>
                    [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, ' ').trim()),
                ),
            );
    }
}
