/** Renju as championships play it: their openings, passes, and fouls that lose. */
import { range } from '../game/picture.js';
import { asSide, cellAt } from '../model/game.js';
import { items } from '../model/line.js';
import { html, svg } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { announce, note } from '../ui/news.js';
import { isChampionship, nameAt, sideName } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { button, closeDialog, openDialog, PRIMARY } from '../ui/widgets.js';
import { draftOf, offerNotes, toggle, twinNotes } from './fifths.js';
import { hasJustPassed, stepOf } from './steps.js';

/** @import { Game } from '../model/game.js' */
/** @import { Line } from '../model/line.js' */
/** @import { Session } from '../model/session.js' */
/** @import { Family, Guide } from './family.js' */

const STONES_BEFORE_OFFER = 4;

/** The turn and the kind of step that a screen reader was last told of. @type {unknown[]} */
let announced = [];

/** @param {Game} game */
const announceOffer = ({ proposed }) =>
    announce(t('news.proposed', { cells: proposed.join(', ') }));

/** @param {Session} session @param {Game} game */
function confirmPassing(session, game) {
    const { turn } = game;
    const draws = hasJustPassed(game);
    function pass() {
        closeDialog();
        // The warning was about that turn, and another device may have played it.
        if (game.turn === turn) session.act('pass');
        else note(t('error.stale'));
    }
    openDialog(
        t('pass.title'),
        html('p', {}, t(draws ? 'pass.second' : 'pass.first')),
        html(
            'div',
            { class: 'buttons' },
            button(t('resign.playOn'), closeDialog),
            button(t(draws ? 'pass.draw' : 'action.pass'), pass, PRIMARY),
        ),
    );
}

/** @type {Guide} */
const guide = {
    step(session, game) {
        if (!isChampionship(game.terms)) return undefined;
        const step = stepOf(session, game);
        const { turn, you, next } = game;
        if (turn && !game.sent && (turn !== announced[0] || step.kind !== announced[1])) {
            announced = [turn, step.kind];
            if (step.headline) announce(step.headline);
            if (step.detail) announce(step.detail);
            if (turn.proposed) announceOffer(game);
        }
        // Two people at one device must see whose step it is.
        if (step.headline && !you)
            step.headline = t('step.by', { name: nameAt(game, next ?? 'o'), step: step.headline });
        return step;
    },

    position(game) {
        const draft = draftOf(game);
        if (draft)
            return {
                isDraft: true,
                forbidden: [],
                notes: [...offerNotes(draft), ...twinNotes(game, draft)],
            };
        if (!game.turn?.proposed) return { isDraft: game.turn?.do === 'choose,propose' };
        const cells = range(game.width).flatMap((x) => range(game.height).map((y) => cellAt(x, y)));
        return { forbidden: cells.filter((cell) => !game.proposed.includes(cell)) };
    },

    tap(game, cell) {
        const { turn } = game;
        if (turn?.do === 'declare') note(t('declare.title'));
        else if (turn?.proposed && !game.proposed.includes(cell)) note(t('pick.about'));
        else if (draftOf(game) || turn?.do === 'choose,propose') toggle(game, cell);
        else return false;
        return true;
    },

    action: (session, game) =>
        isChampionship(game.terms) &&
        button([icon('pass'), t('action.pass')], () => confirmPassing(session, game), {
            class: 'action',
            disabled: !items(game.turn?.do).includes('pass'),
        }),
};

/** @param {Line} line @param {Game} game */
function tell({ verb, words: [, first, ...rest], fields }, game) {
    const chosen = asSide(fields.choice);
    if (!isChampionship(game.terms)) return false;
    if (verb === 'sides' && chosen) {
        const values = { name: nameAt(game, chosen), side: sideName(game.terms, chosen) };
        // Whoever keeps their side is still on turn.
        if (chosen === game.next) announce(t('news.stayed', values));
        else note(t('news.swapped', values));
    } else if (verb === 'declared') {
        announce(t('news.declared', { count: game.declared }));
    } else if (verb === 'proposed') {
        // Whoever must pick hears it with their step.
        if (game.you !== game.next) announceOffer(game);
    } else if (verb === 'passed') {
        announce(t('news.passed', { side: sideName(game.terms, asSide(first) ?? 'o') }));
    } else if (verb === 'hint' && first !== 'choose') {
        note(t('news.hint', { advice: rest.join(', ') || t('action.pass') }));
    } else {
        return false;
    }
    return true;
}

/** @type {Family} */
export const family = {
    style: 'championship',
    guide,
    tell,
    notes(moves, game) {
        if (moves.length === STONES_BEFORE_OFFER) return offerNotes(game.proposed);
        const last = moves.at(-1);
        if (!last || game.outcome?.reason !== 'foul' || last !== game.moves.at(-1)) return [];
        const figure = svg('path', { class: 'foul', d: 'M-.3-.3l.6.6m0-.6-.6.6' });
        return [{ cell: last.cell, figure, label: t('board.foul') }];
    },
};
