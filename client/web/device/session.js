/** A session whose referee is common/, compiled to WebAssembly. */
import { LEVELS } from '../built.js';
import { Game, other } from '../model/game.js';
import { fieldWords, items, TERMS } from '../model/line.js';
import { Session } from '../model/session.js';
import { Stored } from '../model/storage.js';
import { askEngine } from './engine.js';
import { games, scores } from './saved.js';

/** @import { Fields, Line } from '../model/line.js' */
/** @import { Side } from '../model/game.js' */
/** @import { Kind } from './saved.js' */

/** An answer that comes at once is hard to follow. */
const SHORTEST_THOUGHT_MS = 300;
/** Where `bot=auto` starts, as in the terminal. */
const FIRST_LEVEL = '1.5';

/** The level of the next game with `bot=auto`, by rule. */
const levels = new Stored('levels', /** @type {Fields} */ ({}));

export class DeviceSession extends Session {
    isLocal = true;
    /** The engine's advice, as the words of a command. @type {string[]} */
    hint = [];
    isEngineMissing = false;
    /** @type {Fields} */
    wish = {};
    /** The computer's, in this game. */
    #level = '';
    /** The latest `state` line. */
    #state = '';
    /** Counts the positions, so that an answer about an earlier one is dropped. */
    #position = 0;
    #flag = 0;
    /** While another tab plays, this one only shows the game. */
    #isFollowing = false;
    #kind;
    #referee;

    /** @param {Kind} kind @param {(line: string) => string} referee */
    constructor(kind, referee) {
        super();
        this.#kind = kind;
        this.#referee = referee;
    }

    /** The side of the person, or of the first of the two. @param {Game} game */
    firstSide(game) {
        return game.players.x.name === this.wish.name ? 'x' : 'o';
    }

    get #scoreKey() {
        const { rule, name, vs, bot } = this.wish;
        return `${rule} ${name} ${vs}${bot ? `/${bot}` : ''}`;
    }

    get #nextLevel() {
        const { rule = '', bot = '' } = this.wish;
        if (bot !== 'auto') return bot;
        return LEVELS.find((level) => level === levels.get()[rule]) ?? FIRST_LEVEL;
    }

    /** @param {Fields} wish */
    start(wish) {
        const name = wish.name || (wish.bot ? 'you' : 'player1');
        const vs = wish.bot ? 'computer' : wish.vs || 'player2';
        this.wish = { ...wish, name, vs: vs === name ? `${vs}2` : vs };
        const [wins, losses, draws] = scores.get()[this.#scoreKey]?.split('-') ?? [];
        this.game = null;
        this.#level = this.#nextLevel;
        return this.ask(['play', ...fieldWords({ ...this.wish, wins, losses, draws })]);
    }

    /** Takes up the stored game. @param {boolean} isFollowing */
    restore(isFollowing) {
        const { wish = {}, state, level } = games[this.#kind].get();
        this.wish = wish;
        this.#level = level ?? this.#nextLevel;
        this.#isFollowing = isFollowing;
        return this.ask(String(state).split(' '));
    }

    /** Stores the clocks as they stand, and stops them, the engine too, until restore(). */
    pause() {
        if (this.game && !this.#isFollowing) {
            this.#state = this.#referee('board').split('\n')[0];
            this.#save(this.game);
        }
        this.#isFollowing = true;
        this.#forgetPosition();
    }

    /** @param {string} line */
    transmit(line) {
        if (!line.startsWith('state')) this.#isFollowing = false;
        if (this.game?.outcome && /^(rematch|restart)\b/.test(line)) this.#level = this.#nextLevel;
        this.receive(this.#referee(line));
        return true;
    }

    /** @param {string[]} words */
    act(...words) {
        if (words[0] !== 'hint') return super.act(...words);
        this.#consult('', (advice) => {
            this.hint = advice;
            const line = { verb: 'hint', words: ['', ...advice], fields: {}, text: '' };
            this.notify({ line, game: this.game });
        });
        return this.ask(['board']);
    }

    /** @param {Line} line */
    onEvent(line) {
        if (line.verb === 'state' && !this.#isAboutGame(line))
            this.game = Object.assign(new Game(), { isLocal: true });
        const { game } = this;
        if (!game) return;
        if (line.verb === 'state') {
            game.load(line);
            game.given = items(line.fields.stones).map((cell) => ({ cell, side: 'o' }));
            Object.assign(game.terms, { handicap: line.fields.handicap, bot: this.#level });
        } else if (line.verb === 'save') {
            this.#forgetPosition();
            game.turn = null;
            this.#state = line.text;
            if (!this.#isFollowing) this.#save(game);
        } else if (line.verb === 'think') {
            if (!this.#isFollowing) this.#think();
        } else if (line.verb === 'wake') {
            if (!this.#isFollowing)
                this.#flag = setTimeout(() => this.ask(['tick']), Number(line.words[0]));
        } else {
            game.apply(line);
            this.notify({ line, game });
        }
    }

    /** Another tab's new game may have the same number as ours. @param {Line} line */
    #isAboutGame({ words: [id], fields }) {
        const { game } = this;
        return id === game?.id && TERMS.every((key) => fields[key] === game.terms[key]);
    }

    #think() {
        this.#consult(this.#level, (command) => this.command(command));
    }

    /** @param {string} level @param {(words: string[]) => void} use */
    async #consult(level, use) {
        const position = this.#position;
        const pause = this.game?.isTimed ? 0 : SHORTEST_THOUGHT_MS;
        const [answer] = await Promise.all([
            askEngine(this.#state, level, this.wish.think),
            new Promise((resolve) => setTimeout(resolve, pause)),
        ]);
        this.isEngineMissing = !answer;
        if (answer && position === this.#position) use(answer.split(' '));
        this.notify();
    }

    #forgetPosition() {
        this.#position++;
        this.hint = [];
        clearTimeout(this.#flag);
    }

    /**
     * Half a level up after a win, and down after a loss; an undo takes the step back.
     * @param {string | undefined} result @param {Side} person
     */
    #adapt(result, person) {
        const step = result === person ? 1 : result === other(person) ? -1 : 0;
        const next = LEVELS[LEVELS.indexOf(this.#level) + step] ?? this.#level;
        levels.update({ [this.wish.rule ?? '']: next });
    }

    /** @param {Game} game */
    #save(game) {
        const first = this.firstSide(game);
        const wins = [game.players[first].wins, game.players[other(first)].wins];
        scores.update({ [this.#scoreKey]: [...wins, game.draws].join('-') });
        if (this.wish.bot === 'auto') this.#adapt(game.outcome?.result, first);
        games[this.#kind].set({
            level: this.#level,
            wish: this.wish,
            state: this.#state,
            isOver: Boolean(game.outcome),
            score: wins.join(' : '),
        });
    }
}
