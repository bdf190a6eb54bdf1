/** The page's words, in the player's language. */
import { LANGUAGES } from '../built.js';
import english from '../lang/en.js';

/** @typedef {typeof import('../lang/tournament/en.js').default} TournamentWords */
/** @typedef {typeof import('../lang/slow/en.js').default} SlowWords */
/** @typedef {typeof import('../lang/families/en.js').default} FamilyWords */
/** @typedef {typeof import('../lang/dialogs/en.js').default} DialogWords */
/** @typedef {DialogWords & FamilyWords & TournamentWords & SlowWords & StudyWords} LaterWords */
/** @typedef {typeof import('../lang/study/en.js').default} StudyWords */
/** @typedef {keyof (typeof english & LaterWords)} Key */
/** @typedef {Record<string, string | number | undefined>} Values */

/** @type {Record<string, string | undefined>} */
let words = english;

/** The folders of `lang/` whose words are in use. */
const folders = new Set(['.']);

/** @param {string} folder @param {string} tag */
async function fetchWords(folder, tag) {
    const [fallback, own] = await Promise.all([
        import(`../lang/${folder}/en.js`),
        // A language may lack a whole folder.
        import(`../lang/${folder}/${tag}.js`).catch(
            (error) => folder === '.' && Promise.reject(error),
        ),
    ]);
    return { ...fallback.default, ...own.default };
}

/** @param {string} folder */
export async function addPhrases(folder) {
    folders.add(folder);
    const added = await fetchWords(folder, document.documentElement.lang);
    words = { ...words, ...added };
}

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
        const fetched = await Promise.all([...folders].map((folder) => fetchWords(folder, tag)));
        words = Object.assign({}, words, ...fetched);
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
