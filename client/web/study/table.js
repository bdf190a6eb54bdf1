/** The frame that a study and a puzzle share: a title, the board, and panels beside or below it. */
import { Board } from '../game/board.js';
import { pieceIcon, shapeOf } from '../game/picture.js';
import { asSide } from '../model/game.js';
import { items } from '../model/line.js';
import { classes, html, render } from '../ui/dom.js';
import { familyOf } from '../ui/features.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { loading } from '../screens/parts.js';
import { isStone, stonesIn } from './tree.js';

/** @import { Family } from '../families/family.js' */
/** @import { Position } from '../game/picture.js' */
/** @import { Status } from '../game/status.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Tree } from './tree.js' */

/** The number of the move that placed each stone, since the last set-up. @param {Tree} tree */
export function moveNumbers(tree) {
    /** @type {Map<string, number>} */
    const numbers = new Map();
    for (let { node } = tree; node.parent && node.kind !== 'setup'; node = node.parent)
        if (isStone(node) && !numbers.has(node.value)) numbers.set(node.value, node.number);
    return numbers;
}

/** What the board shows of the tree's position. @param {Tree} tree @returns {Position} */
export function boardPosition(tree) {
    const { position } = tree;
    const numbers = moveNumbers(tree);
    const order = (/** @type {string} */ cell) => numbers.get(cell) ?? 0;
    return {
        moves: stonesIn(position).sort((a, b) => order(a.cell) - order(b.cell)),
        last: isStone(tree.node) ? tree.node.value : '',
        line: items(position.line),
        forbidden: items(position.forbidden),
    };
}

/** The stone that a tap would place. @param {Tree} tree */
export const nextStone = ({ position }) =>
    position.due === 'choose' ? null : asSide(position.next);

export class Table {
    element = html('div');
    /** @type {Board | null} */
    board = null;
    /** @type {Family} */
    family = {};
    #heading = html('header', { class: 'heading' });
    #table = html('div', { class: 'table' });
    #side;
    /** The terms that the board was made for. */
    #madeFor = '';
    #play;

    /** @param {(cell: string) => void} play @param {Element[]} panels */
    constructor(play, ...panels) {
        this.#play = play;
        this.#side = html('div', { class: 'side' }, panels);
    }

    /** Shows this in place of the board. @param {Child} content */
    drawMessage(content) {
        if (this.#madeFor) this.element.replaceChildren();
        this.#madeFor = '';
        this.element.className = 'narrow';
        render(this.element, content);
    }

    /**
     * Returns false while the rule's own drawing is being fetched.
     * @param {Fields} terms @param {Child} title @param {Child} detail @param {Child} end
     */
    drawFrame(terms, title, detail, end) {
        const family = familyOf(terms);
        if (!family) {
            this.drawMessage(loading());
            return false;
        }
        const wanted = `${terms.rule} ${terms.size}`;
        this.family = family;
        if (wanted !== this.#madeFor) this.#make(terms);
        this.#madeFor = wanted;
        render(
            this.#heading,
            html('div', {}, html('h1', {}, title), html('small', {}, detail)),
            end,
        );
        return true;
    }

    /** @param {Fields} terms */
    #make(terms) {
        const [width, height] = (terms.size ?? '').split('x').map(Number);
        const shape = shapeOf({ width, height, terms });
        const { element } = (this.board = new Board(shape, this.#play, this.family));
        this.#table.replaceChildren(element);
        this.element.className = 'game study';
        this.element.style.setProperty('--ratio', element.style.getPropertyValue('--ratio'));
        this.element.replaceChildren(this.#heading, this.#table, this.#side);
    }

    /** Draws, and keeps the focus on the screen if its button goes. @param {() => void} draw */
    keepingFocus(draw) {
        const hadFocus = this.element.contains(document.activeElement);
        draw();
        if (hadFocus && !this.element.contains(document.activeElement)) this.board?.focus();
    }

    /**
     * The panel that says where things stand. A stone that waits for its second tap gets a button.
     * @param {Fields} terms @param {Status} status @param {Child[]} more
     */
    status(terms, { kind, headline, detail, buttons, piece }, ...more) {
        const { board } = this;
        const aimed = board?.aimed;
        return html(
            'div',
            { class: classes('card status', kind) },
            html(
                'div',
                {},
                piece && pieceIcon(piece, terms),
                html('div', {}, html('h2', {}, headline), html('p', {}, detail)),
            ),
            html(
                'div',
                { class: 'buttons', 'data-key': aimed ? 'aimed' : kind },
                aimed
                    ? button(t('action.place', { cell: aimed }), () => board.submit(aimed), PRIMARY)
                    : buttons,
            ),
            more,
        );
    }
}
