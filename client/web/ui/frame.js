/** What surrounds every screen: the header, the tab's title, and what needs an answer. */
import { other } from '../model/game.js';
import { pick, TERMS } from '../model/line.js';
import { online } from '../model/online.js';
import { byId, html, render, svg } from './dom.js';
import { slowGames, withDialogs } from './features.js';
import { icon } from './icons.js';
import { nameAt, resultPhrases, termsPhrase } from './phrases.js';
import { currentRoute, gameRoute, href } from './route.js';
import { lookUp, t } from './text.js';
import { button, iconButton, PRIMARY } from './widgets.js';
import { load } from './load.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Child } from './dom.js' */
/** @import { Screen } from './screens.js' */

const TABS = /** @type {const} */ ([
    ['lobby', 'globe'],
    ['tournaments', 'table'],
    ['top', 'cup'],
    ['history', 'clock'],
]);

const CHALLENGES_SHOWN = 2;

export const showAccount = () =>
    load(withDialogs(import('../screens/account.js')), (it) => it.showAccount());

/** The route that takes an offer or a challenge. @param {string} name @param {Fields} terms */
export const acceptRoute = (name, terms) => ({
    seek: '',
    vs: name,
    ...pick(terms, [...TERMS, 'room']),
});

function header() {
    const route = currentRoute();
    const name = online.identity.name || online.identity.wanted;
    return [
        html(
            'a',
            { class: 'brand', href: '#', 'aria-label': `inarow: ${t('nav.home')}` },
            svg(
                'svg',
                { viewBox: '0 0 32 32', 'aria-hidden': true },
                svg('image', { href: 'icon.svg', width: 32, height: 32 }),
            ),
            html('span', {}, 'inarow'),
        ),
        html(
            'nav',
            {},
            TABS.map(([tab, picture]) =>
                html(
                    'a',
                    {
                        href: `#${tab}`,
                        title: t(`nav.${tab}`),
                        'aria-current': (tab in route && 'page') || null,
                    },
                    icon(picture),
                    html('span', {}, t(`nav.${tab}`)),
                ),
            ),
        ),
        button([icon('person'), html('bdi', {}, name)], showAccount, {
            class: 'account',
            'aria-label': `${t('account.title')}: ${name}`,
        }),
        iconButton('sliders', t('settings.title'), () =>
            load(withDialogs(import('../screens/settings.js')), (it) => it.showSettings()),
        ),
    ];
}

/** @param {string} key @param {Child} text @param {Child[]} buttons */
const prompt = (key, text, ...buttons) =>
    html(
        'div',
        { class: 'prompt', 'data-key': key },
        html('p', {}, text),
        html('div', { class: 'buttons' }, buttons),
    );

/** @param {Screen} screen */
function connection(screen) {
    if (screen.isLocal || online.status === 'ready' || online.status === 'connecting') return null;
    if (online.status === 'ended')
        return prompt(
            'ended',
            lookUp(`bye.${online.bye}`),
            button(t(online.bye === 'replaced' ? 'bye.useHere' : 'retry'), () => online.connect()),
        );
    const hasConnected = 'name' in online.server;
    const why =
        online.bye === 'busy' ? 'bye.busy' : hasConnected ? 'connection.down' : 'connection.never';
    return prompt('down', [html('span', { class: 'spinner' }), t(why)]);
}

/** @param {Screen} screen */
function prompts(screen) {
    const { game } = online;
    const list = [...online.challenges]
        .slice(0, online.isPlaying ? 0 : CHALLENGES_SHOWN)
        .map(([name, terms]) =>
            prompt(
                name,
                [t('challenge.from', { name }), html('small', {}, termsPhrase(terms))],
                html('a', { ...PRIMARY, href: href(acceptRoute(name, terms)) }, t('accept')),
                button(t('decline'), () => online.decline(name)),
            ),
        );
    if (online.mustSignIn && !screen.isLocal)
        list.push(
            prompt(
                '#members',
                t('account.members'),
                button(t('account.signIn'), showAccount, PRIMARY),
            ),
        );
    if (game?.you && screen.game?.() !== game && online.isReady) {
        const name = nameAt(game, other(game.you));
        if (!game.outcome || game.players[other(game.you)].offer)
            list.push(
                prompt(
                    '#game',
                    t(
                        game.outcome
                            ? 'offer.rematch'
                            : game.turn
                              ? 'away.yourTurn'
                              : 'away.playing',
                        { name },
                    ),
                    html('a', { ...PRIMARY, href: href(gameRoute(game)) }, t('away.return')),
                ),
            );
    }
    return list;
}

/** The most urgent thing comes first, as a tab shows few letters. @param {Screen} screen */
function title(screen) {
    const game = screen.game?.();
    const [challenger] = online.challenges.keys();
    if (online.status === 'ended' && !screen.isLocal) return t('connection.ended');
    if (online.status === 'down' && online.isPlaying) return t('connection.down');
    if ([online.game, game].some((it) => it?.you && it.turn && !it.sent))
        return `● ${t('status.yourTurn')}`;
    if (challenger) return `● ${t('challenge.from', { name: challenger })}`;
    if (game?.outcome) return resultPhrases(game).headline;
    return game ? t('versus', { o: nameAt(game, 'o'), x: nameAt(game, 'x') }) : screen.title?.();
}

/** @param {Screen} screen */
export function drawFrame(screen) {
    render(byId('header'), header());
    render(byId('connection'), connection(screen));
    render(byId('prompts'), prompts(screen));
    const count = slowGames?.waitingCount();
    document.title =
        (count ? `(${count}) ` : '') + [title(screen), 'inarow'].filter(Boolean).join(' · ');
}
