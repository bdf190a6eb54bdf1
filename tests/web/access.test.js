/** Everyone can use every screen: at any size, by keyboard, by ear, and in their language. */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectToFit, inspect } from './inspect.js';
import { againstNcat, choose, press, ROOT, scenario, see, seeMoves, seeStatus } from './support.js';
import { tour, tourOfSlowGames, tourOfTournament } from './tour.js';

for (const [size, colorScheme] of [
    ['narrow', 'light'],
    ['desktop', 'dark'],
])
    scenario(
        `every screen fits, and axe finds nothing: ${size}, ${colorScheme}`,
        (world) => tour(world, { size, colorScheme }, inspect),
        ['--advertise', '192.168.1.20'],
    );

for (const [title, walk, size, colorScheme] of [
    ['tournaments', tourOfTournament, 'narrow', 'light'],
    ['slow games', tourOfSlowGames, 'narrow', 'dark'],
])
    scenario(
        `every screen of ${title} fits, and axe finds nothing`,
        (world) => walk(world, { size, colorScheme }, inspect),
        ['--advertise', '192.168.1.20'],
    );

scenario('long names and odd boards fit, and a projector is filled', async (world) => {
    const name = 'W'.repeat(20);
    const { ann, bob } = await againstNcat(world, 'gomoku size=26x5 clock=600+0', {
        name,
        size: 'narrow',
    });
    bob.send(`say ${'x'.repeat(500)}`);
    await see(ann, '.chat li', 'xxx');
    await expectToFit(ann, '26x5');
    bob.send('resign', 'play room=tall gomoku size=5x26');
    await seeStatus(ann, 'No result');
    await ann.goto(`${world.url}#room=tall`);
    await see(ann, '.moves h2', '5×26');
    await expectToFit(ann, '5x26');
    await ann.setViewportSize({ width: 3840, height: 2160 });
    await expectToFit(ann, 'projector');
    assert.ok((await ann.locator('.table').boundingBox()).height > 0.75 * 2160);
    assert.ok((await ann.locator('.status h2').boundingBox()).height > 50);
});

scenario(
    'a whole game by keyboard, told to a screen reader, with a sound at each turn',
    async (world) => {
        const bob = await world.ncat('bob', 'play gomoku side=x', 'queue a1 a2 a3 a4', 'rematch');
        const ann = await world.open('', {
            name: 'ann',
            prepare: (page) =>
                page.addInitScript(() => {
                    const { start } = OscillatorNode.prototype;
                    window.tones = [];
                    OscillatorNode.prototype.start = function (...args) {
                        window.tones.push(this.frequency.value);
                        start.apply(this, args);
                    };
                }),
        });
        const keys = async (names) => {
            for (const key of names.split(' ')) await ann.keyboard.press(key);
        };
        const focused = () =>
            ann.evaluate(
                () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
            );
        const tabTo = async (text) => {
            for (let presses = 0; !(await focused()).startsWith(text); presses++) {
                assert.ok(presses < 30, `Tab never reaches ${text}`);
                await keys('Tab');
            }
        };
        const answer = async (names, heard) => {
            await ann.locator('.cells.active').waitFor();
            await keys(names);
            await see(ann, '#announcements', heard);
        };
        await see(ann, 'h1', 'in a row');
        await tabTo('Find an opponent');
        await keys('Enter Tab Tab ArrowRight');
        await tabTo('Start looking');
        await keys('Enter');

        await seeStatus(ann, 'Your turn');
        assert.equal(await focused(), 'h8, empty');
        await answer('Enter', /Black at h8\.\s*White at a1\.\s*Your turn$/);
        await answer('ArrowRight Space', 'White at a2.');
        await answer('j 9 9 Enter j 8 Enter', 'White at a3.');
        await answer('Home', 'White at a3.');
        assert.equal(await focused(), 'a8, empty');
        await answer('K 8 Enter', 'White at a4.');
        await answer('ArrowRight Enter', 'You win. 5 in a row.');
        await seeMoves(ann, 'h8 a1 i8 a2 j8 a3 k8 a4 l8');
        assert.equal(await focused(), 'l8, Black, last move, in the winning line');
        assert.ok(
            (await ann.evaluate(() => window.tones)).filter((hertz) => hertz === 880).length >= 4,
        );

        await keys(',');
        await see(ann, '#announcements', '8. White at a4.');
        await tabTo('Rematch');
        await keys('Enter');
        await bob.expect(/^start 2/m);
    },
);

scenario("the language is the browser's, until it is switched", async (world) => {
    for (const [locale, words] of [
        ['zh-CN', '邀请朋友'],
        ['zh-HK', '邀請朋友'],
        ['fi', 'Invite a friend'],
    ]) {
        const page = await world.open('', { locale });
        await see(page, '.way', words);
        await page.close();
    }
    const { ann } = await againstNcat(world, 'gomoku');
    await press(ann, 'Settings');
    await choose(ann, /繁體/);
    await choose(ann, '深色');
    await press(ann, '關閉');
    await seeStatus(ann, '輪到你了');
    await ann.reload();
    await ann.getByRole('gridcell', { name: 'h8, 空' }).waitFor();
    await ann.locator('html[lang=zh-Hant][data-theme=dark]').waitFor();
});

test('every language has every phrase, with the same blanks', async () => {
    const folder = join(ROOT, 'client/web/lang');
    const blanks = async (file) => {
        const source = readFileSync(join(folder, file)).toString('base64');
        const { default: words } = await import(`data:text/javascript;base64,${source}`);
        return Object.entries(words).map(([key, text]) => [
            key,
            ...(text.match(/\{\w+\}/g) ?? []).sort(),
        ]);
    };
    for (const part of ['.', 'dialogs', 'families', 'slow', 'study', 'tournament'])
        for (const file of readdirSync(folder).filter((name) => name.endsWith('.js')))
            assert.deepEqual(
                await blanks(join(part, file)),
                await blanks(join(part, 'en.js')),
                join(part, file),
            );
});

for (const [screen, hash, selector] of [
    ['the first screen', '', '.way'],
    ['a game by a link', '#room=club', '.cells.active'],
])
    scenario(
        `${screen} is at most 60 KB, all from this server, with no WebAssembly`,
        async (world) => {
            await (await world.ncat('bob', 'play room=club gomoku side=x')).expect(/^ok play/m);
            const responses = [];
            const page = await world.open(hash, {
                locale: 'zh-TW',
                prepare: (it) => it.on('response', (response) => responses.push(response)),
            });
            await page.locator(selector).first().waitFor();
            await page.waitForLoadState('networkidle');
            const sizes = new Map();
            for (const response of responses) {
                const url = response.url();
                assert.ok(
                    url.startsWith(world.url) && !url.endsWith('.wasm') && response.status() < 400,
                    url,
                );
                if (response.ok()) sizes.set(url, Number(response.headers()['content-length']));
            }
            const total = [...sizes.values()].reduce((sum, size) => sum + size);
            console.log(`In Chinese, ${screen} is ${total} bytes in ${sizes.size} files.`);
            assert.ok(total <= 60000, `${total} bytes`);
        },
    );
