/** The screen of a game, played or watched, on the server or on this device. */
import { stonesOf } from '../model/game.js';
import { items } from '../model/line.js';
import { classes, html, render } from '../ui/dom.js';
import { familyOf } from '../ui/features.js';
import { announce, flash } from '../ui/news.js';
import { movePhrase, nameAt, playerName } from '../ui/phrases.js';
import { redraw } from '../ui/screens.js';
import { playSound } from '../ui/sound.js';
import { t } from '../ui/text.js';
import { actions } from './actions.js';
import { Board } from './board.js';
import { chat } from './chat.js';
import { MoveList } from './moves.js';
import { shapeOf } from './picture.js';
import { mustHurry, scoreboard } from './scoreboard.js';
import { status } from './status.js';

/** @import { Family } from '../families/family.js' */
/** @import { Game, Side } from '../model/game.js' */
/** @import { Session } from '../model/session.js' */
/** @import { Child } from '../ui/dom.js' */

/**
 * What differs between the server's games and this device's.
 * @typedef {object} Host
 * @property {() => Game | null} game
 * @property {() => Child} placeholder what to show while there is no game
 * @property {(game: Game) => unknown} rematch
 * @property {(game: Game) => void} newGame
 * @property {() => boolean} isInTouch
 * @property {(game: Game) => Side} leftSide
 * @property {() => string} [hint] the cells to point out, with commas
 * @property {() => (() => unknown) | undefined} [retry] how to try again, if the engine has failed
 */

const TICK_MS = 100;

/** So that a long message can't cover the board. */
const FLASHED_CHAT = /^(.{60}).+/su;

