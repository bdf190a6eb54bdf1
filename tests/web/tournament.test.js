/** Tournaments, as their players, their organiser and a projector see them. */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { choose, play, press, scenario, see, seeStatus } from './support.js';

const seeStandings = (page, wanted) =>
    page.waitForFunction(
        (text) =>
            [...document.querySelectorAll('.standings tbody tr')]
                .map((row) =>
                    [...row.querySelectorAll('bdi, .points')].map((it) => it.textContent).join(' '),
                )
                .join(', ') === text,
        wanted,
    );

scenario(
    'a tournament: a phone joins by its link, comes back, and plays each round',
    async (world) => {
        const cleo = await world.member('cleo');
        cleo.send(
            'tournament Club_night system=roundrobin cycles=2 clock=5+3 pause=0 noshow=600 room=club',
        );
        cleo.send('join 1');
        await cleo.expect(/^ok join/m);
        const link = '#tournament=1&room=club';
        const first = await world.open(link, { size: 'phone' });
        await press(first, 'Join');
        await first.getByRole('textbox', { name: 'Your name' }).fill('Ann Lee');
        await press(first, 'Join');
        await seeStatus(first, 'You are in, as Ann_Lee');

        // The tab is lost, and the round begins without it.
        const ann = await first.context().newPage();
        await first.close();
        const wall = await world.open('#projector=1&room=club');
        await seeStandings(wall, 'cleo, Ann_Lee');
        cleo.send('begin 1', 'queue a1 a2 c3');
        await see(wall, 'h2', 'Round 1 of 2');
        await ann.goto(world.url + link);
        await play(ann, 'b2 a3');
        await wall.locator('.small-board .played').nth(4).waitFor();
        assert.equal(await ann.getByRole('button', { name: 'Undo' }).count(), 0);

        await ann.reload();
        await ann.locator('.cells.active').waitFor();
        await ann.locator('[data-cell=c1]').tap();
        await cleo.expect(/^start 2 /m);
        await see(ann, '.moves h2', 'Round 2');
        await seeStatus(ann, 'Your turn');
        cleo.send('resign');
        await seeStatus(ann, 'You win');
        await ann.getByRole('link', { name: 'Standings' }).click();
        await seeStatus(ann, /Ann_Lee wins\s*Your place: 1/);
        await seeStandings(wall, 'Ann_Lee 2, cleo 0');
        await see(wall, 'h2', 'Ann_Lee wins');
    },
);

scenario('a tournament: its organiser makes, corrects, exports and calls it off', async (world) => {
    const ann = await world.openAs('ann', '#tournaments');
    await press(ann, 'New tournament');
    await ann.getByRole('textbox', { name: 'Title' }).fill('<b>Friday night');
    await choose(ann, 'Round robin');
    await ann.getByText('More options').click();
    await ann.getByRole('textbox', { name: 'Seconds between rounds' }).fill('soon');
    await press(ann, 'Make it');
    await see(ann, '.problem', 'pause= takes seconds');
    await ann.getByRole('textbox', { name: 'Seconds between rounds' }).fill('600');
    await press(ann, 'Make it');
    await see(ann, 'h1', '<b>Friday night');
    const players = [];
    for (const name of ['bob', 'cleo', 'dev', 'eve', 'fay']) {
        players.push(await world.ncat(name, 'join 1'));
        await players.at(-1).expect(/^ok join/m);
    }
    await press(ann, 'Remove fay');
    await press(ann, 'Remove');
    await seeStandings(ann, 'bob, cleo, dev, eve');
    await press(ann, 'Begin');
    await ann.locator('.small-board').nth(1).waitFor();

    await press(ann, 'Set the result: bob vs eve');
    await choose(ann, 'eve wins');
    await press(ann, 'Set the result');
    await players[0].expect(/^over \d+ x adjudicated/m);
    await see(ann, '.pairing', /bob vs eve\s*0 : 1/);
    await see(ann, '.standings tbody tr:first-child', 'eve');

    players[1].send('resign');
    await see(ann, 'header p', /Round 2 begins in (10:00|9:)/);

    await press(ann, 'Export');
    const [file] = await Promise.all([
        ann.waitForEvent('download'),
        ann.getByRole('button', { name: 'CSV' }).click(),
    ]);
    assert.match(file.suggestedFilename(), /Friday_night\.csv$/);
    assert.match(readFileSync(await file.path(), 'utf8'), /^\ufeff.*\n(.*\n)?1,.*eve/);

    await press(ann, 'Call the tournament off');
    await press(ann, 'Call it off');
    await players[1].expect(/^finished 1 reason=abandoned/m);
    await seeStatus(ann, 'Called off');
});
