/** The standings, with or without the crosstable, and the pairings of a round. */
import { range } from '../game/picture.js';
import { online } from '../model/online.js';
import { classes, html } from '../ui/dom.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, iconButton } from '../ui/widgets.js';
import { confirm, showAward } from './organiser.js';
import { pointsPhrase, resultPhrase, scoreOf } from './phrases.js';
import { hasEnded } from './tournament.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Tournament } from './tournament.js' */

/** @param {Child} label @param {string} [title] */
const heading = (label, title) => html('th', { scope: 'col', title }, label);

/** @param {Tournament} tournament @returns {(name: string | undefined, round: number) => Child} */
function crosstable({ pairings, room }) {
    const played = new Map(
        pairings.flatMap((pairing) =>
            [pairing.o, pairing.x, pairing.bye].map((name) => [
                `${name} ${pairing.round}`,
                pairing,
            ]),
        ),
    );
    return (name, round) => {
        const pairing = played.get(`${name} ${round}`);
        if (!pairing) return html('td');
        const opponent = pairing.o === name ? pairing.x : pairing.o;
        const score = scoreOf(pairing, name);
        const label = opponent ? t('home.against', { name: opponent }) : t('round.bye');
        return html(
            'td',
            {},
            html(
                pairing.game ? 'a' : 'span',
                {
                    class: classes('outcome-cell', /^[1+]$/.test(score) && 'won'),
                    href: pairing.game && href({ game: pairing.game, room }),
                    title: label,
                },
                score || '•',
                html(
                    'small',
                    { 'aria-hidden': true },
                    opponent && [...opponent].slice(0, 4).join(''),
                ),
                html('span', { class: 'unseen' }, ` ${label}`),
            ),
        );
    };
}

/**
 * @param {Tournament} tournament @param {Fields[]} rows of `standings`
 * @param {{isBrief?: boolean, firstPlace?: number}} [options] a brief one has no rounds or buttons
 */
export function standingsTable(tournament, rows, { isBrief = false, firstPlace = 1 } = {}) {
    const info = tournament.info ?? {};
    const hasBegun = Number(info.round) > 0;
    const rounds = range(isBrief || !tournament.hasCrosstable ? 0 : Number(info.round));
    const outcome = crosstable(tournament);
    /** @type {('buchholz' | 'sb')[]} */
    const tieBreaks = !hasBegun ? [] : info.system === 'swiss' ? ['buchholz', 'sb'] : ['sb'];
    const mayRemove = tournament.isOrganiser && !isBrief && !hasEnded(info);
    /** @param {Fields} player @param {number} index */
    const playerRow = (player, index) =>
        html(
            'tr',
            {
                class: classes(
                    !isBrief && player.name === online.identity.name && 'own',
                    player.out && 'out',
                ),
            },
            html('td', {}, hasBegun ? player.rank : firstPlace + index),
            html(
                'th',
                { scope: 'row' },
                html('bdi', {}, player.name),
                html('small', {}, ' ', player.out ? t('standings.out') : player.rating),
            ),
            hasBegun && html('td', { class: 'points' }, pointsPhrase(player.points)),
            rounds.map((round) => outcome(player.name, round + 1)),
            tieBreaks.map((key) => html('td', { class: 'tie-break' }, player[key])),
            mayRemove &&
                html(
                    'td',
                    {},
                    !player.out &&
                        iconButton('close', t('organiser.remove', { name: player.name }), () =>
                            confirm(tournament, 'remove', player.name),
                        ),
                ),
        );
    return html(
        'table',
        { class: 'standings' },
        html(
            'thead',
            {},
            html(
                'tr',
                {},
                heading('#'),
                heading(t('standings.name')),
                hasBegun && heading(t('standings.points')),
                rounds.map((round) => heading(round + 1, t('round.title', { round: round + 1 }))),
                tieBreaks.map((key) => heading(t(`standings.${key}`), t(`standings.${key}.about`))),
                mayRemove && html('td'),
            ),
        ),
        html('tbody', {}, rows.map(playerRow)),
    );
}

/** @param {Tournament} tournament */
export function standingsCard(tournament) {
    const { standings, info } = tournament;
    const title = t(Number(info?.round) > 0 ? 'standings.title' : 'lobby.players');
    return html(
        'section',
        { class: 'card list' },
        html('h2', {}, title),
        standings.items?.length
            ? html(
                  'div',
                  { class: 'sideways', tabindex: 0, role: 'group', 'aria-label': title },
                  standingsTable(tournament, standings.items),
              )
            : html('p', { class: 'empty' }, t('standings.empty')),
        standings.hasMore && button(t('more'), () => standings.showMore()),
    );
}

/** @param {Tournament} tournament @param {Fields} pairing */
function pairingRow(tournament, pairing) {
    const { o, x, bye, game, result, forfeit } = pairing;
    const remark = forfeit ? t('round.forfeit') : result === 'void' && t('history.void');
    return html(
        'li',
        {
            class: classes('pairing', [o, x, bye].includes(online.identity.name) && 'own'),
            'data-key': `${pairing.round} ${o ?? bye}`,
        },
        html(
            game ? 'a' : 'div',
            { class: 'row', href: game && href({ game, room: tournament.room }) },
            html('span', {}, bye ?? t('versus', { o, x }), html('small', {}, remark)),
            bye || result
                ? html(
                      'b',
                      {},
                      bye ? `${t('round.bye')} ${scoreOf(pairing)}` : resultPhrase(pairing),
                  )
                : html(
                      game ? 'span' : 'small',
                      { class: game && 'tag' },
                      t(game ? 'lobby.watch' : 'round.waiting'),
                  ),
        ),
        tournament.isOrganiser &&
            iconButton('pen', t('organiser.award', { pairing: bye ?? t('versus', { o, x }) }), () =>
                showAward(tournament, pairing),
            ),
    );
}

/** @param {Tournament} tournament */
export function pairingsCard(tournament) {
    const { round, info } = tournament;
    if (!round) return null;
    /** @param {'previous' | 'next'} name @param {number} to */
    const step = (name, to) =>
        iconButton(name, t(`round.${name}`), () => tournament.pick(to), {
            disabled: to < 1 || to > Number(info?.round),
        });
    return html(
        'section',
        { class: 'card list round' },
        html(
            'header',
            {},
            html('h2', {}, t('round.title', { round })),
            step('previous', round - 1),
            step('next', round + 1),
        ),
        html(
            'ul',
            {},
            tournament.roundPairings.map((pairing) => pairingRow(tournament, pairing)),
        ),
    );
}
