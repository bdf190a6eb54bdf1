/** The list of moves, with the buttons that step through it. */
import { classes, html, render, renderList } from '../ui/dom.js';
import { withDialogs } from '../ui/features.js';
import { load } from '../ui/load.js';
import { sideName, termsPhrase } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { iconButton } from '../ui/widgets.js';
import { pieceIcon } from './picture.js';
import { copyGameLink, showSaving } from './sharing.js';

/** @import { Game } from '../model/game.js' */
/** @import { GameView } from './view.js' */

/** @param {Game} game */
const roundLink = ({ fixture: { tournament, round }, room }) => [
    ' · ',
    html('a', { href: href({ tournament, room: room || undefined }) }, t('round.title', { round })),
];

export class MoveList {
    #header = html('header');
    #list = html('ol', { tabindex: 0 });
    #footer = html('footer');
    element = html('section', { class: 'card moves' }, this.#header, this.#list, this.#footer);

    /** @param {GameView} view @param {Game} game */
    draw(view, game) {
        const count = game.plies.length;
        const shown = view.shownMoves ?? count;
        /** @param {'first' | 'previous' | 'next' | 'last'} name @param {number} to */
        const step = (name, to) =>
            iconButton(name, t(`moves.${name}`), () => view.showMoves(to), {
                'aria-disabled': to === shown || to < 0 || to > count,
            });
        render(
            this.#header,
            html('h2', {}, termsPhrase(game.terms), game.fixture.tournament && roundLink(game)),
            iconButton('help', t('help.title'), () =>
                load(withDialogs(import('./help.js')), (it) => it.showHelp(game.terms)),
            ),
            !game.isLocal && iconButton('link', t('share.game'), () => copyGameLink(game)),
            iconButton('save', t('save.title'), () => showSaving(view.session, game)),
        );
        render(
            this.#footer,
            step('first', 0),
            step('previous', shown - 1),
            step('next', shown + 1),
            step('last', count),
        );
        this.#footer.classList.toggle('behind', shown < count);
        this.#drawList(view, game, shown);
    }

    /** @param {GameView} view @param {Game} game @param {number} shown */
    #drawList(view, { plies, terms }, shown) {
        const list = this.#list;
        const before = list.querySelector('.current');
        const names = { o: sideName(terms, 'o'), x: sideName(terms, 'x') };
        list.setAttribute('aria-label', t('moves.title'));
        list.dataset.empty = t('moves.none');
        renderList(
            list,
            plies.map(({ cell, side }, index) => ({
                cell,
                side,
                name: names[side],
                isCurrent: index + 1 === shown,
            })),
            ({ cell, side, name, isCurrent }, index) =>
                html(
                    'li',
                    {
                        class: classes(isCurrent && 'current', !cell && 'pass'),
                        onclick: () => view.showMoves(index + 1),
                    },
                    pieceIcon(side, terms),
                    html('span', { class: 'unseen' }, `${name} `),
                    cell || t('action.pass'),
                ),
        );

        // scrollIntoView() would scroll the page too.
        const current = list.querySelector('.current');
        if (current instanceof HTMLElement && current !== before)
            list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
}
