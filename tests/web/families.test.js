/** Connect Four, Pente and championship renju. */
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from './inspect.js';
import { choose, play, press, ROOT, scenario, see, seeMoves, seeStatus } from './support.js';
import { TOURS_OF_FAMILIES } from './tour-of-families.js';

TOURS_OF_FAMILIES.forEach((walk, index) =>
    scenario(`families: ${walk.name} plays through, fits, and axe finds nothing`, (world) =>
        walk(world, { size: 'narrow', colorScheme: index % 2 ? 'dark' : 'light' }, inspect),
    ),
);

scenario(
    'families: a link starts Connect Four, whose discs fall unless asked not to',
    async (world) => {
        const page = await world.open('#seek&rule=connect4&bot=1&side=o', {
            size: 'phone',
            reducedMotion: 'no-preference',
        });
        const motion = () =>
            page
                .locator('.played .disc')
                .first()
                .evaluate((it) => getComputedStyle(it).animationName);
        await page.locator('.cells.active [data-cell=c6]').tap();
        await page.locator('.played').nth(1).waitFor();
        await page.getByRole('gridcell', { name: 'c1, Red' }).waitFor();
        assert.equal(await motion(), 'fall');
        await page.emulateMedia({ reducedMotion: 'reduce' });
        assert.equal(await motion(), 'none');
    },
);

scenario('families: the page finds the same symmetric offers as the vectors', async (world) => {
    const rows = ['tests/vectors', '../shared/vectors']
        .map((folder) => join(ROOT, folder, 'renju-fifths.tsv'))
        .filter(existsSync)
        .flatMap((file) => readFileSync(file, 'utf8').split('\n'))
        .filter((row) => /^[a-o]/.test(row))
        .map((row) => row.split('\t').map((column) => column.split(' ')));
    assert.ok(rows.length > 50);
    const page = await world.open();
    const wrong = await page.evaluate(async (all) => {
        const { twinsOf } = await import('./families/symmetry.js');
        return all.filter(([cells, offers, [verdict], [one, twin]]) => {
            const stones = cells.map((cell, index) => ({ cell, side: 'ox'[index % 2] }));
            const twins = (cell) => twinsOf(cell, stones, { width: 15, height: 15 });
            return verdict === 'ok'
                ? offers.flatMap(twins).some((cell) => offers.includes(cell))
                : !twins(one).includes(twin) || !twins(twin).includes(one);
        });
    }, rows);
    assert.deepEqual(wrong, []);
});

scenario('families: the computer declares or offers, and a hint names the pick', async (world) => {
    const page = await world.open();
    await page.locator('.way.computer').click();
    await choose(page, /Renju/);
    await page.locator('summary').click();
    await choose(page, 'Soosyrv-8');
    await press(page, 'Play');
    // Whichever side the computer takes, following the hints gets through the opening.
    for (;;) {
        await page.locator('.status.yours').waitFor();
        if ((await page.locator('.moves li').count()) >= 6) break;
        const kind = await page.locator('.status').getAttribute('class');
        if (kind.includes('swap')) {
            await press(page, /^Stay/);
        } else if (kind.includes('declare')) {
            await press(page, '3');
        } else {
            await press(page, 'Hint');
            await page.locator('.hint').first().waitFor();
            const hint = await page
                .locator('#announcements p', { hasText: 'Hint' })
                .last()
                .innerText();
            for (const name of hint.match(/[a-o]\d+/g))
                await page.locator(`[data-cell=${name}]`).click();
            if (kind.includes('fifths')) await press(page, 'Send offer');
        }
    }
    await page.locator('.moves li').nth(3).click();
    await page.locator('.offered').first().waitFor();
});

scenario(
    "families: an account's slow game is there at sign-in, and survives a restart",
    async (world) => {
        const ann = await world.member('ann');
        const bob = await world.member('bob');
        ann.send('play room=club renju opening=soosyrv8 days=3 side=o');
        await ann.expect(/^ok play/m);
        bob.send('play room=club renju opening=soosyrv8 days=3');
        await ann.expect(/^start 1/m);
        ann.send(...['h8', 'h9', 'h10'].map((name) => `move ${name} game=1`));
        await bob.expect(/^moved 1 3/m);
        await bob.stop();
        const page = await world.open('#game=1', { name: 'bob', token: bob.token });
        await play(page, 'g9');
        await press(page, '2');
        await ann.expect(/^declared 1/m);
        ann.send('propose i9 a1 game=1');
        await seeStatus(page, 'Pick');
        await world.server.stop();
        await see(page, '#connection', 'Reconnecting');
        await page.locator('[data-cell=i9]').click();
        await world.startServer();
        await seeMoves(page, 'h8 h9 h10 g9 i9');
        await seeStatus(page, 'stone 6, for White, anywhere');
    },
);
