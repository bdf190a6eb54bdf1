/** #room=WORD and #seek: waiting for a friend, a stranger, or the answer to a challenge. */
import { fieldWords, pick, TERMS } from '../model/line.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { seats } from '../model/seats.js';
import { refusal } from '../model/session.js';
import { html, render } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { copyLink, isLoopback, linkTo } from '../ui/links.js';
import { termsPhrase } from '../ui/phrases.js';
import { gameRoute, go, replaceScreen } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { failure, gameRows, listCard, loading, offerRows } from './parts.js';
import { hostSide, showSetup } from './setup.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Fields} wish */
function invitation(wish) {
    const link = linkTo(pick(wish, ['room', ...TERMS]));
    const isOwn = isLoopback(link);
    return [
        html('p', {}, t('waiting.sendLink')),
        html('input', {
            class: 'link',
            readonly: true,
            value: link,
            'aria-label': t('waiting.link'),
            onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
        }),
        html(
            'div',
            { class: 'buttons' },
            button([icon('link'), t('share.copy')], () => copyLink(link), PRIMARY),
            'share' in navigator &&
                button(t('share.send'), () => navigator.share({ url: link }).catch(() => {})),
        ),
        isOwn
            ? html('p', { class: 'about' }, t('waiting.loopback'))
            : html('img', {
                  class: 'qr',
                  src: `qr.svg?${encodeURIComponent(link)}`,
                  alt: t('waiting.qr'),
              }),
    ];
}

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const element = html('div', { class: 'narrow' });
    const isInvitation = !('seek' in route);
    if (isInvitation && !route.room)
        return { element, draw: () => render(element, failure(refusal('play', 'usage'))) };
    const seat = isInvitation && seats.all().find(({ room }) => room && room === route.room);
    if (seat) {
        // The link was tapped again, in the middle of its game.
        queueMicrotask(() => replaceScreen(gameRoute({ id: seat.game, room: seat.room })));
        return { element, draw: () => render(element, loading()) };
    }

    const wish = pick(route, [...TERMS, 'room', 'side', 'vs', 'bot']);
    if (isInvitation && hostSide.get().room === wish.room) wish.side ??= hostSide.get().side;
    const others = isInvitation
        ? new Listing('games', ...fieldWords({ room: wish.room }))
        : new Listing('seeks');
    const way = isInvitation ? 'friend' : wish.bot ? 'server' : wish.vs ? 'challenge' : 'stranger';
    const title = () => t(`waiting.${way}`, { name: wish.vs });
    online.seeker.set(wish);
    // The board should be ready when the opponent is.
    import('./online-game.js').catch(() => {});
    return {
        element,
        title,
        lists: [others],
        leave: () => online.seeker.set(null),
        draw() {
            const reply = online.seeker.refusal;
            if (reply) {
                const remedy =
                    reply.error === 'terms'
                        ? button(t('waiting.change'), () => showSetup(way, wish.vs), PRIMARY)
                        : wish.vs &&
                          wish.room &&
                          button(
                              t('waiting.stay'),
                              () => go(pick(wish, ['room', ...TERMS]), 'replaceState'),
                              PRIMARY,
                          );
                render(element, failure(reply, remedy));
                return;
            }
            render(
                element,
                html(
                    'div',
                    { class: 'card message' },
                    html('span', { class: 'pulse' }, html('i'), html('i'), html('i')),
                    html('h1', {}, title()),
                    html('p', { class: 'terms' }, termsPhrase(wish)),
                    isInvitation && invitation(wish),
                    button(t('cancel'), () => go({}, 'replaceState'), { class: 'button quiet' }),
                ),
                isInvitation
                    ? listCard(t('waiting.inRoom'), others, gameRows(others, wish.room))
                    : listCard(t('lobby.offers'), others, offerRows(others)),
            );
        },
    };
}
