/** The dialogs of an open study. */
import { LEVELS } from '../built.js';
import { saveFile } from '../game/sharing.js';
import { asSide, SIDES } from '../model/game.js';
import { Stored } from '../model/storage.js';
import { html } from '../ui/dom.js';
import { sideName } from '../ui/phrases.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, choices, closeDialog, form, openDialog, submit } from '../ui/widgets.js';
import { stepName } from './phrases.js';

/** @import { Study } from './study.js' */
/** @import { TreeNode } from './tree.js' */

export const options = new Stored('study', { numbers: false, level: '3' });

/** @param {string} label @param {string} value @param {string} [placeholder] */
export const textArea = (label, value, placeholder) =>
    html('textarea', { name: 'text', rows: 6, 'aria-label': label, placeholder }, value);

/** @param {Study} study */
export function saveStudy({ tree, kept }) {
    const { rule, o, x } = tree.about;
    const name = kept.name?.replace(/\.\w+$/, '') || [rule, o, x].filter(Boolean).join('-');
    saveFile(`${name}.sgf`, [tree.save()]);
}

/** @param {Study} study @param {() => void} begun */
export function showPlayOn(study, begun) {
    const { terms, position } = study.tree;
    const levels = choices(
        t('setup.level'),
        'level',
        LEVELS.map((level) => [level, level]),
        options.get().level,
    );
    const sides = choices(
        t('setup.side'),
        'side',
        SIDES.map((side) => [side, sideName(terms, side)]),
        position.actor,
    );
    const element = form(
        ({ against, level = '', side }) => {
            options.update({ level });
            closeDialog();
            study.playOn(against === 'friend' ? '' : level, asSide(side) ?? 'o');
            begun();
        },
        [
            choices(
                t('play.against'),
                'against',
                [
                    ['computer', t('player.computer')],
                    ['friend', t('play.friend')],
                ],
                'computer',
            ),
            levels,
            sides,
        ],
        submit(t('way.computer.start')),
    );
    element.onchange = () => (levels.hidden = sides.hidden = element.against.value === 'friend');
    openDialog(t('play.title'), element);
}

/** @param {Study} study */
export function showComment(study) {
    const area = textArea(t('study.comment'), study.tree.position.comment ?? '');
    const keep = (/** @type {{text?: string}} */ { text = '' }) => {
        // Half of a surrogate pair can't be encoded.
        const whole = text.replace(/\r\n?/g, '\n').replace(/[\0\p{Cs}]/gu, '\ufffd');
        closeDialog();
        study.edit(`comment text=${encodeURIComponent(whole)}`);
    };
    openDialog(t('study.comment'), form(keep, area, submit(t('editor.done'))));
    area.focus();
}

/** @param {TreeNode} node @returns {boolean} */
const isOnMainLine = (node) =>
    !node.parent || (node.parent.children[0] === node && isOnMainLine(node.parent));

/** @param {Study} study */
function confirmDeleting(study) {
    const { node, terms } = study.tree;
    const remove = () => {
        closeDialog();
        study.edit('delete');
    };
    if (!node.children.length && !study.tree.position.comment) return remove();
    return openDialog(
        t('study.deleteTitle', { move: stepName(terms, node) }),
        html(
            'div',
            { class: 'buttons' },
            button(t('cancel'), closeDialog),
            button(t('study.remove'), remove, { class: 'button danger' }),
        ),
    );
}

const KEYS = /** @type {const} */ ([
    [', .', 'help.step'],
    ['[ ]', 'study.keys.variations'],
    ['{ }', 'study.keys.ends'],
    ['← ↑ ↓ →', 'study.keys.arrows'],
]);

/** @param {Study} study */
export function showMore(study) {
    const { node } = study.tree;
    const { numbers } = options.get();
    /** @param {string} label @param {() => unknown} action */
    const item = (label, action, disabled = false) =>
        button(
            label,
            () => {
                closeDialog();
                action();
                redraw();
            },
            { disabled },
        );
    openDialog(
        t('study.more'),
        html(
            'div',
            { class: 'stack' },
            item(t('study.promote'), () => study.edit('promote'), isOnMainLine(node)),
            item(t('study.delete'), () => confirmDeleting(study), !node.parent),
            item(t(numbers ? 'study.hideNumbers' : 'study.showNumbers'), () =>
                options.update({ numbers: !numbers }),
            ),
        ),
        html(
            'dl',
            { class: 'keys study-keys' },
            KEYS.map(([keys, meaning]) => [
                html(
                    'dt',
                    {},
                    keys.split(' ').map((key) => html('kbd', {}, key)),
                ),
                html('dd', {}, t(meaning)),
            ]),
        ),
    );
}
