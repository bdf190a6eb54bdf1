/** Showing the screen that the address names, and redrawing it when the model changes. */
import { byId, html } from './dom.js';
import { withFeature, withSlowGames, withTournaments } from './features.js';
import { drawFrame } from './frame.js';
import { load } from './load.js';
import { currentRoute } from './route.js';
import { closeDialog } from './widgets.js';

/** @import { Game } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Listing } from '../model/listing.js' */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} draw reads the model, and changes only the element
 * @property {() => void} [leave]
 * @property {(route: Fields) => boolean} [follow] whether it has gone on to show this address
 * @property {() => string} [title]
 * @property {() => Game | null} [game] the one that it shows
 * @property {Pick<Listing, 'refresh' | 'isLive'>[]} [lists] kept fresh while it is shown
 * @property {boolean} [isLocal] whether it works without the server
 */

/**
 * The first key that the address has picks the screen.
 * @type {[string, () => Promise<{open: (route: Fields) => Screen}>][]}
 */
const SCREENS = [
    ['game', () => import('../screens/online-game.js')],
    ['device', () => import('../screens/device-game.js')],
    ['tournament', () => withTournaments(import('../screens/tournament.js'))],
    ['projector', () => withTournaments(import('../screens/projector.js'))],
    ['tournaments', () => withTournaments(import('../screens/tournaments.js'))],
    ['turns', () => withSlowGames(import('../screens/turns.js'))],
    ['days', () => withSlowGames(import('../screens/slow-offer.js'))],
    ['seek', () => import('../screens/waiting.js')],
    ['room', () => import('../screens/waiting.js')],
    ['study', () => withFeature('study', import('../screens/study.js'))],
    ['studies', () => withFeature('study', import('../screens/studies.js'))],
    ['file', () => withFeature('study', import('../screens/file.js'))],
    ['puzzle', () => withFeature('study', import('../screens/puzzle.js'))],
    ['puzzles', () => withFeature('study', import('../screens/puzzles.js'))],
    ['lobby', () => import('../screens/lobby.js')],
    ['top', () => import('../screens/leaderboard.js')],
    ['history', () => import('../screens/history.js')],
];

/** @type {Screen} */
let screen = { element: html('div'), draw() {} };
let isScheduled = false;

/** Draws once, however often it is called in one task. Frames don't come in a hidden tab. */
export function redraw() {
    if (isScheduled) return;
    isScheduled = true;
    queueMicrotask(() => {
        isScheduled = false;
        screen.draw();
        drawFrame(screen);
    });
}

export function refreshLists({ onlyLive = false } = {}) {
    for (const list of screen.lists ?? [])
        if (!onlyLive || (list.isLive && !document.hidden)) list.refresh();
}

export function showRoute() {
    const { hash } = location;
    const route = currentRoute();
    if (screen.follow?.(route)) {
        closeDialog();
        redraw();
        return;
    }
    const found = SCREENS.find(([key]) => key in route);
    load(found ? found[1]() : import('../screens/home.js'), ({ open }) => {
        if (location.hash !== hash) return;
        const isFirst = !screen.element.isConnected;
        closeDialog();
        screen.leave?.();
        screen = open(route);
        byId('screen').replaceChildren(screen.element);
        scrollTo(0, 0);
        if (!isFirst) byId('screen').focus({ preventScroll: true });
        redraw();
        refreshLists();
    });
}
