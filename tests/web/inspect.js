/** Checks that a screen fits, upright and sideways, and that axe finds nothing in it. */
import assert from 'node:assert/strict';
import axe from 'axe-core';

async function expectAccessible(page, name) {
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
    const found = await page.evaluate(async () =>
        (await window.axe.run({ resultTypes: ['violations'], preload: false })).violations.map(
            ({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`,
        ),
    );
    assert.deepEqual(found, [], name);
}

export async function expectToFit(page, name) {
    const { width } = page.viewportSize();
    const faults = await page.evaluate((limit) => {
        scrollTo(0, 0);
        const boxOf = (selector) => document.querySelector(selector)?.getBoundingClientRect();
        const dialog = document.querySelector('dialog');
        return [
            document.documentElement.scrollWidth > limit && 'the page scrolls sideways',
            dialog.scrollWidth > dialog.clientWidth && 'the dialog scrolls sideways',
            boxOf('.table')?.bottom > innerHeight && 'the board is cut off',
            boxOf('.status h2')?.bottom > innerHeight && 'the status is out of sight',
        ].filter(Boolean);
    }, width);
    assert.deepEqual(faults, [], `${name}, ${width} wide`);
}

export async function inspect(page, name) {
    const { width, height } = page.viewportSize();
    await page.setViewportSize({ width: height, height: width });
    await expectToFit(page, name);
    await page.setViewportSize({ width, height });
    await expectToFit(page, name);
    await expectAccessible(page, name);
}
