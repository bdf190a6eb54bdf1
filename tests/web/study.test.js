/** Files, study and puzzles, all in the browser. */
import assert from 'node:assert/strict';
import { inspect } from './inspect.js';
import { drop, emptyBoard, paste, pick, saved, seeTree, tryMoves } from './study-support.js';
import { againstNcat, cell, choose, play, press, scenario, see, seeStatus } from './support.js';
import { tourOfStudy } from './tour-of-study.js';

const latin1 = (text) => Buffer.from(text, 'latin1');

/** 黑方 and 白方 in GBK, with nothing to say so. */
const GBK = latin1('(;GM[4]SZ[15]PB[\xba\xda\xb7\xbd]PW[\xb0\xd7\xb7\xbd];B[hh];W[hg])');

const RENLIB = latin1(`\xffRenLib\xff\x03\x00${'\xff'.repeat(10)}\x78\x00\x68\x00\x69\x40`);

const RENJUNET = `<?xml version="1.0"?><database><players>
<player id="1" name="Zo&#235;" surname='O&apos;Hara'/><!-- <player/> -->
<player id="2" name="Bob" surname="Lee"></player></players><games>
<game id="1" black="1" white="2" bresult="0"><move>h8 <![CDATA[h9]]> h6</move></game>
<game id="2" black="2" white="1" bresult="1"><move>h8 i9</mov></game>
<game id="3" black="2" white="1" bresult="1"><move>h8 g9</move><info/></game>
</games></database>`;

for (const [size, colorScheme] of [
    ['narrow', 'light'],
    ['desktop', 'dark'],
])
    scenario(`study: every screen fits, and axe finds nothing: ${size}, ${colorScheme}`, (world) =>
        tourOfStudy(world, { size, colorScheme }, inspect),
    );

scenario(
    'study: files are picked, dropped and pasted, in any format and charset',
    async (world) => {
        const page = await world.open();
        await page.locator('.way').first().waitFor();
        await drop(page, 'old.sgf', GBK);
        await see(page, 'h1', '黑方 vs 白方');
        await see(page, '.remarks', 'names no charset, and was read as GB18030.');
        await page.getByRole('link', { name: 'another way' }).click();
        await page.getByRole('combobox', { name: 'Charset' }).selectOption('Windows-1251');
        await see(page, '.row', 'єЪ·Ѕ');

        await pick(page, 'line.lib', RENLIB);
        await seeTree(page, 'h8 h9 i9');
        await drop(page, 'all.rif', RENJUNET);
        await see(page, '.row', /Zoë.*O'Hara|O'Hara.*Zoë/);
        await see(page, '.row', 'mismatched tag');
        await page.getByRole('button', { name: /^3/ }).click();
        await seeTree(page, 'h8 g9');

        await paste(page, '1. h8 i9 2. j10');
        await seeTree(page, 'h8 i9 j10');
        await paste(page, 'z26 y25');
        await see(page, '.problem', /off the \d+x\d+ board$/);
        await page.getByRole('textbox', { name: 'Board size' }).fill('26 × 26');
        await page.keyboard.press('Enter');
        await page.getByRole('button', { name: '26×26' }).click();
        await seeTree(page, 'z26 y25');
        await drop(page, 'photo.png', latin1('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'));
        await see(page, '.problem', 'PNG');
    },
);

scenario('study: variations by keyboard are kept over a reload, and saved', async (world) => {
    const page = await world.open('#studies');
    await paste(page, '(;GM[4]SZ[15];B[hh]C[<b>100%</b> \\] 好];W[hg];B[ii])');
    await seeTree(page, 'h8 h9 i7');
    await page.keyboard.press('.');
    await see(page, '.comment', '<b>100%</b> ] 好');
    await see(page, '#announcements', '1. Black at h8. <b>100%');
    await cell(page, 'a1').focus();
    for (const key of 'g 7 Enter f 6 Enter'.split(' ')) await page.keyboard.press(key);
    await seeTree(page, 'h8 h9 (g7 f6) i7');
    await press(page, 'Comment');
    await page.getByRole('textbox').fill('mine\n= better');
    await press(page, 'Done');
    await page.keyboard.press('[');
    await seeStatus(page, '2. White at h9.');
    await page.keyboard.press(']');
    await press(page, 'More');
    await press(page, 'Make this the main line');

    await page.reload();
    await seeTree(page, 'h8 g7 (h9 i7) f6');
    await seeStatus(page, '2. White at g7.');
    assert.equal(
        (await saved(page)).replace(/\n(?!=)/g, '').replace(/^.*?;B/, ';B'),
        ';B[hh]C[<b>100%</b> \\] 好](;W[gi];B[fj]C[mine\n= better])(;W[hg];B[ii]))',
    );
    await press(page, 'More');
    await press(page, 'Delete this move and what follows');
    await press(page, 'Delete');
    await seeTree(page, 'h8 h9 i7');
});

