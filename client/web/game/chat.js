/** Talk at a game on the server. */
import { online } from '../model/online.js';
import { classes, html } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { playerName } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { iconButton } from '../ui/widgets.js';

/** @import { Game } from '../model/game.js' */

/**
 * What was typed stays in its box until the server has taken it.
 * @param {SubmitEvent} event @param {Game} game
 */
async function say(event, game) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (
        /** @type {Element} */ (event.target).querySelector('input')
    );
    const text = input.value;
    if (!text.trim()) return;
    input.value = '';
    if ((await online.command(['say', `game=${game.id}`], text)).error)
        input.value = text + input.value;
}

/** @param {Game} game */
export function chat(game) {
    const isClosed = !game.you && Boolean(game.outcome);
    return [
        html(
            'ul',
            { tabindex: 0, 'aria-label': t('chat.title') },
            game.chat.map(({ name, text }) =>
                html(
                    'li',
                    { class: classes(name === online.identity.name && 'own') },
                    html('bdi', { class: 'name' }, playerName(name)),
                    ' ',
                    html('bdi', {}, text),
                ),
            ),
        ),
        html(
            'form',
            { onsubmit: (/** @type {SubmitEvent} */ event) => void say(event, game) },
            html('input', {
                'aria-label': t('chat.say'),
                placeholder: t(game.you ? 'chat.say' : 'chat.watchers'),
                maxlength: 500,
                autocomplete: 'off',
                enterkeyhint: 'send',
                disabled: isClosed,
            }),
            html(
                'button',
                { class: 'icon-button', 'aria-label': t('chat.send'), disabled: isClosed },
                icon('send'),
            ),
            game.you &&
                iconButton('mute', t('chat.mute'), () => online.setMuted(!online.muted), {
                    'aria-pressed': online.muted,
                }),
        ),
    ];
}
