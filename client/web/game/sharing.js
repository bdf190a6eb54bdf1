/** Taking a game elsewhere: as a file, or as a link. */
import { fieldWords } from '../model/line.js';
import { html } from '../ui/dom.js';
import { copyLink, linkTo } from '../ui/links.js';
import { gameRoute } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, closeDialog, openDialog } from '../ui/widgets.js';

/** @import { Game } from '../model/game.js' */
/** @import { Session } from '../model/session.js' */

const FORMATS = /** @type {const} */ ([
    ['sgf', 'sgf'],
    ['psq', 'psq'],
    ['moves', 'txt'],
]);

/** @param {Game} game */
export const copyGameLink = (game) => copyLink(linkTo(gameRoute(game)));

/** @param {Session} session @param {Game} game @param {string} format @param {string} extension */
async function save(session, game, format, extension) {
    closeDialog();
    const reply = await session.command([
        'record',
        game.id,
        format,
        ...fieldWords({ room: game.room }),
    ]);
    if (reply.error) return;
    const file = new Blob(
        reply.lines.map(({ text }) => `${text}\n`),
        { type: 'application/octet-stream' },
    );
    const { o, x } = game.players;
    const link = html('a', {
        href: URL.createObjectURL(file),
        download: `${game.terms.rule}-${o.name}-${x.name}-${game.id}.${extension}`,
    });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** @param {Session} session @param {Game} game */
export function showSaving(session, game) {
    openDialog(
        t('save.title'),
        html(
            'div',
            { class: 'stack' },
            FORMATS.map(([format, extension]) =>
                button(t(`save.${format}`), () => save(session, game, format, extension)),
            ),
        ),
    );
}
