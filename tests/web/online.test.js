/** Whole games on the server, against each kind of opponent. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
    againstNcat,
    alternate,
    cell,
    choose,
    play,
    press,
    scenario,
    see,
    seeMoves,
    seeStatus,
    seeTitle,
} from './support.js';

scenario('a laptop invites a phone in two taps; they play, and play again', async (world) => {
    const ann = await world.open('', { name: 'ann' });
    await ann.getByRole('button', { name: 'Invite a friend' }).click();
    await press(ann, 'Get a link');
    const link = await ann.getByRole('textbox', { name: 'Link to this game' }).inputValue();
    await world.waitForSeek(new URL(link).hash.match(/room=\w+/)[0]);
    const friend = await world.open(new URL(link).hash, { size: 'phone' });
    await seeTitle(ann, '● Your turn · inarow');
    assert.match(await friend.locator('.player .name').first().textContent(), /^[A-Z][a-z]+\d{3}$/);

    await alternate(ann, friend, 'a1 a2 b2 a3 c3');
    await seeStatus(ann, /You win\s*3 in a row/);
    await seeStatus(friend, /ann wins\s*3 in a row/);
    await see(friend, '.score', '0 : 1');
    assert.equal(await friend.locator('.winning').count(), 3);

    await press(friend, 'Rematch');
    await seeStatus(ann, 'asks for a rematch');
    await press(ann, 'Rematch');
    await alternate(friend, ann, 'b2 a1 c1 a3 a2 c2 b1 b3 c3');
    await seeStatus(ann, /Draw\s*No move is left/);
    await see(ann, '.score', /1 : 0\s*1 drawn/);

    // A rematch that starts in mid-sentence must not turn the space bar into a move.
    await press(ann, 'Rematch');
    await ann.getByRole('textbox').pressSequentially('again!');
    await seeStatus(friend, 'asks for a rematch');
    await press(friend, 'Rematch');
    await seeStatus(ann, 'Your turn');
    await ann.keyboard.type(' ok\n');
    await see(friend, '.chat li', 'ann again! ok');
    await seeMoves(friend, '');
});

scenario(
    'the page advertises the address that a friend can reach',
    async (world) => {
        const ann = await world.open('#room=%E6%A3%8B&rule=renju&clock=5+3');
        await ann.locator('img.qr').waitFor();
        await ann.waitForFunction(() => document.querySelector('img.qr').naturalWidth > 0);
        assert.equal(
            await ann.getByRole('textbox').inputValue(),
            `https://192.168.1.20:${world.port}/#room=%E6%A3%8B&rule=renju&clock=5+3`,
        );
        await world.waitForSeek('room=棋');
        await (
            await world.ncat('bob', 'play room=棋')
        ).expect(/^start 1 rule=renju .* clock=5\+3 /m);
    },
    ['--advertise', '192.168.1.20'],
);

scenario('a phone finds the terminal client, and confirms each small cell', async (world) => {
    const bob = world.inarow(
        'play',
        `127.0.0.1:${world.port}`,
        'gomoku',
        'side=x',
        '--pin',
        world.pin,
        '--name',
        'bob',
    );
    const ann = await world.open('', { name: 'ann', size: 'phone' });
    await ann.getByRole('button', { name: 'Find an opponent' }).tap();
    await choose(ann, 'Gomoku');
    await press(ann, 'Start looking');
    await seeStatus(ann, 'Your turn');

    await cell(ann, 'g7').tap();
    await seeStatus(ann, 'Tap it again');
    await cell(ann, 'h8').tap();
    await press(ann, 'Play h8');
    await bob.expect(/ann plays o at h8/);
    bob.send('a1', 'a2', 'a3', 'a4');
    await play(ann, 'i8 j8 k8 l8');
    await seeMoves(ann, 'h8 a1 i8 a2 j8 a3 k8 a4 l8');
    await bob.expect(/ann \(o\) wins/);

    await press(ann, 'Save this game');
    const saving = ann.waitForEvent('download');
    await press(ann, 'SGF, for most programs');
    assert.equal((await saving).suggestedFilename(), 'gomoku-ann-bob-1.sgf');
    assert.match(
        readFileSync(await (await saving).path(), 'utf8'),
        /PB\[ann\][^]*;B\[hh\]\s*;W\[ao\]/,
    );
});

scenario('offers go both ways, and resigning asks first', async (world) => {
    const { ann, bob } = await againstNcat(world);
    bob.send('wait', 'a1', 'undo');
    await play(ann, 'b2');
    await seeStatus(ann, 'bob asks to take a move back');
    await press(ann, 'Accept');
    await seeMoves(ann, 'b2');
    await press(ann, 'Draw');
    await bob.expect(/^offer 1 o draw/m);
    await press(ann, 'Cancel');
    await bob.expect(/^withdrawn 1 o draw/m);
    bob.send('draw');
    await press(ann, 'Decline');
    await bob.expect(/^declined 1 o draw/m);
    await press(ann, 'Restart');
    await bob.expect(/^offer 1 o restart/m);
    bob.send('restart', 'queue c3');
    await ann.waitForURL(/#game=2&room=club$/);
    await seeMoves(ann, '');
    await play(ann, 'a3');
    await seeMoves(ann, 'a3 c3');
    await press(ann, 'Resign');
    await press(ann, 'Play on');
    await press(ann, 'Resign');
    await ann.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
    await seeStatus(ann, /bob wins\s*ann resigned/);
});

scenario('swap2 changes the sides, and renju shows and refuses a foul', async (world) => {
    const bob = await world.ncat(
        'bob',
        'play room=club renju opening=swap2 clock=5+0',
        'queue f8 a1 g8',
        'choose x',
    );
    await bob.expect(/^ok play/m);
    const ann = await world.open('#room=club', { name: 'ann' });
    await seeStatus(ann, 'Choose your side');
    // The chooser thinks on their own clock.
    await see(ann, '.active .clock', /^4:\d\d/);
    await press(ann, 'Add two');
    await seeStatus(ann, 'place a stone for White');
    await play(ann, 'a3 h7');
    await see(ann, '.player', /ann\s*You · Black/);
    bob.send('queue a5 a7');
    await play(ann, 'h6');
    await ann.getByRole('gridcell', { name: 'h8, forbidden' }).click();
    await see(ann, '#announcements', 'two threes');
    await seeMoves(ann, 'f8 a1 g8 a3 h7 a5 h6 a7');
    assert.deepEqual(
        await ann.locator('.played .stone').evaluateAll((all) => all.map((it) => it.classList[1])),
        [...'oxoxoxox'],
    );
});

scenario('Connect6 has two stones a turn, and the pro opening its zone', async (world) => {
    const { ann, bob } = await againstNcat(world, 'connect6');
    bob.send('wait', 'a1', 'a2', 'resign', 'play room=pro gomoku opening=pro side=x');
    await play(ann, 'j10');
    await seeStatus(ann, 'You win');
    await ann.reload();
    await ann.getByRole('gridcell', { name: 'a2, White, last move' }).waitFor();
    await ann.getByRole('gridcell', { name: 'a1, White', exact: true }).waitFor();

    await ann.goto(`${world.url}#room=pro`);
    await ann.getByRole('gridcell', { name: 'a1, forbidden' }).waitFor();
    assert.equal(
        await ann.getByRole('gridcell', { name: 'empty' }).getAttribute('data-cell'),
        'h8',
    );
});

scenario('the clock runs down, and the flag falls', async (world) => {
    const { ann, bob } = await againstNcat(world, 'clock=0.03+0');
    await seeStatus(ann, 's for the first move');
    await see(ann, '.clock', '0:01.8');
    bob.send('queue a1');
    await play(ann, 'b2');
    await seeStatus(ann, /bob wins\s*ann ran out of time/);
    assert.deepEqual(await ann.getByRole('timer').allTextContents(), ['0:00.0', '0:01.8']);
});

scenario('chat and links stay text, and mute silences the opponent', async (world) => {
    const { ann, bob } = await againstNcat(world, '', { size: 'phone' });
    const markup = '<img src=x onerror=alert(1)> &amp; {name} a=b 你好';
    bob.send(`say ${markup}`);
    await see(ann, '#notes', markup);
    assert.equal(await ann.locator('.chat li').textContent(), `bob ${markup}`);
    assert.equal(await ann.locator('img').count(), 0);

    await press(ann, 'Mute chat and offers');
    await ann.getByRole('textbox').fill('game=7 is not a field here');
    await press(ann, 'Send');
    await bob.expect(/^said 1 ann game=7 is not a field here$/m);
    bob.send('say unheard', 'resign');
    await seeStatus(ann, 'No result');
    assert.equal(await ann.locator('.chat li').count(), 2);

    await ann.getByRole('link', { name: 'Lobby' }).click();
    await see(ann, '.row', 'bob');
    bob.send('play vs=ann');
    await see(ann, '.prompt', 'bob challenges you');

    const eve = await world.open('#room=a%0Aname%20mallory');
    await see(eve, 'h1', 'isn’t valid');
    await eve.goto(`${world.url}#room=b&rule=<b>chess</b>`);
    await see(eve, 'h1', '<b>chess</b>');
});

scenario('the lobby has challenges, offers, watching and history', async (world) => {
    const ann = await world.open('#lobby', { name: 'ann' });
    await see(ann, '.row', /ann\s*You/);
    const bob = await world.ncat('bob', 'play vs=ann caro');
    await seeTitle(ann, '● bob challenges you · inarow');
    await press(ann, 'Decline');
    await bob.expect(/^cancelled ann declined/m);

    await press(ann, 'Challenge bob');
    await press(ann, 'Send the challenge');
    await bob.expect(/^challenge ann rule=tictactoe/m);
    bob.send('decline ann');
    await see(ann, 'h1', 'declined');
    bob.send('play vs=ann size=4 side=o', 'queue a1 b2 c3');
    await ann.getByRole('link', { name: 'Accept' }).click();
    await play(ann, 'd1');

    const eve = await world.open('#lobby', { name: 'eve' });
    await eve.getByRole('link', { name: 'bob vs ann' }).click();
    await seeMoves(eve, 'a1 d1 b2');
    await play(ann, 'd2');
    await seeStatus(eve, 'bob wins');
    await press(eve, 'Previous move');
    await eve.getByRole('gridcell', { name: 'c3, empty' }).waitFor();

    await ann.getByRole('link', { name: 'History' }).click();
    await see(ann, '.row', /bob vs ann.*Lost/);
    await ann.goto(`${world.url}#history=bob`);
    await see(ann, 'header p', '0 won, 1 lost');
    await bob.expect(/^ok queue/m);
    bob.send('play standard permove=90');
    await ann.getByRole('link', { name: 'Lobby' }).click();
    await ann.getByRole('link', { name: 'Standard · 90 s a move' }).click();
    await bob.expect(/^start 2 rule=standard .* permove=90 o=bob x=ann/m);
});

scenario('an account plays a rated game, stays signed in, and signs out', async (world) => {
    const ann = await world.open('', { name: 'ann' });
    await press(ann, 'Name and account: ann');
    await ann.getByLabel('Account name').fill('Ann Lee');
    await ann.getByLabel('Password').fill('short');
    await press(ann, 'Create account');
    await see(ann, '.problem', '8 to 256');
    await ann.getByLabel('Password').fill('correct-horse');
    await press(ann, 'Create account');
    await see(ann, '#announcements', 'You are Ann_Lee');
    await ann.reload();
    await see(ann, '.account', 'Ann_Lee');

    const bob = await world.ncat(
        'bob',
        'register bob battery-staple',
        'play clock=5+3 rated=yes',
        'queue a1',
        'resign',
    );
    await ann.getByRole('button', { name: 'Find an opponent' }).click();
    await choose(ann, 'Rated');
    await press(ann, 'Start looking');
    await see(ann, '.player', '1500?');
    assert.equal(await ann.getByRole('button', { name: 'Undo' }).count(), 0);
    const [, side] = await bob.expect(/^start .* you=(.)/m);
    await play(ann, side === 'o' ? 'b2' : 'b2 c3');
    await seeStatus(ann, /You win\s*bob resigned/);
    await ann.getByRole('link', { name: 'Leaderboard' }).click();
    await see(ann, '.row', /^1Ann_Lee/);

    await press(ann, 'Name and account: Ann_Lee');
    await press(ann, 'Sign out everywhere');
    await see(ann, '.account', /^ann$/);
});

scenario(
    'a server for members asks to sign in, and then keeps the link',
    async (world) => {
        const password = (await world.admin('create', 'ann')).match(/(\S+?)\.?\s*$/)[1];
        const ann = await world.open('#room=club&bot=1');
        await press(ann, 'Sign in');
        await ann.getByLabel('Account name').fill('ann');
        await ann.getByLabel('Password').fill(password);
        await ann.keyboard.press('Enter');
        await play(ann, 'b2');
        await see(ann, '.player', 'Computer');
    },
    ['--members-only'],
);

scenario(
    'plain HTTP plays, but asks for no password',
    async (world) => {
        const { ann, bob } = await againstNcat(world, '', {
            url: `http://lan.test:${world.port}/`,
        });
        await play(ann, 'b2');
        await bob.expect(/^moved 1 1 o b2/m);
        await press(ann, 'Copy a link to this game');
        await see(ann, '#announcements', 'Link copied');
        await press(ann, 'Name and account: ann');
        await see(ann, 'dialog', 'isn’t encrypted');
        assert.equal(await ann.getByLabel('Password').count(), 0);
    },
    ['--allow-http', '--advertise', 'lan.test'],
);
