/** A tournament that a screen follows: its lists, and the games on its top boards. */
import { entries } from '../model/entries.js';
import { Game } from '../model/game.js';
import { fieldWords } from '../model/line.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { listeners } from '../model/session.js';

/** @import { Fields, Line } from '../model/line.js' */
/** @import { News, Reply, Session } from '../model/session.js' */

const BOARDS_SHOWN = 6;

/** Players times rounds. Beyond it, every change would fetch too many pages of pairings. */
const LARGEST_CROSSTABLE = 1000;

/** @param {Fields} info */
export const hasEnded = ({ status }) => status === 'finished' || status === 'abandoned';

export class Tournament {
    /** Its item of `tournaments`. @type {Fields | null} */
    info = null;
    /** Why it can't be shown. @type {Reply | null} */
    refusal = null;
    /** Of every round if there is a crosstable, else of the one shown. @type {Fields[]} */
    pairings = [];
    hasCrosstable = false;
    /** When the next round is due, if the last one was seen to end; else 0. */
    nextRoundAt = 0;
    #wasInPlay = false;
    #ticker = setInterval(() => this.nextRoundAt && online.notify(), 1000);
    /** The round that was picked; 0 keeps up with the latest. */
    #picked = 0;
    /**
     * Those that are watched, by number; null until their `state`.
     * @type {Map<string, Game | null>}
     */
    #games = new Map();
    #isFollowing = false;
    #isLoading = false;
    #isStale = false;
    #isClosed = false;

    /** @param {string} id @param {string} [room] */
    constructor(id, room) {
        this.id = id.replace(/^0+\B/, '');
        this.room = room || entries.find(this.id)?.room || undefined;
        this.standings = new Listing(...this.#words('standings', 'limit=100'));
        listeners.add(this.#listen);
    }

    get route() {
        return { tournament: this.id, room: this.room };
    }

    get round() {
        return this.#picked || Number(this.info?.round ?? 0);
    }

    get roundPairings() {
        return this.pairings.filter(({ round }) => Number(round) === this.round);
    }

    get isOrganiser() {
        return online.identity.signedIn && online.identity.name === this.info?.organiser;
    }

    /** The games to show as boards: those still running come first to the places that there are. */
    get boards() {
        const begun = this.roundPairings.filter(({ game }) => game);
        const running = begun.filter(({ result }) => !result);
        const chosen = [...new Set([...running, ...begun])].slice(0, BOARDS_SHOWN);
        return begun.filter((pairing) => chosen.includes(pairing));
    }

    /** @param {string} [id] */
    game(id = '') {
        return online.game?.id === id ? online.game : this.#games.get(id);
    }

    /** @param {number} round */
    pick(round) {
        this.#picked = round === Number(this.info?.round) ? 0 : round;
        online.notify();
        this.refresh();
    }

    /**
     * A command about it, whose refusal is the caller's to show.
     * @param {string} verb @param {string[]} words
     */
    async ask(verb, ...words) {
        const reply = await online.ask(this.#words(verb, ...words));
        if (!reply.error && verb === 'withdraw') entries.close(this.id);
        if (!reply.error) await this.refresh();
        return reply;
    }

    /**
     * The same, and the player is told of a refusal.
     * @param {string} verb @param {string[]} words
     */
    async command(verb, ...words) {
        const reply = await this.ask(verb, ...words);
        if (reply.error) online.notify({ refusal: reply });
        return reply;
    }

    async refresh() {
        this.#isStale = true;
        if (this.#isLoading) return;
        this.#isLoading = true;
        while (this.#isStale && online.isReady && !this.#isClosed) {
            this.#isStale = false;
            await this.#load();
            online.notify();
        }
        this.#isLoading = false;
    }

    close() {
        this.#isClosed = true;
        clearInterval(this.#ticker);
        listeners.delete(this.#listen);
        online.ask(['unfollow', this.id]);
        if (this.#games.size) online.ask(['unwatch']);
    }

    /** @param {string} verb @param {string[]} words */
    #words(verb, ...words) {
        return [verb, this.id, ...words, ...fieldWords({ room: this.room })];
    }

    async #load() {
        // Following comes first, so that no change falls between it and the lists.
        const following = this.#isFollowing ? null : online.ask(this.#words('follow'));
        const reply = await online.ask(this.#words('tournaments'));
        if (following) this.#isFollowing = !(await following).error;
        if (reply.error) {
            if (reply.error === 'not-found') entries.close(this.id);
            if (reply.error === 'rate') setTimeout(() => this.refresh(), 1000);
            else if (reply.error !== 'offline') this.refusal = reply;
            return;
        }
        const info = reply.lines[0].fields;
        const hasCrosstable = Number(info.players) * Number(info.round) <= LARGEST_CROSSTABLE;
        const round = hasCrosstable ? 'all' : this.#picked || info.round;
        const pairings = new Listing(...this.#words('pairings', `round=${round}`, 'limit=100'));
        pairings.pages = Infinity;
        await Promise.all([this.standings.refresh(), pairings.refresh()]);
        Object.assign(this, { info, hasCrosstable, refusal: null });
        this.pairings = pairings.items ?? this.pairings;
        this.#timePause(info);
        if (hasEnded(info)) entries.close(this.id);
        if (!this.#isClosed) this.#watchBoards();
    }

    /**
     * No line says when a pause began, so only those who saw it can count it down.
     * @param {Fields} info
     */
    #timePause({ status, round, rounds, pause }) {
        const latest = this.pairings.filter((pairing) => pairing.round === round);
        const isInPlay = latest.some(({ result, bye }) => !result && !bye);
        if (isInPlay || !latest.length || status !== 'running' || round === rounds)
            this.nextRoundAt = 0;
        else if (this.#wasInPlay) this.nextRoundAt = Date.now() + 1000 * Number(pause);
        this.#wasInPlay = isInPlay;
    }

    #watchBoards() {
        const { boards } = this;
        for (const id of this.#games.keys()) {
            if (boards.some(({ game }) => game === id)) continue;
            this.#games.delete(id);
            online.ask(['unwatch', id]);
        }
        for (const { game: id = '', o, x, result } of boards) {
            if (this.#games.has(id) || id === online.game?.id) continue;
            this.#games.set(id, null);
            // The moves of one's own game come without watching.
            const isOwn = !result && [o, x].includes(online.identity.name);
            online.ask([isOwn ? 'board' : 'watch', id, ...fieldWords({ room: this.room })]);
        }
    }

    #listen = (/** @type {Session} */ _, /** @type {News | undefined} */ news) => {
        if (!online.isReady) {
            this.#isFollowing = this.#wasInPlay = false;
            this.#games.clear();
        }
        if (news && 'line' in news) this.#onLine(news.line);
    };

    /** @param {Line} line */
    #onLine(line) {
        const [id] = line.words;
        if (['changed', 'round', 'finished', 'dropped'].includes(line.verb)) {
            if (id === this.id) this.refresh();
        } else if (line.verb === 'state' && this.#games.has(id)) {
            const game = this.#games.get(id) ?? new Game();
            game.load(line);
            this.#games.set(id, game);
        } else if (line.verb !== 'start') {
            this.#games.get(id)?.apply(line);
        }
    }
}
