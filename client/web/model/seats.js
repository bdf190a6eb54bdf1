/** The tokens that lead back to this browser's games. */
import { Stored } from './storage.js';

/** @import { Fields } from './line.js' */
/** @typedef {{game: string, token: string, room: string, opponent: string, at: number}} Seat */

/** By then the server has voided an adjourned game. */
const KEPT_MS = 25 * 60 * 60 * 1000;

/** @type {Stored<Seat[]>} */
const unfinished = new Stored('seats', /** @type {Seat[]} */ ([]));

/** A tab takes back only its own seat unasked, so that a second tab steals no game. */
const own = new Stored('seat', /** @type {Partial<Seat>} */ ({}), 'sessionStorage');

/** The side that the host of a room wants. It stays out of the link, where it would clash. */
export const hostSide = new Stored('host', /** @type {Fields} */ ({}), 'sessionStorage');

export const seats = {
    /** The seats of unfinished games, in any tab, newest first. */
    all: () => unfinished.get().filter((seat) => Date.now() - seat?.at < KEPT_MS),

    own: () => own.get(),

    /** @param {Seat} seat */
    take(seat) {
        own.set(seat);
        unfinished.set([seat, ...seats.all().filter(({ token }) => token !== seat.token)]);
    },

    /**
     * The tab keeps its token, which still leads to the result and a rematch.
     * @param {string} id
     */
    finish: (id) => unfinished.set(seats.all().filter(({ game }) => game !== id)),

    leave: () => own.set({}),
};
