/** Pente: the stones that a move has captured, and each side's count of pairs. */
import { PAIRS_TO_WIN } from '../built.js';
import { piece, range } from '../game/picture.js';
import { other } from '../model/game.js';
import { classes, html, svg } from '../ui/dom.js';
import { t } from '../ui/text.js';

/** @import { Family } from './family.js' */

/** @type {Family} */
export const family = {
    style: 'pente',

    guide: {
        step: (_, { moves, turn }) =>
            turn?.forbidden && !moves.length ? { detail: t('pente.centre') } : undefined,
    },

    /** The stones fade, and a ring stays in their place until the next move. */
    notes(moves) {
        const { side, captured = [] } = moves.at(-1) ?? { side: 'o' };
        return captured.map((cell) => ({
            cell,
            label: t('board.captured'),
            figure: svg(
                'g',
                { class: `captured ${other(side)}` },
                svg('circle', { r: 0.34 }),
                piece(other(side), 'stone'),
            ),
        }));
    },

    tally(moves, side) {
        const stones = moves.flatMap((move) => (move.side === side && move.captured) || []);
        const count = stones.length / 2;
        const label = t('pairs.count', { count, most: PAIRS_TO_WIN });
        return html(
            'span',
            { class: `pairs of-${other(side)}`, role: 'img', 'aria-label': label, title: label },
            range(PAIRS_TO_WIN).map((pair) => html('i', { class: classes(pair < count && 'won') })),
            html('span', {}, `${count}/${PAIRS_TO_WIN}`),
        );
    },
};
