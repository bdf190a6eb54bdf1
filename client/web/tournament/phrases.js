/** A tournament in words. */
import { clockFace, termsPhrase } from '../ui/phrases.js';
import { lookUp, t } from '../ui/text.js';

/** @import { Fields } from '../model/line.js' */

/** The protocol's title is one word, so spaces travel as `_`. @param {{title?: string}} info */
export const titleOf = ({ title = '' }) => title.replaceAll('_', ' ');

/** @param {Fields} info */
export const formatPhrase = (info) =>
    `${lookUp(`system.${info.system}`) ?? info.system} · ${termsPhrase(info)}`;

/** Where it stands. @param {Fields} info */
export function stagePhrase({ status, round, rounds, starts, reason }, nextRoundAt = 0) {
    const seconds = Math.ceil((nextRoundAt - Date.now()) / 1000);
    if (seconds > 0)
        return t('stage.pause', {
            round: Number(round) + 1,
            time: clockFace(1000 * seconds, {}).replace(/\.0$/, ''),
        });
    if (status === 'running') return t('stage.running', { round, rounds });
    if (status === 'open' && starts)
        return t('stage.starts', {
            time: new Date(starts).toLocaleString(document.documentElement.lang, {
                dateStyle: 'medium',
                timeStyle: 'short',
            }),
        });
    return lookUp(`stage.${reason ?? status}`) ?? t('stage.finished');
}

/** 2.5 as 2½. @param {string} [points] */
export const pointsPhrase = (points = '') => points.replace(/^0\.5$|\.5$/, '½');

/**
 * What a player got from a pairing, as a crosstable writes it; '' while it is being played.
 * @param {Fields} pairing @param {string} [name]
 */
export function scoreOf({ o, bye, points, result, forfeit }, name) {
    if (bye) return pointsPhrase(points);
    if (!result) return '';
    if (result === 'draw') return '½';
    const hasWon = result === (name === o ? 'o' : 'x');
    if (forfeit) return hasWon ? '+' : '−';
    return hasWon ? '1' : '0';
}

/** Such as `1 : 0`. @param {Fields} pairing */
export const resultPhrase = (pairing) =>
    pairing.result ? `${scoreOf(pairing, pairing.o)} : ${scoreOf(pairing, pairing.x)}` : '';
