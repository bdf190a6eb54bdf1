/** What several screens show: lists of offers and games, and the lack of anything to show. */
import { online } from '../model/online.js';
import { html } from '../ui/dom.js';
import { acceptRoute } from '../ui/frame.js';
import { load } from '../ui/load.js';
import { playerName, refusalPhrase, termsPhrase } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Listing } from '../model/listing.js' */
/** @import { Reply } from '../model/session.js' */
/** @import { Child } from '../ui/dom.js' */

/** @type {typeof import('./setup.js').showSetup} */
export const showSetup = (...choices) =>
    load(import('./setup.js'), (it) => it.showSetup(...choices));

export const loading = () =>
    html(
        'div',
        { class: 'card message' },
        html('span', { class: 'spinner' }),
        html('h1', {}, t('loading')),
    );

/** @param {Reply} reply @param {Child} [remedy] */
export const failure = (reply, remedy) =>
    html(
        'div',
        { class: 'card message', role: 'alert' },
        html('h1', {}, refusalPhrase(reply)),
        html(
            'div',
            { class: 'buttons' },
            remedy,
            html('a', { ...(remedy ? { class: 'button' } : PRIMARY), href: '#' }, t('nav.home')),
        ),
    );

/**
 * A line of a list, which as a whole is a link.
 * @param {Fields} route @param {Child} title @param {Child} detail @param {Child} end
 */
export const row = (route, title, detail, end) =>
    html(
        'li',
        { 'data-key': href(route) },
        html(
            'a',
            { class: 'row', href: href(route) },
            html('span', {}, html('b', {}, title), html('small', {}, detail)),
            end,
        ),
    );

/** What a large button holds. @param {Child} picture @param {string} title @param {string} about */
export const wayLabel = (picture, title, about) => [
    picture,
    html('span', {}, html('b', {}, title), html('small', {}, about)),
];

/** @param {string} label */
export const tag = (label) => html('span', { class: 'tag' }, label);

/** @param {Listing} seeks */
export const offerRows = (seeks) =>
    (seeks.items ?? [])
        .filter(({ name, challenge, id }) => name !== online.identity.name && !(challenge && id))
        .map(({ name = '', ...terms }) =>
            row(acceptRoute(name, terms), name, termsPhrase(terms), tag(t('lobby.play'))),
        );

/** @param {Fields} game */
export const pairing = ({ o, x }) => t('versus', { o: playerName(o), x: playerName(x) });

/** @param {Listing} games @param {string} [room] */
export const gameRows = (games, room) =>
    (games.items ?? []).map((game) =>
        row(
            { game: game.game, room },
            pairing(game),
            `${termsPhrase(game)} · ${t('lobby.moves', { count: game.moves })}`,
            tag(t('lobby.watch')),
        ),
    );

/**
 * A card for a list. With no `empty` text, an empty list has no card.
 * @param {string} title @param {Listing | null} list @param {Child[]} rows @param {string} [empty]
 */
export function listCard(title, list, rows, empty) {
    if (!rows.length && !empty) return null;
    const nothing =
        !list || list.items ? empty : list.reply?.error ? refusalPhrase(list.reply) : t('loading');
    return html(
        'section',
        { class: 'card list', 'data-key': title },
        html('h2', {}, title),
        rows.length ? html('ul', {}, rows) : html('p', { class: 'empty' }, nothing),
        list?.hasMore && button(t('more'), () => list.showMore()),
    );
}
