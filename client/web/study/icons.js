/** The study's icons, drawn as those of ui/icons.js are. */
import { html } from '../ui/dom.js';
import { drawIcon, icon } from '../ui/icons.js';
import { button } from '../ui/widgets.js';

/** @import { Attributes } from '../ui/dom.js' */
/** @import { IconName } from '../ui/icons.js' */

const PATHS = {
    play: 'M8 5v14l11-7z',
    stones: 'M8 12.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M16 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M16.5 14v6m-3-3h6',
    comment: 'M4 5h16v11h-9l-4 4v-4H4zM8 9h8m-8 3h5',
    more: 'M5.5 12v.1M12 12v.1M18.5 12v.1',
    folder: 'M3.5 19V6h6l2 2.5h9V19z',
    paste: 'M9 5.5H5.5V21h13V5.5H15M9 3.5h6v4H9zM9 12h6m-6 4h4',
    tiles: 'M4.5 4.5h6v6h-6zM13.5 4.5h6v6h-6zM4.5 13.5h6v6h-6zM13.5 13.5h6v6h-6z',
    check: 'M5 12.5l4.5 4.5L19 7.5',
    eye: 'M2.5 12c4.5-8 14.5-8 19 0-4.5 8-14.5 8-19 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5',
};

/** @typedef {keyof typeof PATHS | IconName} StudyIcon */

/** @param {StudyIcon} name */
export const studyIcon = (name) =>
    name in PATHS ? drawIcon(Reflect.get(PATHS, name)) : icon(/** @type {IconName} */ (name));

/**
 * An icon over its word.
 * @param {StudyIcon} name @param {string} label @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export const tool = (name, label, action, attributes) =>
    button([studyIcon(name), html('span', {}, label)], action, {
        class: `action ${name}-tool`,
        'data-key': name,
        ...attributes,
    });
