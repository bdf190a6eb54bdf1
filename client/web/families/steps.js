/** What a championship opening asks for now, as the `turn` line tells it, in words and buttons. */
import { DECLARATION_MAX } from '../built.js';
import { range } from '../game/picture.js';
import { other } from '../model/game.js';
import { items } from '../model/line.js';
import { html } from '../ui/dom.js';
import { sideName } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { button } from '../ui/widgets.js';
import { draftOf, draftStep, setDraft } from './fifths.js';

/** @import { Status } from '../game/status.js' */
/** @import { Game } from '../model/game.js' */
/** @import { Session } from '../model/session.js' */

/** @typedef {Omit<Partial<Status>, 'detail'> & {detail: string}} Step */

const OPENING_STONES = 6;

/** Whether the next stone is to be one of those offered. @param {Game} game */
const awaitsPick = ({ proposed, moves }) =>
    proposed.length > 0 && !moves.some(({ cell }) => proposed.includes(cell));

/** @param {Game} game */
export const hasJustPassed = (game) => game.passes.at(-1) === game.moves.length;

/** @param {Session} session @param {Game} game @returns {Step} */
function swap(session, game) {
    const { count, do: acts } = game.turn ?? {};
    const own = game.next ?? 'o';
    const [side, theirs] = [own, other(own)].map((it) => sideName(game.terms, it));
    const then = !count ? 'Place' : items(acts).includes('move') ? 'Either' : 'Offer';
    return {
        kind: 'swap',
        headline: t('swap.title'),
        detail: t(`swap.then${then}`, {
            side,
            other: theirs,
            count,
            number: game.moves.length + 1,
        }),
        buttons: [
            button(t('swap.swap', { side: theirs }), () => session.act('choose', other(own))),
            button(t('swap.stay', { side }), () => session.act('choose', own)),
        ],
    };
}

/** @param {Session} session @param {Game} game @returns {Step} */
const declare = (session, game) => ({
    kind: 'declare',
    piece: game.next,
    headline: t('declare.title'),
    detail: t('declare.about'),
    buttons: [
        html(
            'div',
            { role: 'group', 'aria-label': t('declare.title') },
            range(DECLARATION_MAX).map((index) =>
                button(index + 1, () => session.act('declare', String(index + 1))),
            ),
        ),
    ],
});

/** @param {Game} game @returns {Step} */
function place(game) {
    const { count, forbidden } = game.turn ?? {};
    // No foul is possible so early, so what isn't forbidden is the zone, a square.
    const size = Math.sqrt(game.width * game.height - items(forbidden).length);
    const where = size === 1 ? 'centre' : size < game.width ? 'zone' : 'anywhere';
    const side = sideName(game.terms, game.nextStone);
    const placing = t(`step.${where}`, { number: game.moves.length + 1, side, size });
    return {
        kind: 'place',
        detail: count ? `${placing} ${t('step.orOffer', { count })}` : placing,
        buttons: [count && button(t('fifths.begin', { count }), () => setDraft(game, []))],
    };
}

/** For the player who waits, and for watchers. @param {Game} game @returns {Step} */
function theirs(game) {
    const { declared: count, moves, proposed } = game;
    const detail = [
        t('step.theirs', { number: moves.length + 1 }),
        awaitsPick(game) && t('pick.theirs'),
        count && !proposed.length && t('news.declared', { count }),
    ];
    return { detail: detail.filter(Boolean).join(' ') };
}

/** @param {Session} session @param {Game} game @returns {Step} */
export function stepOf(session, game) {
    const turn = game.sent ? null : game.turn;
    const draft = draftOf(game);
    if (game.moves.length >= OPENING_STONES) {
        const side = sideName(game.terms, other(game.next ?? 'o'));
        const warning = `${t('news.passed', { side })} ${t('pass.second')}`;
        return { piece: game.next, detail: hasJustPassed(game) ? warning : '' };
    }
    if (!turn) return theirs(game);
    if (draft) return draftStep(session, game, draft);
    if (turn.options) return swap(session, game);
    if (turn.do === 'declare') return declare(session, game);
    if (turn.proposed) return { kind: 'pick', headline: t('pick.title'), detail: t('pick.about') };
    return place(game);
}
