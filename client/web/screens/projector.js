/** #projector=N: a tournament for a whole room to see. It needs no hand, and shows no chat. */
import { Boards } from '../tournament/boards.js';
import { outcome } from '../tournament/entry.js';
import { formatPhrase, stagePhrase, titleOf } from '../tournament/phrases.js';
import { standingsTable } from '../tournament/tables.js';
import { hasEnded, Tournament } from '../tournament/tournament.js';
import { html, render } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { linkTo } from '../ui/links.js';
import { href } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { iconButton } from '../ui/widgets.js';
import { qrCode } from './invitation.js';
import { failure, loading } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** Longer standings are shown a page at a time. */
const ROWS = 12;
const PAGE_MS = 8000;

const toggleFullScreen = () =>
    document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen();

/** @param {Tournament} tournament @param {Fields} info */
const header = (tournament, info) => [
    html('div', {}, html('h1', {}, titleOf(info)), html('p', {}, formatPhrase(info))),
    html(
        'h2',
        {},
        hasEnded(info)
            ? outcome(tournament, info).headline
            : stagePhrase(info, tournament.nextRoundAt),
    ),
    document.fullscreenEnabled && iconButton('expand', t('projector.fullScreen'), toggleFullScreen),
    html(
        'a',
        { class: 'icon-button', href: href(tournament.route), 'aria-label': t('close') },
        icon('close'),
    ),
];

/** @param {Tournament} tournament @param {number} turn how many pages have been shown */
function standings(tournament, turn) {
    const rows = tournament.standings.items ?? [];
    if (!rows.length) return html('p', { class: 'empty' }, t('standings.empty'));
    const first = ROWS * (turn % Math.ceil(rows.length / ROWS));
    return standingsTable(tournament, rows.slice(first, first + ROWS), {
        isBrief: true,
        firstPlace: first + 1,
    });
}

/** @param {Tournament} tournament @param {Fields} info */
function joining(tournament, info) {
    const link = linkTo(tournament.route);
    return [
        qrCode(link),
        html(
            'div',
            {},
            html('h2', {}, t(info.status === 'open' ? 'projector.join' : 'projector.follow')),
            html('p', {}, link),
        ),
    ];
}

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const tournament = new Tournament(route.projector ?? '', route.room);
    tournament.standings.pages = Infinity;
    const boards = new Boards(tournament);
    const top = html('header');
    const [table, code] = ['card table-place', 'card code'].map((name) =>
        html('div', { class: name }),
    );
    const element = html('div', { class: 'projector' }, top, table, code, boards.element);
    let turn = 0;
    const pager = setInterval(() => {
        turn++;
        redraw();
    }, PAGE_MS);
    return {
        element,
        title: () => titleOf(tournament.info ?? {}),
        lists: [{ refresh: () => tournament.refresh(), isLive: false }],
        leave() {
            clearInterval(pager);
            boards.leave();
            tournament.close();
        },
        draw() {
            const { info, refusal } = tournament;
            table.hidden = code.hidden = !info;
            if (!info) {
                render(top, refusal ? failure(refusal) : loading());
                return;
            }
            // Until there are games, the code takes their place, large enough for the back row.
            element.classList.toggle('no-games', !Number(info.round));
            render(top, header(tournament, info));
            render(table, standings(tournament, turn));
            render(code, joining(tournament, info));
            boards.draw();
        },
    };
}
