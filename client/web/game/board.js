/**
 * A board to play on: the picture, under a grid of cells for the pointer, keys and screen readers.
 */
import { cellAt, placeOf, stonesOf } from '../model/game.js';
import { settings } from '../model/storage.js';
import { html } from '../ui/dom.js';
import { announce } from '../ui/news.js';
import { sideName } from '../ui/phrases.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { lastCell, Picture, range } from './picture.js';

/** @import { Family } from '../families/family.js' */
/** @import { Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Position, Shape } from './picture.js' */

/** A finger often misses a cell narrower than this. */
const SURE_TAP_PIXELS = 44;
const SURE_COLUMN_PIXELS = 32;

/** @type {Record<string, number[] | undefined>} */
const STEPS = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
    Home: [-99, 0],
    End: [99, 0],
    PageUp: [0, 99],
    PageDown: [0, -99],
};

export class Board {
    /** The cell that a first tap has picked. */
    aimed = '';
    #hovered = '';
    #cursor;
    /** The start of a cell's name, as it is being typed. */
    #typed = '';
    #pointer = '';
    /** @type {Map<string, HTMLElement>} */
    #cells = new Map();
    /** @type {Position} */
    #position = { moves: [] };
    /** The stone that may be played now. @type {Side | null} */
    #stone = null;
    #shape;
    #picture;
    #grid;
    #play;
    #landing;

    /** @param {Shape} shape @param {(cell: string) => void} play @param {Family} family */
    constructor(shape, play, family = {}) {
        const { width, height } = (this.#shape = shape);
        this.#play = play;
        this.#landing = family.landing;
        this.#cursor = this.#target(cellAt(width >> 1, (height - 1) >> 1));
        this.#picture = new (family.Picture ?? Picture)(shape);
        this.#grid = html(
            'div',
            { class: 'cells', role: 'grid' },
            range(height).map((y) =>
                html(
                    'div',
                    { role: 'row' },
                    range(width).map((x) => this.#cell(cellAt(x, height - 1 - y))),
                ),
            ),
        );
        this.#grid.onkeydown = (event) => this.#onKey(event);
        this.#grid.onpointerdown = ({ pointerType }) => void (this.#pointer = pointerType);
        this.#grid.onpointerleave = () => this.#hover('');
        this.element = this.#picture.element;
        this.element.append(this.#grid);
    }

    /** @param {string} cell */
    #cell(cell) {
        const element = html('div', {
            role: 'gridcell',
            'data-cell': cell,
            tabindex: cell === this.#cursor ? 0 : -1,
        });
        element.onclick = () => this.#onClick(this.#target(cell), element);
        element.onfocus = () => this.#setCursor(cell);
        element.onpointerenter = ({ pointerType }) =>
            this.#hover(pointerType === 'touch' ? '' : cell);
        this.#cells.set(cell, element);
        return element;
    }

    /** Where a piece that is put on this cell comes to rest. @param {string} cell */
    #target(cell) {
        return (cell && this.#landing?.(cell, this.#position.moves, this.#shape)) || cell;
    }

    focus() {
        this.#cells.get(this.#cursor)?.focus({ preventScroll: true });
    }

    /** @param {Position} position @param {Side | null} stone @param {Fields} terms */
    draw(position, stone, terms) {
        // With falling pieces, a cell in mid-air stands for its column.
        this.#position = this.#landing ? { ...position, forbidden: [] } : position;
        this.#stone = stone;
        if (!this.#isOpen(this.aimed)) this.aimed = '';
        this.#paint();

        this.#grid.classList.toggle('active', Boolean(stone));
        this.#describe(this.#position, terms);
    }

    /** @param {Position} position @param {Fields} terms */
    #describe(position, terms) {
        const { moves, forbidden = [], line = [], notes = [] } = position;
        const last = lastCell(position);
        const names = { o: sideName(terms, 'o'), x: sideName(terms, 'x') };
        const [empty, barred] = [t('board.empty'), t('board.forbidden')];
        const contents = new Map(forbidden.map((cell) => [cell, barred]));
        for (const { cell, side } of stonesOf(moves)) {
            const words = [
                names[side],
                cell === last && t('board.last'),
                line.includes(cell) && t('board.winning'),
            ];
            contents.set(cell, words.filter(Boolean).join(', '));
        }
        for (const { cell, label } of notes)
            contents.set(cell, `${contents.get(cell) ?? empty}, ${label}`);
        this.#grid.setAttribute('aria-label', t('board.label'));
        for (const [cell, element] of this.#cells) {
            const label = `${cell}, ${contents.get(cell) ?? empty}`;
            if (element.getAttribute('aria-label') !== label)
                element.setAttribute('aria-label', label);
        }
    }

    #paint() {
        const cell = this.aimed || this.#target(this.#hovered);
        const ghost = this.#stone && this.#isOpen(cell) ? { cell, side: this.#stone } : null;
        this.#picture.draw({ ghost, isAimed: Boolean(this.aimed), ...this.#position });
    }

