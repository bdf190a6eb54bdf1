/** Nodes, scores and verdicts in words. */
import { asSide, other } from '../model/game.js';
import { items } from '../model/line.js';
import { refusal } from '../model/session.js';
import { note } from '../ui/news.js';
import { playerName, refusalPhrase, ruleName, sideName, termsPhrase } from '../ui/phrases.js';
import { lookUp, t } from '../ui/text.js';
import { isStone } from './tree.js';

/** @import { Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Answer } from './answer.js' */
/** @import { Point } from './review.js' */
/** @import { Tree, TreeNode } from './tree.js' */

/** Scores from which a side is a little ahead, and clearly. */
const SMALL_EDGE = 60;
const CLEAR_EDGE = 200;

export const SYMBOLS = { lost: '??', blunder: '??', missed: '×', mistake: '?' };

/** @param {Fields} about @param {string} [name] its file's */
export function studyTitle({ o, x }, name) {
    const shown = (/** @type {string} */ player = '?') =>
        lookUp(`player.${player}`) ?? playerName(player);
    return o || x ? t('versus', { o: shown(o), x: shown(x) }) : name || t('study.title');
}

/** "Renju · 1–0 · 2024-05-01" @param {Fields} about */
export function aboutPhrase(about) {
    const score = { o: '1–0', x: '0–1', draw: '½–½' }[about.result ?? ''];
    return [termsPhrase(about), score, about.event, about.date].filter(Boolean).join(' · ');
}

/**
 * What was done, in a word or two.
 * @param {Fields} terms @param {Pick<TreeNode, 'kind' | 'value'>} step
 */
export function stepName(terms, { kind, value }) {
    const side = asSide(value);
    if (kind === 'stone' || kind === 'illegal') return value;
    if (kind === 'choose' && !side) return t('choose.more');
    return lookUp(`node.${kind}`, { value: side ? sideName(terms, side) : value }) ?? kind;
}

/** @param {Fields} terms @param {Side} side @param {string} cell */
export const movePhraseIn = (terms, side, cell) =>
    t('news.moved', { side: sideName(terms, side), cell });

/** @param {Fields} terms @param {TreeNode} node */
export function nodePhrase(terms, node) {
    if (!isStone(node)) return t('study.sentence', { words: stepName(terms, node) });
    const move = movePhraseIn(terms, node.side, node.value);
    return `${node.number}. ${move}${node.kind === 'illegal' ? ` ${t('node.illegal')}` : ''}`;
}

/** The result on the board, or at the end of the main line the record's. @param {Tree} tree */
export function endPhrases({ about, position, terms, node, line }) {
    const isRecordsEnd =
        !node.children.length &&
        node.number === Number(about.moves) &&
        line.every((it) => !it.parent || it.parent.children[0] === it);
    const { result, reason } = position.result || !isRecordsEnd ? position : about;
    const winner = asSide(result);
    if (!winner && result !== 'draw') return null;
    const loser = winner ? sideName(terms, other(winner)) : '';
    return {
        headline: winner ? t('result.wins', { name: sideName(terms, winner) }) : t('result.draw'),
        why: lookUp(`reason.${reason}`, { loser, k: terms.k, cell: node.value }) ?? '',
    };
}

/** @param {Tree} tree */
export function endPhrase(tree) {
    const end = endPhrases(tree);
    return end && `${t('study.sentence', { words: end.headline })} ${end.why}`;
}

/** @param {Fields} terms @param {Fields} analysis */
export function scorePhrase(terms, { winner, within, score }) {
    const proved = asSide(winner);
    if (proved)
        return t(within === '1' ? 'score.winsNext' : 'score.wins', {
            side: sideName(terms, proved),
            count: within,
        });
    if (winner) return t('score.drawn');
    const size = Math.abs(Number(score));
    if (size < SMALL_EDGE) return t('score.even');
    return t(size < CLEAR_EDGE ? 'score.better' : 'score.ahead', {
        side: sideName(terms, Number(score) > 0 ? 'o' : 'x'),
    });
}

/** For a screen reader. @param {Fields} terms @param {Fields} analysis */
export const analysisPhrase = (terms, analysis) =>
    t('engine.summary', { score: scorePhrase(terms, analysis), cell: items(analysis.line)[0] });

/** The move that the engine would have made instead. @param {Point} point */
export const betterCell = ({ before }) => items(before?.fields.line)[0];

/** @param {Point} point */
export const betterPhrase = (point) =>
    t(point.fields.missed ? 'verdict.wonWith' : 'verdict.better', { cell: betterCell(point) });

/** For a move that is marked. @param {Point} point */
export const verdictPhrase = (point) =>
    `${t('study.sentence', { words: lookUp(`verdict.${point.mark}`) })} ${betterPhrase(point)}`;

/** Tells the player why a move was refused. Returns whether it was. @param {Answer} answer */
export function tellRefusal({ error, text }) {
    if (error) note(refusalPhrase({ ...refusal('move', error), text }));
    return Boolean(error);
}

/**
 * The reader's sentences point to the terminal's flags, where the page has fields.
 * @param {string} text
 */
const withoutFlags = (text) => text.replace(/ \(--[^)]*\)/g, '');

/** @param {string} text why the reader refused a game */
export const problemPhrase = (text) => t('file.refused', { text: withoutFlags(text) });

/** What the reader assumed. Only its commonest notes are translated. @param {string} text */
export function notePhrase(text) {
    const [, value, flag] =
        text.match(/^(?:no |the file is not UTF-8).* read as (\S+) \(--(\w+)/) ?? [];
    const assumed = flag === 'rule' ? ruleName(value) : value;
    return (
        lookUp(`file.assumed.${flag}`, { assumed }) ?? t('file.note', { text: withoutFlags(text) })
    );
}
