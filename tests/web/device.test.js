/** Play on one device, where common/ is the referee. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { cell, choose, play, press, ROOT, scenario, see, seeMoves, seeStatus } from './support.js';

async function start(page, way, ...options) {
    await page.getByRole('link', { name: 'inarow: Home' }).click();
    await page.getByRole('button', { name: way }).click();
    if (!(await page.locator('details[open]').count()))
        await page.getByText('More options').click();
    for (const option of options) await choose(page, option);
    await press(page, 'Play');
}

scenario('two players: undo and restart at any time, with no server', async (world) => {
    const page = await world.open('', { size: 'phone' });
    await page.getByRole('button', { name: 'Two players' }).tap();
    await press(page, 'Play');
    await play(page, 'a1');
    await world.server.stop();
    await play(page, 'a2 b2 a3 c3');
    await seeStatus(page, /Player 1 wins\s*3 in a row/);
    await see(page, '.score', '1 : 0');
    await press(page, 'Undo');
    await see(page, '.score', '0 : 0');
    await seeMoves(page, 'a1 a2 b2 a3');

    await press(page, 'Restart');
    await seeMoves(page, '');
    await press(page, 'Undo');
    await play(page, 'c3');
    await press(page, 'Rematch');
    await seeStatus(page, 'Player 2 to play');
    await play(page, 'a1 b1');
    await press(page, 'Draw');
    await see(page, '.score', /1 : 0\s*1 drawn/);
    assert.equal(await page.locator('#connection').textContent(), '');
});

scenario(
    'the score and an unfinished game are there next time, and in another tab',
    async (world) => {
        const page = await world.open();
        await page.getByRole('button', { name: 'Two players' }).click();
        await page.getByLabel('Player 1').fill('小林');
        await page.getByLabel('Player 2').fill(' Mary Jane ');
        await press(page, 'Play');
        await play(page, 'a1 a2 b2 a3 c3');
        await press(page, 'Rematch');
        await seeMoves(page, '');
        await play(page, 'b2');

        const later = await page.context().newPage();
        await later.goto(world.url);
        await later.getByRole('link', { name: /Two players.*1 : 0/ }).click();
        await seeStatus(later, '小林 to play');
        await play(later, 'c1');
        await seeMoves(page, 'b2 c1');
        await page.close();

        await start(later, 'Two players', 'Caro');
        await see(later, '.score', '0 : 0');
        await start(later, 'Two players', 'Tic-tac-toe');
        await see(later, '.score', '1 : 0');
        await play(later, 'c2');
        await press(later, 'Save this game');
        const saving = later.waitForEvent('download');
        await press(later, 'SGF, for most programs');
        assert.match(
            readFileSync(await (await saving).path(), 'utf8'),
            /PB\[小林\][^]*PW\[Mary_Jane\][^]*;B\[cb\]/,
        );
    },
);

scenario(
    'the computer wins when let, gives hints, and undo goes back to your move',
    async (world) => {
        const page = await world.open();
        await start(page, 'Play the computer', 'Gomoku', /^3$/);
        await play(page, 'a1');
        await seeStatus(page, 'Your turn');
        await press(page, 'Hint');
        await page.locator('.hint').waitFor();
        await play(page, 'o1');
        await press(page, 'Undo');
        await page.locator('.cells.active').waitFor();
        assert.equal(await page.locator('.moves li').count(), 2);

        const edge = ['o1', 'a15', 'o15', 'a8', 'o8', 'h1', 'h15', 'd1', 'l15', 'l1', 'd15'];
        for (const name of edge) {
            await page.locator('.cells.active, .status.result').waitFor();
            if (await page.locator('.status.result').count()) break;
            if (/empty/.test(await cell(page, name).getAttribute('aria-label')))
                await play(page, name);
        }
        await seeStatus(page, /Computer wins\s*5 in a row/);
        await page.reload();
        await see(page, '.score', '0 : 1');
    },
);

scenario('the computer opens swap2, and the referee knows renju and bad terms', async (world) => {
    const page = await world.open();
    await start(page, 'Play the computer', 'Renju', 'Swap2', 'White');
    await press(page, 'Black');
    await see(page, '.player', /You\s*Black/);
    await page.locator('.moves li').nth(3).waitFor();

    await start(page, 'Two players', 'Free');
    await play(page, 'f8 a1 g8 a3 h7 a5 h6 a7');
    await page.getByRole('gridcell', { name: 'h8, forbidden' }).click();
    await see(page, '#announcements', 'two threes');

    await start(page, 'Two players', 'Tic-tac-toe', /^Swap$/);
    await see(page, 'h1', "doesn't suit tictactoe");
    await press(page, 'Change the game');
    await choose(page, 'Free');
    await page.getByLabel('Board size').fill('７ × 6');
    await page.getByLabel('In a row').fill('4');
    await press(page, 'Play');
    await see(page, '.moves h2', 'Tic-tac-toe · 7×6 · 4 in a row');
});

scenario(
    'a flag falls, undo gives the time back, and the clocks stand while you are away',
    async (world) => {
        const page = await world.open('', { prepare: (it) => it.clock.install() });
        await start(page, 'Two players', '5+3');
        await play(page, 'a1 b2');
        await page.clock.fastForward('02:00');
        await page.getByRole('link', { name: 'Lobby' }).click();
        await see(page, 'h1', 'Lobby');
        await page.clock.fastForward('30:00');
        await page.goBack();
        await see(page, '.active .clock', /^(3:00|2:[2-5]\d)$/);
        await page.clock.fastForward('03:01');
        await seeStatus(page, /Player 2 wins\s*Player 1 ran out of time/);
        await press(page, 'Undo');
        await play(page, 'c3 b1');
        await see(page, '.score', '0 : 0');
    },
);

scenario(
    'storage of version 1 opens; damaged storage and a later version harm nothing',
    async (world) => {
        const page = await world.open();
        const store = async (entries) => {
            await page.goto(`${world.url}healthz`);
            await page.evaluate((all) => Object.assign(localStorage, all), entries);
            await page.goto(`${world.url}#device=pair`);
        };
        await store(JSON.parse(readFileSync(new URL('storage-1.json', import.meta.url), 'utf8')));
        await seeMoves(page, 'h8 h9 j10');
        await seeStatus(page, '请选择执哪方');
        await see(page, '.scoreboard', /ann.*2 : 1.*bob/);
        assert.equal(await page.locator('html').getAttribute('data-theme'), 'dark');

        const later = '{"version":2,"value":"from the future"}';
        await store({
            'inarow:/:scores': later,
            'inarow:/:settings': '{',
            'inarow:/:seats': '{"version":1,"value":[null,7]}',
            'inarow:/:game.pair':
                '{"version":1,"value":{"wish":{},"state":"state 1 rule=gomoku moves=zz"}}',
        });
        await see(page, 'h1', 'No game is kept');
        await start(page, 'Two players');
        await play(page, 'a1 a2 b2 a3 c3');
        await see(page, '.score', '1 : 0');
        assert.equal(await page.evaluate(() => localStorage['inarow:/:scores']), later);
    },
);

scenario('an engine that fails to load says so, and can be tried again', async (world) => {
    const page = await world.open();
    await page.context().route('**/worker.js', (route) => route.abort(), { times: 1 });
    await start(page, 'Play the computer');
    await play(page, 'b2');
    await seeStatus(page, 'could not be loaded');
    await press(page, 'Try again');
    await seeStatus(page, 'Your turn');
});

