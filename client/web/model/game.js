/** One game, as the referee's lines tell it. It knows no rule. */
import { items, pick, TERMS } from './line.js';

/** @import { Fields, Line } from './line.js' */
/** @typedef {'o' | 'x'} Side */
/** @typedef {{cell: string, side: Side, captured?: string[]}} Move a pass has the cell '' */

/** @type {Side[]} */
export const SIDES = ['o', 'x'];

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === 'o' ? 'x' : 'o');

/** @param {string} [word] */
export const asSide = (word) => (word === 'o' || word === 'x' ? word : null);

/** From 0, and from the bottom left. @param {number} column @param {number} row */
export const cellAt = (column, row) => String.fromCharCode(97 + column) + (row + 1);

/** @param {string} cell */
export const placeOf = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

/** The moves whose stones are still on the board. @param {Move[]} moves */
export function stonesOf(moves) {
    /** @type {Map<string, Move>} */
    const stones = new Map();
    for (const move of moves) {
        for (const cell of move.captured ?? []) stones.delete(cell);
        if (move.cell) stones.set(move.cell, move);
    }
    return [...stones.values()];
}

export class Player {
    name = '';
    wins = 0;
    rating = '';
    offer = '';
    acted = false;
    gone = false;
    /** The clock, when the game's were last read. */
    leftMs = 0;
}

export class Game {
    id = '';
    room = '';
    /** Whether this device is the referee. */
    isLocal = false;
    /** @type {Fields} */
    terms = {};
    /** Its `tournament`, `round` and `noshow`, if it has them. @type {Fields} */
    fixture = {};
    width = 0;
    height = 0;
    players = { o: new Player(), x: new Player() };
    draws = 0;
    /** Null for a watcher, and for two people at one device. @type {Side | null} */
    you = null;
    /** Who must act. @type {Side | null} */
    next = null;
    /** The fields of `turn`, while it is this page that must act. @type {Fields | null} */
    turn = null;
    /** @type {Move[]} */
    moves = [];
    /** The stones of a handicap. @type {Move[]} */
    given = [];
    /** For each, how many moves came before it. @type {number[]} */
    passes = [];
    /** How many fifth stones were asked for. */
    declared = '';
    /** The cells that were offered for the fifth stone. @type {string[]} */
    proposed = [];
    /** A move that has been sent, and not yet confirmed. @type {Move | null} */
    sent = null;
    /** @type {{result: string, reason: string, line: string[], foul?: string} | null} */
    outcome = null;
    /** @type {{name: string, text: string}[]} */
    chat = [];
    adjourned = false;
    /** In an adjourned rated game, what follows the grace: `forfeit` or `claim`. */
    afterGrace = '';
    stalled = false;
    /** Whether the referee has said that the clocks run, though not both have acted. */
    clocksStarted = false;

    // Times are by Date.now(), which goes on while a phone sleeps.
    graceEnds = 0;
    clocksRead = 0;
    /** How long the turn had taken when the clocks were read. */
    spentMs = 0;
    /** Whether the turn began at an unknown time before we came. */
    isTurnOlder = false;

    get isTimed() {
        return Boolean(this.terms.clock || this.terms.permove || this.terms.days);
    }

    get clocksRun() {
        const { o, x } = this.players;
        return this.clocksStarted || Boolean(this.terms.days) || (o.acted && x.acted);
    }

    /** The side of the stone that a move would place. */
    get nextStone() {
        return asSide(this.turn?.stone) ?? this.next ?? 'o';
    }

    /** The moves and the passes, in order. */
    get plies() {
        const plies = [...this.moves];
        this.passes.forEach((moves, passes) => {
            const index = moves + passes;
            plies.splice(index, 0, { cell: '', side: other(plies[index - 1].side) });
        });
        return plies;
    }

