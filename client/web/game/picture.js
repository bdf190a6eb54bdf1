/** Drawing a position. One unit is one cell. */
import { placeOf, stonesOf } from '../model/game.js';
import { items } from '../model/line.js';
import { classes, html, render, renderList, svg } from '../ui/dom.js';
import { piecesOf, usesMarks } from '../ui/phrases.js';
import { wood } from './wood.js';

/** @import { Move, Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */

/** @typedef {{width: number, height: number, marks: boolean, labels: boolean}} Shape */

/**
 * Something drawn on a cell, around the origin, and its words for a screen reader.
 * @typedef {{cell: string, figure: Element, label: string}} Note
 */

/**
 * @typedef {object} Position
 * @property {Move[]} moves
 * @property {string} [last] the cell to mark as the last move, or ''; by default that of `moves`
 * @property {string[]} [line] the winning cells
 * @property {string[]} [forbidden]
 * @property {Move | null} [ghost] a stone that isn't played yet
 * @property {boolean} [isAimed] whether the ghost waits for a second tap
 * @property {boolean} [isDraft] whether a tap can be taken back, and so needs no second
 * @property {string} [hint] cells, with commas
 * @property {Note[]} [notes]
 */

/** @param {{width: number, height: number, terms: Fields}} game @returns {Shape} */
export const shapeOf = ({ width, height, terms }, labels = true) => ({
    width,
    height,
    marks: usesMarks(terms),
    labels,
});

/** @param {Position} position */
export const lastCell = ({ moves, last }) => last ?? stonesOf(moves).at(-1)?.cell;

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @param {Side} side @param {string} kind as piecesOf() gives it */
export const piece = (side, kind) =>
    svg('use', { href: `#${kind}-${side}`, class: `${kind} ${side}` });

/** A piece by itself, beside a name. @param {Side} side @param {Fields} terms */
export const pieceIcon = (side, terms) =>
    svg(
        'svg',
        {
            class: 'piece',
            viewBox: usesMarks(terms) ? '-.4 -.4 .8 .8' : '-.55 -.55 1.1 1.1',
            'aria-hidden': true,
        },
        piece(side, piecesOf(terms)),
    );

/** Where a go board has its dots, along one side. @param {number} size */
function starLines(size) {
    const edge = size < 13 ? 2 : 3;
    return size < 9
        ? []
        : [edge, size - 1 - edge, ...(size % 2 && size > 15 ? [(size - 1) / 2] : [])];
}

/** Joins neighbours, as one stone can finish several lines. @param {number[][]} points */
export function strikePath(points) {
    const has = (/** @type {number} */ x, /** @type {number} */ y) =>
        points.some((point) => point[0] === x && point[1] === y);
    return points
        .flatMap(([x, y]) =>
            [
                [1, 0],
                [0, 1],
                [1, 1],
                [1, -1],
            ]
                .filter(([dx, dy]) => has(x - dx, y - dy) && has(x + dx, y + dy))
                .map(([dx, dy]) => `M${x - dx} ${y - dy}l${2 * dx} ${2 * dy}`),
        )
        .join('');
}

/** Stones sit on the crossings, and marks between the lines. @param {Shape} shape */
function grid({ width, height, marks }) {
    const [right, bottom] = [width - 1, height - 1];
    if (marks)
        return svg('path', {
            class: 'grooves',
            d: [
                ...range(right).map((x) => `M${x + 0.5} -.44V${bottom + 0.44}`),
                ...range(bottom).map((y) => `M-.44 ${y + 0.5}H${right + 0.44}`),
            ].join(''),
        });
    const stars = starLines(width).flatMap((x) => starLines(height).map((y) => [x, y]));
    if (stars.length === 4 && width % 2 && height % 2) stars.push([right / 2, bottom / 2]);
    return [
        svg('path', {
            class: 'lines',
            d: [
                ...range(width).map((x) => `M${x} 0V${bottom}`),
                ...range(height).map((y) => `M0 ${y}H${right}`),
            ].join(''),
        }),
        svg('rect', { class: 'lines edge', width: right, height: bottom }),
        stars.map(([cx, cy]) => svg('circle', { class: 'star', cx, cy, r: 0.09 })),
    ];
}

/** Where the cells are in a drawing. @param {Shape} shape */
export function layoutOf({ height }) {
    /** @param {string} cell */
    function point(cell) {
        const [column, row] = placeOf(cell);
        return [column, height - 1 - row];
    }
    /** @param {string} cell @param {string} kind @param {Element} content */
    function at(cell, kind, content) {
        const transform = `translate(${point(cell)})`;
        return svg('g', { class: kind, transform, 'data-key': kind.split(' ')[0] + cell }, content);
    }
    return { point, at };
}

export class Picture {
    element = html('div', { class: 'board' });
    #underlay = svg('g');
    #pieces = svg('g');
    #overlay = svg('g');
    #shape;
    #layout;

