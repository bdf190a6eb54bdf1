/** The rule, the opening and the keys, in a few words. */
import { html } from '../ui/dom.js';
import { ruleName, ruleSummary } from '../ui/phrases.js';
import { lookUp, t } from '../ui/text.js';
import { openDialog } from '../ui/widgets.js';

/** @import { Fields } from '../model/line.js' */

/** @param {Fields} terms */
export function showHelp(terms) {
    const { rule, opening } = terms;
    openDialog(
        t('help.title'),
        html('h3', {}, ruleName(rule)),
        html('p', {}, ruleSummary(terms)),
        opening && [
            html('h3', {}, lookUp(`opening.${opening}`) ?? opening),
            html('p', {}, lookUp(`opening.${opening}.about`)),
        ],
        html('h3', {}, t('help.keys')),
        html(
            'dl',
            { class: 'keys' },
            /** @type {const} */ ([
                ['← ↑ ↓ →', 'help.arrows'],
                ['h 8', 'help.type'],
                ['Enter', 'help.enter'],
                ['1 9', 'help.digits'],
                [', .', 'help.step'],
            ]).map(([keys, meaning]) => [
                html(
                    'dt',
                    {},
                    keys.split(' ').map((key) => html('kbd', {}, key)),
                ),
                html('dd', {}, t(meaning)),
            ]),
        ),
    );
}