export class GameView {
    element = html('div');
    /** @type {Board | null} */
    board = null;
    /** @type {Family} */
    family = {};
    /**
     * How many moves and passes are shown while the player looks back; else null.
     * @type {number | null}
     */
    shownMoves = null;
    /** @type {Game | null} */
    #game = null;
    #moveCount = 0;
    #wasHurried = false;
    /** @type {object | undefined} */
    #lastSaid;
    #parts = {
        heading: html('h1', { class: 'unseen' }),
        scoreboard: html('div', { class: 'scoreboard' }),
        table: html('div', { class: 'table' }),
        status: html('div', { class: 'status-place' }),
        actions: html('div', { class: 'actions-place' }),
        chat: html('section', { class: 'card chat' }),
    };
    #moves = new MoveList();
    #ticker = setInterval(() => this.#tick(), TICK_MS);

    /** @param {Session} session @param {Host} host */
    constructor(session, host) {
        this.session = session;
        this.host = host;
        addEventListener('keydown', this.#onKey);
    }

    leave() {
        clearInterval(this.#ticker);
        removeEventListener('keydown', this.#onKey);
    }

    /** @param {number} count */
    showMoves(count) {
        const game = this.#game;
        if (!game || count < 0 || count > game.plies.length) return;
        this.shownMoves = count < game.plies.length ? count : null;
        const move = game.plies[count - 1];
        const number = move?.cell ? `${game.moves.indexOf(move) + 1}. ` : '';
        if (move) announce(number + movePhrase(game, move));
        redraw();
    }

    #onKey = (/** @type {KeyboardEvent} */ { key, target, altKey, ctrlKey, metaKey }) => {
        if (
            altKey ||
            ctrlKey ||
            metaKey ||
            !(target instanceof Element) ||
            target.closest('input, dialog')
        )
            return;
        const arrows = target.closest('.cells') ? [] : ['ArrowLeft', 'ArrowRight'];
        const shown = this.shownMoves ?? this.#moveCount;
        if (key === ',' || key === arrows[0]) this.showMoves(shown - 1);
        if (key === '.' || key === arrows[1]) this.showMoves(shown + 1);
    };

    /** @param {string} cell */
    #play(cell) {
        const game = this.#game;
        if (!game || game.outcome) return;
        if (this.shownMoves !== null) this.shownMoves = null;
        else if (stonesOf([...game.given, ...game.moves]).some((move) => move.cell === cell))
            announce(t(this.family.landing ? 'error.columnFull' : 'error.occupied'));
        else if (!game.turn) announce(t('error.not-your-turn'));
        else if (!this.family.guide?.tap?.(game, cell)) this.session.move(cell);
    }

    /** @param {Game} game */
    #setUp(game) {
        const { heading, scoreboard, table, status, actions, chat } = this.#parts;
        this.board = new Board(shapeOf(game), (cell) => this.#play(cell), this.family);
        this.shownMoves = null;
        table.replaceChildren(this.board.element);
        this.element.className = classes('game', game.isTimed && 'timed', this.family.style);
        this.element.style.setProperty(
            '--ratio',
            this.board.element.style.getPropertyValue('--ratio'),
        );
        if (!table.isConnected)
            this.element.replaceChildren(
                heading,
                scoreboard,
                table,
                html(
                    'div',
                    { class: 'side' },
                    status,
                    actions,
                    this.#moves.element,
                    !this.session.isLocal && chat,
                ),
            );
    }

    draw() {
        const found = this.host.game();
        const family = found && familyOf(found.terms);
        const game = family ? found : null;
        this.family = family ?? {};
        const isNew = game !== this.#game;
        this.#game = game;
        if (!game) {
            if (isNew) this.element.replaceChildren();
            this.element.className = 'narrow';
            render(this.element, this.host.placeholder());
            return;
        }
        const hadFocus = this.element.contains(document.activeElement);
        if (isNew) this.#setUp(game);
        const { length } = game.plies;
        if (length !== this.#moveCount && (game.turn || length < this.#moveCount))
            this.shownMoves = null;
        this.#moveCount = length;

        const parts = this.#parts;
        this.#drawBoard(game);
        this.#drawTimes(game);
        render(parts.heading, t('versus', { o: nameAt(game, 'o'), x: nameAt(game, 'x') }));
        render(parts.actions, actions(this, game));
        this.#moves.draw(this, game);
        if (!game.isLocal) this.#drawChat(game, isNew);
        const isFocusLost = hadFocus && !this.element.contains(document.activeElement);
        if (
            isFocusLost ||
            (isNew && !game.outcome && !document.querySelector('dialog[open], input:focus'))
        )
            this.board?.focus();
    }

    /** @param {Game} game */
    #drawBoard(game) {
        const { notes, guide } = this.family;
        const position = (/** @type {typeof game.moves} */ moves) => ({
            moves: [...game.given, ...moves],
            last: moves.length ? undefined : '',
            notes: notes?.(moves, game),
        });
        if (this.shownMoves !== null) {
            const moves = game.plies.slice(0, this.shownMoves);
            this.board?.draw(position(moves), null, game.terms);
            return;
        }
        const { sent, turn } = game;
        const forbidden = items(turn?.forbidden);
        // A move shows at once, unless it will be refused or can't be sent yet.
        const isSure = sent && this.host.isInTouch() && !forbidden.includes(sent.cell);
        const moves = isSure ? [...game.moves, sent] : game.moves;
        this.board?.draw(
            {
                ...position(moves),
                line: game.outcome?.line,
                forbidden: isSure ? [] : forbidden,
                hint: this.host.hint?.(),
                ...(sent && !isSure && { ghost: sent }),
                ...(!sent && guide?.position?.(game)),
            },
            turn && !sent && turn.do !== 'declare' ? game.nextStone : null,
            game.terms,
        );
    }

    /**
     * On a phone the chat is below the screen, so new words also show briefly.
     * @param {Game} game @param {boolean} isNew
     */
    #drawChat(game, isNew) {
        const part = this.#parts.chat;
        const said = game.chat.at(-1);
        render(part, chat(game));
        if (said === this.#lastSaid) return;
        this.#lastSaid = said;
        part.firstElementChild?.scrollTo(0, part.firstElementChild.scrollHeight);
        const bottom = part.firstElementChild?.getBoundingClientRect().bottom ?? 0;
        if (said && !isNew && bottom > innerHeight && !part.contains(document.activeElement))
            flash(`${playerName(said.name)}: ${said.text.replace(FLASHED_CHAT, '$1…')}`);
    }

    /** @param {Game} game */
    #drawTimes(game) {
        const moves = game.plies.slice(0, this.shownMoves ?? undefined);
        const tally = (/** @type {Side} */ side) => this.family.tally?.(moves, side);
        render(this.#parts.scoreboard, scoreboard(game, this.host.leftSide(game), tally));
        render(this.#parts.status, status(this, game));
    }

    #tick() {
        const game = this.#game;
        if (!game || game.outcome) return;
        this.#drawTimes(game);
        const isHurried = Boolean(game.you && mustHurry(game, game.you));
        if (isHurried && !this.#wasHurried) {
            playSound('hurry');
            announce(t('news.hurry'));
        }
        this.#wasHurried = isHurried;
    }
}