    /** @param {Shape} shape */
    constructor(shape) {
        const { width, height, labels } = (this.#shape = shape);
        this.#layout = layoutOf(shape);
        const longer = Math.max(width, height);
        const textSize = Math.min(0.021 * longer + 0.03, 0.5);
        const near = 0.012 * longer;
        const far = labels ? 1.25 * textSize + near / 2 : near;
        const [across, down] = [width + near + far, height + near + far];
        const viewBox = `${-0.5 - far} ${-0.5 - near} ${across} ${down}`;
        const offset = 0.5 + far / 2 - near / 4;
        const coordinates =
            labels &&
            svg(
                'g',
                { class: 'labels', 'font-size': textSize },
                range(width).map((x) =>
                    svg(
                        'text',
                        { x, y: height - 1 + offset - near / 2 },
                        String.fromCharCode(97 + x),
                    ),
                ),
                range(height).map((y) => svg('text', { x: -offset, y }, height - y)),
            );
        this.element.append(
            wood(),
            svg('svg', { viewBox, 'aria-hidden': true }, grid(shape), coordinates),
            svg(
                'svg',
                { viewBox, class: 'pieces', 'aria-hidden': true },
                this.#underlay,
                this.#pieces,
                this.#overlay,
            ),
        );
        const { style } = this.element;
        style.setProperty('--ratio', String(across / down));
        style.setProperty(
            '--cells',
            [near / down, near / across, far / down, far / across]
                .map((part) => `${100 * part}%`)
                .join(' '),
        );
    }

    /** @param {Position} position */
    draw(position) {
        const { line = [], notes = [] } = position;
        const moves = stonesOf(position.moves);
        const latest = lastCell(position);
        const { marks } = this.#shape;
        renderList(
            this.#pieces,
            moves.map((move) => ({
                cell: move.cell,
                side: move.side,
                kind: classes(
                    'played',
                    move.cell === latest && 'latest',
                    line.includes(move.cell) && 'winning',
                ),
            })),
            ({ cell, side, kind }) => this.#layout.at(cell, kind, this.#piece(side)),
        );
        const last = line.length ? undefined : moves.find(({ cell }) => cell === latest);
        render(
            this.#underlay,
            marks && last && this.#lastMove(last),
            this.#sights(position),
            this.#forbidden(position),
        );
        render(
            this.#overlay,
            !marks && last && this.#lastMove(last),
            line.length > 0 && this.#strike(line),
            svg(
                'g',
                {},
                notes.map(({ cell, figure }) => this.#layout.at(cell, 'noted', figure)),
            ),
            items(position.hint).map((cell) =>
                this.#layout.at(cell, 'hint', svg('circle', { r: 0.36 })),
            ),
            this.#ghost(position),
        );
    }

    /** @param {Side} side */
    #piece(side) {
        return piece(side, this.#shape.marks ? 'mark' : 'stone');
    }

    /** @param {Move} move */
    #lastMove({ cell, side }) {
        const tile = { x: -0.43, y: -0.43, width: 0.86, height: 0.86, rx: 0.07 };
        return this.#shape.marks
            ? this.#layout.at(cell, 'last on-mark', svg('rect', tile))
            : this.#layout.at(cell, `last on-${side}`, svg('circle', { r: 0.2 }));
    }

    /** Many are a zone of the opening, and few are fouls. @param {Position} position */
    #forbidden({ forbidden = [] }) {
        const isZone = forbidden.length > 12;
        const figure = isZone ? 'm-.5-.5h1v1h-1z' : 'm-.17-.17l.34.34m0-.34-.34.34';
        const d = forbidden.map((cell) => `M${this.#layout.point(cell)}${figure}`).join('');
        return d && svg('path', { class: isZone ? 'zone' : 'fouls', d });
    }

    /**
     * Lines that show where the ghost is, past the finger that covers it.
     * @param {Position} position
     */
    #sights({ ghost, isAimed }) {
        if (!ghost || !isAimed) return null;
        const { width, height } = this.#shape;
        const [x, y] = this.#layout.point(ghost.cell);
        return svg('path', {
            class: 'sights',
            d: `M${x} -.5V${height - 0.5}M-.5 ${y}H${width - 0.5}`,
        });
    }

    /** @param {Position} position */
    #ghost({ ghost, isAimed }) {
        if (!ghost) return null;
        const stone = this.#piece(ghost.side);
        return [
            isAimed && this.#layout.at(ghost.cell, 'aim', svg('circle', { r: 0.55 })),
            this.#layout.at(ghost.cell, classes('ghost', isAimed && 'aimed'), stone),
        ];
    }

    /** @param {string[]} line */
    #strike(line) {
        const d = strikePath(line.map((cell) => this.#layout.point(cell)));
        return svg('path', { class: classes('strike', this.#shape.marks && 'on-mark'), d });
    }
}
