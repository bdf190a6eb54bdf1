/** A module in a worker of its own (worker.js), which is asked one question after another. */
import { readAnswer } from './answer.js';

/** @import { Answer } from './answer.js' */

export class Remote {
    /** Takes the lines that come ahead of an answer. @type {(report: Answer) => void} */
    onReport = () => {};
    /** @type {Worker | null} */
    #worker = null;
    /** @type {((answer: Answer) => void)[]} */
    #waiting = [];
    #name;

    /** @param {'records' | 'analysis'} name */
    constructor(name) {
        this.#name = name;
    }

    /** @param {string} line @param {Blob} [file] @returns {Promise<Answer>} */
    ask(line, file) {
        (this.#worker ??= this.#start()).postMessage({ line, file });
        return new Promise((resolve) => this.#waiting.push(resolve));
    }

    /** Ending the worker is the only way to interrupt it. The next question starts another. */
    stop(error = 'stopped') {
        if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null });
        this.#worker?.terminate();
        this.#worker = null;
        for (const resolve of this.#waiting.splice(0)) resolve(readAnswer(`err ${error}`));
    }

    #start() {
        const url = new URL('worker.js', import.meta.url);
        const worker = new Worker(url, { type: 'module', name: this.#name });
        worker.onerror = () => this.stop('no-study');
        worker.onmessage = ({ data: { report, answer } }) => {
            if (report) this.onReport(readAnswer(report));
            else if (answer) this.#waiting.shift()?.(readAnswer(answer));
            else this.stop('no-study');
        };
        return worker;
    }
}
