/** The names, clocks and running score, above the board. */
import { other } from '../model/game.js';
import { classes, html } from '../ui/dom.js';
import { clockFace, nameAt, sideName, usesMarks } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { pieceIcon } from './picture.js';

/** @import { Game, Side } from '../model/game.js' */
/** @import { Child } from '../ui/dom.js' */

const HURRY_MS = 10000;

/**
 * What is left for this move, under a bank, a limit or both.
 * @param {Game} game @param {Side} side
 */
export function timeToAct(game, side) {
    const { permove } = game.terms;
    const runs = permove && side === game.next && game.clocksRun;
    return Math.max(
        0,
        Math.min(game.leftMs(side), runs ? 1000 * Number(permove) - game.turnMs() : Infinity),
    );
}

/** @param {Game} game @param {Side} side */
export const mustHurry = (game, side) =>
    game.isTimed && game.clocksRun && side === game.next && timeToAct(game, side) < HURRY_MS;

/** @param {Game} game @param {Side} side @param {Child} tally */
function player(game, side, tally) {
    const { rating, gone } = game.players[side];
    const marks = usesMarks(game.terms);
    const hasWon = game.outcome?.result === side;
    return html(
        'div',
        { class: classes('player', (side === game.next || hasWon) && 'active', gone && 'gone') },
        pieceIcon(side, game.terms),
        html(
            'div',
            { class: 'who' },
            html('bdi', { class: 'name' }, nameAt(game, side)),
            html(
                'small',
                {},
                [
                    side === game.you && !game.isLocal && t('game.you'),
                    gone ? t('game.away') : rating || (!marks && sideName(game.terms, side)),
                ]
                    .filter(Boolean)
                    .join(' · '),
                (marks || rating) &&
                    html('span', { class: 'unseen' }, ` ${sideName(game.terms, side)}`),
            ),
        ),
        tally,
        game.isTimed &&
            html(
                'span',
                {
                    class: classes(
                        'clock',
                        game.terms.days && 'slow',
                        mustHurry(game, side) && 'hurry',
                    ),
                    role: 'timer',
                },
                clockFace(game.leftMs(side), game.terms),
            ),
    );
}

/**
 * @param {Game} game @param {Side} left the side that stands on the left
 * @param {(side: Side) => Child} tally what it has captured
 */
export function scoreboard(game, left, tally) {
    const [first, second] = [game.players[left], game.players[other(left)]];
    return [
        player(game, left, tally(left)),
        html(
            'p',
            { class: 'score' },
            html('span', { class: 'unseen' }, t('game.score')),
            html('b', {}, `${first.wins} : ${second.wins}`),
            game.draws > 0 && html('small', {}, t('game.draws', { count: game.draws })),
        ),
        player(game, other(left), tally(other(left))),
    ];
}
