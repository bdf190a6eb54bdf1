/** The first screen: four ways to play, and the games to go back to. */
import { HAS_WASM } from '../built.js';
import { Picture } from '../game/picture.js';
import { entries } from '../model/entries.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { seats } from '../model/seats.js';
import { savedGames } from '../device/saved.js';
import { html, render } from '../ui/dom.js';
import { slowGames } from '../ui/features.js';
import { icon } from '../ui/icons.js';
import { playerName, termsPhrase } from '../ui/phrases.js';
import { gameRoute } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button } from '../ui/widgets.js';
import { gameRows, listCard, offerRows, row, showSetup, tag, wayLabel } from './parts.js';

/** @import { Screen } from '../ui/screens.js' */

const WAYS = /** @type {const} */ ([
    ['friend', 'link'],
    ['stranger', 'globe'],
    ['computer', 'chip'],
    ['pair', 'pair'],
]);

const LEARNING = /** @type {const} */ ([
    ['#studies', 'study.title', 'graph'],
    ['#puzzles', 'puzzles.title', 'hint'],
]);

const SHOWN_MOVES = 'e5 e6 d6 f4 f5 g5 d5 c5 d4 d7 f6 e3 c3 b2 g7'.split(' ');

function ornament() {
    const picture = new Picture({ width: 9, height: 9, marks: false, labels: false });
    picture.draw({
        moves: SHOWN_MOVES.map((cell, index) => ({ cell, side: index % 2 ? 'x' : 'o' })),
        line: ['c3', 'd4', 'e5', 'f6', 'g7'],
    });
    return html('div', { class: 'ornament' }, picture.element);
}

function unfinished() {
    const resume = () => tag(t('home.continue'));
    const rows = [
        ...entries
            .all()
            .filter(({ isOver }) => !isOver)
            .map(({ id, room, title = '' }) =>
                row(
                    { tournament: id, room },
                    title.replaceAll('_', ' '),
                    t('home.tournament'),
                    resume(),
                ),
            ),
        ...seats
            .all()
            .filter(({ game }) => game !== online.game?.id)
            .map(({ game, room, opponent }) =>
                row(
                    gameRoute({ id: game, room }),
                    t('home.against', { name: playerName(opponent) }),
                    t('home.online'),
                    resume(),
                ),
            ),
        ...savedGames()
            .filter(() => HAS_WASM)
            .map(({ kind, wish, isOver, score }) =>
                row(
                    { device: kind },
                    t(`way.${kind}`),
                    `${termsPhrase(wish)} · ${score}`,
                    isOver ? tag(t('home.open')) : resume(),
                ),
            ),
    ];
    return listCard(t('home.yours'), null, rows);
}

/** @returns {Screen} */
export function open() {
    // So that the first tap needn't wait for it.
    import('./setup.js').catch(() => {});
    const seeks = new Listing('seeks', 'limit=5');
    const games = new Listing('games', 'limit=5');
    const [turns, intro, ways, lists] = ['turns', 'intro', 'ways', 'lists'].map((name) =>
        html('div', { class: name }),
    );
    return {
        element: html(
            'div',
            {},
            turns,
            html('div', { class: 'home' }, intro, ornament(), ways, lists),
        ),
        lists: [seeks, games],
        draw() {
            render(turns, slowGames?.urgentCards());
            render(intro, html('h1', {}, t('home.title')), html('p', {}, t('home.about')));
            render(
                ways,
                WAYS.map(([way, picture]) => {
                    const isMissing = way === 'pair' && !HAS_WASM;
                    return button(
                        wayLabel(
                            icon(picture),
                            t(`way.${way}`),
                            t(isMissing ? 'way.missing' : `way.${way}.about`),
                        ),
                        () => showSetup(way),
                        { class: `way ${way}`, disabled: isMissing },
                    );
                }),
                HAS_WASM &&
                    html(
                        'div',
                        { class: 'learning' },
                        LEARNING.map(([href, key, picture]) =>
                            html('a', { class: 'way', href }, icon(picture), html('b', {}, t(key))),
                        ),
                    ),
            );
            render(
                lists,
                slowGames?.summaryCard(),
                unfinished(),
                listCard(t('lobby.offers'), seeks, offerRows(seeks)),
                listCard(t('lobby.games'), games, gameRows(games)),
            );
        },
    };
}
