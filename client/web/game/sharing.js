/** Taking a game elsewhere: as a file, or as a link. */
import { fieldWords } from '../model/line.js';
import { html } from '../ui/dom.js';
import { copyLink, linkTo } from '../ui/links.js';
import { gameRoute } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, closeDialog, openDialog } from '../ui/widgets.js';

/** @import { Game } from '../model/game.js' */
/** @import { Reply, Session } from '../model/session.js' */

const FORMATS = /** @type {const} */ ([
    ['sgf', 'sgf'],
    ['psq', 'psq'],
    ['moves', 'txt'],
]);

/** @param {Game} game */
export const copyGameLink = (game) => copyLink(linkTo(gameRoute(game)));

/** @param {string} name @param {string[]} parts */
export function saveFile(name, parts) {
    const file = new Blob(parts, { type: 'application/octet-stream' });
    const link = html('a', { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Saves a reply's `record` lines. @param {string} name @param {Reply} reply */
export const download = (name, { lines }, prefix = '') =>
    saveFile(name, [prefix, ...lines.map(({ text }) => `${text}\n`)]);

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
    const { o, x } = game.players;
    download(`${game.terms.rule}-${o.name}-${x.name}-${game.id}.${extension}`, reply);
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
