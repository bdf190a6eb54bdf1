/** The grain of a board. It is painted small, and stretching makes its long, soft lines. */
import { html } from '../ui/dom.js';

const WIDTH = 720;
const HEIGHT = 24;
const GRAIN_COLOUR = [150, 88, 24];

/** The same number from 0 to 1 for the same point. @param {number} x @param {number} y */
const scatter = (x, y) => Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1;

/** Blends smoothly between whole points. @param {number} x @param {number} y */
function noise(x, y) {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    /** @param {number} from @param {number} to @param {number} part */
    const blend = (from, to, part) => from + (to - from) * part * part * (3 - 2 * part);
    const across = (/** @type {number} */ row) =>
        blend(scatter(left, row), scatter(left + 1, row), x - left);
    return blend(across(top), across(top + 1), y - top);
}

const grain = new ImageData(WIDTH, HEIGHT);
for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
        const bands = noise(x / 38, y / 30);
        const lines = noise(x / 1.8 + noise(x / 90, y / 12), y / 9) ** 2;
        grain.data.set([...GRAIN_COLOUR, 34 * bands + 40 * lines], 4 * (y * WIDTH + x));
    }
}

export function wood() {
    const canvas = html('canvas', { width: WIDTH, height: HEIGHT, 'aria-hidden': true });
    canvas.getContext('2d')?.putImageData(grain, 0, 0);
    return canvas;
}
