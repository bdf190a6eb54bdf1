/** What a study draws on cells: the engine's line, verdicts, branches and a file's marks. */
import { piece } from '../game/picture.js';
import { asSide, cellAt } from '../model/game.js';
import { items } from '../model/line.js';
import { classes, svg } from '../ui/dom.js';
import { piecesOf, sideName } from '../ui/phrases.js';
import { t } from '../ui/text.js';
import { betterCell, SYMBOLS } from './phrases.js';
import { moveNumbers } from './table.js';
import { isStone, stonesIn } from './tree.js';

/** @import { Note } from '../game/picture.js' */
/** @import { Move } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Mark, Point } from './review.js' */
/** @import { Tree } from './tree.js' */

/** The end of an estimated line is mostly noise, but a forced one is shown whole. */
const ESTIMATED_STONES = 8;

/** SGF's figures. @type {Record<string, string | undefined>} */
const FIGURES = { TR: '△', SQ: '□', CR: '○', MA: '×' };

/** @param {string | number} words */
const text = (words) =>
    svg('text', { 'font-size': [0.52, 0.52, 0.46, 0.36][String(words).length] ?? 0.28 }, words);

/** A disc's emblem would blur a number. @param {number} r */
const plainDisc = (r) => svg('ellipse', { rx: r, ry: r });

/** The class that gives a text its contrast with what is on the cell. @param {Tree} tree */
function inkOn(tree) {
    const stones = new Map(stonesIn(tree.position).map(({ cell, side }) => [cell, side]));
    return (/** @type {string} */ cell) =>
        stones.has(cell) ? `on-${piecesOf(tree.terms)}-${stones.get(cell)}` : 'on-board';
}

/** @param {Fields} analysis @returns {Move[]} */
export function shownLine({ line, sides = '', winner }) {
    const cells = items(line).slice(0, asSide(winner) ? undefined : ESTIMATED_STONES);
    return cells.map((cell, index) => ({ cell, side: asSide(sides[index]) ?? 'o' }));
}

/**
 * Numbered stones. Where captures free a cell, its first stone stands.
 * @param {Fields} terms @param {Fields} analysis @returns {Note[]}
 */
export function lineNotes(terms, analysis) {
    const kind = piecesOf(terms);
    const line = shownLine(analysis);
    return line
        .map(({ cell, side }, index) => ({
            cell,
            label: t('engine.stone', { number: index + 1, side: sideName(terms, side) }),
            figure: svg(
                'g',
                { class: classes(`foreseen on-${kind}-${side}`, index === 0 && 'best') },
                kind === 'disc' ? plainDisc(0.42) : piece(side, kind),
                index === 0 && svg('circle', { r: 0.46 }),
                text(index + 1),
            ),
        }))
        .filter(({ cell }, index) => line.findIndex((it) => it.cell === cell) === index);
}

/** @param {Tree} tree @returns {Note[]} */
export function numberNotes(tree) {
    const ink = inkOn(tree);
    return [...moveNumbers(tree)]
        .filter(([cell]) => ink(cell) !== 'on-board')
        .map(([cell, number]) => ({
            cell,
            label: t('lobby.moves', { count: number }),
            figure: svg(
                'g',
                { class: classes('numbered', ink(cell), number === tree.node.number && 'newest') },
                piecesOf(tree.terms) === 'disc' && plainDisc(0.32),
                text(number),
            ),
        }));
}

/** A, B, C where the tree branches. @param {Tree} tree @returns {Note[]} */
export function branchNotes({ node: { children } }) {
    return children.flatMap((child, index) => {
        const letter = index < 26 ? String.fromCharCode(65 + index) : '·';
        if (children.length < 2 || !isStone(child)) return [];
        return {
            cell: child.value,
            label: `${t('study.variation')} ${letter}`,
            figure: svg('g', { class: 'branch' }, svg('circle', { r: 0.33 }), text(letter)),
        };
    });
}

/** The cells that are offered for a fifth stone. @param {Tree} tree @returns {Note[]} */
export const proposalNotes = ({ position }) =>
    items(position.proposed).map((cell, index) => ({
        cell,
        label: t('board.offered', { number: index + 1 }),
        figure: svg('g', { class: 'foreseen on-stone-o' }, piece('o', 'stone'), text(index + 1)),
    }));

/** A badge on the move's stone. @param {Tree} tree @param {Mark} mark @returns {Note} */
export const verdictNote = ({ node, terms }, mark) => ({
    cell: node.value,
    label: t(`verdict.${mark}`),
    figure: svg(
        'g',
        {
            class: `badge verdict ${mark}`,
            transform:
                piecesOf(terms) === 'stone'
                    ? 'translate(.36 -.36)'
                    : 'translate(.31 -.31) scale(.55)',
        },
        svg('circle', { r: 0.28 }),
        svg('text', { 'font-size': 0.36 }, SYMBOLS[mark]),
    ),
});

/** @param {Point} point @returns {Note} */
export const betterNote = (point) => ({
    cell: betterCell(point),
    label: t('verdict.betterCell'),
    figure: svg('circle', { class: 'hint', r: 0.36 }),
});

/**
 * The labels and figures of a file's node, such as `LB[hh:a]TR[ii]`.
 * @param {Tree} tree @returns {Note[]}
 */
export function markupNotes(tree) {
    const [width, height] = (tree.terms.size ?? '').split('x').map(Number);
    const ink = inkOn(tree);
    const properties = (tree.position.markup ?? '').matchAll(
        /([A-Z]+)((?:\[(?:\\.|[^\\\]])*\])+)/gs,
    );
    return [...properties].flatMap(([, name, values]) =>
        [...values.matchAll(/\[([a-z])([a-z])(?::((?:\\.|[^\\\]])*))?\]/g)].flatMap(
            ([, across, down, words]) => {
                const [column, row] = [across, down].map((letter) => letter.charCodeAt(0) - 97);
                const label = name === 'LB' ? words?.replace(/\\(.)/g, '$1') : FIGURES[name];
                if (!label || column >= width || row >= height) return [];
                const cell = cellAt(column, height - 1 - row);
                const figure = svg(
                    'g',
                    { class: `markup ${ink(cell)}` },
                    svg('circle', { r: 0.33 }),
                    text([...label].slice(0, 4).join('')),
                );
                return { cell, label, figure };
            },
        ),
    );
}
