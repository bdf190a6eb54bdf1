/** The games that the player is still playing online, about which the engine says nothing. */
import { fieldWords, items } from '../model/line.js';
import { Listing } from '../model/listing.js';
import { online, PASSING_ERRORS } from '../model/online.js';
import { seats } from '../model/seats.js';
import { gameFields } from './tree.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Tree } from './tree.js' */

/** With fewer stones, too many other games begin alike. */
const TELLING_STONES = 4;

const RETRY_MS = 2000;

/** @param {string[]} some @param {string[]} cells */
const areAmong = (some, cells) => some.every((cell) => cells.includes(cell));

/**
 * Whether one of the two is the other's beginning, in any order.
 * @param {string[]} running its moves @param {string[]} setUp @param {string[]} moves
 */
function isSameGame(running, setUp, moves) {
    const studied = [...setUp, ...moves];
    const shared = Math.min(running.length, studied.length);
    if (shared < TELLING_STONES && (shared === 0 || running.length !== studied.length))
        return false;
    return areAmong(running.slice(0, shared), studied.slice(0, Math.max(shared, setUp.length)));
}

export class RunningGames {
    /** The moves of each, by its number and length. @type {Map<string, string[]>} */
    #games = new Map();
    #isKnown = false;
    #asked = 0;
    #retry = 0;

    /** @param {Fields} terms only games on this board matter */
    async refresh({ size }) {
        const asked = ++this.#asked;
        clearTimeout(this.#retry);
        if (!online.isReady) return;
        const mine = new Listing('mine');
        mine.pages = Infinity;
        if (online.identity.signedIn) await mine.refresh();
        /** @type {Fields[]} */
        const wanted = [
            ...(mine.items ?? []).filter((game) => game.size === size),
            // Another tab's game. Its length isn't known, so it is asked for each time.
            ...seats.all().map(({ game, room }) => ({ game, room, moves: `?${asked}` })),
        ];
        const games = new Map();
        let isHeldUp = PASSING_ERRORS.includes(mine.reply?.error ?? '');
        for (const { game = '', room, moves } of wanted) {
            const key = `${game} ${moves}`;
            const known = this.#games.get(key);
            const reply = known
                ? null
                : await online.ask(['record', game, 'moves', ...fieldWords({ room })]);
            if (asked !== this.#asked) return;
            if (PASSING_ERRORS.includes(reply?.error ?? '')) isHeldUp = true;
            else games.set(key, known ?? reply?.lines[0]?.text.match(/\b[a-z]\d+/g) ?? []);
        }
        this.#games = isHeldUp ? new Map([...this.#games, ...games]) : games;
        this.#isKnown = !isHeldUp;
        if (isHeldUp) this.#retry = setTimeout(() => this.refresh({ size }), RETRY_MS);
        online.notify();
    }

    stop() {
        this.#asked++;
        clearTimeout(this.#retry);
    }

    /**
     * Why the engine is withheld from the tree's present line, if it is.
     * @param {Tree} tree @returns {'' | 'live' | 'running' | 'checking'}
     */
    objection(tree) {
        if (online.isPlaying) return 'live';
        const { o, x, acts } = gameFields(tree.position.game);
        const setUp = [...items(o), ...items(x)];
        const played = items(acts).filter((act) => /^[a-z]\d+$/.test(act));
        const ahead = tree.line
            .filter(({ kind, path }) => kind === 'stone' && path.length > tree.node.path.length)
            .map(({ value }) => value);
        const isRunning = [...this.#games.values()].some(
            (moves) =>
                isSameGame(moves, setUp, [...played, ...ahead]) ||
                (moves.length === setUp.length + played.length && isSameGame(moves, setUp, played)),
        );
        if (isRunning) return 'running';
        return !this.#isKnown && (online.isReady || online.status === 'connecting')
            ? 'checking'
            : '';
    }
}
