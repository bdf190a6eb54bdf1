/** What the screens show of slow games, and the key that leads from one to the next. */
import { other } from '../model/game.js';
import { online } from '../model/online.js';
import { listeners } from '../model/session.js';
import { listCard, row, tag } from '../screens/parts.js';
import { classes, html } from '../ui/dom.js';
import { acceptRoute } from '../ui/frame.js';
import { note } from '../ui/news.js';
import { clockFace, termsPhrase } from '../ui/phrases.js';
import { gameRoute, go, href, replaceScreen } from '../ui/route.js';
import { lookUp, t } from '../ui/text.js';
import { button } from '../ui/widgets.js';
import { alertOfNews } from './alerts.js';
import { opponentIn, turns } from './turns.js';

/** @import { Game } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { News } from '../model/session.js' */
/** @import { Child } from '../ui/dom.js' */

/** Every letter starts the name of a cell. */
const NEXT_KEY = '>';

const ROWS_AT_HOME = 5;
const URGENT_HOURS = 12;

export const waitingCount = () => turns.waiting.length;

/**
 * The games that wait, from the one after that on the screen, so that none is stuck at the front.
 */
function queue() {
    const { waiting } = turns;
    const index = waiting.findIndex(({ game }) => game === online.visit?.fields.game);
    return [...waiting.slice(index + 1), ...waiting.slice(0, Math.max(0, index))];
}

function goToNext() {
    const [next] = queue();
    if (next) go({ game: next.game });
    else note(t('turns.none'));
}

/** @param {KeyboardEvent} event */
function onKey({ key, target, metaKey }) {
    const isTyping = target instanceof Element && target.closest('input, dialog');
    // A slip of the shift key must not take anyone from a live game.
    if (key === NEXT_KEY && !metaKey && !isTyping && turns.isLoaded && !online.isPlaying)
        goToNext();
}

/** A restart is a new game, and its players go on with that. @param {News} [news] */
function followRestart(news) {
    const old = online.watched;
    if (!news || !('line' in news) || !old?.you || old.outcome?.reason !== 'restart') return;
    const { verb, words, fields } = news.line;
    const opponent = old.players[other(old.you)].name;
    if (verb === 'start' && fields.days && fields.you && opponentIn(fields) === opponent)
        replaceScreen(gameRoute({ id: words[0], room: old.room }));
}

export function start() {
    listeners.add((_, news) => followRestart(news));
    turns.onLoad = alertOfNews;
    turns.start();
    addEventListener('keydown', onKey);
}

/** @param {string} label @param {boolean} isPrimary */
const goButton = (label, isPrimary) =>
    button([label, html('kbd', { 'aria-hidden': true }, NEXT_KEY)], goToNext, {
        class: classes('button next-game', isPrimary && 'primary'),
        'aria-keyshortcuts': NEXT_KEY,
    });

/** For the status of a game. @param {Game} game */
export function nextButton(game) {
    if (!game.terms.days || !game.you || game.turn) return null;
    const { length: count } = queue();
    return count
        ? goButton(t('turns.next', { count }), !game.outcome)
        : html('a', { class: 'button', href: '#turns' }, t('turns.title'));
}

/** Roughly: "2 d 5 h", "7 h" or "20 min". @param {string} [deadline] */
export function timeUntil(deadline = '') {
    const minutes = Math.max(0, Math.floor((Date.parse(deadline) - Date.now()) / 60000));
    const hours = Math.floor(minutes / 60);
    if (hours >= 24) return clockFace(minutes * 60000, {});
    return hours ? t('turns.hours', { hours }) : t('turns.minutes', { minutes });
}

/** @param {Fields} game an item of `mine` */
export function gameRow(game) {
    const name = opponentIn(game);
    const isYours = game.turn === 'yes';
    const isUrgent = Date.parse(game.deadline ?? '') - Date.now() < URGENT_HOURS * 60 * 60 * 1000;
    return row(
        { game: game.game },
        name,
        [
            termsPhrase(game),
            t('lobby.moves', { count: Number(game.moves) + 1 }),
            lookUp(`offer.${game.offer}`, { name }),
            game.unread && t('turns.unread', { count: game.unread }),
        ]
            .filter(Boolean)
            .join(' · '),
        game.deadline &&
            html(
                'span',
                { class: classes('tag', !isYours && 'plain', isYours && isUrgent && 'urgent') },
                timeUntil(game.deadline),
            ),
    );
}

/** @param {Fields} offer @param {Child} title @param {Child[]} buttons */
export const offerRow = (offer, title, ...buttons) =>
    html(
        'li',
        { class: 'row', 'data-key': offer.id },
        html(
            'span',
            {},
            html('b', {}, title),
            html(
                'small',
                {},
                `${termsPhrase(offer)} · ${t('offers.lapses', { time: timeUntil(offer.expires) })}`,
            ),
        ),
        html('span', { class: 'buttons' }, buttons),
    );

export const challengesCard = () =>
    listCard(
        t('offers.challenges'),
        null,
        turns.challenges.map((challenge) => {
            const { name = '' } = challenge;
            return offerRow(
                challenge,
                name,
                html('a', { class: 'tag', href: href(acceptRoute(name, challenge)) }, t('accept')),
                button(t('decline'), () => turns.command('decline', name), { class: 'tag plain' }),
            );
        }),
    );

/** @param {number} [limit] of rows @param {string} [empty] */
export function waitingCard(limit, empty) {
    const { waiting } = turns;
    const card = listCard(t('turns.yours'), null, waiting.slice(0, limit).map(gameRow), empty);
    if (waiting.length)
        card?.append(
            html(
                'div',
                { class: 'buttons' },
                goButton(t('turns.next', { count: waiting.length }), true),
            ),
        );
    return card;
}

/** For the top of the first screen. */
export const urgentCards = () => [waitingCard(ROWS_AT_HOME), challengesCard()];

/** For its lists. */
export const summaryCard = () =>
    online.identity.signedIn &&
    listCard(t('turns.title'), null, [
        row(
            { turns: '' },
            t('turns.count', { count: turns.games.length }),
            t('turns.about'),
            tag(t('home.open')),
        ),
    ]);
