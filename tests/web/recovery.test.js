/** Whatever happens to the page or the connection, no game is lost and no move is played twice. */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import {
    againstNcat,
    cell,
    play,
    press,
    scenario,
    see,
    seeMoves,
    seeStatus,
    seeTitle,
} from './support.js';

/** A network between the browser and the server, which can fail without telling either. */
async function flakyNetwork(world) {
    const links = [];
    const server = createServer((browser) => {
        const link = { browser, server: connect(world.port, '127.0.0.1'), up: true, down: true };
        links.push(link);
        browser.on('data', (data) => link.up && link.server.write(data));
        link.server.on('data', (data) => link.down && browser.write(data));
        browser.on('close', () => link.up && link.server.destroy());
        link.server.on('close', () => link.down && browser.end());
        for (const socket of [browser, link.server]) socket.on('error', () => {});
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const cut = (...ends) => links.forEach((link) => ends.forEach((end) => link[end].destroy()));
    world.defer(() => {
        cut('browser', 'server');
        server.close();
    });
    return {
        url: `https://127.0.0.1:${server.address().port}/`,
        /** The present connections lose all that goes 'up' to the server, or 'down'. */
        silence: (...ways) => links.forEach((link) => ways.forEach((way) => (link[way] = false))),
        cut,
        /** The server finds out about the silenced connections. */
        endSilenced: () => links.forEach((link) => link.down || link.server.destroy()),
    };
}

const movesHeard = (bob) =>
    [...bob.output.matchAll(/^moved \d+ \d+ . (\w+)/gm)].map((match) => match[1]).join(' ');

scenario('a reload and the back button keep the game', async (world) => {
    const { ann, bob } = await againstNcat(world);
    await play(ann, 'a1');
    await ann.reload();
    await seeMoves(ann, 'a1');
    await bob.expect(/^back 1 o/m);

    await ann.goBack();
    await see(ann, '.prompt', 'Your game with bob goes on');
    bob.send('a2');
    await see(ann, '.prompt', 'Your turn against bob');
    await seeTitle(ann, '● Your turn · inarow');
    await ann.goForward();
    await play(ann, 'b2');

    await ann.goto(`${world.url}healthz`);
    await bob.expect(/^gone 1 o/m);
    bob.send('a3');
    await ann.goBack({ waitUntil: 'commit' });
    await play(ann, 'c3');
    await seeStatus(ann, 'You win');
    await ann.reload();
    await seeStatus(ann, 'You win');
    await press(ann, 'Rematch');
    await bob.expect(/^challenge ann/m);
    bob.send('play vs=ann');
    await bob.expect(/^start 2 .* o=bob x=ann/m);
});

scenario(
    'a second tab takes the seat only when asked, and the first can take it back',
    async (world) => {
        const { ann, bob } = await againstNcat(world);
        const tab = await ann.context().newPage();
        await tab.goto(world.url);
        await see(tab, '.account', 'ann2');
        await play(ann, 'a1');
        assert.doesNotMatch(bob.output, /^gone/m);

        await tab.getByRole('link', { name: 'Against bob' }).click();
        await see(ann, '#connection', 'another tab');
        bob.send('queue a2 a3');
        await play(tab, 'b2');
        await press(ann, 'Continue here');
        await see(tab, '#connection', 'another tab');
        await seeMoves(ann, 'a1 a2 b2 a3');

        // The tab is closed, and the invitation is tapped again.
        await ann.close();
        const last = await tab.context().newPage();
        await last.goto(`${world.url}#room=club`);
        await play(last, 'c3');
        await seeStatus(last, 'You win');
    },
);

scenario('two tabs of one browser can play each other', async (world) => {
    const first = await world.open('#room=club', { name: 'ann' });
    await world.waitForSeek('room=club');
    const second = await first.context().newPage();
    await second.goto(`${world.url}#room=club`);
    await play(first, 'a1');
    await second.waitForURL(/#game=1/);
    await Promise.all([first.reload(), second.reload()]);
    await play(second, 'b2');
    await play(first, 'c3');
    await seeMoves(second, 'a1 b2 c3');
});

scenario('a game, its watcher and an invitation outlast a killed server', async (world) => {
    const { ann, bob } = await againstNcat(world, 'clock=10+0', { size: 'phone' });
    const [, token] = await bob.expect(/token=(\S+)/);
    const eve = await world.open('#game=1&room=club');
    await world.open('#room=later', { name: 'cleo' });
    bob.send('queue a2');
    await play(ann, 'a1');
    await seeMoves(ann, 'a1 a2');
    await seeMoves(eve, 'a1 a2');

    await world.server.stop();
    await see(ann, '#connection', 'Out of touch');
    await cell(ann, 'b2').tap();
    await seeStatus(ann, 'Your move waits for the connection');
    await world.startServer();
    await seeMoves(ann, 'a1 a2 b2');
    await seeStatus(ann, 'Adjourned');

    await world.ncat('bob', `resume ${token}`, 'queue a3');
    await play(ann, 'c3');
    await seeStatus(ann, 'You win');
    await seeStatus(eve, 'ann wins');
    await world.waitForSeek('room=later');
});

scenario(
    'a move whose answer was lost is played once, and so is one that was lost itself',
    async (world) => {
        const network = await flakyNetwork(world);
        const bob = await world.ncat('bob', 'play room=club connect6 side=o', 'queue j10');
        await bob.expect(/^ok play/m);
        const ann = await world.open('#room=club', { name: 'ann', url: network.url });
        await seeStatus(ann, 'Your turn');

        // With two stones a turn, a repeat would not even be out of turn.
        network.silence('down');
        await cell(ann, 'a1').click();
        await bob.expect(/^moved 1 2 x a1/m);
        network.cut('browser', 'server');
        await seeMoves(ann, 'j10 a1');
        await ann.locator('#connection:empty').waitFor({ state: 'attached' });
        await ann.locator('.cells.active').waitFor();

        network.silence('up');
        await cell(ann, 'a2').click();
        network.cut('browser', 'server');
        await bob.expect(/^turn 1 4/m);
        await seeMoves(ann, 'j10 a1 a2');
        assert.equal(movesHeard(bob), 'j10 a1 a2');
        assert.equal(await ann.locator('#notes').textContent(), '');
    },
);

scenario('a phone that slept finds its socket dead, and comes back', async (world) => {
    const network = await flakyNetwork(world);
    const { ann, bob } = await againstNcat(world, '', {
        url: network.url,
        size: 'phone',
        prepare: (page) => page.clock.install(),
    });
    await play(ann, 'a1');
    await bob.expect(/^turn 1 2/m);
    network.silence('up', 'down');
    bob.send('a2');
    await bob.expect(/^moved 1 2/m);
    network.endSilenced();

    await ann.clock.fastForward('10:00');
    await ann.clock.fastForward('00:06');
    await play(ann, 'b2');
    await seeMoves(ann, 'a1 a2 b2');
});

scenario('a renewed invitation is not paired with its own dead connection', async (world) => {
    const network = await flakyNetwork(world);
    const sent = [];
    const ann = await world.open('#room=club', {
        name: 'ann',
        url: network.url,
        prepare: (page) =>
            page.on('websocket', (socket) =>
                socket.on('framesent', ({ payload }) => sent.push(payload)),
            ),
    });
    await world.waitForSeek('room=club');
    const reconnected = ann
        .waitForEvent('websocket')
        .then((socket) =>
            socket.waitForEvent('framereceived', ({ payload }) =>
                /^item seek name=ann\b/m.test(payload),
            ),
        );
    network.silence('up', 'down');
    network.cut('browser');
    await reconnected;
    await see(ann, '.account', 'ann2');

    network.endSilenced();
    await see(ann, '.account', /^ann$/);
    await world.waitForSeek('room=club');
    const bob = await world.ncat('bob', 'play room=club');
    await bob.expect(/^start 1 .*bob/m);
    await ann.waitForURL(/#game=1/);
    assert.equal(sent.filter((line) => line.startsWith('play')).length, 2);
});

scenario(
    'an opponent who is gone has a countdown, and then loses',
    async (world) => {
        const { ann, bob } = await againstNcat(world);
        await ann.evaluate(() => {
            // The countdown is brief, so it is caught as it appears.
            const status = document.querySelector('.status-place');
            window.shown = '';
            new MutationObserver(() => (window.shown += status.textContent)).observe(status, {
                subtree: true,
                childList: true,
                characterData: true,
            });
        });
        bob.send('wait', 'a1');
        await play(ann, 'b2');
        await seeMoves(ann, 'b2 a1');
        await bob.stop();
        await seeStatus(ann, /You win\s*bob left the game/);
        assert.match(
            await ann.evaluate(() => window.shown),
            /bob has lost the connection, and has 1 s to return/,
        );
        await press(ann, 'Rematch');
        await see(ann, 'h1', 'That player has left');
        await press(ann, 'Wait in this room');
        await world.waitForSeek('room=club');
    },
    ['--grace', '1'],
);

scenario(
    'an adjourned game can be called off, and a kicked player stays away until asked',
    async (world) => {
        const { ann, bob } = await againstNcat(world);
        bob.send('queue a1');
        await play(ann, 'b2');
        await seeMoves(ann, 'b2 a1');
        await world.server.stop();
        await world.startServer();
        await press(ann, 'Call it off');
        await seeStatus(ann, /No result\s*The game was called off/);

        await ann.reload();
        await seeStatus(ann, 'No result');
        await press(ann, 'New game');
        await world.waitForSeek('room=club');
        await world.admin('kick', 'ann');
        await see(ann, '#connection', 'The host has disconnected you');
        await press(ann, 'Try again');
        await world.waitForSeek('room=club');
    },
);

scenario(
    'a socket that never opens is explained, and play on this device still works',
    async (world) => {
        const page = await world.open('', {
            prepare: (it) => it.routeWebSocket(/ws$/, (socket) => socket.close()),
        });
        await see(page, '#connection', 'tell the host');
        await page.getByRole('button', { name: 'Two players' }).click();
        await press(page, 'Play');
        await play(page, 'a1 b2');
    },
);

scenario(
    'after a restart, a rated game counts down its grace and cannot be called off',
    async (world) => {
        const ann = await world.open('', { name: 'ann' });
        await press(ann, 'Name and account: ann');
        await ann.getByLabel('Account name').fill('ann');
        await ann.getByLabel('Password').fill('correct-horse');
        await press(ann, 'Create account');
        await see(ann, '#announcements', 'You are ann');
        const bob = await world.ncat(
            'bob',
            'register bob battery-staple',
            'play clock=5+3 rated=yes',
            'queue a1',
        );
        await ann.getByRole('link', { name: 'Rated' }).click();
        await play(ann, 'b2');
        await bob.expect(/^moved 1 2/m);

        await world.server.stop();
        await world.startServer();
        await seeStatus(ann, /bob has lost the connection, and has (2\d\d|300) s to return/);
        assert.equal(await ann.getByRole('button', { name: 'Call it off' }).count(), 0);
        await world.ncat('anyone', 'login bob battery-staple', 'resign');
        await seeStatus(ann, /You win\s*bob resigned/);
    },
);
