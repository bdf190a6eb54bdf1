/** The session with the server. After any drop it signs in, sits down and asks again. */
import { entries } from './entries.js';
import { Game, other, SIDES } from './game.js';
import { Identity } from './identity.js';
import { fieldWords } from './line.js';
import { seats } from './seats.js';
import { Seeker } from './seeker.js';
import { Session } from './session.js';
import { Socket } from './socket.js';

/** @import { Fields, Line } from './line.js' */
/** @import { Reply } from './session.js' */

/** After these, only the player may dial again. */
const FINAL_BYES = ['replaced', 'kicked', 'banned'];
export const PASSING_ERRORS = ['offline', 'rate', 'storage'];
const SLOW_LOGIN_MS = 60000;
const ABILITIES = 'days devices connect4 pente taraguchi10 soosyrv8 fouls'.split(' ');

export class Online extends Session {
    /** @type {'connecting' | 'ready' | 'down' | 'ended'} */
    status = 'connecting';
    /** The code of the last `bye`. */
    bye = '';
    /** The fields of `hello`. @type {Fields} */
    server = {};
    identity = new Identity(this);
    seeker = new Seeker(this);
    /**
     * The `game` and `room` that the player is looking at.
     * @type {{fields: Fields, refusal?: Reply} | null}
     */
    visit = null;
    /** The visited game, if it isn't in hand: someone else's, or a slow one. @type {Game | null} */
    watched = null;
    /** By the challenger's name. @type {Map<string, Fields>} */
    challenges = new Map();
    muted = false;
    socket = new Socket(this);
    #isSeated = false;

    get isPlaying() {
        return Boolean(this.game && !this.game.outcome);
    }

    get atBoard() {
        return this.watched?.you ? this.watched : this.game;
    }

    get mustSignIn() {
        return this.server.members === 'only' && !this.identity.signedIn;
    }

    get isReady() {
        return this.status === 'ready' && !this.mustSignIn;
    }

