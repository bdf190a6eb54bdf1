/** #top=RULE: the ratings under one rule. */
import { RULES } from '../built.js';
import { Listing } from '../model/listing.js';
import { html, render } from '../ui/dom.js';
import { ruleName } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { listCard, row } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Fields} player */
const ratingRow = ({ rank, name, rating, games, provisional }) =>
    row(
        { history: name },
        [html('span', { class: 'rank' }, rank), name],
        t(provisional ? 'top.provisional' : 'top.games', { count: games }),
        html('span', { class: 'rating' }, rating, provisional && '?'),
    );

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const element = html('div', { class: 'page narrow' });
    const rule = route.top || RULES[0].name;
    const ratings = new Listing('top', rule);
    const title = () => t('nav.top');
    return {
        element,
        title,
        lists: [ratings],
        draw: () =>
            render(
                element,
                html('header', {}, html('h1', {}, title())),
                html(
                    'nav',
                    { class: 'tabs', 'aria-label': t('setup.rule') },
                    RULES.map(({ name }) =>
                        html(
                            'a',
                            { href: href({ top: name }), 'aria-current': name === rule },
                            ruleName(name),
                        ),
                    ),
                ),
                html(
                    'div',
                    { class: 'ranking' },
                    listCard(
                        ruleName(rule),
                        ratings,
                        (ratings.items ?? []).map(ratingRow),
                        t('top.empty'),
                    ),
                ),
            ),
    };
}
