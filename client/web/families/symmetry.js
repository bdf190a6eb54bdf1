/**
 * Which fifth stones are the same offer. This repeats common/rules/proposal.c, so that they can be
 * marked before they are sent; the referee still judges them.
 */
import { cellAt, placeOf } from '../model/game.js';

/** @import { Move } from '../model/game.js' */

/**
 * The four reflections and the half turn. A quarter turn can't keep two stones of a side.
 * @type {((x: number, y: number) => number[])[]}
 */
const ISOMETRIES = [
    (x, y) => [-x, y],
    (x, y) => [x, -y],
    (x, y) => [y, x],
    (x, y) => [-y, -x],
    (x, y) => [-x, -y],
];

/**
 * The other cells on which a stone would make the same shape as on this one.
 * @param {string} cell @param {Move[]} stones @param {{width: number, height: number}} board
 */
export function twinsOf(cell, stones, { width, height }) {
    // Whatever keeps the stones keeps their centre of mass, which may lie between cells.
    const [centreX, centreY] = [0, 1].map(
        (axis) => stones.reduce((sum, it) => sum + placeOf(it.cell)[axis], 0) / stones.length,
    );
    const twins = ISOMETRIES.flatMap((isometry) => {
        const image = (/** @type {string} */ from) => {
            const [column, row] = placeOf(from);
            const [dx, dy] = isometry(column - centreX, row - centreY);
            const [x, y] = [centreX + dx, centreY + dy];
            const isCell = Number.isInteger(x) && Number.isInteger(y);
            return isCell && x >= 0 && y >= 0 && x < width && y < height ? cellAt(x, y) : '';
        };
        const keepsStones = stones.every((stone) =>
            stones.some((it) => it.side === stone.side && it.cell === image(stone.cell)),
        );
        return keepsStones ? [image(cell)] : [];
    });
    return [...new Set(twins)].filter((twin) => twin && twin !== cell);
}
