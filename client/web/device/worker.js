/** Runs the engine off the page's thread. It answers each message, in order. */
import { loadModule } from './wasm.js';

const engine = loadModule('engine');

onmessage = ({ data }) =>
    engine
        .then((run) => run(data).trim())
        .catch(() => '')
        .then((answer) => postMessage(answer));
