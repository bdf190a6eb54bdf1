/** Telling a tournament's player of what brings no game with it, on whatever screen they are. */
import { online } from '../model/online.js';
import { note } from '../ui/news.js';
import { playSound } from '../ui/sound.js';
import { lookUp, t } from '../ui/text.js';

/** @import { Line } from '../model/line.js' */

const NOTE_MS = 10000;

/** @param {Line} line */
export function tell({ verb, words: [id, second], fields }) {
    if (verb === 'paired' && fields.busy) {
        playSound('call');
        note(t('news.busy', { round: second, seconds: fields.noshow }), 2 * NOTE_MS);
    } else if (verb === 'unpaired') {
        note(t('news.bye', { round: second }), NOTE_MS);
    } else if (verb === 'dropped') {
        note(lookUp(`news.dropped.${second}`) ?? t('news.dropped.removed'), NOTE_MS);
    } else if (
        verb === 'finished' &&
        online.find(online.visit?.fields.game)?.fixture.tournament === id
    ) {
        note(t('news.finished'), NOTE_MS);
    }
}
