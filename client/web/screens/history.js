/** #history=NAME: a player's finished games, and your score against them. */
import { asSide } from '../model/game.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { html, render } from '../ui/dom.js';
import { termsPhrase } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { listCard, pairing, row } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Fields} game @param {string} name whose history it is */
function gameRow(game, name) {
    const winner = asSide(game.result);
    /** @type {'won' | 'lost' | 'draw' | 'void'} */
    let outcome = game.result === 'draw' ? 'draw' : 'void';
    if (winner) outcome = game[winner]?.toLowerCase() === name.toLowerCase() ? 'won' : 'lost';
    const date = new Date(game.date ?? '').toLocaleString(document.documentElement.lang, {
        dateStyle: 'medium',
        timeStyle: 'short',
    });
    return row(
        { game: game.game },
        pairing(game),
        `${termsPhrase(game)} · ${date}`,
        html('span', { class: `tag outcome ${outcome}` }, t(`history.${outcome}`)),
    );
}

/** @param {Fields} route @returns {Screen} */
export function open({ history: name }) {
    const element = html('div', { class: 'page narrow' });
    const games = new Listing('history', ...(name ? [name] : []));
    const score = new Listing('score', name ?? '');
    const title = () => (name ? t('history.of', { name }) : t('nav.history'));
    return {
        element,
        title,
        lists: name ? [games, score] : [games],
        draw() {
            const [won, lost, drawn] = score.reply?.fields.score?.split('-') ?? [];
            const rows = (games.items ?? []).map((game) =>
                gameRow(game, name || online.identity.name),
            );
            render(
                element,
                html(
                    'header',
                    {},
                    html('h1', {}, title()),
                    Boolean(score.items?.length) &&
                        html('p', {}, t('history.score', { won, lost, drawn })),
                ),
                listCard(t('history.games'), games, rows, t('history.empty')),
            );
        },
    };
}
