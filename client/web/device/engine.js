/** Asking the engine, in its worker. */

/** @type {Worker | null} */
let worker = null;
/** @type {((answer: string) => void)[]} */
const waiting = [];

/** The next question starts a new worker. */
function fail() {
    worker?.terminate();
    worker = null;
    for (const resolve of waiting.splice(0)) resolve('');
}

/**
 * @param {string} state the protocol's line @param {string} level or '' for a hint
 * @param {string} [think] the most seconds for a move
 * @returns {Promise<string>} a command such as `move h8`, or '' if the engine can't be had
 */
export function askEngine(state, level, think) {
    if (!worker) {
        worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
        worker.onmessage = ({ data }) => (data ? waiting.shift()?.(data) : fail());
        worker.onerror = fail;
    }
    const seed = Math.floor(Math.random() * 2 ** 32);
    worker.postMessage(`${state} level=${level} seed=${seed}${think ? ` think=${think}` : ''}`);
    return new Promise((resolve) => waiting.push(resolve));
}
