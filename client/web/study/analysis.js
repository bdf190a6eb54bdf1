/** The engine's thinking about one position, which goes on until it is proved or left. */
import { Remote } from './remote.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Answer } from './answer.js' */

/**
 * A worker can't be interrupted, only ended, and a browser lets an ended one run on for seconds.
 * So whoever steps through a game meets only these short searches, which are waited for.
 */
const GLANCES_MS = [100, 250, 500];

export class Analysis {
    /** The fields of the deepest `analysis` so far. @type {Fields | null} */
    found = null;
    /** Whether more may be found. */
    isThinking = false;
    hasFailed = false;
    #game = '';
    #isRunning = false;
    #isEndless = false;
    #remote = new Remote('analysis');
    #changed;

    /** @param {(isWorthTelling: boolean) => void} changed */
    constructor(changed) {
        this.#changed = changed;
        this.#remote.onReport = (report) => {
            this.#take(report);
            changed(false);
        };
    }

    /** @param {string} game '' for none */
    follow(game) {
        if (game === this.#game) return;
        this.#game = game;
        this.found = null;
        this.hasFailed = false;
        this.isThinking = Boolean(game);
        if (this.#isEndless) this.#remote.stop();
        if (!this.#isRunning) this.#run();
    }

    stop() {
        this.follow('');
        this.#remote.stop();
    }

    /** @param {Answer} answer */
    #take(answer) {
        const [found] = answer.all('analysis');
        if (found && (found.winner || Number(found.depth) >= Number(this.found?.depth ?? 0)))
            this.found = found;
    }

    async #run() {
        this.#isRunning = true;
        while (this.isThinking) await this.#think(this.#game);
        this.#isRunning = false;
    }

    /** @param {string} game */
    async #think(game) {
        for (const ms of [...GLANCES_MS, 0]) {
            this.#isEndless = !ms;
            const answer = await this.#remote.ask(`analyse ${game} ms=${ms}`);
            this.#isEndless = false;
            if (game !== this.#game || answer.error === 'stopped') return;
            this.#take(answer);
            this.hasFailed = Boolean(answer.error);
            this.isThinking = Boolean(ms && this.found && !this.found.winner && !answer.error);
            this.#changed(!this.isThinking || ms === GLANCES_MS.at(-1));
            if (!this.isThinking) return;
        }
    }
}
