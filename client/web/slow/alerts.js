/** Telling the player that a slow game or a challenge has come to wait for them. */
import { online } from '../model/online.js';
import { Stored } from '../model/storage.js';
import { note } from '../ui/news.js';
import { termsPhrase } from '../ui/phrases.js';
import { go } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { opponentIn, turns } from './turns.js';

/** @import { Fields } from '../model/line.js' */
/** @typedef {{key: string, text: string, terms: Fields, route: Fields}} Alert */

const isWanted = new Stored('notifications', false);

/** What waited at the last look. @type {Set<string>} */
let known = new Set();

/** Plain HTTP and Safari on a phone have no Notification; Chrome on Android won't make one. */
let isPossible = 'Notification' in window;

/** @returns {'on' | 'off' | 'blocked' | 'missing'} */
export function notificationState() {
    if (!isPossible) return 'missing';
    if (Notification.permission === 'denied') return 'blocked';
    return isWanted.get() && Notification.permission === 'granted' ? 'on' : 'off';
}

/** Browsers ask for permission only after a click. */
export async function toggleNotifications() {
    const wanted = notificationState() === 'off';
    isWanted.set(wanted && (await Notification.requestPermission()) === 'granted');
    // This one shows what they look like, and that they work.
    if (isWanted.get())
        notify({ key: 'on', text: t('notify.on'), terms: {}, route: { turns: '' } });
    redraw();
}

/** @param {Alert} alert */
function notify({ key, text, terms, route }) {
    try {
        // Under one tag, two tabs make one notification.
        const shown = new Notification(text, { tag: key, body: terms.rule && termsPhrase(terms) });
        shown.onclick = () => {
            focus();
            go(route);
            shown.close();
        };
    } catch {
        isPossible = false;
    }
}

/** @returns {Alert[]} */
const alerts = () => [
    ...turns.waiting.map((game) => ({
        key: `game ${game.game}`,
        text: t('away.yourTurn', { name: opponentIn(game) }),
        terms: game,
        route: { game: game.game },
    })),
    ...turns.challenges.map((challenge) => ({
        key: `challenge ${challenge.id}`,
        text: t('challenge.from', challenge),
        terms: challenge,
        route: { turns: '' },
    })),
];

/**
 * What was waiting when the page opened is on the first screen already.
 * @param {boolean} isFirst
 */
export function alertOfNews(isFirst) {
    const current = alerts();
    const fresh = current.filter(({ key }) => !isFirst && !known.has(key));
    known = new Set(current.map(({ key }) => key));
    for (const alert of fresh) {
        if (!document.hasFocus() && notificationState() === 'on') notify(alert);
        else if (!online.isPlaying && !online.find(alert.route.game)) note(alert.text);
    }
}
