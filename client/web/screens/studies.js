/** #studies: the ways to begin a study, and those that this browser keeps. */
import { listenForPaste } from '../study/file.js';
import { studyIcon } from '../study/icons.js';
import { MAX_KEPT, studies } from '../study/kept.js';
import { aboutPhrase, studyTitle } from '../study/phrases.js';
import { pickFile, showNewBoard, showPaste } from '../study/starts.js';
import { html, render } from '../ui/dom.js';
import { go, href } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, closeDialog, iconButton, openDialog } from '../ui/widgets.js';
import { listCard, wayLabel } from './parts.js';

/** @import { Kept } from '../study/kept.js' */
/** @import { Screen } from '../ui/screens.js' */

const STARTS = /** @type {const} */ ([
    ['file', 'folder', pickFile],
    ['paste', 'paste', showPaste],
    ['board', 'stones', showNewBoard],
    ['puzzles', 'hint', () => go({ puzzles: '' })],
]);

/** Only the player's own work can't be had again. @param {Kept} study @param {string} title */
function confirmRemoving({ id, isChanged }, title) {
    const remove = () => {
        closeDialog();
        studies.remove(id);
        redraw();
    };
    if (!isChanged) return remove();
    return openDialog(
        t('studies.removeTitle', { title }),
        html(
            'div',
            { class: 'buttons' },
            button(t('cancel'), closeDialog),
            button(t('study.remove'), remove, { class: 'button danger' }),
        ),
    );
}

/** @param {Kept} study */
function keptRow(study) {
    const { id, about = {}, name, isChanged } = study;
    const title = studyTitle(about, name);
    const detail = [about.rule && aboutPhrase(about), isChanged && t('studies.changed')];
    return html(
        'li',
        { class: 'kept', 'data-key': id },
        html(
            'a',
            { class: 'row', href: href({ study: id }) },
            html(
                'span',
                {},
                html('b', {}, title),
                html('small', {}, detail.filter(Boolean).join(' · ')),
            ),
        ),
        iconButton('close', t('studies.remove', { title }), () => confirmRemoving(study, title)),
    );
}

/** @returns {Screen} */
export function open() {
    const element = html('div', { class: 'page studies' });
    const title = () => t('study.title');
    return {
        element,
        title,
        isLocal: true,
        leave: listenForPaste(),
        draw() {
            const kept = studies.all();
            render(
                element,
                html('header', {}, html('h1', {}, title()), html('p', {}, t('studies.about'))),
                html(
                    'div',
                    { class: 'starts' },
                    STARTS.map(([name, picture, action]) =>
                        button(
                            wayLabel(studyIcon(picture), t(`${name}.title`), t(`${name}.about`)),
                            action,
                            { class: 'way' },
                        ),
                    ),
                ),
                listCard(t('studies.kept'), null, kept.map(keptRow)),
                kept.length > 0 &&
                    html('p', { class: 'about' }, t('studies.room', { count: MAX_KEPT })),
            );
        },
    };
}
