/** The ways into a study from the rest of the page. */
import { fieldWords } from '../model/line.js';
import { go } from '../ui/route.js';
import { studies } from './kept.js';

/** @import { Game } from '../model/game.js' */
/** @import { Session } from '../model/session.js' */

/** Opens a finished game at its end, and reviews it. @param {Session} session @param {Game} game */
export async function studyGame(session, game) {
    const { error, lines } = await session.command([
        'record',
        game.id,
        'sgf',
        ...fieldWords({ room: game.room }),
    ]);
    if (error) return;
    const sgf = lines.map(({ text }) => `${text}\n`).join('');
    const yours = game.you ?? (game.isLocal ? 'ox' : undefined);
    go({ study: studies.add({ sgf, yours }), review: '' });
}
