/** Runs the module that the worker is named after. It answers each message, in order. */
import { loadStudyModule } from './module.js';

/** Only a worker has it. @type {new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer}} */
const FileReaderSync = Reflect.get(self, 'FileReaderSync');

/** Each read is a round trip to the browser's own process, so they are few and large. */
const BLOCK_BYTES = 1024 * 1024;

let file = new Blob();
let block = { start: 0, bytes: new Uint8Array() };

/** @param {number} start @param {number} end */
function read(start, end) {
    if (start < block.start || start >= block.start + block.bytes.length) {
        const slice = file.slice(start, start + BLOCK_BYTES);
        block = { start, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice)) };
    }
    return block.bytes.subarray(start - block.start, end - block.start);
}

const module = loadStudyModule(self.name === 'records' ? 'records' : 'analysis', {
    read,
    report: (report) => postMessage({ report }),
});

onmessage = ({ data }) =>
    module
        .then((run) => {
            // Each message brings a copy, which doesn't tell whether the file is still the same.
            file = data.file ?? file;
            block = { start: 0, bytes: new Uint8Array() };
            postMessage({ answer: run(data.line) });
        })
        .catch(() => postMessage({}));
