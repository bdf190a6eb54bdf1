/** The ways to begin a study: a file, pasted text, or an empty board. */
import { fieldWords } from '../model/line.js';
import { ruleChoices, termsOf } from '../screens/setup.js';
import { html } from '../ui/dom.js';
import { refusalPhrase, ruleOf } from '../ui/phrases.js';
import { go } from '../ui/route.js';
import { t } from '../ui/text.js';
import { closeDialog, field, form, formFields, openDialog, submit } from '../ui/widgets.js';
import { textArea } from './dialogs.js';
import { openFile } from './file.js';
import { studies } from './kept.js';
import { Tree } from './tree.js';

/** @import { Fields } from '../model/line.js' */

/** Safari forgets an input that nothing holds, even while its dialog is open. */
const input = html('input', { type: 'file' });

/** Any file may be picked: its format is told from its bytes, and phones hide unknown endings. */
export function pickFile() {
    input.value = '';
    input.onchange = () => input.files?.[0] && openFile(input.files[0]);
    input.click();
}

export function showPaste(pasted = '') {
    const area = textArea(t('paste.label'), pasted, 'h8 i9 g7 …');
    /** @param {Fields} fields */
    const open = ({ text = '' }) => {
        if (!text.trim()) return t('paste.empty');
        closeDialog();
        openFile(new Blob([text]));
        return '';
    };
    openDialog(t('paste.title'), form(open, area, submit(t('home.open'))));
    area.focus();
}

/** @param {Fields} fields */
async function startBoard(fields) {
    const tree = await Tree.load().catch(() => null);
    if (!tree) return t('error.no-study');
    const { error, text } = tree.ask(['new', ...fieldWords(termsOf(fields))].join(' '));
    if (error) return refusalPhrase({ verb: 'play', error, text, fields: {}, lines: [] });
    go({
        study: studies.add({ sgf: tree.save() }),
        setup: fields.then === 'setup' ? '' : undefined,
    });
    return '';
}

export function showNewBoard() {
    const size = field(t('setup.size'), { name: 'size' });
    const k = field(t('setup.k'), { name: 'k', inputmode: 'numeric' });
    const element = form(
        startBoard,
        [ruleChoices('gomoku'), html('div', { class: 'fields' }, size, k)],
        [
            submit(t('board.moves')),
            submit(t('board.stones'), { class: 'button', name: 'then', value: 'setup' }),
        ],
    );
    const showRule = () => {
        const rule = ruleOf(formFields(element));
        Object.assign(element.size, { placeholder: rule?.size, value: '' });
        Object.assign(element.k, { placeholder: rule?.k, value: '' });
        k.hidden = !rule?.kIsFree;
    };
    element.onchange = ({ target }) => Reflect.get(target ?? {}, 'name') === 'rule' && showRule();
    showRule();
    openDialog(t('board.title'), element);
}
