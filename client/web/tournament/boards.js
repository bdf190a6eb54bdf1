/** The small live boards of a round. */
import { Picture, pieceIcon, shapeOf } from '../game/picture.js';
import { SIDES } from '../model/game.js';
import { classes, html, render } from '../ui/dom.js';
import { familyOf } from '../ui/features.js';
import { clockFace } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { scoreOf } from './phrases.js';

/** @import { Family } from '../families/family.js' */
/** @import { Game, Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Tournament } from './tournament.js' */

const TICK_MS = 250;

/** @param {Game} game @param {Fields} pairing @param {Side} side */
function player(game, pairing, side) {
    const { name } = game.players[side];
    const score = scoreOf(pairing, name);
    return [
        pieceIcon(side, game.terms),
        html('bdi', {}, name),
        familyOf(game.terms)?.tally?.(game.moves, side),
        html(
            'b',
            { class: classes(side === game.next && 'on-turn') },
            score || (!game.outcome && clockFace(game.leftMs(side), game.terms)),
        ),
    ];
}

class SmallBoard {
    #names = { o: html('p'), x: html('p') };
    #picture;

    /** @param {Game} game @param {Family} family @param {string} [room] */
    constructor(game, family, room) {
        this.#picture = new (family.Picture ?? Picture)(shapeOf(game, false));
        this.element = html(
            'a',
            { class: 'small-board', href: href({ game: game.id, room }) },
            this.#names.o,
            this.#picture.element,
            this.#names.x,
        );
        this.ratio = this.#picture.element.style.getPropertyValue('--ratio');
    }

    /** @param {Game} game @param {Fields} pairing */
    draw(game, pairing) {
        const { moves, terms, outcome } = game;
        const notes = familyOf(terms)?.notes?.(moves, game);
        this.#picture.draw({ moves, notes, line: outcome?.line });
        for (const side of SIDES) render(this.#names[side], player(game, pairing, side));
    }
}

export class Boards {
    element = html('div', { class: 'small-boards' });
    /** @type {WeakMap<Game, SmallBoard>} */
    #boards = new WeakMap();
    #ticker = setInterval(() => this.draw(), TICK_MS);
    #tournament;

    /** @param {Tournament} tournament */
    constructor(tournament) {
        this.#tournament = tournament;
    }

    leave() {
        clearInterval(this.#ticker);
    }

    draw() {
        const { element } = this;
        const shown = this.#tournament.boards.flatMap((pairing) => {
            const game = this.#tournament.game(pairing.game);
            const family = game && familyOf(game.terms);
            if (!game || !family) return [];
            const board =
                this.#boards.get(game) ?? new SmallBoard(game, family, this.#tournament.room);
            this.#boards.set(game, board);
            board.draw(game, pairing);
            element.style.setProperty('--ratio', board.ratio);
            return [board.element];
        });
        element.dataset.count = String(shown.length);
        const isSame =
            shown.length === element.childElementCount &&
            shown.every((board, index) => board === element.children[index]);
        if (!isSame) element.replaceChildren(...shown);
    }
}
