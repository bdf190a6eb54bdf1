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

export async function tour(world, options, stop) {
    await fillClub(world);
    await tourOfLists(world, await world.open('', { name: 'ann', ...options }), stop);
    await tourOfGame(world, options, stop);
}
