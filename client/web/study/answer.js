/** What a module of the study says to a command. The values of its fields are percent-encoded. */
import { parseLine } from '../model/line.js';

/** @import { Fields } from '../model/line.js' */

/**
 * @typedef {object} Answer
 * @property {string} error its code, or '' for success
 * @property {string} text the refusal's sentence, in English
 * @property {(verb: string) => Fields[]} all the fields of each line of that kind
 * @property {(verb: string) => Fields} one those of the first
 */

/** @param {string} message whole lines @returns {Answer} */
export function readAnswer(message) {
    const lines = message.split('\n').map(parseLine);
    for (const { fields } of lines)
        for (const key in fields) fields[key] = decodeURIComponent(fields[key] ?? '');
    const refusal = lines.find(({ verb }) => verb === 'err');
    const all = (/** @type {string} */ wanted) =>
        lines.filter(({ verb }) => verb === wanted).map(({ fields }) => fields);
    return {
        error: refusal?.words[0] ?? '',
        text: refusal?.text ?? '',
        all,
        one: (verb) => all(verb)[0] ?? {},
    };
}
