/** Slow games, and one account on two devices. */
import assert from 'node:assert/strict';
import {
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

scenario(
    'slow games: the most urgent first, a key for the next, and two devices',
    async (world) => {
        const ann = await world.member('ann');
        const bob = await world.member('bob');
        for (const days of [7, 1]) {
            ann.send(`play gomoku days=${days} side=o vs=bob`);
            await ann.expect(/^ok play id/m);
            bob.send(`play vs=ann days=${days}`);
            await bob.expect(/^ok play game/m);
        }
        bob.send('say game=2 no hurry');
        await bob.expect(/^ok say/m);
        await ann.stop();

        const laptop = await world.open('', { name: 'ann', token: ann.token });
        const phone = await world.open('#game=2', { name: 'ann', token: ann.token, size: 'phone' });
        await seeTitle(laptop, '(2) inarow');
        await see(laptop, '.turns li:first-child', '1 day a move');
        await see(phone, '.chat li', 'bob no hurry');
        await laptop.keyboard.press('>');
        await see(laptop, '.chat li', 'bob no hurry');
        assert.equal(await laptop.locator('.chat li').count(), 1);
        await play(laptop, 'h8');
        await seeMoves(phone, 'h8');
        await press(laptop, 'Next game (1)');
        await see(laptop, '.clock', /^6 d 23 h$/);

        // Leaving resigns nothing, and the other device plays on.
        await laptop.close();
        bob.send('h9 game=2', 'draw game=2');
        await seeStatus(phone, 'bob offers a draw');
        await press(phone, 'Decline');
        await bob.expect(/^declined 2/m);

        // A move that is made out of touch waits for the connection.
        await world.server.stop();
        await see(phone, '#connection', 'Out of touch');
        await cell(phone, 'i9').tap();
        await cell(phone, 'i9').tap();
        await world.startServer();
        await seeMoves(phone, 'h8 h9 i9');
        assert.equal(await phone.locator('.chat li').count(), 1);

        await press(phone, 'Resign');
        await press(phone, 'Resign');
        await seeStatus(phone, 'bob wins');
        await phone.reload();
        await press(phone, 'Rematch');
        await see(phone, '.row', 'To bob');
        await see(phone, '.list', /Your turn in these games\s*bob\s*Gomoku · 7 days/);
    },
);

scenario('slow games: offers wait, days off, and a notification', async (world) => {
    const bob = await world.member('bob');
    const ann = await world.openAs('ann', '#turns', {
        // Headless Chromium shows no notifications, and every page believes that it has the focus.
        prepare: (page) =>
            page.addInitScript(() => {
                window.shown = [];
                document.hasFocus = () => false;
                window.Notification = class {
                    static permission = 'default';
                    static requestPermission = async () => (this.permission = 'granted');
                    constructor(text) {
                        window.shown.push(text);
                    }
                };
            }),
    });
    await press(ann, 'Notify me');
    await press(ann, 'Take days off');
    await ann.getByRole('textbox').fill('2');
    await press(ann, 'Take days off');
    await see(ann, '.about', 'Your clocks are held until');
    await press(ann, 'I am back');
    await see(ann, '.about', /^Days left this year/);

    await press(ann, 'New game');
    await press(ann, 'Invite a friend');
    await choose(ann, /^7$/);
    await press(ann, 'Get a link');
    assert.match(
        await ann.getByRole('textbox', { name: 'Link to this game' }).inputValue(),
        /#room=\w+&rule=tictactoe&days=7$/,
    );
    await ann.reload();
    await ann.getByRole('link', { name: 'Slow games' }).click();
    await see(ann, '.row', 'To whoever has the link');
    assert.equal(await ann.getByRole('button', { name: 'Cancel' }).count(), 1);
    await press(ann, 'Cancel');
    await ann.locator('.row').waitFor({ state: 'detached' });

    await press(ann, 'Notify me');
    bob.send('play days=3 vs=ann');
    await ann.waitForFunction(() => window.shown.includes('bob challenges you'));
    await press(ann, 'Decline');
    await bob.expect(/^cancelled ann declined/m);
    bob.send('play days=3 vs=ann side=o');
    await bob.expect(/^ok play id=/m);
    await ann.getByRole('link', { name: 'Accept' }).click();
    await seeStatus(ann, 'bob to play');
    await ann.getByRole('link', { name: 'Slow games' }).click();
    await see(ann, '.list', /Waiting for your opponent\s*bob/);
    bob.send('b2 game=1');
    await ann.waitForFunction(() => window.shown.includes('Your turn against bob'));
    await seeTitle(ann, '(1) Slow games · inarow');

    await press(ann, 'Next game (1)');
    await seeMoves(ann, 'b2');
    bob.send('restart game=1');
    await press(ann, 'Accept');
    await ann.waitForURL(/#game=2$/);
    await seeMoves(ann, '');
});

scenario('slow games: an invitation outlasts its host’s visit', async (world) => {
    const bob = await world.member('bob');
    bob.send('play room=club days=2 side=x', 'quit');
    await bob.expect(/^ok quit/m);
    const ann = await world.open('#room=club&days=2', { size: 'phone' });
    await press(ann, 'Sign in');
    await ann.getByLabel('Account name').fill('ann');
    await ann.getByLabel('Password').fill('correct-horse');
    await press(ann, 'Create account');
    await play(ann, 'b2');
    await ann.goto(`${world.url}#room=club&days=2`);
    await see(ann, 'h1', 'has been taken');
});

scenario('a live game is on both devices, and goes on when one closes', async (world) => {
    const ann = await world.member('ann');
    await ann.stop();
    const laptop = await world.open('', { name: 'ann', token: ann.token });
    await see(laptop, '.list', 'In progress: 0');
    const bob = await world.ncat('bob', 'play room=club side=x', 'queue a1 a2');
    await bob.expect(/^ok play/m);
    const phone = await world.open('#room=club', { name: 'ann', token: ann.token, size: 'phone' });
    await play(phone, 'b2');
    await play(laptop, 'a3');
    await laptop.close();
    await play(phone, 'c1');
    await bob.expect(/^over 1 o line/m);
    assert.doesNotMatch(bob.output, /^gone/m);
});
