/** Tournaments and slow games, whose code and words are fetched only for those who use them. */
import { html } from './dom.js';
import { load } from './load.js';
import { addPhrases } from './text.js';

/** @type {Promise<unknown> | undefined} */
let style;

/** @template M @param {Promise<M>} importing */
export async function withTournaments(importing) {
    style ??= new Promise((onload, onerror) =>
        document.head.append(
            html('link', { rel: 'stylesheet', href: 'style/tournament.css', onload, onerror }),
        ),
    );
    return (await Promise.all([importing, addPhrases('tournament'), style]))[0];
}

/** @template M @param {Promise<M>} importing */
export const withSlowGames = async (importing) =>
    (await Promise.all([importing, addPhrases('slow')]))[0];

/** There once an account has signed in. @type {typeof import('../slow/parts.js') | undefined} */
export let slowGames;

let isStarted = false;

export function startSlowGames() {
    if (isStarted) return;
    isStarted = true;
    load(withSlowGames(import('../slow/parts.js')), (it) => (slowGames = it).start());
}
