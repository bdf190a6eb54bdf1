/** #study=ID: a study that this browser keeps. It starts with `&review` or `&setup` if asked. */
import { refusal } from '../model/session.js';
import { listenForPaste } from '../study/file.js';
import { studies } from '../study/kept.js';
import { Study } from '../study/study.js';
import { Tree } from '../study/tree.js';
import { StudyView } from '../study/view.js';
import { html } from '../ui/dom.js';
import { href } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { PRIMARY } from '../ui/widgets.js';
import { failure, loading } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const view = new StudyView();
    const leaving = new AbortController();
    const stopPasting = listenForPaste();
    let error = '';

    async function begin() {
        const kept = studies.find(route.study);
        const tree = await Tree.load();
        const { signal } = leaving;
        if (signal.aborted) return;
        if (!kept || tree.open(kept.sgf).error) {
            error = 'no-such-study';
            return;
        }
        if ('review' in route && kept.path === undefined) kept.path = tree.line.at(-1)?.path;
        view.study = new Study(tree, kept);
        if ('review' in route && tree.root.children.length) view.study.setReview(true);
        if ('setup' in route) {
            history.replaceState(history.state, '', href({ study: route.study }));
            view.edit();
        }
        addEventListener('keydown', (event) => view.onKey(event), { signal });
    }

    begin()
        .catch(() => (error = 'no-study'))
        .finally(redraw);
    return {
        element: view.table.element,
        isLocal: true,
        title: () => view.study?.title ?? t('study.title'),
        draw() {
            const others = html('a', { ...PRIMARY, href: '#studies' }, t('study.title'));
            if (view.study) view.draw(view.study);
            else view.table.drawMessage(error ? failure(refusal('', error), others) : loading());
        },
        leave() {
            leaving.abort();
            stopPasting();
            view.study?.leave();
        },
    };
}
