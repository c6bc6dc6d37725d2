// `node measure.js` prints the size of the largest test pages, and the median time that each takes
// to open: from navigation until the picture is painted and nothing is left to do.
import { statSync } from 'node:fs';
import { test } from 'node:test';

import { Inspector, write } from './inspector.js';

for (const name of ['mesh', 'confetti']) {
    test(name, async (t) => {
        const megabytes = statSync(write(name).file).size / 1e6;
        const times = [];
        while (times.length < 5) {
            const { page } = await Inspector.open(t, name);
            times.push(await page.evaluate(() => performance.now()));
            await page.close();
        }
        const seconds = times.sort((a, b) => a - b)[2] / 1000;
        t.diagnostic(`${megabytes.toFixed(1)} MB, opens in ${seconds.toFixed(2)} s`);
    });
}