scenario('study: a position is set up, analysed, and played on', async (world) => {
    const page = await world.open('#studies');
    await emptyBoard(page, 'Connect Four', 'Set up stones');
    await tryMoves(page, 'b1 c1 d1 e1');
    await press(page, 'Done');
    await see(page, '.problem', 'won already');
    await press(page, 'Erase');
    await cell(page, 'b1').click();
    await cell(page, 'e1').click();
    await page.locator('.bar').getByRole('button', { name: 'Yellow' }).click();
    await tryMoves(page, 'c2 d2');
    await press(page, 'Done');
    await press(page, 'Engine');
    await see(page, '.engine', 'Red wins within 2 moves');
    await page.getByRole('gridcell', { name: /^[be]1, empty, stone 1 of the best/ }).waitFor();

    await press(page, 'Play on');
    await choose(page, 'Yellow');
    await page.getByRole('radio', { name: '5', exact: true }).check();
    await press(page, 'Play');
    await tryMoves(page, 'c3');
    await seeStatus(page, 'Red wins');
});

scenario('study: a finished game is reviewed, and its missed win is a puzzle', async (world) => {
    const { ann, bob } = await againstNcat(world, 'tictactoe');
    bob.send('queue b3 a2 c1 b1');
    await play(ann, 'b2 c2 a1 c3');
    await seeStatus(ann, 'You win');
    await press(ann, 'Study');
    await ann.locator('.moments .step', { hasText: 'Missed win' }).waitFor();
    await world.server.stop('SIGTERM');
    await ann.locator('.moments .step', { hasText: 'Losing move' }).click();
    await seeStatus(ann, '6. c1: c3 was better.');
    await world.startServer();

    await ann.goto(`${world.url}#puzzles`);
    await ann
        .getByRole('link', { name: /ann vs bob/ })
        .first()
        .click();
    await tryMoves(ann, 'b1');
    await seeStatus(ann, 'lets the win go');
    await press(ann, 'Try again');
    await tryMoves(ann, 'c3');
    await seeStatus(ann, 'Right');
});

scenario(
    'study: what the first version stored still opens, beside damaged entries',
    async (world) => {
        const puzzle = 'rule=tictactoe size=3x3 k=3 next=o o=a1,b1 x=a2,b2 moves=1';
        const sgf = '(;GM[4]SZ[15];B[hh](;W[hg])(;W[ii]))';
        const playing = { level: '1', seat: '1', from: 'h8,i7' };
        const stored = {
            studies: [null, { id: 'a', sgf, path: 'h8,i7', isChanged: true, playing }],
            study: { numbers: true, level: '1' },
            'puzzles.own': [7, { id: 'b', puzzle, from: 'ann vs bob' }],
            'puzzles.solved': { b: 'clean' },
        };
        const store = (values) => {
            for (const [key, value] of Object.entries(values))
                localStorage[`inarow:/:${key}`] ??= JSON.stringify({ version: 1, value });
        };
        const page = await world.open('#study=a', {
            prepare: (it) => it.addInitScript(store, stored),
        });
        await seeTree(page, 'h8 h9 (i7)');
        await press(page, 'Back to study');
        await page.getByRole('gridcell', { name: 'i7, White, last move, move 2' }).waitFor();
        await page.goto(`${world.url}#puzzles`);
        await page.getByRole('link', { name: /ann vs bob.*Solved/ }).click();
        await tryMoves(page, 'c1');
        await seeStatus(page, 'Solved');
    },
);

scenario('study: a solved puzzle stays solved', async (world) => {
    const page = await world.open('#puzzles');
    await page.getByRole('link', { name: 'Begin' }).click();
    const ready = page.locator('.status:is(.yours, .result)');
    while (!/Solved/.test(await ready.innerText())) {
        await press(page, 'Hint');
        await page.locator('.table .hint').waitFor();
        const told = await page.locator('#announcements p').last().innerText();
        await tryMoves(page, told.replace('Hint: ', ''));
    }
    await page.goto(`${world.url}#puzzles`);
    await page.reload();
    await page.getByRole('link', { name: /^Puzzle 1, .*Solved with help/ }).waitFor();
    await page.getByRole('link', { name: 'Continue' }).click();
    await see(page, 'h1', 'Puzzle 2');
});

scenario('study: the engine says nothing of a game that you are still playing', async (world) => {
    const [ann, bob] = [await world.member('ann'), await world.member('bob')];
    ann.send('play gomoku room=club days=3 side=o');
    await ann.expect(/^ok play/m);
    bob.send('play gomoku room=club days=3');
    await ann.expect(/^start 1/m);
    for (const [index, name] of ['h8', 'h9', 'i8', 'i9', 'j8'].entries()) {
        (index % 2 ? bob : ann).send(`move ${name} game=1`);
        await (index % 2 ? bob : ann).expect(/^ok move/m);
    }
    await ann.stop();
    const page = await world.open('#studies', { name: 'ann', token: ann.token });
    await paste(page, 'h8 h9 i8 i9 j8 a1');
    await press(page, 'Engine');
    await see(page, '.objection', 'still playing this game');
    await press(page, 'Review');
    assert.equal(await page.locator('.engine, .foreseen, .review:visible').count(), 0);
    bob.send('resign game=1');
    await page.locator('.foreseen').first().waitFor();

    const study = page.url();
    bob.send('play room=live');
    await page.goto(`${world.url}#room=live`);
    await page.locator('.scoreboard').waitFor();
    await page.goto(study);
    await press(page, 'Engine');
    await see(page, '.objection', 'a game going on online');
});
