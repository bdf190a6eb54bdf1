/** What a study says beside its board: where the game stands, and what the engine makes of it. */

import { asSide } from '../model/game.js';
import { items } from '../model/line.js';
import { html } from '../ui/dom.js';
import { sideName } from '../ui/phrases.js';
import { go } from '../ui/route.js';
import { lookUp, t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { shownLine } from './notes.js';
import {
    betterCell,
    endPhrases,
    nodePhrase,
    scorePhrase,
    stepName,
    betterPhrase,
} from './phrases.js';
import { readStep } from './tree.js';
import { stoneLabel } from './variations.js';

/** @import { Status } from '../game/status.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Study } from './study.js' */

const spinner = () => html('span', { class: 'spinner' });

/** The acts that need no cell: sides to take, numbers to declare, a pass. @param {Study} study */
const optionButtons = (study) =>
    items(study.tree.position.options).map((act) => {
        const step = readStep(act);
        const name = stepName(study.tree.terms, step);
        return button(step.kind === 'declare' ? step.value : name, () => study.play([act]), {
            'aria-label': name,
            class: `button ${step.kind}-option`,
        });
    });

/** @param {Study} study @returns {Status} */
export function standing(study) {
    const { tree } = study;
    const { terms, position, node } = tree;
    const { playing } = study.kept;
    const end = playing && !tree.isOver ? null : endPhrases(tree);
    if (end) return { kind: 'result', headline: end.headline, detail: end.why };
    const point = markedPoint(study);
    if (point)
        return {
            kind: `marked ${point.mark}`,
            headline: lookUp(`verdict.${point.mark}`) ?? '',
            detail: `${node.number}. ${node.value}: ${betterPhrase(point)}`,
            piece: node.side,
            buttons: [
                button(t('verdict.show', { cell: betterCell(point) }), () =>
                    study.showBetter(point),
                ),
            ],
        };
    const name = sideName(terms, asSide(position.next) ?? 'o');
    const headline = lookUp(`due.${position.due}`) ?? t('status.turnOf', { name });
    const piece = asSide(position.due ? position.actor : position.next);
    const detail = node.parent ? nodePhrase(terms, node) : t('study.begin');
    if (!study.isComputersTurn)
        return {
            kind: playing ? 'yours' : '',
            headline: playing?.level && !position.due ? t('status.yourTurn') : headline,
            detail,
            piece,
            buttons: optionButtons(study),
        };
    if (study.opponent.hasFailed)
        return {
            kind: 'question',
            headline: t('status.noEngine'),
            buttons: [button(t('retry'), () => study.retryOpponent(), PRIMARY)],
        };
    const thinks = t('status.turnOf', { name: t('player.computer') });
    return { kind: 'waiting', headline: thinks, detail, piece };
}

/** Why nothing comes of asking the engine. @param {Study} study */
export function objection(study) {
    const isWanted = study.wantsEngine || study.isReviewing || study.isComputersTurn;
    if (!study.objection || !isWanted) return null;
    return html(
        'p',
        { class: 'part objection', role: 'status' },
        t(`objection.${study.objection}`),
    );
}

/** "+135" for o, whoever is to move. @param {Fields} analysis */
const signedScore = ({ score, winner }) =>
    !winner && html('small', {}, Number(score) > 0 ? `+${score}` : score?.replace('-', '−'));

/** @param {Study} study */
export function engine(study) {
    const { tree, analysis } = study;
    const { found } = analysis;
    if (!study.wantsEngine || study.objection || tree.isOver) return null;
    let words = t(analysis.isThinking ? 'engine.thinking' : 'engine.nothing');
    if (analysis.hasFailed) words = t('status.noEngine');
    const line = found ? shownLine(found) : [];
    const cells = line.map(({ cell }) => cell);
    return html(
        'section',
        { class: 'part engine', 'aria-label': t('engine.title'), 'data-key': 'engine' },
        html(
            'header',
            {},
            html('b', {}, found ? scorePhrase(tree.terms, found) : words),
            found && signedScore(found),
            html(
                'small',
                { class: 'depth' },
                found && !found.winner && t('engine.depth', { depth: found.depth }),
                analysis.isThinking && spinner(),
            ),
        ),
        html(
            'div',
            { class: 'foresight' },
            line.map(({ cell, side }, index) =>
                button(
                    [stoneLabel(tree.terms, index + 1, side), cell],
                    () => study.play(cells.slice(0, index + 1)),
                    {
                        class: 'step',
                        'data-key': cells.slice(0, index + 1).join(),
                        title: t(index ? 'engine.playTo' : 'action.place', { cell }),
                    },
                ),
            ),
        ),
    );
}

/** @param {Study} study */
function markedPoint({ objection, kept, review, tree }) {
    const point = review.at(tree.node.path);
    return point?.mark && !objection && !kept.playing ? point : null;
}

/** What the review says of the move that is shown, and the file's comment. @param {Study} study */
export function commentary(study) {
    const { comment, path } = study.tree.position;
    const point = markedPoint(study);
    const solve = () => {
        if (point) study.addPuzzle(point);
        go({ puzzle: point?.fields.id });
    };
    return [
        point &&
            html(
                'div',
                { class: 'judged' },
                html('p', {}, lookUp(`verdict.${point.mark}.about`)),
                point.fields.puzzle && button(t('verdict.solve'), solve),
            ),
        comment &&
            html('p', { class: 'comment', tabindex: 0, dir: 'auto', 'data-key': path }, comment),
    ];
}

/** The review's progress, and then the moves that it has marked. @param {Study} study */
export function moments(study) {
    const { review, tree } = study;
    if (review.hasFailed) return html('p', { class: 'about' }, t('status.noEngine'));
    if (review.progress < 100)
        return html(
            'p',
            { class: 'about' },
            spinner(),
            t('review.progress', { percent: review.progress }),
        );
    const marked = review.points.flatMap((point, number) =>
        point.mark ? { ...point, number } : [],
    );
    return [
        marked.map(({ path, mark, fields, number }) =>
            button(
                [
                    stoneLabel(tree.terms, number, asSide(fields.side) ?? 'o'),
                    html('span', { class: `verdict ${mark}` }, lookUp(`verdict.${mark}`)),
                ],
                () => study.go(path),
                { class: 'step', 'aria-current': path === tree.node.path && 'step' },
            ),
        ),
        !marked.length && html('p', { class: 'about' }, t('review.clean')),
        study.puzzleCount > 0 &&
            html(
                'a',
                { class: 'step again', href: '#puzzles' },
                t('review.puzzles', { count: study.puzzleCount }),
            ),
        study.hasLeftReview &&
            button(t('review.thisLine'), () => study.setReview(true), { class: 'step again' }),
    ];
}