scenario('a build without WebAssembly plays the computer on the server', async (world) => {
    const body = readFileSync(`${ROOT}/build/web/built.js`, 'utf8').replace(
        /HAS_WASM = .*/,
        'HAS_WASM = false;',
    );
    const page = await world.open('', {
        prepare: (it) =>
            it.route('**/built.js', (route) =>
                route.fulfill({ contentType: 'text/javascript', body }),
            ),
    });
    assert.ok(
        await page.getByRole('button', { name: /Two players.*built without it/ }).isDisabled(),
    );
    await start(page, 'Play the computer');
    await page.waitForURL(/#game=1/);
    await play(page, 'b2');
    await page.locator('.moves li').nth(1).waitFor();
});

scenario('a handicap is on the board, and the level follows the results', async (world) => {
    const page = await world.open();
    await start(page, 'Play the computer', 'Gomoku', 'Follows my results');
    await see(page, '.moves h2', 'Gomoku · Level 1.5');
    await play(page, 'a1');
    await page.locator('.moves li').nth(1).waitFor();
    await page.getByRole('link', { name: 'inarow: Home' }).click();
    await page.getByRole('button', { name: 'Play the computer' }).first().click();
    await page.getByText('More options').click();
    await choose(page, /^\+2$/);
    await page.getByLabel('Seconds to think').fill('0,5');
    await press(page, 'Play');
    await see(page, '.moves h2', 'Gomoku · Handicap 2 · Level 1.5');
    assert.match(await cell(page, 'i10').getAttribute('aria-label'), /black/i);

    await play(page, 'h8');
    await page.locator('.moves li').nth(1).waitFor();
    await press(page, 'Resign');
    await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await page.reload();
    await see(page, '.moves h2', 'Gomoku · Handicap 2 · Level 1.5');
    await press(page, 'Rematch');
    await see(page, '.moves h2', /Handicap 2 · Level 1$/);
    await seeStatus(page, 'Your turn');
    assert.match(await cell(page, 'g6').getAttribute('aria-label'), /black/i);
});

scenario('a thinking time that is refused is in sight when the form opens again', async (world) => {
    const page = await world.open();
    await page.getByRole('button', { name: 'Play the computer' }).click();
    await page.getByText('More options').click();
    await page.getByLabel('Seconds to think').fill('99');
    await press(page, 'Play');
    await page.getByText('Change the game').click();
    await page.getByLabel('Seconds to think').fill('9');
    await press(page, 'Play');
    await seeStatus(page, 'Your turn');
});
