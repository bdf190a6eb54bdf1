/** Tournaments, slow games and some rules, whose code and words are fetched only when used. */
import { html } from './dom.js';
import { load } from './load.js';
import { isChampionship, piecesOf, ruleOf } from './phrases.js';
import { redraw } from './screens.js';
import { addPhrases } from './text.js';

/** @import { Family } from '../families/family.js' */
/** @import { Fields } from '../model/line.js' */

/** @type {Record<string, Promise<unknown> | undefined>} */
const styles = {};

/** @template M @param {string} folder @param {Promise<M>} importing */
const withWords = async (folder, importing) =>
    (await Promise.all([importing, addPhrases(folder)]))[0];

/**
 * Waits also for the words and the style sheet of that name.
 * @template M @param {string} name @param {Promise<M>} importing
 */
export async function withFeature(name, importing) {
    styles[name] ??= new Promise((onload, onerror) =>
        document.head.append(
            html('link', { rel: 'stylesheet', href: `style/${name}.css`, onload, onerror }),
        ),
    );
    return (await Promise.all([withWords(name, importing), styles[name]]))[0];
}

/** @template M @param {Promise<M>} importing */
export const withTournaments = (importing) => withFeature('tournament', importing);

/** @type {Map<string, Family | undefined>} */
const families = new Map([['', {}]]);

/** @param {Fields} terms */
function familyName(terms) {
    if (piecesOf(terms) === 'disc') return 'connect4';
    if (ruleOf(terms)?.hasCaptures) return 'pente';
    return isChampionship(terms) || terms.fouls ? 'renju' : '';
}

/** What such a game adds to the screen; undefined until it has come. @param {Fields} terms */
export function familyOf(terms) {
    const name = familyName(terms);
    if (!families.has(name)) {
        families.set(name, undefined);
        load(withFeature('families', import(`../families/${name}.js`)), (it) => {
            families.set(name, it.family);
            redraw();
        });
    }
    return families.get(name);
}

/** @template M @param {Promise<M>} importing */
export const withSlowGames = (importing) => withWords('slow', importing);

/** @template M @param {Promise<M>} importing */
export const withDialogs = (importing) => withWords('dialogs', importing);

/** There once an account has signed in. @type {typeof import('../slow/parts.js') | undefined} */
export let slowGames;

let isStarted = false;

export function startSlowGames() {
    if (isStarted) return;
    isStarted = true;
    load(withSlowGames(import('../slow/parts.js')), (it) => (slowGames = it).start());
}
