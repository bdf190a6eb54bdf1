/** The tree as a book prints it: each variation is indented below the main line's move. */
import { classes, html, render } from '../ui/dom.js';
import { pieceIcon } from '../game/picture.js';
import { sideName } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { stepName, SYMBOLS } from './phrases.js';
import { isStone } from './tree.js';

/** @import { Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Study } from './study.js' */
/** @import { TreeNode } from './tree.js' */

/** Deeper variations are indented no further, so that they still have room. */
const DEEPEST_INDENT = 6;

const spoken = (/** @type {string} */ words) => html('span', { class: 'unseen' }, ` ${words} `);

/**
 * What comes before a move's cell.
 * @param {Fields} terms @param {number} number @param {Side} side
 */
export const stoneLabel = (terms, number, side) => [
    html('small', {}, number),
    pieceIcon(side, terms),
    spoken(sideName(terms, side)),
];

/** @param {Study} study @param {TreeNode} node */
function moveButton(study, node) {
    const { terms } = study.tree;
    const mark = study.review.at(node.path)?.mark;
    const isCurrent = node === study.tree.node;
    return html(
        'button',
        {
            type: 'button',
            class: classes(
                'step',
                node.hasComment && 'commented',
                node.kind === 'illegal' && 'illegal',
            ),
            tabindex: isCurrent ? 0 : -1,
            'aria-current': isCurrent && 'step',
            onclick: () => study.go(node.path),
        },
        isStone(node) && stoneLabel(terms, node.number, node.side),
        stepName(terms, node),
        node.kind === 'illegal' && spoken(t('node.illegal')),
        mark && [
            html('b', { class: `verdict ${mark}`, 'aria-hidden': true }, SYMBOLS[mark]),
            spoken(t(`verdict.${mark}`)),
        ],
        node.hasComment && spoken(t('study.hasComment')),
        node.isFolded && '…',
    );
}

/** @param {Study} study @param {TreeNode} first @param {number} depth @returns {Child[]} */
function lineFrom(study, first, depth) {
    const parts = [];
    for (let node = first; node; node = node.children[0]) {
        parts.push(moveButton(study, node));
        const [main, ...others] = node.parent?.children ?? [];
        if (node !== main) continue;
        // A library has dozens of branches at a move, so those that show one move share a row.
        const singles = others.filter(({ children }) => !children.length);
        const rows = [singles, ...others.filter((it) => !singles.includes(it)).map((it) => [it])];
        for (const row of rows.filter(({ length }) => length))
            parts.push(
                html(
                    'div',
                    {
                        class: classes('variation', depth >= DEEPEST_INDENT && 'deep'),
                        role: 'group',
                        'aria-label': t('study.variation'),
                    },
                    row.map((other) => lineFrom(study, other, depth + 1)),
                ),
            );
    }
    return parts;
}

export class Variations {
    element = html('div', { class: 'variations', role: 'group' });
    /** What it was drawn from. The engine's every depth redraws the screen, and needn't this. */
    #drawn = '';

    /** @param {Study} study */
    draw(study) {
        const { element } = this;
        const marks = study.review.points.map(({ mark }) => mark);
        const drawn = `${study.tree.version} ${marks} ${t('moves.title')} ${element.clientHeight}`;
        if (drawn === this.#drawn) return;
        this.#drawn = drawn;
        const hadFocus = element.contains(document.activeElement);
        element.setAttribute('aria-label', t('moves.title'));
        render(element, lineFrom(study, study.tree.root, 0));

        // scrollIntoView() would scroll the page too.
        const current = element.querySelector('[aria-current=step]');
        if (!(current instanceof HTMLElement)) return;
        const { offsetTop, offsetHeight } = current;
        const { scrollTop, clientHeight } = element;
        if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight)
            element.scrollTop = offsetTop - clientHeight / 2;
        if (hadFocus) current.focus({ preventScroll: true });
    }
}
