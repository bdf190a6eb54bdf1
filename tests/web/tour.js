/** Walks through every screen and dialog, and stops at each. */
import { againstNcat, cell, choose, play, press, see, seeMoves, seeStatus } from './support.js';

async function fillClub(world) {
    const [cleo, dev] = [await world.ncat('cleo'), await world.ncat('dev')];
    cleo.send('register cleo correct-horse');
    dev.send('register dev battery-staple');
    for (const player of [cleo, dev]) {
        await player.expect(/^ok register/m);
        player.send('play clock=5+3 rated=yes');
    }
    const [, side] = await cleo.expect(/^start .* you=(.)/m);
    (side === 'o' ? cleo : dev).send('queue a1 b2 c3');
    (side === 'o' ? dev : cleo).send('queue a2 a3');
    await cleo.expect(/^ok queue/m);
    await dev.expect(/^ok queue/m);
    cleo.send('play gomoku side=o', 'queue h8 i9 j8');
    dev.send('play gomoku', 'queue h9 g7 i8');
    await cleo.expect(/^moved 2 6/m);
    await (await world.ncat('小林', 'play renju clock=10+5 opening=swap2')).expect(/^ok play/m);
}

async function tourOfLists(world, page, stop) {
    const close = () => press(page, 'Close');
    await see(page, '.row', '小林');
    await see(page, '.row', 'cleo vs dev');
    await stop(page, 'home');
    await page.getByRole('button', { name: 'Invite a friend' }).click();
    await stop(page, 'setup');
    await choose(page, 'Renju');
    await page.getByText('More options').click();
    await choose(page, 'Swap2');
    await stop(page, 'setup-more');
    await press(page, 'Get a link');
    await see(page, 'h1', 'Waiting for your friend');
    await stop(page, 'invitation');
    await page.getByRole('link', { name: 'Lobby' }).click();
    await see(page, '.row', 'Member');
    const eve = await world.ncat('eve', 'play vs=ann caro clock=3+2');
    await see(page, '.prompt', 'eve challenges you');
    await stop(page, 'lobby');
    await press(page, 'Decline');
    await eve.expect(/^cancelled/m);
    await page.getByRole('link', { name: 'Leaderboard' }).click();
    await see(page, '.row', 'cleo');
    await stop(page, 'leaderboard');
    await page.getByRole('link', { name: 'cleo' }).click();
    await see(page, '.row', 'Tic-tac-toe · 5+3');
    await stop(page, 'history');
    await press(page, 'Name and account: ann');
    await see(page, 'dialog', 'Create account');
    await stop(page, 'account');
    await close();
    await press(page, 'Settings');
    await see(page, 'dialog', 'Theme');
    await stop(page, 'settings');
    await close();
    await page.goto(`${world.url}#game=99`);
    await see(page, 'h1', 'no such game');
    await stop(page, 'no-game');
    await page.getByRole('link', { name: 'Home', exact: true }).click();
    await page.getByRole('button', { name: 'Two players' }).click();
    await choose(page, 'Tic-tac-toe');
    await press(page, 'Play');
    await play(page, 'b2 a2 c3 a1');
    await stop(page, 'device');
    await play(page, 'a3 b3 c1');
    await seeStatus(page, 'Player 1 wins');
    await stop(page, 'device-result');
    await press(page, 'New game');
    await choose(page, 'Gomoku');
    await page.getByText('More options').click();
    await choose(page, 'Swap2');
    await press(page, 'Play');
    await seeMoves(page, '');
    await play(page, 'h8 h9 j10');
    await seeStatus(page, 'Choose your side');
    await stop(page, 'swap');
    await page.close();
}

