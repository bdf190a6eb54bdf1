/** #file: the games of the file in hand, and how it is read. */
import { RULES } from '../built.js';
import { refusal } from '../model/session.js';
import { inHand, listenForPaste, readFile } from '../study/file.js';
import { aboutPhrase, problemPhrase, studyTitle } from '../study/phrases.js';
import { pickFile, showPaste } from '../study/starts.js';
import { html, render } from '../ui/dom.js';
import { ruleName } from '../ui/phrases.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, field, PRIMARY } from '../ui/widgets.js';
import { failure, loading } from './parts.js';
import { tidyTerm } from './setup.js';

/** @import { GameFile } from '../study/file.js' */
/** @import { Screen } from '../ui/screens.js' */

const CHARSETS =
    'UTF-8 GB18030 Big5 Shift_JIS EUC-JP EUC-KR Windows-1250 Windows-1251 Windows-1252 Windows-1257 Windows-1258 KOI8-R';

const MORE_ROWS = 100;

/** With fewer games, the eye finds one sooner than a search. */
const SEARCHED_GAMES = 10;

/**
 * The numbers of the first games that have every word, and one more if there is one.
 * @param {GameFile} file
 */
function matches({ games, view: { search, rows } }) {
    const words = search.normalize('NFKC').toLowerCase().match(/\S+/g) ?? [];
    const found = [];
    for (let index = 0; index < games.length && found.length <= rows; index++) {
        const { o = '', x = '', event = '', date = '' } = games[index];
        const text = `${o} ${x} ${event} ${date}`.toLowerCase();
        if (words.every((word) => word === `${index + 1}` || text.includes(word)))
            found.push(index + 1);
    }
    return found;
}

/** @param {GameFile} file @param {number} number */
function gameRow(file, number) {
    const game = file.games[number - 1];
    const rank = html('span', { class: 'number' }, number);
    if (game.problem)
        return html(
            'li',
            { class: 'row', 'data-key': 'refused' },
            rank,
            html('small', {}, problemPhrase(game.problem)),
        );
    const detail = `${aboutPhrase(game)} · ${t('file.moves', { count: game.moves })}`;
    return html(
        'li',
        {},
        button(
            [
                rank,
                html(
                    'span',
                    {},
                    html('b', {}, studyTitle(game, t('file.game', { number }))),
                    html('small', {}, detail),
                ),
                file.opening === number && html('span', { class: 'spinner' }),
            ],
            () => file.open(number),
            { class: 'row' },
        ),
    );
}

/** @param {GameFile} file */
function gameList(file) {
    const { games, view } = file;
    if (games.length === 1 && games[0].problem)
        return html('p', { class: 'card problem', role: 'alert' }, problemPhrase(games[0].problem));
    const found = matches(file);
    const showMore = () => {
        view.rows += MORE_ROWS;
        redraw();
    };
    return html(
        'section',
        { class: 'card list' },
        found.length
            ? html(
                  'ul',
                  {},
                  found.slice(0, view.rows).map((number) => gameRow(file, number)),
              )
            : html('p', { class: 'empty' }, t(file.listed < 1 ? 'loading' : 'file.noMatch')),
        found.length > view.rows && button(t('more'), showMore),
    );
}

/** @param {GameFile} file @param {'rule' | 'charset'} key @param {string[][]} options */
function hintChoice({ blob, name, hints }, key, options) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
        readFile(blob, name, { ...hints, [key]: target.value });
    return html(
        'label',
        { class: 'field' },
        html('span', {}, t(key === 'rule' ? 'setup.rule' : 'file.charset')),
        html(
            'select',
            { onchange },
            [['', t('settings.auto')], ...options].map(([value, words]) =>
                html('option', { value, selected: value === (hints[key] ?? '') }, words),
            ),
        ),
    );
}

/** @param {GameFile} file */
function sizeField({ blob, name, hints }) {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
        readFile(blob, name, { ...hints, size: tidyTerm(target.value) });
    return field(t('setup.size'), { value: hints.size, placeholder: t('settings.auto'), onchange });
}

/** @param {GameFile} file */
function searchField({ view }) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
        view.search = target.value;
        redraw();
    };
    const label = t('file.search');
    return html('input', {
        type: 'search',
        value: view.search,
        placeholder: label,
        'aria-label': label,
        oninput,
    });
}

/** @param {GameFile} file */
function page(file) {
    const count = file.games.length.toLocaleString(document.documentElement.lang);
    const percent = Math.floor(100 * file.listed);
    const progress = t(file.listed < 1 ? 'file.reading' : 'file.games', { count, percent });
    return [
        html(
            'header',
            {},
            html('h1', {}, file.name || t('file.pasted')),
            file.games.length !== 1 && html('p', {}, progress),
        ),
        html(
            'fieldset',
            { class: 'hints', 'data-key': `${file.name} ${file.blob.size}` },
            html('legend', {}, t('file.hints')),
            hintChoice(
                file,
                'rule',
                RULES.map(({ name }) => [name, ruleName(name)]),
            ),
            sizeField(file),
            file.name &&
                hintChoice(
                    file,
                    'charset',
                    CHARSETS.split(' ').map((name) => [name, name]),
                ),
        ),
        file.games.length > SEARCHED_GAMES && searchField(file),
        gameList(file),
        html(
            'div',
            { class: 'buttons' },
            button(t('file.another'), pickFile),
            !file.name && button(t('paste.edit'), async () => showPaste(await file.blob.text())),
        ),
    ];
}

/** @returns {Screen} */
export function open() {
    const element = html('div', { class: 'page narrow file' });
    return {
        element,
        isLocal: true,
        title: () => inHand?.name || t('file.title'),
        leave: listenForPaste(),
        draw() {
            const pick = button(t('file.title'), pickFile, PRIMARY);
            const isPassing = inHand?.opening && inHand.games.length === 1;
            if (!inHand) render(element, failure(refusal('', 'no-file'), pick));
            else if (inHand.hasFailed) render(element, failure(refusal('', 'no-study'), pick));
            else render(element, isPassing ? loading() : page(inHand));
        },
    };
}
