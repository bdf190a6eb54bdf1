/** #tournaments: those to join or follow, and a button to make one. */
import { entries } from '../model/entries.js';
import { fieldWords } from '../model/line.js';
import { Listing } from '../model/listing.js';
import { online } from '../model/online.js';
import { showCreation } from '../tournament/organiser.js';
import { formatPhrase, stagePhrase, titleOf } from '../tournament/phrases.js';
import { hasEnded } from '../tournament/tournament.js';
import { html, render } from '../ui/dom.js';
import { showAccount } from '../ui/frame.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { listCard, row, tag } from './parts.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Fields} info @param {string} [room] */
const tournamentRow = (info, room) =>
    row(
        { tournament: info.tournament, room },
        titleOf(info),
        [formatPhrase(info), stagePhrase(info), t('list.players', info)].join(' · '),
        tag(t(info.joined ? 'list.joined' : info.status === 'open' ? 'entry.join' : 'home.open')),
    );

/** @param {Fields} route @returns {Screen} */
export function open({ room }) {
    const element = html('div', { class: 'page narrow' });
    const list = new Listing('tournaments', ...fieldWords({ room }));
    const title = () => t('nav.tournaments');
    return {
        element,
        title,
        lists: [list],
        draw() {
            const { signedIn } = online.identity;
            /** @param {boolean} ended */
            const rows = (ended) =>
                (list.items ?? [])
                    .filter((info) => hasEnded(info) === ended)
                    .map((info) => tournamentRow(info, room));
            const hidden = entries
                .all()
                .filter((entry) => entry.room && entry.room !== room)
                .map((entry) =>
                    row(
                        { tournament: entry.id, room: entry.room },
                        titleOf(entry),
                        '',
                        tag(t('home.open')),
                    ),
                );
            render(
                element,
                html(
                    'header',
                    {},
                    html('h1', {}, title()),
                    signedIn
                        ? button(t('create.title'), showCreation, PRIMARY)
                        : button(t('list.signIn'), showAccount),
                ),
                listCard(t('list.current'), list, rows(false), t('list.empty')),
                listCard(t('list.private'), null, hidden),
                listCard(t('stage.finished'), list, rows(true)),
            );
        },
    };
}
