/** A review of one line, which a worker fills in from the last move to the first. */
import { items } from '../model/line.js';
import { Remote } from './remote.js';
import { gameFields } from './tree.js';

/** @import { Fields } from '../model/line.js' */

/**
 * A position's analysis, with the verdict on the move that led to it.
 * @typedef {object} Point
 * @property {string} path
 * @property {Fields} fields
 * @property {Mark | ''} mark
 * @property {Point} [before]
 */

/** @typedef {'lost' | 'missed' | 'blunder' | 'mistake'} Mark */

const POSITION_MS = 250;

/** What stands out most about a move. @param {Fields} fields @returns {Mark | ''} */
function markOf({ lost, missed, verdict }) {
    if (lost) return 'lost';
    if (missed) return 'missed';
    return verdict === 'blunder' || verdict === 'mistake' ? verdict : '';
}

export class Review {
    /** @type {Point[]} */
    points = [];
    /** From 0 to 100. */
    progress = 0;
    hasFailed = false;
    /** Where the reviewed line ends; null if there is no review. @type {string | null} */
    end = null;
    #started = 0;
    #remote = new Remote('analysis');
    #changed;

    /** @param {() => void} changed */
    constructor(changed) {
        this.#changed = changed;
    }

    get isOn() {
        return this.end !== null;
    }

    /** @param {string} path */
    at(path) {
        return this.points.find((point) => point.path === path);
    }

    /** What an earlier review found about the same positions is kept. @param {Fields} position */
    async start({ path = '', game }) {
        this.close();
        const started = this.#started;
        const steps = items(path);
        const offset = steps.length - items(gameFields(game).acts).length;
        this.end = path;
        for (let first = game; this.progress < 100 && !this.hasFailed; first = '') {
            const answer = await this.#remote.ask(`review ${first} ms=${POSITION_MS}`);
            if (started !== this.#started) return;
            this.hasFailed = Boolean(answer.error);
            this.progress = Number(answer.one('review').progress ?? 0);
            this.points = answer.all('point').map((fields) => ({
                path: steps.slice(0, offset + Number(fields.acts)).join(),
                fields,
                mark: markOf(fields),
            }));
            this.points.forEach((point, index) => (point.before = this.points[index - 1]));
            this.#changed();
        }
    }

    close() {
        this.#started++;
        Object.assign(this, { points: [], progress: 0, hasFailed: false, end: null });
    }

    stop() {
        this.close();
        this.#remote.stop();
    }
}