    /** @param {string} cell */
    #isOpen(cell) {
        const { moves, forbidden, isDraft, notes = [] } = this.#position;
        return (
            Boolean(cell && this.#stone) &&
            !forbidden?.includes(cell) &&
            ![...stonesOf(moves), ...(isDraft ? notes : [])].some((it) => it.cell === cell)
        );
    }

    /** @param {string} cell */
    #hover(cell) {
        this.#hovered = cell;
        if (this.#stone) this.#paint();
    }

    /** @param {string} cell */
    #setCursor(cell) {
        this.#cells.get(this.#cursor)?.setAttribute('tabindex', '-1');
        this.#cells.get(cell)?.setAttribute('tabindex', '0');
        this.#cursor = cell;
    }

    /** @param {string} cell @param {HTMLElement} element */
    #onClick(cell, element) {
        const { confirm } = settings.get();
        const asks =
            confirm === 'always' ||
            (confirm !== 'never' &&
                this.#pointer === 'touch' &&
                element.offsetWidth < (this.#landing ? SURE_COLUMN_PIXELS : SURE_TAP_PIXELS));
        this.#pointer = '';
        if (asks && !this.#position.isDraft && cell !== this.aimed && this.#isOpen(cell)) {
            this.aimed = cell;
            announce(t('status.tapAgain'));
            redraw();
        } else {
            this.submit(cell);
        }
    }

    /** @param {string} cell */
    submit(cell) {
        this.aimed = '';
        this.#play(cell);
        redraw();
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        if (event.ctrlKey || event.altKey || event.metaKey) return;
        const { key } = event;
        const { width, height } = this.#shape;
        const [column, row] = placeOf(this.#cursor);
        const step = STEPS[key];
        const typed = this.#typed;
        const within = (/** @type {number} */ at, /** @type {number} */ size) =>
            Math.max(0, Math.min(size - 1, at));
        this.#typed = '';
        if (step) {
            this.#cells
                .get(cellAt(within(column + step[0], width), within(row + step[1], height)))
                ?.focus();
        } else if (key === 'Enter' || key === ' ') {
            // A name that is unfinished or off the board must not play wherever the cursor stands.
            const isNamed = typed === this.#cursor || (this.#landing && typed === this.#cursor[0]);
            if (!event.repeat && (!typed || isNamed)) this.submit(this.#target(this.#cursor));
        } else if (/^[a-z]$/i.test(key) || (typed && /^\d$/.test(key))) {
            this.#typed = /\d/.test(key) ? typed + key : key.toLowerCase();
            const isColumn = this.#landing && !/\d/.test(key);
            this.#cells.get(isColumn ? this.#target(`${this.#typed}1`) : this.#typed)?.focus();
        } else if (this.#landing && /^[1-9]$/.test(key) && Number(key) <= width) {
            if (!event.repeat) this.submit(this.#target(cellAt(Number(key) - 1, 0)));
        } else if (width === 3 && height === 3 && /^[1-9]$/.test(key)) {
            this.submit([...this.#cells.keys()][Number(key) - 1]);
        } else {
            return;
        }
        if (this.#landing) this.#hover(this.#cursor);
        event.preventDefault();
    }
}
