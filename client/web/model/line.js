/** Reading the protocol's lines. */

/** @typedef {Record<string, string | undefined>} Fields */

/**
 * @typedef {object} Line
 * @property {string} verb
 * @property {string[]} words
 * @property {Fields} fields
 * @property {string} text the free text at the end
 */

/** The lines that end in free text, and how many words come before it. */
const WORDS_BEFORE_TEXT = new Map(
    Object.entries({ notice: 0, err: 1, bye: 1, record: 1, save: 0, said: 2 }),
);

/** @param {string} source @returns {Line} */
export function parseLine(source) {
    const [verb, ...rest] = source.split(' ');
    const text = rest.splice(WORDS_BEFORE_TEXT.get(verb) ?? rest.length).join(' ');
    /** @type {Line} */
    const line = { verb, words: [], fields: Object.create(null), text };
    for (const word of rest) {
        const equals = word.indexOf('=');
        if (equals < 0) line.words.push(word);
        else line.fields[word.slice(0, equals)] = word.slice(equals + 1);
    }
    return line;
}

/** The items of a field such as `moves=a1,b2`. @param {string} [value] */
export const items = (value) => (value ? value.split(',') : []);

/** Fields as words of a command, without the empty ones. @param {Fields} fields */
export const fieldWords = (fields) =>
    Object.entries(fields)
        .filter(([, value]) => value)
        .map((field) => field.join('='));

/** @param {Fields} fields @param {string[]} keys @returns {Fields} */
export const pick = (fields, keys) =>
    Object.fromEntries(keys.filter((key) => fields[key]).map((key) => [key, fields[key]]));

/** The fields that say what a game is played under. */
export const TERMS = ['rule', 'size', 'k', 'opening', 'fouls', 'clock', 'permove', 'days', 'rated'];
