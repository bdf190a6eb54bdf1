/** Whole games of Connect Four, Pente and championship renju. Each calls `look` at its screens. */
import assert from 'node:assert/strict';
import { againstNcat, cell, choose, play, press, see, seeMoves, seeStatus } from './support.js';

const seeCell = (page, name) => page.getByRole('gridcell', { name, exact: true }).waitFor();

const seePairs = (page, first, second) =>
    page.waitForFunction(
        (wanted) =>
            [...document.querySelectorAll('.pairs')].map((it) => it.textContent).join() === wanted,
        `${first}/5,${second}/5`,
    );

async function mark(page, cells) {
    for (const name of cells.split(' ')) await cell(page, name).click();
}

async function reload(page, status) {
    await page.reload();
    await seeStatus(page, status);
}

/** Online, with a watcher. Ann stays black, and offers ten. */
export async function taraguchi(world, options, look) {
    const { ann, bob } = await againstNcat(world, 'renju opening=taraguchi10', options);
    await seeStatus(ann, 'stone 1, for Black, on the centre');
    await play(ann, 'h8');
    bob.send('choose o');
    await seeStatus(ann, 'stone 2, for White, in the central 3×3');
    await seeCell(ann, 'h10, forbidden');
    await play(ann, 'h9');
    await bob.expect(/^turn 1 3 /m);
    bob.send('move h7');
    await seeStatus(ann, 'Swap or stay?');
    await look(ann, 'taraguchi-swap');
    await press(ann, 'Swap to Black');
    await bob.expect(/^turn 1 4 /m);
    bob.send('move h6');
    await seeStatus(ann, 'place stone 5 or offer 10');
    await press(ann, 'Stay Black');
    await seeStatus(ann, 'in the central 9×9');
    await reload(ann, 'in the central 9×9');
    await press(ann, 'Offer 10');

    // The shape's centre lies between h7 and h8, and so does an axis.
    await mark(ann, 'g8 g9 i7');
    await see(ann, '#announcements', 'i7 is symmetric to g8');
    await seeCell(ann, 'i8, empty, symmetric to g8');
    await mark(ann, 'a1 f9 j10');
    await press(ann, 'Take back');
    await mark(ann, 'a1');
    await reload(ann, '3 of 10');
    await look(ann, 'taraguchi-offer');
    await mark(ann, 'h10 h11 k6 k8 g10 g11 f7');
    await press(ann, 'Send offer');
    await bob.expect(/^proposed 1 o g8,g9,f9,h10,h11,k6,k8,g10,g11,f7 /m);
    const watcher = await world.open('#game=1&room=club', options);
    for (const page of [ann, watcher]) await seeCell(page, 'f7, empty, offer 10');
    await look(watcher, 'taraguchi-watching');

    bob.send('pick f9', 'move e10');
    await seeMoves(ann, 'h8 h9 h7 h6 f9 e10');
    await press(ann, 'Pass');
    await see(ann, 'dialog', 'the game is drawn');
    await press(ann, 'Pass');
    await bob.expect(/^passed 1 o/m);
    bob.send('move a2');
    await play(ann, 'b2');
    await bob.expect(/^turn 1 9 /m);
    bob.send('pass');
    await seeMoves(ann, 'h8 h9 h7 h6 f9 e10 Pass a2 b2 Pass');
    await reload(ann, 'White passes. A second pass now draws');
    await seeMoves(ann, 'h8 h9 h7 h6 f9 e10 Pass a2 b2 Pass');
    await seeCell(ann, 'a2, White');
    await press(ann, 'Pass');
    await look(ann, 'taraguchi-pass');
    await press(ann, 'Pass and draw');
    await seeStatus(watcher, 'Both players passed.');
    await watcher.locator('.moves li').nth(3).click();
    await seeCell(watcher, 'f9, empty, offer 3');
}

