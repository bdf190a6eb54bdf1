/** This device's games and scores, as the browser keeps them. */
import { Stored } from '../model/storage.js';

/** @import { Fields } from '../model/line.js' */
/** @typedef {'computer' | 'pair'} Kind */

/**
 * @typedef {object} SavedGame
 * @property {Fields} wish the terms, level and names that were asked for
 * @property {string} state the protocol's `state` line
 * @property {string} level the computer's in this game
 * @property {boolean} isOver
 * @property {string} score as it is shown
 */

/** One game of each kind is kept. */
export const games = {
    computer: new Stored('game.computer', /** @type {Partial<SavedGame>} */ ({})),
    pair: new Stored('game.pair', /** @type {Partial<SavedGame>} */ ({})),
};

/** `WINS-LOSSES-DRAWS` of the first name, under keys such as `gomoku ann computer/3`. */
export const scores = new Stored('scores', /** @type {Fields} */ ({}));

/** @type {Partial<Record<Kind, Fields>>} */
const requested = {};

/** Asks the screen that opens next for a new game. @param {Kind} kind @param {Fields} wish */
export function requestGame(kind, wish) {
    requested[kind] = wish;
}

/** @param {Kind} kind */
export function takeRequest(kind) {
    const wish = requested[kind];
    delete requested[kind];
    return wish;
}

export const savedGames = () =>
    /** @type {Kind[]} */ (['computer', 'pair']).flatMap((kind) => {
        const { wish, level, isOver, score = '' } = games[kind].get();
        return wish ? [{ kind, wish: { ...wish, bot: level ?? wish.bot }, isOver, score }] : [];
    });
