/** The panel that says where the game stands, and asks what must be answered. */
import { HAS_WASM } from '../built.js';
import { entries } from '../model/entries.js';
import { asSide, other, SIDES } from '../model/game.js';
import { items } from '../model/line.js';
import { classes, html } from '../ui/dom.js';
import { slowGames } from '../ui/features.js';
import { load } from '../ui/load.js';
import {
    isChampionship,
    movePhrase,
    nameAt,
    resultPhrases,
    ruleSummary,
    sideName,
} from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { lookUp, t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { pieceIcon } from './picture.js';
import { timeToAct } from './scoreboard.js';

/** @import { Game, Side } from '../model/game.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { GameView } from './view.js' */

/**
 * @typedef {object} Status
 * @property {string} kind its style
 * @property {string} headline
 * @property {Child} [detail]
 * @property {Child[]} [buttons]
 * @property {Side | null} [piece]
 */

// The server's limits, which its lines don't carry. They only time what is shown.
const FIRST_MOVE_MS = 60 * 1000;
const IDLE_CLAIM_MS = 10 * 60 * 1000;

const LONGEST_COUNTDOWN_MS = 60 * 60 * 1000;

/** @param {number} ms */
const seconds = (ms) => Math.max(0, Math.ceil(ms / 1000));

/** @param {GameView} view @param {Game} game @returns {Status} */
function result({ session, host }, game) {
    const { headline, why } = resultPhrases(game);
    const { you } = game;
    const { tournament } = game.fixture;
    if (tournament) {
        const standings = href({ tournament, room: game.room || undefined });
        const goesOn = you && entries.find(tournament)?.isOver === false;
        return {
            kind: 'result',
            headline,
            detail: [why, goesOn && html('strong', {}, t('status.nextRound'))],
            buttons: [html('a', { ...PRIMARY, href: standings }, t('action.standings'))],
        };
    }
    const theirs =
        you &&
        game.players[other(you)].offer &&
        t('offer.rematch', { name: nameAt(game, other(you)) });
    const isAsked = you && game.players[you].offer;
    return {
        kind: 'result',
        headline,
        detail: [
            why,
            theirs && html('strong', {}, theirs),
            isAsked && html('strong', {}, t('offer.sent')),
        ],
        buttons:
            game === session.atBoard
                ? [
                      isAsked
                          ? button(t('cancel'), () => session.act('cancel'))
                          : button(t('action.rematch'), () => host.rematch(game), PRIMARY),
                      theirs
                          ? button(t('decline'), () => session.act('decline'))
                          : button(t('action.newGame'), () => host.newGame(game)),
                  ]
                : [],
    };
}

/** @param {GameView} view @param {Game} game @returns {Status | undefined} */
function question({ session }, game) {
    const asker = game.you && other(game.you);
    const offer = asker && game.players[asker].offer;
    if (offer)
        return {
            kind: `question ${offer}`,
            headline: lookUp(`offer.${offer}`, { name: nameAt(game, asker) }) ?? offer,
            detail: game.turn && t('status.yourTurn'),
            buttons: [
                button(t('accept'), () => session.act(offer), PRIMARY),
                button(t('decline'), () => session.act('decline')),
            ],
        };
    if (!game.turn?.options || game.sent || isChampionship(game.terms)) return undefined;
    return {
        kind: 'question sides',
        headline: t('status.choose'),
        detail: !game.you && nameAt(game, game.next ?? 'o'),
        buttons: items(game.turn.options).map((option) => {
            const side = asSide(option);
            return button(
                side ? sideName(game.terms, side) : (lookUp(`choose.${option}`) ?? option),
                () => session.act('choose', option),
                side ? PRIMARY : {},
            );
        }),
    };
}

/**
 * What holds the game up, or how long there is to act.
 * @param {Game} game
 */
function remark(game) {
    const absent = SIDES.find((side) => game.players[side].gone);
    const graceMs = game.graceEnds - Date.now();
    const firstMoveMs = 1000 * Number(game.fixture.noshow) || FIRST_MOVE_MS;
    if (game.stalled) return t('status.stalled');
    if (
        absent &&
        graceMs > 0 &&
        graceMs < LONGEST_COUNTDOWN_MS &&
        !SIDES.every((side) => game.players[side].gone)
    )
        return t('status.gone', { name: nameAt(game, absent), seconds: seconds(graceMs) });
    if (game.adjourned) return t('status.adjourned');
    if (absent) return t('news.gone', { name: nameAt(game, absent) });
    if (game.you && game.players[game.you].offer) return t('offer.sent');
    if (game.isTimed && !game.clocksRun && !game.isLocal)
        return t('status.firstMove', { seconds: seconds(firstMoveMs - game.turnMs()) });
    if (game.terms.clock && game.terms.permove && game.next && game.clocksRun)
        return t('status.moveLimit', { seconds: seconds(timeToAct(game, game.next)) });
    return '';
}

/** Whether to offer `claim`. The server has the last word. @param {Game} game */
function mayClaim(game) {
    if (!game.you || game.isLocal || game.fixture.tournament) return false;
    if (game.adjourned)
        return !game.terms.rated || (game.afterGrace === 'claim' && game.graceEnds <= Date.now());
    const idleMs = game.isTurnOlder ? IDLE_CLAIM_MS / 10 : IDLE_CLAIM_MS;
    return !game.isTimed && !game.turn && game.turnMs() > idleMs;
}

/** @param {GameView} view @param {Game} game @returns {Status} */
function progress(view, game) {
    const { session, board } = view;
    const isYours = game.you && game.turn && !game.sent;
    const aimed = board?.aimed;
    const last = game.plies.at(-1);
    const step = view.family.guide?.step?.(session, game);
    const retry = !game.turn && view.host.retry?.();
    if (retry)
        return {
            kind: 'question',
            headline: t('status.noEngine'),
            buttons: [button(t('retry'), retry, PRIMARY)],
        };
    let headline = t(isYours ? 'status.yourTurn' : 'status.turnOf', {
        name: nameAt(game, game.next ?? 'o'),
    });
    headline = step?.headline ?? headline;
    if (game.sent && !view.host.isInTouch()) headline = t('status.unsent');
    return {
        kind: classes(game.turn && !game.sent ? 'yours' : 'waiting', step?.kind),
        // In a swap opening only the player on turn is told which stone is next.
        piece: game.turn || !game.terms.opening ? game.nextStone : null,
        ...(step?.piece && { piece: step.piece }),
        headline,
        detail:
            [
                // Beside the button that confirms a move, a phone has no room for the step.
                (aimed && step ? '' : step?.detail) ??
                    (game.turn?.stone &&
                        t('status.opening', { side: sideName(game.terms, game.nextStone) })),
                remark(game) || (aimed && t('status.tapAgain')),
            ]
                .filter(Boolean)
                .join(' ') ||
            // Whoever came by a link may not know the rule.
            (last && game.moves.length > 1 ? movePhrase(game, last) : ruleSummary(game.terms)),
        buttons: [
            aimed && button(t('action.place', { cell: aimed }), () => board.submit(aimed), PRIMARY),
            ...(aimed ? [] : (step?.buttons ?? [])),
            !aimed && mayClaim(game) && button(t('action.claim'), () => session.act('claim')),
            !aimed &&
                game.you &&
                game.players[game.you].offer &&
                button(t('cancel'), () => session.act('cancel')),
        ],
    };
}

/** @param {GameView} view @param {Game} game */
function studyButton({ session }, game) {
    const study = () => load(import('../study/entry.js'), (it) => it.studyGame(session, game));
    return HAS_WASM && game.outcome && game.moves.length > 0 && button(t('study.title'), study);
}

/** @param {GameView} view @param {Game} game */
export function status(view, game) {
    const {
        kind,
        headline,
        detail,
        buttons = [],
        piece,
    } = game.outcome ? result(view, game) : (question(view, game) ?? progress(view, game));
    // A button that comes to mean something else is a new button, and takes no half-made click.
    return html(
        'div',
        { class: classes('card status', kind), 'data-key': kind },
        html(
            'div',
            {},
            piece && pieceIcon(piece, game.terms),
            html('div', {}, html('h2', {}, headline), html('p', {}, detail)),
        ),
        html(
            'div',
            { class: 'buttons' },
            buttons,
            studyButton(view, game),
            slowGames?.nextButton(game),
        ),
    );
}