/** Two people at one device, with fouls that lose. */
export async function soosyrv(world, options, look) {
    const page = await world.open('', options);
    await page.locator('.way.pair').click();
    await choose(page, /Renju/);
    await page.locator('summary').click();
    await choose(page, 'Soosyrv-8');
    await choose(page, /Unmarked/);
    await look(page, 'soosyrv-setup');
    await press(page, 'Play');
    await play(page, 'h8 h9 h10');
    await seeStatus(page, 'Player 2: Swap or stay?');
    await play(page, 'a1');
    await reload(page, 'Player 2: How many fifth stones?');
    await look(page, 'soosyrv-declare');
    await press(page, '2');
    await press(page, 'Swap to White');
    await seeStatus(page, 'Player 2: Fifth stones: 0 of 2');
    await mark(page, 'g8 g10');
    await press(page, 'Send offer');
    await reload(page, 'Player 1: Pick');
    await look(page, 'soosyrv-pick');
    await mark(page, 'c3');
    await play(page, 'g10');
    await press(page, 'Undo');
    await seeCell(page, 'g10, empty, offer 2');
    await play(page, 'g8 a3 i10 a5 i11 a7');
    await seeCell(page, 'i8, empty');
    await play(page, 'i8');
    await seeStatus(page, 'Player 2 played a foul: i8 makes two threes.');
    await reload(page, 'i8 makes two threes.');
    await look(page, 'soosyrv-foul');
    await press(page, 'How to play');
    await see(page, '.steps', 'declares a number');
    await look(page, 'soosyrv-help');
}

export async function connectFour(world, options, look) {
    const { ann, bob } = await againstNcat(world, 'connect4', options);
    bob.send('queue d d d a a');
    for (const [index, keys] of ['', 'd Enter', '4', '4', 'e 6 Enter', 'f Space', '7'].entries()) {
        await ann.locator('.cells.active').waitFor();
        if (!keys) await cell(ann, 'd6').click();
        else for (const key of keys.split(' ')) await ann.keyboard.press(key);
        if (index === 3) await see(ann, '#announcements', 'That column is full.');
        else await bob.expect(/^moved 1 \d+ o /m);
        if (index === 4) await reload(ann, 'Yellow at a1');
        if (index === 4) await look(ann, 'connect4');
    }
    await seeStatus(ann, 'You win');
    await seeMoves(ann, 'd1 d2 d3 d4 d5 d6 e1 a1 f1 a2 g1');
    await seeCell(ann, 'g1, Red, last move, in the winning line');
    assert.equal(await ann.locator('.played').count(), 11);
    await look(ann, 'connect4-won');
}

export async function pente(world, options, look) {
    const { ann, bob } = await againstNcat(world, 'pente clock=10+5', options);
    await seeStatus(ann, 'The first stone goes on the centre.');
    bob.send('queue k10 l10 k10');
    await play(ann, 'j10 j12 m10');
    await see(ann, '#announcements', 'Black at m10 captures k10, l10.');
    await seeCell(ann, 'k10, White, last move');
    await mark(ann, 'l10');
    if (await ann.locator('.aimed').count()) await mark(ann, 'l10');
    await bob.expect(/^moved 1 7 /m);
    await reload(ann, 'bob to play');
    await seeCell(ann, 'l10, Black, last move');
    bob.send('move n10');
    await seePairs(ann, 1, 1);
    await seeCell(ann, 'm10, empty, just captured');
    await reload(ann, 'White at n10 captures l10, m10.');
    await look(ann, 'pente');
    await ann.locator('.moves li').nth(3).click();
    await seeCell(ann, 'l10, White, last move');
    await seePairs(ann, 0, 0);
    await press(ann, 'Go to the last move');
    bob.send('undo');
    await press(ann, 'Accept');
    await seeCell(ann, 'm10, Black');
    await seePairs(ann, 1, 0);
}

/** The small boards of a round. */
export async function tournaments(world, options, look) {
    const organiser = await world.member('ann');
    for (const [id, rule, moves, pieces] of [
        [1, 'connect4', { o: 'd d e', x: 'c d e' }, 6],
        [2, 'pente', { o: 'j10 j12 m10', x: 'k10 l10 a1' }, 4],
    ]) {
        organiser.send(`tournament Cup system=roundrobin ${rule} clock=10+0`);
        await organiser.expect(/^ok tournament/m);
        const players = [];
        for (const name of ['bob', 'cat']) {
            players.push(await world.ncat(`${name}${id}`, `join ${id}`));
            await players.at(-1).expect(/^ok join/m);
        }
        organiser.send(`begin ${id}`);
        const page = await world.open(`#projector=${id}`, options);
        await page.locator('.small-board').waitFor();
        for (const player of players)
            player.send(`queue ${moves[(await player.expect(/^start .* you=(.)/m))[1]]}`);
        if (rule === 'pente') await seePairs(page, 1, 0);
        await page.waitForFunction(
            (count) => document.querySelectorAll('.small-board .played').length === count,
            pieces,
        );
        await look(page, `${rule}-projector`);
    }
}

export const TOURS_OF_FAMILIES = [taraguchi, soosyrv, connectFour, pente, tournaments];
