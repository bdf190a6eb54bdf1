/**
 * Telling the player what has just happened: in sound, to a screen reader, and in passing notes.
 */
import { asSide } from '../model/game.js';
import { items } from '../model/line.js';
import { byId, html } from './dom.js';
import { familyOf } from './features.js';
import {
    isChampionship,
    movePhrase,
    nameAt,
    playerName,
    refusalPhrase,
    resultPhrases,
    sideName,
    termsPhrase,
} from './phrases.js';
import { playSound } from './sound.js';
import { lookUp, t } from './text.js';

/** @import { Game } from '../model/game.js' */
/** @import { Line } from '../model/line.js' */
/** @import { News } from '../model/session.js' */

const NOTE_MS = 5000;
const ANNOUNCEMENTS_KEPT = 8;

/** For screen readers alone. @param {string} text */
export function announce(text) {
    const log = byId('announcements');
    log.append(html('p', {}, text));
    if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstChild?.remove();
}

/** Shows a few words for a while, to the eye alone. @param {string} text */
export function flash(text, ms = NOTE_MS) {
    const element = html('p', { class: 'note' }, text);
    byId('notes').replaceChildren(element);
    setTimeout(() => element.remove(), ms);
}

/** For everyone. @param {string} text */
export function note(text, ms = NOTE_MS) {
    flash(text, ms);
    announce(text);
}

/** @param {Line} line @param {Game} game */
function tellOfGame({ verb, words: [, first, second, third], fields, text }, game) {
    const side = asSide(first);
    const name = side ? nameAt(game, side) : '';
    const isOthers = side !== game.you;
    switch (verb) {
        case 'start':
            playSound('call');
            announce(
                `${t('versus', { o: nameAt(game, 'o'), x: nameAt(game, 'x') })}, ${termsPhrase(
                    game.terms,
                )}`,
            );
            if (game.you) announce(t('news.youAre', { side: sideName(game.terms, game.you) }));
            break;
        case 'moved':
            playSound('stone');
            announce(
                movePhrase(game, {
                    side: asSide(second) ?? 'o',
                    cell: third,
                    captured: items(fields.captured),
                }),
            );
            break;
        case 'turn':
            if (game.you) playSound('turn');
            announce(
                game.you
                    ? t('status.yourTurn')
                    : t('status.turnOf', { name: nameAt(game, game.next ?? 'o') }),
            );
            if (isChampionship(game.terms)) break;
            if (fields.options) announce(t('status.choose'));
            else if (fields.stone)
                announce(t('status.opening', { side: sideName(game.terms, game.nextStone) }));
            break;
        case 'sides':
            note(t('news.sides', { name: nameAt(game, 'o'), side: sideName(game.terms, 'o') }));
            break;
        case 'chose':
            note(t('news.more', { name }));
            break;
        case 'undone':
            announce(t('news.undone', { number: Number(first) + 1 }));
            break;
        case 'over':
            playSound('over');
            announce(Object.values(resultPhrases(game)).join('. '));
            break;
        case 'offer':
            if (isOthers && game.you) playSound('call');
            if (isOthers) announce(lookUp(`offer.${second}`, { name }) ?? '');
            break;
        case 'declined':
            if (isOthers && game.you) note(t('news.declined', { name }));
            break;
        case 'gone':
        case 'back':
            announce(t(`news.${verb}`, { name }));
            break;
        case 'hint':
            note(
                t('news.hint', {
                    advice:
                        first === 'move'
                            ? second
                            : (lookUp(`choose.${second}`) ??
                              sideName(game.terms, asSide(second) ?? 'o')),
                }),
            );
            break;
        case 'said':
            announce(`${playerName(first)}: ${text}`);
            break;
    }
}

/** @param {News} news */
export function tell(news) {
    if ('refusal' in news) note(refusalPhrase(news.refusal));
    else if (news.game) {
        const { line, game } = news;
        if (!familyOf(game.terms)?.tell?.(line, game)) tellOfGame(line, game);
    } else if (news.line.verb === 'notice')
        note(t('news.notice', { text: news.line.text }), 4 * NOTE_MS);
    else if (news.line.verb === 'challenge') playSound('call');
}
