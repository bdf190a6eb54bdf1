/** The tournaments that this browser has joined or made. A guest's token leads back in. */
import { Stored } from './storage.js';

/**
 * @typedef {{id: string, room?: string, title?: string, token?: string, isOver?: boolean}} Entry
 */

const KEPT = 30;

/** @type {Stored<Entry[]>} */
const known = new Stored('entries', /** @type {Entry[]} */ ([]));

/** As with seats, a tab takes back only its own unasked. */
const own = new Stored('entry', '', 'sessionStorage');

export const entries = {
    /** Newest first. */
    all: () => known.get().filter((entry) => entry?.id),

    /** @param {string} [id] @returns {Entry | undefined} */
    find: (id = own.get()) => entries.all().find((entry) => entry.id === id),

    /** @param {string} id */
    take: (id) => own.set(id),

    /** @param {Entry} changes */
    update(changes) {
        const others = entries.all().filter(({ id }) => id !== changes.id);
        known.set([{ ...entries.find(changes.id), ...changes }, ...others].slice(0, KEPT));
    },

    /** It has ended, or we are out of it. @param {string} id */
    close(id) {
        if (entries.find(id)) entries.update({ id, token: '', isOver: true });
    },
};
