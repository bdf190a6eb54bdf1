/** Using code that is fetched only when it is needed. */
import { html } from './dom.js';
import { t } from './text.js';
import { button, openDialog, PRIMARY } from './widgets.js';

/** @template M @param {Promise<M>} importing @param {(module: M) => unknown} use */
export function load(importing, use) {
    // Browsers remember a failed import, so only a reload can try again.
    importing.then(use, () =>
        openDialog(
            t('connection.ended'),
            html('p', {}, t('connection.noFiles')),
            html(
                'div',
                { class: 'buttons' },
                button(t('retry'), () => location.reload(), PRIMARY),
            ),
        ),
    );
}
