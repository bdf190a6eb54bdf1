/** The rule, the opening and the keys, in a few words. */
import { html } from '../ui/dom.js';
import { piecesOf, ruleName, ruleOf, ruleSummary } from '../ui/phrases.js';
import { lookUp, t } from '../ui/text.js';
import { openDialog } from '../ui/widgets.js';

/** @import { Fields } from '../model/line.js' */

/** @param {Fields} terms */
export function showHelp(terms) {
    const { rule, opening } = terms;
    const steps = lookUp(`help.${opening}`);
    const hasColumns = piecesOf(terms) === 'disc';
    openDialog(
        t('help.title'),
        html('h3', {}, ruleName(rule)),
        html('p', {}, ruleSummary(terms)),
        ruleOf(terms)?.hasCaptures && html('p', {}, t('help.captures')),
        terms.fouls && html('p', {}, t('help.foulsLose')),
        opening && [
            html('h3', {}, lookUp(`opening.${opening}`) ?? opening),
            html('p', {}, lookUp(`opening.${opening}.about`)),
            steps &&
                html(
                    'ol',
                    { class: 'steps' },
                    `${steps}\n${t('help.fifths')}`.split('\n').map((step) => html('li', {}, step)),
                ),
        ],
        html('h3', {}, t('help.keys')),
        html(
            'dl',
            { class: 'keys' },
            /** @type {const} */ ([
                ['← ↑ ↓ →', 'help.arrows'],
                [hasColumns ? 'd' : 'h 8', hasColumns ? 'help.letter' : 'help.type'],
                ['Enter', 'help.enter'],
                ['1 9', hasColumns ? 'help.columns' : 'help.digits'],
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
