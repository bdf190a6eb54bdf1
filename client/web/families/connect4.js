/** Connect Four: an upright frame, and discs that fall down its columns. One unit is one cell. */
import { lastCell, layoutOf, piece, range, strikePath } from '../game/picture.js';
import { cellAt, placeOf } from '../model/game.js';
import { html, render, renderList, svg } from '../ui/dom.js';

/** @import { Position, Shape } from '../game/picture.js' */
/** @import { Side } from '../model/game.js' */
/** @import { Family } from './family.js' */

const HOLE = 0.41;
const RIM = 0.14;
/** Room for the letters below the frame, and for the disc that is held above it. */
const FOOT = 0.42;
const HEADROOM = 0.95;

/** How long a disc takes to fall one row; four rows take twice that. */
const FALL_MS = 210;

/** A ring and a star tell the discs apart without their colours. */
const EMBLEMS = {
    o: svg('circle', { class: 'emblem', r: 0.17 }),
    x: svg('path', {
        class: 'emblem',
        d: 'M0-.25.06-.08.24-.08.1.03.15.2 0 .1-.15.2-.1.03-.24-.08-.06-.08z',
    }),
};

document.body.append(
    svg(
        'svg',
        { class: 'unseen', 'aria-hidden': true },
        Object.entries(EMBLEMS).map(([side, emblem]) =>
            svg(
                'g',
                { id: `disc-${side}` },
                svg('circle', { class: 'edge', r: 0.47 }),
                svg('circle', { class: 'face', r: 0.33 }),
                emblem,
            ),
        ),
    ),
);

/** @param {Shape} shape @param {number} foot */
function frame({ width, height }, foot) {
    const holes = range(width)
        .flatMap((x) => range(height).map((y) => `M${x - HOLE} ${y}`))
        .map((start) => `${start}a${HOLE} ${HOLE} 0 1 0 0-.001z`)
        .join('');
    const [near, right, bottom] = [-0.5 - RIM, width - 0.5 + RIM, height - 0.5 + foot];
    const outline = [
        `M${near} ${near + 0.2}q0-.2.2-.2H${right - 0.2}q.2 0 .2.2`,
        `V${bottom - 0.2}q0 .2-.2.2H${near + 0.2}q-.2 0-.2-.2z`,
    ].join('');
    return [
        svg('path', { class: 'plate', d: outline + holes }),
        svg('path', { class: 'holes', d: holes }),
    ];
}

class Rack {
    element = html('div', { class: 'rack' });
    #behind = svg('g');
    #discs = svg('g');
    #overlay = svg('g');
    /** How many discs the last drawing had. */
    #count = NaN;
    #layout;

    /** @param {Shape} shape */
    constructor(shape) {
        const { width, height, labels } = shape;
        this.#layout = layoutOf(shape);
        const [above, foot] = labels ? [RIM + HEADROOM, FOOT] : [RIM, RIM];
        const [across, down] = [width + 2 * RIM, height + above + foot];
        const letter = (/** @type {number} */ x) =>
            svg('text', { x, y: height - 0.33 }, cellAt(x, 0)[0]);
        this.element.append(
            svg(
                'svg',
                { viewBox: `${-0.5 - RIM} ${-0.5 - above} ${across} ${down}`, 'aria-hidden': true },
                svg('rect', { class: 'back', x: -0.5, y: -0.5, width, height }),
                this.#behind,
                this.#discs,
                frame(shape, foot),
                labels &&
                    svg('g', { class: 'labels', 'font-size': 0.28 }, range(width).map(letter)),
                this.#overlay,
            ),
        );
        const insets = [above / down, RIM / across, foot / down];
        this.element.style.setProperty('--ratio', String(across / down));
        this.element.style.setProperty('--cells', insets.map((it) => `${100 * it}%`).join(' '));
    }

    /** @param {string} cell @param {Side} side @param {boolean} falls */
    #disc(cell, side, falls) {
        const disc = piece(side, 'disc');
        const rows = this.#layout.point(cell)[1] + 0.5 + HEADROOM / 2 + RIM;
        if (falls) {
            disc.style.setProperty('--drop', `${-rows}px`);
            // The disc keeps its own time, as the next may start before it has landed.
            for (const { style } of [disc, this.#overlay])
                style.setProperty('--fall', `${FALL_MS * Math.sqrt(rows)}ms`);
        }
        return this.#layout.at(cell, falls ? 'played falling' : 'played', disc);
    }

    /** @param {Position} position */
    draw(position) {
        const { moves, line = [], ghost, hint, notes = [] } = position;
        const last = lastCell(position);
        // A reload, or a jump through the game, drops nothing.
        const isNext = moves.length === this.#count + 1;
        this.#count = moves.length;
        renderList(
            this.#discs,
            moves.map(({ cell, side }) => ({ cell, side })),
            ({ cell, side }) => this.#disc(cell, side, isNext && cell === last),
        );
        const held =
            ghost && `translate(${this.#layout.point(ghost.cell)[0]} ${-0.5 - RIM - HEADROOM / 2})`;
        render(
            this.#behind,
            ghost && this.#layout.at(ghost.cell, 'ghost', piece(ghost.side, 'disc')),
            ghost && svg('g', { class: 'held', transform: held }, piece(ghost.side, 'disc')),
        );
        const ringed = line.length ? line : last ? [last] : [];
        const points = line.map((cell) => this.#layout.point(cell));
        render(
            this.#overlay,
            ringed.map((cell) => this.#layout.at(cell, 'ring', svg('circle', { r: HOLE }))),
            line.length > 0 && svg('path', { class: 'strike', d: strikePath(points) }),
            notes.map(({ cell, figure }) => this.#layout.at(cell, 'noted', figure)),
            hint && this.#layout.at(hint, 'hint', svg('circle', { r: 0.3 })),
        );
    }
}

/** @type {Family} */
export const family = {
    Picture: Rack,
    /** A full column gives its top cell. */
    landing(cell, moves, { height }) {
        const discs = moves.filter((move) => move.cell[0] === cell[0]).length;
        return cellAt(placeOf(cell)[0], Math.min(discs, height - 1));
    },
};
