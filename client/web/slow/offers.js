/** Making a stored offer, or taking one. */
import { fieldWords, pick, TERMS } from '../model/line.js';
import { online } from '../model/online.js';
import { note } from '../ui/news.js';
import { go } from '../ui/route.js';
import { t } from '../ui/text.js';
import { turns } from './turns.js';

/** @import { Fields } from '../model/line.js' */

/** The address of a room's stored offer, which is also its invitation. @param {Fields} offer */
export const roomRoute = (offer) => pick(offer, ['room', ...TERMS]);

/**
 * Asks for a slow game, and goes to it, or to where the offer is shown.
 * @param {Fields} wish @param {(route: Fields) => void} show
 */
export async function store(wish, show = go) {
    const reply = await online.ask(['play', ...fieldWords(wish)]);
    // Whoever is challenged needn't be here, so it is their account that is missing.
    if (reply.error === 'not-found') return { ...reply, error: 'no-account', text: wish.vs ?? '' };
    if (reply.error === 'busy') return { ...reply, error: 'other' };
    if (reply.error) return reply;
    await turns.load();
    const { game } = reply.fields;
    if (game) {
        show({ game, room: wish.room });
    } else if (wish.room && !wish.vs) {
        show(roomRoute(wish));
    } else {
        show({ turns: '' });
        note(t('offers.stored'));
    }
    return reply;
}
