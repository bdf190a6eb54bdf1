/** #tournament=N: joining it, its standings, pairings and boards, and running it. */
import { entries } from '../model/entries.js';
import { fieldWords } from '../model/line.js';
import { online } from '../model/online.js';
import { Boards } from '../tournament/boards.js';
import { entryCard } from '../tournament/entry.js';
import { confirm } from '../tournament/organiser.js';
import { formatPhrase, stagePhrase, titleOf } from '../tournament/phrases.js';
import { pairingsCard, standingsCard } from '../tournament/tables.js';
import { hasEnded, Tournament } from '../tournament/tournament.js';
import { html, render } from '../ui/dom.js';
import { download } from '../game/sharing.js';
import { icon } from '../ui/icons.js';
import { linkTo } from '../ui/links.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, closeDialog, openDialog } from '../ui/widgets.js';
import { invitation } from './invitation.js';
import { failure, loading } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Tournament} tournament */
function showExports({ id, room, info }) {
    /** @param {string} format */
    async function save(format) {
        closeDialog();
        const reply = await online.command(['export', id, format, ...fieldWords({ room })]);
        // Without the mark, Excel takes the names for another encoding.
        if (!reply.error)
            download(`${info?.title}.${format}`, reply, format === 'csv' ? '\ufeff' : '');
    }
    openDialog(
        t('export.title'),
        html(
            'div',
            { class: 'stack' },
            /** @type {const} */ (['csv', 'sgf', 'trf']).map((format) =>
                button(t(`export.${format}`), () => save(format)),
            ),
        ),
    );
}

/** @param {Tournament} tournament @param {Fields} info */
const header = (tournament, info) => [
    html(
        'div',
        {},
        html('h1', {}, titleOf(info)),
        html('p', {}, formatPhrase(info)),
        html(
            'p',
            {},
            `${stagePhrase(info, tournament.nextRoundAt)} · ${t('tournament.by', { name: info.organiser })}`,
        ),
    ),
    html(
        'div',
        { class: 'buttons' },
        button([icon('link'), t('tournament.invite')], () =>
            openDialog(
                titleOf(info),
                html(
                    'div',
                    { class: 'message' },
                    invitation(linkTo(tournament.route), t('tournament.sendLink')),
                ),
            ),
        ),
        html(
            'a',
            { class: 'button', href: href({ projector: tournament.id, room: tournament.room }) },
            t('tournament.projector'),
        ),
        Number(info.round) > 0 && button(t('export.title'), () => showExports(tournament)),
    ),
];

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const tournament = new Tournament(route.tournament ?? '', route.room);
    const boards = new Boards(tournament);
    const top = html('header');
    const [entry, tables, end] = ['', 'tables', 'buttons'].map((name) =>
        html('div', { class: name }),
    );
    let hasAskedBack = false;

    /** The link, opened in a new tab, leads a guest back to their place. */
    async function refresh() {
        if (!online.isReady) return;
        if (
            !hasAskedBack &&
            entries.find(tournament.id)?.token &&
            entries.find()?.id !== tournament.id
        ) {
            hasAskedBack = true;
            entries.take(tournament.id);
            await online.resumeEntry();
        }
        await tournament.refresh();
    }

    return {
        element: html('div', { class: 'page tournament' }, top, entry, tables, boards.element, end),
        title: () => titleOf(tournament.info ?? {}),
        lists: [{ refresh, isLive: false }],
        leave() {
            boards.leave();
            tournament.close();
        },
        draw() {
            const { info, refusal } = tournament;
            top.hidden = !info;
            if (!info) {
                render(entry, refusal ? failure(refusal) : loading());
                return;
            }
            render(top, header(tournament, info));
            render(entry, entryCard(tournament, info));
            render(tables, standingsCard(tournament), pairingsCard(tournament));
            boards.draw();
            render(
                end,
                tournament.isOrganiser &&
                    !hasEnded(info) &&
                    button(t('organiser.abandon'), () => confirm(tournament, 'abandon'), {
                        class: 'button quiet',
                    }),
            );
        },
    };
}
