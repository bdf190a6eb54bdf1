/** An account's slow games, stored offers and days off, kept fresh while the page is open. */
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { listeners } from '../model/session.js';

/** @import { Fields } from '../model/line.js' */
/** @import { News } from '../model/session.js' */

/** One fetch serves a burst of events. */
const SETTLE_MS = 150;

/** No event tells of what another device has offered, or of days off that it took. */
const POLL_MS = 60 * 1000;

/** Other people's stored offers come in the same list as ours. */
const SEEK_PAGES = 5;

const GAME_EVENTS = [
    ...'start moved chose sides declared proposed passed undone over'.split(' '),
    ...'offer declined withdrawn said'.split(' '),
];

/** Whether one of `mine` needs the player. @param {Fields} game */
const waits = ({ turn }) => turn === 'yes';

class Turns {
    /** The items of `mine`, the most urgent first, without the live game. @type {Fields[]} */
    games = [];
    /** Stored challenges to us. @type {Fields[]} */
    challenges = [];
    /** Our own stored offers and challenges. @type {Fields[]} */
    offers = [];
    /** The answer to `away`. @type {Fields} */
    away = {};
    isLoaded = false;
    /**
     * Called after each fetch, with whether it was the account's first.
     * @type {(isFirst: boolean) => void}
     */
    onLoad = () => {};
    /** Whose they are. */
    #name = '';
    #isConnected = false;
    #isDue = false;

    get waiting() {
        return this.games.filter(waits);
    }

    get others() {
        return this.games.filter((game) => !waits(game));
    }

    start() {
        listeners.add((_, news) => this.#listen(news));
        document.addEventListener('visibilitychange', () => this.refresh());
        setInterval(() => this.refresh(), POLL_MS);
        this.#listen();
    }

    /** Soon. */
    refresh() {
        if (this.#isDue) return;
        this.#isDue = true;
        setTimeout(() => {
            this.#isDue = false;
            this.load();
        }, SETTLE_MS);
    }

    async load() {
        const name = this.#name;
        if (!name || !online.isReady) return;
        const mine = new Listing('mine');
        const seeks = new Listing('seeks', 'limit=100');
        seeks.pages = SEEK_PAGES;
        const [away] = await Promise.all([online.ask(['away']), mine.refresh(), seeks.refresh()]);
        if (name !== this.#name || !mine.items || !seeks.items) return;
        const stored = seeks.items.filter(({ id }) => id);
        const isFirst = !this.isLoaded;
        this.games = mine.items.filter(({ days }) => days);
        this.challenges = stored.filter(({ challenge, yours }) => challenge && !yours);
        this.offers = stored.filter(({ yours }) => yours);
        this.away = away.fields;
        this.isLoaded = true;
        this.onLoad(isFirst);
        online.notify();
    }

    /** Asks, reports a refusal, and shows what has changed. @param {string[]} words */
    async command(...words) {
        await online.command(words);
        await this.load();
    }

    /** @param {News} [news] */
    #listen(news) {
        if (!online.isReady) {
            this.#isConnected = false;
            return;
        }
        const name = online.identity.signedIn ? online.identity.name : '';
        if (name !== this.#name)
            Object.assign(this, { games: [], challenges: [], offers: [], isLoaded: false });
        const isNew = name !== this.#name || !this.#isConnected;
        this.#name = name;
        this.#isConnected = true;
        if (isNew) this.load();
        if (!news || !('line' in news)) return;
        const { verb, words, fields } = news.line;
        const isOurs =
            this.games.some(({ game }) => game === words[0]) || (fields.days && fields.you);
        if (verb === 'challenge' || verb === 'cancelled' || (isOurs && GAME_EVENTS.includes(verb)))
            this.refresh();
    }
}

export const turns = new Turns();

/** @param {Fields} game an item of `mine` */
export const opponentIn = ({ you, o, x }) => (you === 'o' ? x : o);
