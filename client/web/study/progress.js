/** Which puzzles the player has solved, and those that come from their own games. */
import { Stored } from '../model/storage.js';
import { Remote } from './remote.js';

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} puzzle its position and length, as fields
 * @property {string} [from] the game and move that it comes from, if it is the player's own
 */

const MAX_OWN = 200;

/** By id: `clean`, or `helped` after a hint or a wrong move. */
const solved = new Stored('puzzles.solved', /** @type {Record<string, string | undefined>} */ ({}));
const own = new Stored('puzzles.own', /** @type {Puzzle[]} */ ([]));

/** Also judges the moves. */
export const puzzleEngine = new Remote('analysis');

/** @type {Puzzle[]} */
let builtIn = [];

export const puzzles = {
    /** The easiest first, once load() has returned true. */
    builtIn: () => builtIn,

    own: () => own.get().filter((it) => typeof it?.puzzle === 'string'),

    async load() {
        if (!builtIn.length)
            builtIn = /** @type {Puzzle[]} */ ((await puzzleEngine.ask('puzzles')).all('item'));
        return builtIn.length > 0;
    },

    /** The oldest that is solved makes room. @param {Puzzle} puzzle */
    add(puzzle) {
        const all = puzzles.own();
        if (all.some(({ id }) => id === puzzle.id)) return;
        const done = solved.get();
        const oldest = all.findIndex(({ id }) => done[id]);
        if (all.length >= MAX_OWN) all.splice(Math.max(0, oldest), 1);
        own.set([...all, puzzle]);
    },

    solved: () => solved.get(),

    /** @param {string} id @param {boolean} isClean */
    markSolved(id, isClean) {
        solved.update({ [id]: isClean || solved.get()[id] === 'clean' ? 'clean' : 'helped' });
    },

    /** The first that is unsolved, going on from that one. @param {string} [id] */
    next(id) {
        const all = [...builtIn, ...puzzles.own()];
        const done = solved.get();
        const index = all.findIndex((it) => it.id === id);
        return [...all.slice(index + 1), ...all.slice(0, Math.max(0, index))].find(
            (it) => !done[it.id],
        );
    },
};
