/** The studies that the browser keeps, the latest first. */
import { Stored } from '../model/storage.js';

/** @import { Fields } from '../model/line.js' */

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} sgf the whole tree
 * @property {string} [path] where the player was in it
 * @property {Fields} [about] its terms, players and date, for the list
 * @property {string} [name] its file's
 * @property {string} [yours] the sides that the player had, if it is their game: `o`, `x` or `ox`
 * @property {boolean} [isChanged]
 * @property {{level: string, seat: string, from: string}} [playing] while it is played on
 */

export const MAX_KEPT = 30;

/** Of characters in all. Browsers allow a site some 2.5 million, and seats must still fit. */
const ROOM = 1000000;
const LARGEST = ROOM / 2;

const stored = new Stored('studies', /** @type {Kept[]} */ ([]));

/** The latest, which lasts until a reload even if it is too large to store. @type {Kept | null} */
let latest = null;

/** @param {string} text */
function hash(text) {
    let sum = 0;
    for (let index = 0; index < text.length; index++)
        sum = Math.imul(sum ^ text.charCodeAt(index), 16777619);
    return (sum >>> 0).toString(36);
}

/** What can be opened again from its file or its game makes room first. @param {Kept[]} studies */
function trim(studies) {
    const size = () => studies.reduce((sum, { sgf }) => sum + sgf.length, 0);
    while (studies.length > MAX_KEPT || size() > ROOM) {
        const others = studies.slice(1).reverse();
        studies.splice(studies.indexOf(others.find((it) => !it.isChanged) ?? others[0]), 1);
    }
    return studies;
}

export const studies = {
    key: stored.key,

    all: () => stored.get().filter((it) => typeof it?.sgf === 'string'),

    /** @param {string} [id] */
    find: (id) => studies.all().find((it) => it.id === id) ?? (latest?.id === id ? latest : null),

    /** @param {Kept} study */
    fits: ({ sgf }) => sgf.length <= LARGEST,

    /** @param {Kept} study */
    put(study) {
        latest = study;
        const others = studies.all().filter(({ id }) => id !== study.id);
        stored.set(studies.fits(study) ? trim([study, ...others]) : others);
    },

    /**
     * Returns its id. A game of the player's own leads back to what they have made of it, but a
     * file opens as it is.
     * @param {Omit<Kept, 'id'>} study
     */
    add(study) {
        let id = hash(study.sgf);
        while (!study.yours && studies.find(id)?.isChanged) id = hash(`${id}.`);
        studies.put({ ...study, id, ...studies.find(id) });
        return id;
    },

    /** @param {string} id */
    remove(id) {
        if (latest?.id === id) latest = null;
        stored.set(studies.all().filter((it) => it.id !== id));
    },
};