async function tourOfGame(world, options, stop) {
    const { ann, bob } = await againstNcat(world, 'renju clock=5+3', options);
    bob.send('say good luck!', 'queue h9 g7 i8 k11 k9 l7', 'move h10');
    await play(ann, 'h8 i9 j8 j10 i11 k7 j7');
    await seeMoves(ann, 'h8 h9 i9 g7 j8 i8 j10 k11 i11 k9 k7 l7 j7 h10');
    await ann.getByRole('textbox', { name: 'Say something' }).fill('you too');
    await press(ann, 'Send');
    await see(ann, '.chat li', 'you too');
    if (ann.viewportSize().width < 600) await cell(ann, 'j9').tap();
    await stop(ann, 'game');
    bob.send('draw');
    await seeStatus(ann, 'offers a draw');
    await stop(ann, 'offer');
    await press(ann, 'How to play');
    await stop(ann, 'help');
    await press(ann, 'Close');
    await press(ann, 'Decline');
    await press(ann, 'Save this game');
    await stop(ann, 'save');
    await press(ann, 'Close');
    bob.send('queue l8');
    await play(ann, 'j9 j11');
    await seeStatus(ann, 'You win');
    await stop(ann, 'result');
    await world.server.stop();
    await see(ann, '#connection', 'Out of touch');
    await stop(ann, 'out-of-touch');
}

const MEMBERS = ['Bartholomew_the_3rd', '小林', 'cleo', 'dev', 'eve', 'fay', 'gus', 'hal', 'ivy'];

export async function tourOfTournament(world, options, stop) {
    const page = await world.openAs('ann', '#tournaments', options);
    await press(page, 'New tournament');
    await page.getByRole('textbox', { name: 'Title' }).fill('Friday night');
    await choose(page, 'Gomoku 15');
    await page.getByText('More options').click();
    await page.getByRole('textbox', { name: 'Seconds between rounds' }).fill('0');
    await stop(page, 'tournament-new');
    await press(page, 'Make it');
    await see(page, 'h1', 'Friday night');
    const players = [];
    for (const name of MEMBERS) {
        players.push(await world.ncat(name, 'join 1'));
        await players.at(-1).expect(/^ok join/m);
    }
    await page.getByRole('link', { name: 'Projector' }).click();
    await see(page, '.projector .standings', 'ivy');
    await stop(page, 'projector-open');
    await page.getByRole('link', { name: 'Close' }).click();
    await press(page, 'Begin');
    for (const round of [1, 2])
        await Promise.all(
            players.map(async (player) => {
                const [, side] = await player.expect(/^(?:unpaired|start .* you=(.))/m);
                const moves = side === 'o' ? 'h8 i9 j10 g7 k11' : 'h9 i8 g10 j7';
                if (side) player.send(`queue ${round === 1 ? moves : moves.slice(0, 9)}`);
            }),
        );
    await page.locator('.small-board .played').nth(23).waitFor({ state: 'attached' });
    await see(page, '.round', 'Round 2');
    await stop(page, 'tournament');
    await page.getByRole('link', { name: 'Projector' }).click();
    await page.locator('.projector .played').nth(23).waitFor({ state: 'attached' });
    await stop(page, 'projector');
}

export async function tourOfSlowGames(world, options, stop) {
    const page = await world.openAs('ann', '', options);
    for (const [index, terms] of [
        'days=3 side=x',
        'days=0.3 side=x',
        'days=7 side=o',
        'days=1',
    ].entries()) {
        const friend = await world.member(MEMBERS[index]);
        friend.send(`play gomoku vs=ann ${terms}`);
        await see(page, '.turns .row', MEMBERS[index]);
        if (!terms.includes('side')) break;
        await page.getByRole('link', { name: 'Accept' }).click();
        await page.locator('.status').waitFor();
        await page.getByRole('link', { name: 'Home' }).click();
    }
    await see(page, '.turns', 'Next game (2)');
    await stop(page, 'slow-home');
    await page.getByRole('link', { name: 'In progress' }).click();
    await see(page, '.list', 'Days off');
    await stop(page, 'slow-list');
    await press(page, 'Next game (2)');
    await play(page, 'h8');
    await seeStatus(page, 'Next game (1)');
    await stop(page, 'slow-game');
}

export async function tour(world, options, stop) {
    await fillClub(world);
    await tourOfLists(world, await world.open('', { name: 'ann', ...options }), stop);
    await tourOfGame(world, options, stop);
}
