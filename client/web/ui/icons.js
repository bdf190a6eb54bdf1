/** Line icons on a grid of 24. */
import { svg } from './dom.js';

const PATHS = {
    link: 'M10 14l4-4M9 10.5 5.7 13.8a3.2 3.2 0 0 0 4.5 4.5l3.3-3.3M15 13.5l3.3-3.3a3.2 3.2 0 0 0-4.5-4.5L10.5 9',
    globe: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18c-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18',
    chip: 'M6 6h12v12H6zM10 10h4v4h-4zM9 3v3m6-3v3M9 18v3m6-3v3M3 9h3m-3 6h3m12-6h3m-3 6h3',
    pair: 'M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20c.5-6.5 12.5-6.5 13 0M16 5.3c3.5 1 3.5 5.4 0 6.4M18.5 15.5c1.8.8 2.8 2.3 3 4.5',
    person: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c.5-7.5 14.5-7.5 15 0',
    cup: 'M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1.5 5 4 5M17 6h3.5c0 3-1.5 5-4 5M12 14v6m-4 0h8',
    clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3.5 2',
    sliders:
        'M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
    table: 'M4 5h5v5H4M4 14h5v5H4M9 7.5h5v9H9M14 12h6',
    pen: 'M5 19l1-4L16 5l3 3L9 18zM14 7l3 3',
    expand: 'M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5',
    close: 'M6 6l12 12M18 6 6 18',
    undo: 'M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10',
    pass: 'M5 6l6 6-6 6M13 6l6 6-6 6',
    draw: 'M6 9h12M6 15h12',
    restart: 'M19 4v4.5h-4.5M19 8.5A7.8 7.8 0 1 0 19.7 13',
    resign: 'M6 21V4c4-2 8 3 13 .5v9c-5 2.5-9-2.5-13-.5',
    hint: 'M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8zM10 20.5h4',
    save: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14',
    help: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5c0-3.3 5-3.3 5 0 0 1.8-2.5 1.8-2.5 3.8M12 16.8v.1',
    graph: 'M4 4v16h16M7.5 14.5l3.5-5 3.5 3.5L19 6.5',
    first: 'M17 6l-6 6 6 6M7 6v12',
    previous: 'M15 6l-6 6 6 6',
    next: 'M9 6l6 6-6 6',
    last: 'M7 6l6 6-6 6M17 6v12',
    send: 'M12 19V5m-6 6 6-6 6 6',
    mute: 'M4 5h16v11h-9l-4 4v-4H4zM10 8.5l4 4m0-4-4 4',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} d a path */
export const drawIcon = (d) =>
    svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true }, svg('path', { d }));

/** @param {IconName} name */
export const icon = (name) => drawIcon(PATHS[name]);
