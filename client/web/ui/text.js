/** The page's words, in the player's language. */
import { LANGUAGES } from '../built.js';
import english from '../lang/en.js';

/** @typedef {keyof typeof english} Key */
/** @typedef {Record<string, string | number | undefined>} Values */

/** @type {Record<string, string | undefined>} */
let words = english;

/** The first of the browser's languages that we have; zh-TW is served by zh-Hant. */
function browserLanguage() {
    for (const wanted of navigator.languages) {
        try {
            const { language, script, region } = new Intl.Locale(wanted).maximize();
            const found = [`${language}-${region}`, `${language}-${script}`, language].find((tag) =>
                LANGUAGES.includes(tag),
            );
            if (found) return found;
        } catch {
            // Some systems report a tag that isn't one, such as en-US@posix.
        }
    }
    return 'en';
}

/** @param {string} choice a tag, or '' for the browser's language */
export async function setLanguage(choice) {
    const tag = LANGUAGES.includes(choice) ? choice : browserLanguage();
    try {
        words = { ...english, ...(await import(`../lang/${tag}.js`)).default };
        document.documentElement.lang = tag;
    } catch {
        // Out of touch: the present language stays.
    }
}

/**
 * For a key made from the server's words, which may be newer than this page.
 * @param {string} key @param {Values} [values]
 */
export const lookUp = (key, values = {}) =>
    words[key]?.replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ''));

/** @param {Key} key @param {Values} [values] */
export const t = (key, values) => lookUp(key, values) ?? key;
