/** #room=WORD and #seek: waiting for a friend, a stranger, or the answer to a challenge. */
import { fieldWords, pick, TERMS } from '../model/line.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { hostSide, seats } from '../model/seats.js';
import { refusal } from '../model/session.js';
import { html, render } from '../ui/dom.js';
import { familyOf } from '../ui/features.js';
import { linkTo } from '../ui/links.js';
import { termsPhrase } from '../ui/phrases.js';
import { currentRoute, gameRoute, go, replaceScreen } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { invitation } from './invitation.js';
import { failure, gameRows, listCard, loading, offerRows, showSetup } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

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
    familyOf(wish);
    return {
        element,
        title,
        lists: [others],
        leave: () => online.seeker.set(null),
        draw() {
            const { refusal: reply, slowGame } = online.seeker;
            if (slowGame && !currentRoute().game) replaceScreen({ game: slowGame });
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
                    isInvitation &&
                        invitation(linkTo(pick(wish, ['room', ...TERMS])), t('waiting.sendLink')),
                    button(t('cancel'), () => go({}, 'replaceState'), { class: 'button quiet' }),
                ),
                isInvitation
                    ? listCard(t('waiting.inRoom'), others, gameRows(others, wish.room))
                    : listCard(t('lobby.offers'), others, offerRows(others)),
            );
        },
    };
}
