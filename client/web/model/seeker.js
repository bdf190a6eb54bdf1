/** Asking the server for a game, and asking again after a drop. */
import { fieldWords } from './line.js';
import { refusal } from './session.js';

/** @import { Fields } from './line.js' */
/** @import { Online } from './online.js' */
/** @import { Reply } from './session.js' */

const RECHECK_MS = 1000;

export class Seeker {
    /** The terms of `play`, while a game is wanted. @type {Fields | null} */
    wish = null;
    /** Why it has come to nothing. @type {Reply | null} */
    refusal = null;
    /** Whether this connection has asked. */
    isSent = false;
    /** The name under which the last connection asked. */
    askedAs = '';
    /** The slow game that it led to, if it took a stored offer. */
    slowGame = '';
    #online;

    /** @param {Online} online */
    constructor(online) {
        this.#online = online;
    }

    get isWaiting() {
        return Boolean(this.wish && !this.refusal);
    }

    /** With null, it stops asking. @param {Fields | null} wish */
    set(wish) {
        this.withdraw();
        this.wish = wish;
        this.send();
        this.#online.notify();
    }

    /** Takes the request back from the server, but keeps the wish for send(). */
    withdraw() {
        if (this.isSent && this.isWaiting) this.#online.ask(['cancel']);
        this.isSent = false;
        this.refusal = null;
        this.askedAs = this.slowGame = '';
    }

    async send() {
        const { wish } = this;
        const online = this.#online;
        const isDue = () => this.wish === wish && this.isWaiting && !this.isSent && online.isReady;
        if (!wish || !isDue()) return;
        if (await this.#oldRequestStands(wish)) {
            setTimeout(() => this.send(), RECHECK_MS);
            return;
        }
        if (!online.isPlaying) await online.identity.claimName();
        if (!isDue()) return;
        online.leaveFinishedGame();
        // An account's last connection may seem alive, and its waiting would make us busy.
        if (this.askedAs && online.identity.signedIn) online.ask(['cancel']);
        this.askedAs = online.identity.name;
        this.isSent = true;
        const reply = await online.ask(['play', ...fieldWords(wish)]);
        if (this.wish === wish && reply.error && reply.error !== 'offline') this.refusal = reply;
        if (this.wish === wish && reply.fields.game)
            Object.assign(this, { wish: null, slowGame: reply.fields.game });
        online.notify();
    }

    /**
     * The server may not know yet that our last connection is dead, and would pair us with it.
     * @param {Fields} wish
     */
    async #oldRequestStands({ room }) {
        if (!this.askedAs || this.askedAs === this.#online.identity.name) return false;
        const { lines } = await this.#online.ask(['seeks', 'limit=100', ...fieldWords({ room })]);
        return lines.some(({ fields }) => fields.name === this.askedAs);
    }

    /** Takes the words of `cancelled`. @param {string} name @param {string} reason */
    onCancelled(name, reason) {
        if (reason !== 'withdrawn' && this.wish?.vs?.toLowerCase() === name.toLowerCase())
            this.refusal = refusal('play', reason);
    }
}
