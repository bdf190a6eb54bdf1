/** Starts the page, and joins the model, the screens and the browser's events. */
import { HAS_WASM } from './built.js';
import { online } from './model/online.js';
import { listeners } from './model/session.js';
import { applySettings } from './ui/appearance.js';
import { stayAwake } from './ui/awake.js';
import { startSlowGames, withTournaments } from './ui/features.js';
import { load } from './ui/load.js';
import { tell } from './ui/news.js';
import { currentRoute, gameRoute, go, replaceScreen } from './ui/route.js';
import { redraw, refreshLists, showRoute } from './ui/screens.js';
import { t } from './ui/text.js';

/** @import { News } from './model/session.js' */

const LISTS_MS = 3000;
const TOURNAMENT_NEWS = ['paired', 'unpaired', 'dropped', 'finished'];

/** The last game that the page went to by itself. */
let followed = '';

/** A name to play under at once, which keeps its score from one visit to the next. */
function inventName() {
    const names = t('guestNames').split(' ');
    return names[Math.floor(Math.random() * names.length)] + Math.floor(100 + Math.random() * 900);
}

/** Goes to a game as it starts. @param {News} news */
function followStart(news) {
    const route = currentRoute();
    if (!('line' in news) || !news.game?.you || news.game.outcome) return;
    if (news.game.terms.days || 'projector' in route) return;
    const isWaiting =
        !('game' in route || 'tournament' in route) && ('seek' in route || 'room' in route);
    // An account whose `start` was lost with its connection gets `state` instead.
    const isAnswer = isWaiting && !online.seeker.wish;
    // So does whoever comes back to a tournament while their clock runs.
    const isDue = news.game.fixture.tournament && news.game.id !== followed;
    if (news.line.verb !== 'start' && !(news.line.verb === 'state' && (isAnswer || isDue))) return;
    followed = news.game.id;
    if (isWaiting || 'game' in route) replaceScreen(gameRoute(news.game));
    else go(gameRoute(news.game));
}

/** A phone that sleeps between two rounds would miss the next. */
function keepScreenOn() {
    const route = currentRoute();
    const isAtTournament =
        'tournament' in route ||
        'projector' in route ||
        (route.game && online.find(route.game)?.fixture.tournament);
    stayAwake(online.isPlaying || online.seeker.isWaiting || Boolean(isAtTournament));
}

/** @param {News} news */
function tellOfTournament(news) {
    if ('line' in news && TOURNAMENT_NEWS.includes(news.line.verb))
        withTournaments(import('./tournament/news.js')).then(
            (it) => it.tell(news.line),
            () => {},
        );
}

/**
 * A file opens wherever it is dropped; the browser would leave the page.
 * @param {DragEvent} event
 */
function takeDrop(event) {
    if (!HAS_WASM || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file && event.type === 'drop') load(import('./study/file.js'), (it) => it.openFile(file));
}

function wake() {
    keepScreenOn();
    if (document.hidden) return;
    online.wake();
    refreshLists();
}

async function start() {
    await applySettings();
    online.identity.wanted ||= inventName();

    let wasReady = false;
    listeners.add((session, news) => {
        if (news) tell(news);
        if (news) tellOfTournament(news);
        if (online.identity.signedIn) startSlowGames();
        if (news && session === online) followStart(news);
        if (online.isReady && !wasReady) refreshLists();
        wasReady = online.isReady;
        keepScreenOn();
        redraw();
    });
    addEventListener('hashchange', () => {
        history.replaceState({ isInner: true }, '');
        showRoute();
    });
    addEventListener('storage', redraw);
    addEventListener('online', wake);
    addEventListener('dragover', takeDrop);
    addEventListener('drop', takeDrop);
    document.addEventListener('visibilitychange', wake);
    // A page that the browser keeps for the back button must not hold a seat that nobody sees.
    addEventListener('pagehide', () => online.socket.close());
    addEventListener('pageshow', ({ persisted }) => {
        if (persisted && online.status !== 'ended') online.connect();
    });
    addEventListener('keydown', () => document.body.classList.add('has-keys'), { once: true });
    setInterval(() => refreshLists({ onlyLive: true }), LISTS_MS);
    online.connect();
    showRoute();
}

start();
