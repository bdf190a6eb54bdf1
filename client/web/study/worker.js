/** Runs the module that the worker is named after. It answers each message, in order. */
import { loadStudyModule } from './module.js';

/** Only a worker has it. @type {new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer}} */
const FileReaderSync = Reflect.get(self, 'FileReaderSync');

let file = new Blob();

const module = loadStudyModule(self.name === 'records' ? 'records' : 'analysis', {
    read: (start, end) =>
        new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end))),
    report: (report) => postMessage({ report }),
});

onmessage = ({ data }) =>
    module
        .then((run) => {
            file = data.file ?? file;
            postMessage({ answer: run(data.line) });
        })
        .catch(() => postMessage({}));
