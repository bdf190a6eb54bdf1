/** The computer, when a study is played on. */
import { items } from '../model/line.js';
import { Remote } from './remote.js';

/** @import { Tree } from './tree.js' */

/** An answer that comes at once is hard to follow. */
const SHORTEST_THOUGHT_MS = 300;

export class Opponent {
    hasFailed = false;
    #remote = new Remote('analysis');
    /** The version of the tree that it is answering. */
    #answering = 0;

    /**
     * Its acts, which are none if it fails. Null if it has been asked already, or the tree changes.
     * @param {Tree} tree @param {string} level
     */
    async answer(tree, level) {
        if (this.#answering === tree.version) return null;
        const version = (this.#answering = tree.version);
        const seed = Math.floor(Math.random() * 2 ** 32);
        this.hasFailed = false;
        const [reply] = await Promise.all([
            this.#remote.ask(`reply ${tree.position.game} level=${level} seed=${seed}`),
            new Promise((resolve) => setTimeout(resolve, SHORTEST_THOUGHT_MS)),
        ]);
        if (this.#answering !== version || tree.version !== version) return null;
        this.hasFailed = Boolean(reply.error);
        return items(reply.one('reply').acts);
    }

    /** After this it may be asked about the same position again. */
    stop() {
        this.#answering = 0;
        this.#remote.stop();
    }
}
