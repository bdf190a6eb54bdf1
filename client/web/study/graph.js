/** The score over a game, as a picture that is also a slider through its moves. */
import { html, render, svg } from '../ui/dom.js';
import { t } from '../ui/text.js';

/**
 * @typedef {object} Point
 * @property {number} [share] o's chance, from 0 to 1, once it is known
 * @property {string} [mark] the verdict on the move that led here, if it stands out
 */

const HEIGHT = 100;

/** Room for a mark at either edge. */
const MARGIN = 6;

const heightOf = (/** @type {number} */ share) => MARGIN + (1 - share) * (HEIGHT - 2 * MARGIN);

export class Graph {
    #picture = html('div', { class: 'plot', 'aria-hidden': true });
    #slider = html('input', { type: 'range', min: 0 });
    element = html('div', { class: 'graph' }, this.#picture, this.#slider);

    /** @param {(index: number) => void} go */
    constructor(go) {
        this.#slider.oninput = () => go(this.#slider.valueAsNumber);
    }

    /** @param {Point[]} points @param {number} shown or -1 @param {string} words for that point */
    draw(points, shown, words) {
        const last = Math.max(1, points.length - 1);
        const across = (/** @type {number} */ index) => `${(100 * index) / last}%`;
        const known = points.flatMap(({ share }, index) =>
            share === undefined ? [] : [[index, heightOf(share)]],
        );
        const [from, to] = [known[0]?.[0] ?? 0, known.at(-1)?.[0] ?? 0];
        const curve = known.map((point) => `L${point}`).join('');
        render(
            this.#picture,
            svg(
                'svg',
                { viewBox: `0 0 ${last} ${HEIGHT}`, preserveAspectRatio: 'none' },
                svg('path', { class: 'share-x', d: `M${from} 0${curve}V0z` }),
                svg('path', { class: 'share-o', d: `M${from} ${HEIGHT}${curve}V${HEIGHT}z` }),
                svg('path', { class: 'level', d: `M${from} ${HEIGHT / 2}H${to}` }),
            ),
            svg(
                'svg',
                {},
                shown >= 0 &&
                    svg('line', { class: 'now', x1: across(shown), x2: across(shown), y2: '100%' }),
                points.map(
                    ({ share, mark }, index) =>
                        mark &&
                        share !== undefined &&
                        svg('circle', {
                            class: `verdict ${mark}`,
                            cx: across(index),
                            cy: `${heightOf(share)}%`,
                            r: '0.3em',
                        }),
                ),
            ),
        );
        this.#slider.max = String(last);
        if (shown >= 0) this.#slider.valueAsNumber = shown;
        this.#slider.setAttribute('aria-label', t('review.graph'));
        this.#slider.setAttribute('aria-valuetext', words);
    }
}
