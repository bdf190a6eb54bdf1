/** #puzzles: all of them by their length, the player's own, and which are solved. */
import { refusal } from '../model/session.js';
import { studyIcon } from '../study/icons.js';
import { puzzles } from '../study/progress.js';
import { gameFields } from '../study/tree.js';
import { classes, html, render } from '../ui/dom.js';
import { termsPhrase } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { PRIMARY } from '../ui/widgets.js';
import { failure, listCard, loading, row, tag } from './parts.js';

/** @import { Screen } from '../ui/screens.js' */

/** @param {string} [count] */
const lengthPhrase = (count) => t('puzzles.length', { count });

function ownCard() {
    const solved = puzzles.solved();
    const rows = puzzles
        .own()
        .reverse()
        .map(({ id, puzzle, from }) => {
            const fields = gameFields(puzzle);
            return row(
                { puzzle: id },
                from,
                `${termsPhrase(fields)} · ${lengthPhrase(fields.moves)}`,
                solved[id]
                    ? html('span', { class: 'tag plain' }, t('puzzles.done'))
                    : tag(t('puzzles.solve')),
            );
        });
    return listCard(t('puzzles.own'), null, rows, t('puzzles.noOwn'));
}

/** A card for each length. */
function builtInCards() {
    const solved = puzzles.solved();
    /** @type {Map<string | undefined, HTMLElement[]>} */
    const byLength = new Map();
    puzzles.builtIn().forEach(({ id, puzzle }, index) => {
        const fields = gameFields(puzzle);
        const how = solved[id];
        const label = [
            t('puzzle.title', { number: index + 1 }),
            termsPhrase(fields),
            how && t(how === 'clean' ? 'puzzles.done' : 'puzzles.helped'),
        ]
            .filter(Boolean)
            .join(', ');
        const link = html(
            'a',
            { href: href({ puzzle: id }), class: classes(how), title: label, 'aria-label': label },
            index + 1,
            how && studyIcon('check'),
        );
        byLength.set(fields.moves, [...(byLength.get(fields.moves) ?? []), html('li', {}, link)]);
    });
    return [...byLength].map(([length, links]) =>
        html(
            'section',
            { class: 'card list' },
            html('h2', {}, lengthPhrase(length)),
            html('ul', { class: 'tiles' }, links),
        ),
    );
}

function page() {
    const solved = puzzles.solved();
    const all = [...puzzles.builtIn(), ...puzzles.own()];
    const count = all.filter(({ id }) => solved[id]).length;
    const next = puzzles.next();
    const hasOwn = puzzles.own().length > 0;
    return [
        html(
            'header',
            {},
            html(
                'div',
                {},
                html('h1', {}, t('puzzles.title')),
                html('p', {}, t('puzzles.progress', { count, total: all.length })),
            ),
            next &&
                html(
                    'a',
                    { ...PRIMARY, href: href({ puzzle: next.id }) },
                    t(count ? 'home.continue' : 'puzzles.begin'),
                ),
        ),
        hasOwn && ownCard(),
        builtInCards(),
        !hasOwn && ownCard(),
    ];
}

/** @returns {Screen} */
export function open() {
    const element = html('div', { class: 'page narrow' });
    let draw = loading;
    let isLoaded = false;
    puzzles.load().then((isGood) => {
        isLoaded = isGood;
        draw = () => failure(refusal('', 'no-study'));
        redraw();
    });
    return {
        element,
        isLocal: true,
        title: () => t('puzzles.title'),
        draw: () => render(element, isLoaded ? page() : draw()),
    };
}