    /** For a slow game, the answer to `board` tells its chat again. */
    get #isAskingBoard() {
        return this.unanswered[0]?.verb === 'board' && Boolean(this.watched?.you);
    }

    /** @param {string} [id] */
    find(id) {
        return [this.game, this.watched].find((game) => game?.id === id) ?? null;
    }

    connect() {
        this.status = 'connecting';
        this.bye = '';
        this.socket.open();
        this.notify();
    }

    /** After a sleep the socket may be dead, and lines that waited in it have stale clocks. */
    wake() {
        this.socket.check();
        for (const game of [this.game, this.watched])
            if (this.isReady && game?.isTimed && !game.outcome)
                this.ask(['board', game.id, ...fieldWords({ room: game.room })]);
    }

    /** @param {string} line */
    transmit(line) {
        return this.socket.send(line);
    }

    probe() {
        this.ask(['ping']);
        return this.unanswered[0]?.verb === 'login' ? SLOW_LOGIN_MS : 0;
    }

    onClosed() {
        this.status = FINAL_BYES.includes(this.bye) ? 'ended' : 'down';
        this.#isSeated = this.seeker.isSent = false;
        this.challenges.clear();
        this.failUnanswered();
        this.notify();
    }

    async sendMove(game = this.game) {
        if (game === this.game ? this.#isSeated : this.isReady) await super.sendMove(game);
    }

    /** After this, a reload no longer leads back to it. */
    leaveFinishedGame() {
        if (this.isPlaying) return;
        this.game = null;
        seats.leave();
    }

    /**
     * Nobody may change their name while they wait, so a seek is set aside meanwhile.
     * @param {() => Promise<Reply>} change
     */
    async changeIdentity(change) {
        this.seeker.withdraw();
        const reply = await change();
        this.#pursue();
        return reply;
    }

    /**
     * Goes to a game, as its player if this browser has a seat in it.
     * @param {Fields | null} fields
     */
    setVisit(fields) {
        if (this.watched) this.ask(['unwatch']);
        this.watched = null;
        this.visit = fields && { fields };
        this.#sendVisit();
    }

    /** @param {boolean} muted */
    setMuted(muted) {
        this.muted = muted;
        this.ask([muted ? 'mute' : 'unmute']);
        this.notify();
    }

    /** @param {string} name */
    decline(name) {
        this.challenges.delete(name);
        this.command(['decline', name]);
    }

    /** Takes back this tab's place in a tournament, and its name. Returns the error, if any. */
    async resumeEntry() {
        const { id = '', token } = entries.find() ?? {};
        if (!token || this.identity.signedIn) return '';
        const { error, fields } = await this.ask(['resume', token]);
        if (error === 'not-found') entries.close(id);
        this.identity.name = fields.name ?? this.identity.name;
        return error;
    }

    /** Sends whatever the player is waiting for. */
    #pursue() {
        this.sendMove();
        this.seeker.send();
        this.#sendVisit();
        this.notify();
    }

    /** @param {Fields} fields */
    async #greet(fields) {
        const { identity } = this;
        this.server = fields;
        this.bye = '';
        Object.assign(identity, { name: fields.name, signedIn: false });
        this.ask(['view', 'line']);
        this.ask(['can', ...ABILITIES]);
        if (
            PASSING_ERRORS.includes(await identity.authenticate()) ||
            PASSING_ERRORS.includes(await this.resumeEntry()) ||
            PASSING_ERRORS.includes(await this.#resume())
        ) {
            this.socket.drop();
            return;
        }
        if (!this.#isSeated) this.game = null;
        if (!this.isPlaying) await identity.claimName();
        if ((await this.ask([this.muted ? 'mute' : 'ping'])).error === 'offline') return;
        this.status = 'ready';
        this.socket.resetRetry();
        this.#pursue();
    }

    /** Takes this tab's seat back. Returns the error, if any. */
    async #resume() {
        const { token, game } = seats.own();
        if (!token || !game || (this.#isSeated && this.isPlaying)) return '';
        const { error, fields } = await this.ask(['resume', token]);
        if (error === 'not-found') {
            seats.finish(game);
            seats.leave();
        }
        this.identity.name = fields.name ?? this.identity.name;
        return error;
    }

    async #sendVisit() {
        const { visit } = this;
        const { game: id = '', room } = visit?.fields ?? {};
        if (!visit || !this.isReady || id === this.game?.id) return;
        const seat = seats.all().find(({ game }) => game === id);
        if (seat && !this.isPlaying) {
            seats.take(seat);
            if (!(await this.#resume()) || this.visit !== visit) return;
        }
        const words = [id, ...fieldWords({ room })];
        if (this.identity.signedIn) {
            // If it is a slow game of ours, `board` is all that it takes.
            if (this.watched && !this.watched.you) this.ask(['unwatch']);
            await this.ask(['board', ...words]);
            if (this.visit !== visit) return;
            if (this.watched?.you) this.sendMove(this.watched);
            if (this.find(id)?.you) return;
        }
        const reply = await this.ask(['watch', ...words]);
        visit.refusal = reply.error && reply.error !== 'offline' ? reply : undefined;
        this.notify();
    }

    /** @param {Line} line */
    onEvent(line) {
        const {
            verb,
            words: [first, second],
            fields,
        } = line;
        /** @type {Game | null} */
        let game = null;
        if (verb === 'hello') {
            this.#greet(fields);
        } else if (verb === 'bye') {
            this.bye = first;
            if (FINAL_BYES.includes(first)) this.socket.close();
        } else if (verb === 'challenge') {
            // A stored one has an id. It can wait, and is listed with the slow games.
            if (!fields.id) this.challenges.set(first, fields);
        } else if (verb === 'cancelled' && !fields.id) {
            if (second !== 'declined') this.challenges.delete(first);
            this.seeker.onCancelled(first, second);
        } else if (verb === 'start' || verb === 'state') {
            game = fields.you && !fields.days ? this.#sit(line) : this.#watch(line);
        } else if (verb === 'finished' || verb === 'dropped') {
            entries.close(first);
        } else {
            game = this.find(first);
            if (verb === 'over' && game?.outcome) return;
            game?.apply(line);
            // Old chat is no news.
            if (verb === 'said' && this.#isAskingBoard) return;
        }
        if (game?.you && game.outcome && (verb === 'over' || verb === 'state'))
            seats.finish(game.id);
        this.notify({ line, game });
    }

    /** @param {Line} line */
    #sit(line) {
        const last = this.game;
        const game = last?.id === line.words[0] ? last : new Game();
        game.load(line);
        const opponent = game.players[other(game.you ?? 'o')].name;
        const { token, tournament } = line.fields;
        if (token) {
            // With no seek of ours, this is a rematch or a restart.
            game.room = (this.seeker.wish ?? last)?.room ?? '';
            game.chat = (!this.seeker.wish && last?.chat) || [];
            if (tournament)
                Object.assign(game, { room: entries.find(tournament)?.room ?? '', chat: [] });
            seats.take({ game: game.id, token, room: game.room, opponent, at: Date.now() });
            this.challenges.delete(opponent);
        } else if (seats.own().game === game.id) {
            game.room = seats.own().room ?? '';
        } else if (tournament) {
            game.room = entries.find(tournament)?.room ?? '';
        }
        if (this.watched?.id === game.id) this.watched = null;
        if (!game.outcome && this.seeker.askedAs) this.seeker.wish = null;
        this.game = game;
        this.#isSeated = true;
        return game;
    }

    /** @param {Line} line */
    #watch(line) {
        if (line.words[0] !== this.visit?.fields.game) return null;
        const game = (this.watched ??= new Game());
        game.load(line);
        game.room = this.visit.fields.room ?? '';
        if (game.terms.days) {
            const { name, signedIn } = this.identity;
            game.you = SIDES.find((side) => signedIn && game.players[side].name === name) ?? null;
            if (game.you && this.#isAskingBoard) game.chat = [];
        }
        return game;
    }
}

export const online = new Online();