    #sinceRead() {
        return this.adjourned || this.stalled ? 0 : Math.max(0, Date.now() - this.clocksRead);
    }

    turnMs() {
        return this.spentMs + this.#sinceRead();
    }

    /** @param {Side} side */
    leftMs(side) {
        const runs = side === this.next && this.clocksRun;
        return Math.max(0, this.players[side].leftMs - (runs ? this.#sinceRead() : 0));
    }

    /** Takes a `start` or `state` line. @param {Line} line */
    load({ verb, words, fields }) {
        const cells = items(fields.moves);
        if (cells.join() !== this.moves.map((move) => move.cell).join()) {
            this.turn = this.sent = null;
            // The `board` line that follows says whose stones these are.
            this.moves = cells.map((cell) => ({ cell, side: 'o' }));
            for (const [number, cell] of items(fields.captured).map((item) => item.split(':')))
                (this.moves[Number(number) - 1].captured ??= []).push(cell);
        }
        this.#readOtherActs(fields);
        this.id = words[0];
        this.terms = pick(fields, TERMS);
        this.fixture = pick(fields, ['tournament', 'round', 'noshow']);
        [this.width, this.height] = (fields.size ?? '').split('x').map(Number);
        for (const side of SIDES) {
            const offer = items(fields.offer).find((item) => item.startsWith(`${side}:`));
            Object.assign(this.players[side], {
                name: fields[side],
                offer: offer?.slice(2) ?? '',
                acted: items(fields.acted).includes(side),
                gone: items(fields.gone).includes(side),
            });
        }
        this.stalled = fields.stalled === 'yes';
        this.outcome = null;
        this.#readAbsence(fields);
        this.#readCommon(fields);
        // While we were away, the turn may have passed with no stone played.
        if (this.you && this.next !== this.you) this.turn = this.sent = null;
        this.clocksRead = Date.now();
        this.spentMs = Number(fields.spent ?? 0);
        this.isTurnOlder = verb === 'state' && !fields.spent;
        if (fields.result) this.#finish(fields.result, fields.reason ?? '', fields);
    }

    /** Takes any other line about this game. @param {Line} line */
    apply({ verb, words: [, first, second, third], fields, text }) {
        const side = asSide(first);
        switch (verb) {
            case 'turn':
                this.turn = fields;
                break;
            case 'board':
                this.#readBoard(second.split('/'));
                break;
            case 'moved':
                this.moves.push({
                    cell: third,
                    side: asSide(second) ?? 'o',
                    captured: items(fields.captured),
                });
                this.#endTurn(true);
                break;
            case 'chose':
            case 'declared':
            case 'proposed':
            case 'passed':
                if (verb === 'declared') this.declared = second;
                if (verb === 'proposed') this.proposed = items(second);
                if (verb === 'passed') this.passes.push(this.moves.length);
                this.#endTurn(true);
                break;
            case 'sides':
                this.#endTurn(Boolean(fields.choice));
                if (fields.o !== this.players.o.name)
                    this.players = { o: this.players.x, x: this.players.o };
                break;
            case 'undone':
                this.moves.splice(Number(first));
                this.#readOtherActs(fields);
                this.outcome = null;
                this.players.o.offer = this.players.x.offer = '';
                this.#endTurn(false);
                break;
            case 'over':
                this.#finish(first, second, fields);
                break;
            case 'offer':
            case 'withdrawn':
                if (side) this.players[side].offer = verb === 'offer' ? second : '';
                break;
            case 'declined':
                if (side) this.players[other(side)].offer = '';
                break;
            case 'gone':
            case 'back':
                this.#readClocks();
                if (side) this.players[side].gone = verb === 'gone';
                this.graceEnds = 0;
                if (fields.grace) this.#readAbsence(fields);
                else this.adjourned &&= this.players.o.gone || this.players.x.gone;
                break;
            case 'stalled':
                this.#readClocks();
                this.stalled = first === 'yes';
                break;
            case 'said':
                this.chat = [...this.chat.slice(-199), { name: first, text }];
                break;
        }
        this.#readCommon(fields);
    }

    /** The fields that mean the same on every line. @param {Fields} fields */
    #readCommon(fields) {
        const { o, x } = this.players;
        if (fields.you) this.you = asSide(fields.you);
        if (fields.next) this.next = asSide(fields.next);
        if (fields.score) [o.wins, x.wins, this.draws] = fields.score.split('-').map(Number);
        if (fields.ratings) [o.rating, x.rating] = items(fields.ratings);
        if (fields.time) {
            [o.leftMs, x.leftMs] = items(fields.time).map(Number);
            this.clocksStarted = fields.clocks === 'running';
        }
    }

    /** @param {Fields} fields */
    #readOtherActs(fields) {
        this.declared = fields.declared ?? '';
        this.proposed = items(fields.proposed);
        this.passes = items(fields.passes).map(Number);
    }

    /** @param {Fields} fields */
    #readAbsence(fields) {
        this.adjourned = fields.adjourned === 'yes';
        this.afterGrace = fields.then ?? '';
        this.graceEnds = fields.grace ? Date.now() + 1000 * Number(fields.grace) : 0;
    }

    /** @param {string[]} rows from the top */
    #readBoard(rows) {
        // Going backwards, a captured stone was the other side's than the one that took it.
        /** @type {Map<string, Side>} */
        const taken = new Map();
        for (const move of [...this.moves].reverse()) {
            const [column, row] = placeOf(move.cell);
            move.side =
                taken.get(move.cell) ?? asSide(rows[this.height - 1 - row][column]) ?? move.side;
            for (const cell of move.captured ?? []) taken.set(cell, other(move.side));
        }
    }

    /** Books the time that has run, before the clocks stop or start. */
    #readClocks() {
        for (const side of SIDES) this.players[side].leftMs = this.leftMs(side);
        this.spentMs = this.turnMs();
        this.clocksRead = Date.now();
    }

    /** @param {boolean} byAct */
    #endTurn(byAct) {
        if (byAct && this.next) this.players[this.next].acted = true;
        this.turn = this.sent = null;
        this.stalled = this.isTurnOlder = false;
        this.spentMs = 0;
        this.clocksRead = Date.now();
    }

    /** @param {string} result @param {string} reason @param {Fields} fields */
    #finish(result, reason, fields) {
        if (!this.outcome)
            for (const side of SIDES) Object.assign(this.players[side], { offer: '', gone: false });
        this.outcome = { result, reason, line: items(fields.line), foul: fields.foul };
        this.next = this.turn = this.sent = null;
        this.adjourned = this.stalled = false;
    }
}
