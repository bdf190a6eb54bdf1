/** Terms, results and refusals in words. */
import { CHAMPIONSHIP_OPENINGS, RULES } from '../built.js';
import { asSide, other } from '../model/game.js';
import { lookUp, t } from './text.js';

/** @import { Game, Move, Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Reply } from '../model/session.js' */

/** @param {Fields} terms */
export const ruleOf = (terms) => RULES.find(({ name }) => name === terms.rule);

/** `stone`, `disc`, or `mark` for O and X. @param {Fields} terms */
export const piecesOf = (terms) => ruleOf(terms)?.pieces ?? 'stone';

/** @param {Fields} terms */
export const usesMarks = (terms) => piecesOf(terms) === 'mark';

/** @param {Fields} terms */
export const isChampionship = ({ opening = '' }) => CHAMPIONSHIP_OPENINGS.includes(opening);

/** @param {Fields} terms */
export const ruleSummary = (terms) =>
    lookUp(`rule.${terms.rule}.about`, { k: terms.k || ruleOf(terms)?.k });

/** @param {string} [rule] */
export const ruleName = (rule = '') => lookUp(`rule.${rule}`) ?? rule;

/** Black or white, red or yellow, O or X. @param {Fields} terms @param {Side} side */
export const sideName = (terms, side) =>
    usesMarks(terms)
        ? side.toUpperCase()
        : t(`${piecesOf(terms) === 'disc' ? 'disc' : 'side'}.${side}`);

/** @param {string} [name] */
export const playerName = (name = '') => (name === 'computer' ? t('player.computer') : name);

/**
 * On this device, the names that stand for a role are translated.
 * @param {Game} game @param {Side} side
 */
export function nameAt(game, side) {
    const { name } = game.players[side];
    return (game.isLocal && lookUp(`player.${name}`)) || playerName(name);
}

/** @param {Game} game @param {Move} move */
export const movePhrase = (game, { side, cell, captured = [] }) =>
    t(captured.length ? 'news.captured' : cell ? 'news.moved' : 'news.passed', {
        side: sideName(game.terms, side),
        cell,
        cells: captured.join(', '),
    });

/** "Renju · 5+3 · Swap2", leaving out what is usual for the rule. @param {Fields} terms */
export function termsPhrase(terms) {
    const rule = ruleOf(terms);
    const { k, clock, permove, days, opening, rated, bot } = terms;
    const size = terms.size?.replace(/^\d+$/, '$&x$&');
    return [
        terms.rule ? ruleName(terms.rule) : t('terms.anyRule'),
        size !== rule?.size && size?.replace('x', '×'),
        k && k !== rule?.k && t('terms.k', { k }),
        clock,
        permove && t('terms.permove', { seconds: permove }),
        days && t(days === '1' ? 'terms.day' : 'terms.days', { days }),
        opening && (lookUp(`opening.${opening}`) ?? opening),
        terms.fouls === 'lose' && t('terms.foulsLose'),
        terms.handicap && t('terms.handicap', { count: terms.handicap }),
        rated === 'yes' && t('terms.rated'),
        bot && t('terms.level', { level: bot }),
    ]
        .filter(Boolean)
        .join(' · ');
}

/** Who won, and why. @param {Game} game */
export function resultPhrases(game) {
    const { result, reason, foul } = game.outcome ?? {};
    const winner = asSide(result);
    let headline = t(result === 'draw' ? 'result.draw' : 'result.void');
    if (winner)
        headline = t(winner === game.you ? 'result.youWin' : 'result.wins', {
            name: nameAt(game, winner),
        });
    const loser = winner ? nameAt(game, other(winner)) : '';
    const values = { loser, k: game.terms.k, cell: game.moves.at(-1)?.cell };
    const why = lookUp(`reason.${foul}`, values) ?? lookUp(`reason.${reason}`, values) ?? '';
    return { headline, why };
}

/**
 * The server's own sentence, which is English, is added where the code alone says too little.
 * @param {Reply} reply
 */
export function refusalPhrase({ verb, error, text }) {
    const kind = error === 'forbidden' ? text.split(':')[0] : verb;
    return (
        lookUp(`error.${error}.${kind}`) ??
        lookUp(`error.${error}`, { text }) ??
        t('error.other', { text: text || error })
    );
}

/** A slow game's has no seconds until its last hour. @param {number} ms @param {Fields} terms */
export function clockFace(ms, { days }) {
    if (ms < 10000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
    const seconds = Math.floor(ms / 1000);
    const hours = Math.floor(seconds / 3600);
    if (hours >= 24) return t('clock.days', { days: Math.floor(hours / 24), hours: hours % 24 });
    const minutes = Math.floor(seconds / 60) % 60;
    if (days && hours) return t('clock.hours', { hours, minutes });
    const parts = [hours, minutes, seconds % 60];
    return parts
        .slice(parts[0] ? 0 : 1)
        .map((part, index) => String(part).padStart(index ? 2 : 1, '0'))
        .join(':');
}
