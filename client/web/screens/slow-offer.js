/** #room=WORD&days=N and #seek&days=N: an invitation to a slow game, or taking an offer of one. */
import { pick, TERMS } from '../model/line.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { roomRoute, store } from '../slow/offers.js';
import { turns } from '../slow/turns.js';
import { html, render } from '../ui/dom.js';
import { linkTo } from '../ui/links.js';
import { termsPhrase } from '../ui/phrases.js';
import { go, replaceScreen } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { invitation } from './invitation.js';
import { failure, loading } from './parts.js';
import { signInCard } from './turns.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Reply } from '../model/session.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const element = html('div', { class: 'narrow' });
    const wish = pick(route, [...TERMS, 'room', 'side', 'vs']);
    const isInvitation = wish.room && !('seek' in route);
    const ownOffer = () => isInvitation && turns.offers.find(({ room }) => room === wish.room);
    /** @type {'new' | 'asking' | 'offered' | 'empty' | 'left'} */
    let stage = 'new';
    /** @type {Reply | null} */
    let refusal = null;

    async function ask() {
        stage = 'asking';
        const reply = await store(wish, (to) => stage === 'left' || replaceScreen(to));
        if (reply.error) refusal = reply;
        redraw();
    }

    /** A link that is opened again, after its game has begun, must not store a second offer. */
    async function takeInvitation() {
        stage = 'asking';
        const seeks = new Listing('seeks', `room=${wish.room}`);
        await seeks.refresh();
        if (stage !== 'asking') return;
        if (seeks.items?.some(({ id, yours, challenge }) => id && !yours && !challenge))
            await ask();
        else if (seeks.items) stage = 'empty';
        else refusal = seeks.reply;
        redraw();
    }

    function advance() {
        if (stage === 'offered' && !ownOffer()) {
            stage = 'left';
            go({ turns: '' }, 'replaceState');
        }
        if (stage !== 'new' || !online.isReady || !turns.isLoaded) return;
        if (ownOffer()) stage = 'offered';
        else if (isInvitation) takeInvitation();
        else ask();
    }

    /** @returns {Child} */
    function content() {
        const terms = html('p', { class: 'terms' }, termsPhrase(wish));
        const toGames = html('a', { class: 'button', href: '#turns' }, t('turns.title'));
        if (refusal) return failure(refusal);
        if (online.isReady && !online.identity.signedIn) return signInCard(terms);
        if (stage !== 'offered' && stage !== 'empty') return loading();
        return html(
            'div',
            { class: 'card message' },
            html('h1', {}, t(stage === 'offered' ? 'way.friend' : 'offers.gone')),
            terms,
            stage === 'offered'
                ? invitation(linkTo(roomRoute(wish)), t('offers.sendLink'))
                : button(t('offers.renew'), ask, PRIMARY),
            toGames,
        );
    }

    return {
        element,
        title: () => t('turns.title'),
        leave: () => void (stage = 'left'),
        draw() {
            advance();
            render(element, content());
        },
    };
}
