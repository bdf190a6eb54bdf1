/** The client's side of the protocol, whether the referee is the server or this device. */
import { parseLine } from './line.js';

/** @import { Game } from './game.js' */
/** @import { Fields, Line } from './line.js' */

/**
 * @typedef {object} Reply
 * @property {string} verb the command's
 * @property {string} error its code, or '' for success; `offline` if there was no answer
 * @property {string} text
 * @property {Fields} fields
 * @property {Line[]} lines the `item` or `record` lines that came first
 */

/**
 * What the player may want to be told, beyond what the model shows.
 * @typedef {{line: Line, game: Game | null} | {refusal: Reply}} News
 */

/** @type {Set<(session: Session, news?: News) => void>} */
export const listeners = new Set();

/**
 * A reply that the page makes itself.
 * @param {string} verb @param {string} error @returns {Reply}
 */
export const refusal = (verb, error) => ({ verb, error, text: '', fields: {}, lines: [] });

export class Session {
    /** The game in hand. @type {Game | null} */
    game = null;
    isLocal = false;
    /** @type {{verb: string, lines: Line[], resolve: (reply: Reply) => void}[]} */
    unanswered = [];

    /** The game that the player's moves and offers are about. */
    get atBoard() {
        return this.game;
    }

    /** Returns whether the line could be sent. @param {string} _line */
    transmit(_line) {
        return false;
    }

    /** Takes every line but a reply and its items. @param {Line} _line */
    onEvent(_line) {}

    /** Tells the listeners that something has changed. @param {News} [news] */
    notify(news) {
        for (const listener of listeners) listener(this, news);
    }

    /**
     * Sends a command. A word can't smuggle in another word, nor the text another line.
     * @param {string[]} words @param {string} [text] @returns {Promise<Reply>}
     */
    ask(words, text = '') {
        const verb = words[0];
        if (words.some((word) => /[ \p{Cc}]/u.test(word)))
            return Promise.resolve(refusal(verb, 'usage'));
        return new Promise((resolve) => {
            this.unanswered.push({ verb, lines: [], resolve });
            if (!this.transmit([...words, text.replace(/\p{Cc}/gu, ' ')].join(' ').trim()))
                this.unanswered.pop()?.resolve(refusal(verb, 'offline'));
        });
    }

    /** Asks, and reports a refusal to the player. @param {string[]} words @param {string} [text] */
    async command(words, text) {
        const reply = await this.ask(words, text);
        this.notify(reply.error ? { refusal: reply } : undefined);
        return reply;
    }

    /** A command about that game, which can't hit a later one. @param {string[]} words */
    act(...words) {
        return this.command([...words, `game=${this.atBoard?.id}`]);
    }

    /** @param {string} cell */
    move(cell) {
        const game = this.atBoard;
        if (!game?.turn || game.sent) return;
        game.sent = { cell, side: game.nextStone };
        this.notify();
        this.sendMove(game);
    }

    /** Safe to repeat after a drop: the move's number lets it be played only once. */
    async sendMove(game = this.game) {
        const move = game?.sent;
        if (!move) return;
        // A game has only one pick, which so needs no number.
        const words = game.turn?.proposed
            ? ['pick', move.cell]
            : ['move', move.cell, `n=${game.moves.length + 1}`];
        const reply = await this.ask([...words, `game=${game.id}`]);
        if (reply.error === 'offline') return;
        if (game.sent === move) game.sent = null;
        this.notify(reply.error ? { refusal: reply } : undefined);
    }

    /** @param {string} message whole lines */
    receive(message) {
        for (const source of message.split('\n')) {
            if (!source || source.startsWith('#')) continue;
            const line = parseLine(source);
            if (line.verb === 'ok' || line.verb === 'err') this.#answer(line);
            else if (line.verb === 'item' || line.verb === 'record')
                this.unanswered[0]?.lines.push(line);
            else this.onEvent(line);
        }
        this.notify();
    }

    /** @param {Line} line */
    #answer({ verb, words, text, fields }) {
        const asked = this.unanswered.shift();
        const error = verb === 'err' ? words[0] : '';
        asked?.resolve({ verb: asked.verb, lines: asked.lines, error, text, fields });
    }

    /** No more replies will come. */
    failUnanswered() {
        for (const { verb, resolve } of this.unanswered.splice(0))
            resolve(refusal(verb, 'offline'));
    }
}
