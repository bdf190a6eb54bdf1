/** Buttons, fields and dialogs. */
import { byId, html, render } from './dom.js';
import { icon } from './icons.js';
import { t } from './text.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Attributes, Child } from './dom.js' */
/** @import { IconName } from './icons.js' */

/** @param {Child} label @param {() => unknown} action @param {Attributes} [attributes] */
export const button = (label, action, attributes) =>
    html(
        'button',
        { type: 'button', class: 'button', onclick: () => void action(), ...attributes },
        label,
    );

export const PRIMARY = { class: 'button primary' };

/**
 * @param {IconName} name @param {string} label @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export const iconButton = (name, label, action, attributes) =>
    button(icon(name), action, {
        class: 'icon-button',
        'aria-label': label,
        title: label,
        ...attributes,
    });

/** @param {string} label @param {Attributes} attributes */
export const field = (label, attributes) =>
    html(
        'label',
        { class: 'field' },
        html('span', {}, label),
        html('input', {
            autocapitalize: 'none',
            autocomplete: 'off',
            spellcheck: 'false',
            ...attributes,
        }),
    );

/**
 * Radio buttons, drawn as a row of chips.
 * @param {string} legend @param {string} name @param {[string, Child][]} options
 * @param {string} [chosen]
 */
export const choices = (legend, name, options, chosen = '') =>
    html(
        'fieldset',
        { class: `choices for-${name}` },
        html('legend', {}, legend),
        html(
            'div',
            {},
            options.map(([value, label]) =>
                html(
                    'label',
                    {},
                    html('input', { type: 'radio', name, value, checked: value === chosen }),
                    html('span', {}, label),
                ),
            ),
        ),
    );

/** @param {HTMLFormElement} form */
export const formFields = (form) => /** @type {Fields} */ (Object.fromEntries(new FormData(form)));

/**
 * A form whose action returns what went wrong, if anything.
 * @param {(fields: Fields) => Promise<string | void> | string | void} action
 * @param {Child} content @param {Child} buttons
 */
export function form(action, content, buttons) {
    const problem = html('p', { class: 'problem', role: 'alert' });
    const element = html('form', {}, content, html('div', { class: 'buttons' }, problem, buttons));
    element.addEventListener('submit', async (event) => {
        event.preventDefault();
        if (element.hasAttribute('aria-busy')) return;
        element.setAttribute('aria-busy', 'true');
        render(problem);
        const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
        render(problem, (await action({ ...formFields(element), [name]: value })) || '');
        element.removeAttribute('aria-busy');
    });
    return element;
}

/** @param {string} label @param {Attributes} [attributes] */
export const submit = (label, attributes) => html('button', { ...PRIMARY, ...attributes }, label);

const dialog = /** @type {HTMLDialogElement} */ (byId('dialog'));
dialog.addEventListener('pointerdown', ({ target }) => {
    if (target === dialog) dialog.close();
});

export const closeDialog = () => dialog.close();

/**
 * Shows the one dialog, in place of what it held.
 * @param {string} title @param {Child[]} content
 */
export function openDialog(title, ...content) {
    const heading = html('h2', { id: 'dialog-title', tabindex: -1 }, title);
    dialog.replaceChildren(
        html(
            'div',
            {},
            html('header', {}, heading, iconButton('close', t('close'), closeDialog)),
            content,
        ),
    );
    if (!dialog.open) dialog.showModal();
    heading.focus({ preventScroll: true });
    dialog.scrollTop = 0;
}
