/** What the tests of files, study and puzzles do again and again. */
import { readFileSync } from 'node:fs';
import { cell, press } from './support.js';

export async function pick(page, name, content) {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: /^Open (a|another) file/ }).click();
    await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

/** As Ctrl+V does outside any field. */
export async function paste(page, text) {
    await page.locator('.starts, .study, .file').waitFor();
    await page.evaluate((pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', pasted);
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
}

export async function drop(page, name, content) {
    const dataTransfer = await page.evaluateHandle(
        ([fileName, bytes]) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], fileName));
            return data;
        },
        [name, [...Buffer.from(content)]],
    );
    await page.dispatchEvent('main', 'drop', { dataTransfer });
}

/** Waits until the tree is this, as in `h8 h9 (i9 j10) g7`. */
export const seeTree = (page, tree) =>
    page.waitForFunction((wanted) => {
        const spell = (parent) =>
            [...parent.children]
                .map((part) =>
                    part.matches('.variation')
                        ? `(${spell(part)})`
                        : [...part.childNodes].find((node) => node.data).data,
                )
                .join(' ');
        const list = document.querySelector('.variations');
        return list && spell(list) === `Start ${wanted}`.trim();
    }, tree);

/** Plays each cell when the board allows, with as many taps or clicks as it takes. */
export async function tryMoves(page, cells) {
    for (const name of cells.split(' ')) {
        await page.locator('.study .cells.active').waitFor();
        await cell(page, name).click();
        if (await page.locator('.aimed').count()) await cell(page, name).click();
    }
}

export async function saved(page) {
    const download = page.waitForEvent('download');
    await press(page, 'Save');
    return readFileSync(await (await download).path(), 'utf8');
}

export async function emptyBoard(page, rule, action) {
    await page.getByRole('button', { name: 'Empty board' }).click();
    await page.getByRole('radio', { name: rule }).check();
    await press(page, action);
}
