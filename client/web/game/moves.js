/** The list of moves, with the buttons that step through it. */
import { classes, html } from '../ui/dom.js';
import { sideName, termsPhrase, usesMarks } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { iconButton } from '../ui/widgets.js';
import { showHelp } from './help.js';
import { pieceIcon } from './picture.js';
import { copyGameLink, showSaving } from './sharing.js';

/** @import { Game } from '../model/game.js' */
/** @import { GameView } from './view.js' */

/** @param {GameView} view @param {Game} game */
export function moves(view, game) {
    const count = game.moves.length;
    const shown = view.shownMoves ?? count;
    const marks = usesMarks(game.terms);
    /** @param {'first' | 'previous' | 'next' | 'last'} name @param {number} to */
    const step = (name, to) =>
        iconButton(name, t(`moves.${name}`), () => view.showMoves(to), {
            'aria-disabled': to === shown || to < 0 || to > count,
        });
    return [
        html(
            'header',
            {},
            html('h2', {}, termsPhrase(game.terms)),
            iconButton('help', t('help.title'), () => showHelp(game.terms)),
            !view.session.isLocal && iconButton('link', t('share.game'), () => copyGameLink(game)),
            iconButton('save', t('save.title'), () => showSaving(view.session, game)),
        ),
        html(
            'ol',
            { tabindex: 0, 'aria-label': t('moves.title'), 'data-empty': t('moves.none') },
            game.moves.map(({ cell, side }, index) =>
                html(
                    'li',
                    {
                        class: classes(index + 1 === shown && 'current'),
                        onclick: () => view.showMoves(index + 1),
                    },
                    pieceIcon(side, marks),
                    html('span', { class: 'unseen' }, `${sideName(game.terms, side)} `),
                    cell,
                ),
            ),
        ),
        html(
            'footer',
            { class: classes(shown < count && 'behind') },
            step('first', 0),
            step('previous', shown - 1),
            step('next', shown + 1),
            step('last', count),
        ),
    ];
}
