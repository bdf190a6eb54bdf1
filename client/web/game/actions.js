/** The row of things that a player can ask for. */
import { html } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { t } from '../ui/text.js';
import { button, closeDialog, openDialog } from '../ui/widgets.js';

/** @import { Game } from '../model/game.js' */
/** @import { Session } from '../model/session.js' */
/** @import { GameView } from './view.js' */

/** @param {Session} session @param {Game} game */
function confirmResigning(session, game) {
    openDialog(
        t('resign.title'),
        html(
            'div',
            { class: 'buttons' },
            button(t('resign.playOn'), closeDialog),
            button(
                t('action.resign'),
                () => {
                    closeDialog();
                    session.command(['resign', `game=${game.id}`]);
                },
                { class: 'button danger' },
            ),
        ),
    );
}

/**
 * On a server these are offers; on this device they act at once.
 * @param {GameView} view @param {Game} game
 */
export function actions({ session, family }, game) {
    if (game !== session.atBoard || (game.outcome && !session.isLocal)) return null;
    const isOver = Boolean(game.outcome);
    const canTakeBack = session.isLocal || (game.you && game.players[game.you].acted);
    /** @param {'undo' | 'restart' | 'draw' | 'hint' | 'resign'} verb @param {boolean} disabled */
    const action = (verb, disabled) =>
        button(
            [icon(verb), t(`action.${verb}`)],
            () => (verb === 'resign' ? confirmResigning(session, game) : session.act(verb)),
            { class: 'action', disabled },
        );
    return html(
        'div',
        { class: 'card actions' },
        !game.terms.rated &&
            !game.fixture.tournament && [action('undo', !canTakeBack), action('restart', false)],
        session.isLocal && action('hint', !game.turn),
        family.guide?.action?.(session, game),
        !(session.isLocal && game.you) && action('draw', isOver),
        action('resign', isOver),
    );
}
