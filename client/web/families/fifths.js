/** The fifth stones: putting an offer together, and showing one on the board. */
import { piece } from '../game/picture.js';
import { Stored } from '../model/storage.js';
import { svg } from '../ui/dom.js';
import { announce, note } from '../ui/news.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { twinsOf } from './symmetry.js';

/** @import { Note } from '../game/picture.js' */
/** @import { Game } from '../model/game.js' */
/** @import { Session } from '../model/session.js' */

/** The offer that is being put together, and for which position. It outlasts a reload. */
const stored = new Stored(
    'fifths',
    { position: '', cells: /** @type {string[]} */ ([]) },
    'sessionStorage',
);

/** @param {Game} game */
const positionOf = ({ id, declared, moves }) => [id, declared, moves.map((it) => it.cell)].join();

/** @param {Game} game @param {string[] | null} cells */
export function setDraft(game, cells) {
    stored.set({ position: cells ? positionOf(game) : '', cells: cells ?? [] });
    redraw();
}

/** The cells so far, or null unless the player is making an offer. @param {Game} game */
export function draftOf(game) {
    if (!game.turn?.count) return null;
    const { position, cells } = stored.get();
    if (position === positionOf(game)) return cells;
    return game.turn.do === 'propose' ? [] : null;
}

/** @param {string[]} cells @returns {Note[]} */
export const offerNotes = (cells) =>
    cells.map((cell, index) => ({
        cell,
        label: t('board.offered', { number: index + 1 }),
        figure: svg(
            'g',
            { class: 'offered' },
            piece('o', 'stone'),
            svg('circle', { r: 0.45 }),
            svg('text', {}, index + 1),
        ),
    }));

/** The cells that the draft rules out. @param {Game} game @param {string[]} draft */
export const twinNotes = (game, draft) =>
    draft.flatMap((twin, index) =>
        twinsOf(twin, game.moves, game).map((cell) => ({
            cell,
            twin,
            label: t('board.symmetric', { twin }),
            figure: svg('text', { class: 'twin' }, `=${index + 1}`),
        })),
    );

/** Adds the cell to the offer, or takes it out. @param {Game} game @param {string} cell */
export function toggle(game, cell) {
    const draft = draftOf(game) ?? [];
    const count = Number(game.turn?.count);
    const twin = twinNotes(game, draft).find((it) => it.cell === cell)?.twin;
    const isChosen = draft.includes(cell);
    if (twin) return note(t('fifths.symmetric', { cell, twin }));
    if (!isChosen && draft.length === count) return note(t('fifths.ready'));
    const cells = isChosen ? draft.filter((it) => it !== cell) : [...draft, cell];
    setDraft(game, cells);
    const values = { cell, chosen: cells.length, count };
    return announce(t(isChosen ? 'fifths.removed' : 'fifths.added', values));
}

/** @param {Session} session @param {Game} game @param {string[]} draft */
export function draftStep(session, game, draft) {
    const count = Number(game.turn?.count);
    const isReady = draft.length === count;
    const last = draft.at(-1);
    const advice = twinNotes(game, draft).length ? 'fifths.twins' : 'fifths.about';
    async function send() {
        if (!(await session.act('propose', ...draft)).error) setDraft(game, null);
    }
    return {
        kind: 'fifths',
        headline: t('fifths.title', { chosen: draft.length, count }),
        detail: t(isReady ? 'fifths.ready' : advice),
        buttons: [
            game.turn?.do !== 'propose' && button(t('cancel'), () => setDraft(game, null)),
            button(t('fifths.back'), () => last && toggle(game, last), { 'aria-disabled': !last }),
            button(t('fifths.send'), () => isReady && send(), {
                ...PRIMARY,
                'aria-disabled': !isReady,
            }),
        ],
    };
}
