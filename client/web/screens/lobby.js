/** #lobby: offers to take, games to watch, and players to challenge. */
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { html, render } from '../ui/dom.js';
import { href } from '../ui/route.js';
import { lookUp, t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { gameRows, listCard, offerRows } from './parts.js';
import { showSetup } from './setup.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {string} key @param {Child} name @param {Child} detail @param {Child} action */
const personRow = (key, name, detail, action) =>
    html(
        'li',
        { class: 'row', 'data-key': key },
        html('span', {}, html('b', {}, name), html('small', {}, detail)),
        action,
    );

/** @param {string} name @param {() => void} action */
const challenge = (name, action) =>
    button(t('lobby.challenge'), action, {
        class: 'tag',
        'aria-label': t('way.challenge', { name }),
    });

/** @param {Fields} player */
function playerRow({ name = '', status, game, account }) {
    const isYou = name === online.identity.name;
    return personRow(
        name,
        html('a', { href: href({ history: name }) }, name),
        [isYou && t('game.you'), account && t('lobby.member'), lookUp(`lobby.${status}`)]
            .filter(Boolean)
            .join(' · '),
        game
            ? html(
                  'a',
                  { class: 'tag', href: href({ game }) },
                  t(isYou ? 'home.continue' : 'lobby.watch'),
              )
            : !isYou && status !== 'playing' && challenge(name, () => showSetup('challenge', name)),
    );
}

/** @returns {Screen} */
export function open() {
    const element = html('div', { class: 'page' });
    const [seeks, games, players] = ['seeks', 'games', 'who'].map((verb) => new Listing(verb));
    const title = () => t('nav.lobby');
    return {
        element,
        title,
        lists: [seeks, games, players],
        draw: () =>
            render(
                element,
                html(
                    'header',
                    {},
                    html('h1', {}, title()),
                    button(t('way.stranger'), () => showSetup('stranger'), PRIMARY),
                ),
                html(
                    'div',
                    { class: 'columns' },
                    html(
                        'div',
                        { class: 'stack' },
                        listCard(t('lobby.offers'), seeks, offerRows(seeks), t('lobby.noOffers')),
                        listCard(t('lobby.games'), games, gameRows(games), t('lobby.noGames')),
                    ),
                    listCard(t('lobby.players'), players, [
                        personRow(
                            '#computer',
                            t('player.computer'),
                            t('lobby.computer'),
                            challenge(t('player.computer'), () => showSetup('server')),
                        ),
                        ...(players.items ?? []).map(playerRow),
                    ]),
                ),
            ),
    };
}
