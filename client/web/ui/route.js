/** What follows the `#` of the address, such as `room=club&rule=renju`. It is never sent. */

/** @import { Game } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */

/** @param {string} part */
function decode(part) {
    try {
        return decodeURIComponent(part);
    } catch {
        return part;
    }
}

/** Unlike URLSearchParams, this leaves the + of `clock=5+3` alone. @returns {Fields} */
export const currentRoute = () =>
    Object.fromEntries(
        location.hash
            .slice(1)
            .split('&')
            .filter(Boolean)
            .map((part) => {
                const [key, ...value] = part.split('=');
                return [key.toLowerCase(), decode(value.join('=')).trim()];
            }),
    );

/** @param {Fields} route a key with the value '' stands alone */
export const href = (route) =>
    `#${Object.entries(route)
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => key + (value && `=${encodeURIComponent(value).replace('%2B', '+')}`))
        .join('&')}`;

/** @param {Pick<Game, 'id' | 'room'>} game */
export const gameRoute = ({ id, room }) => ({ game: id, room: room || undefined });

/** @param {Fields} route @param {'pushState' | 'replaceState'} how */
export function go(route, how = 'pushState') {
    history[how]({ isInner: true }, '', href(route));
    dispatchEvent(new Event('hashchange'));
}

/**
 * For one who came by a link, puts the first screen behind the back button.
 * @param {Fields} route
 */
export function replaceScreen(route) {
    if (history.state?.isInner) {
        go(route, 'replaceState');
    } else {
        history.replaceState(null, '', '#');
        go(route);
    }
}
