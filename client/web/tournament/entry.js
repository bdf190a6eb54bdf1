/** The panel that tells a player where they stand in a tournament, and lets them in. */
import { entries } from '../model/entries.js';
import { tidyName } from '../model/identity.js';
import { fieldWords } from '../model/line.js';
import { online } from '../model/online.js';
import { html } from '../ui/dom.js';
import { showAccount } from '../ui/frame.js';
import { refusalPhrase } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, closeDialog, field, form, openDialog, PRIMARY, submit } from '../ui/widgets.js';
import { begin, confirm } from './organiser.js';
import { pointsPhrase, stagePhrase } from './phrases.js';
import { hasEnded } from './tournament.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Tournament } from './tournament.js' */
/** @typedef {{headline: string, detail?: Child, action?: Child}} Standing */

/** @param {Tournament} tournament */
async function join(tournament) {
    const { id, room, info } = tournament;
    // The token is stored at once, as a game may start with the reply.
    const reply = await online.ask(['join', id, ...fieldWords({ room })]);
    if (reply.error) return reply;
    // An account comes back by signing in.
    const token = online.identity.signedIn ? '' : reply.fields.token;
    entries.update({ id, room, title: info?.title, token, isOver: false });
    if (token) entries.take(id);
    tournament.refresh();
    return reply;
}

/**
 * A guest's name is fixed from here on, so this is the moment to choose it.
 * @param {Tournament} tournament
 */
function showJoining(tournament) {
    const { identity } = online;
    openDialog(
        t('entry.join'),
        form(
            async ({ name = '' }) => {
                const isNew = tidyName(name) !== identity.name;
                const renamed = isNew ? await identity.rename(tidyName(name)) : null;
                const reply = renamed?.error ? renamed : await join(tournament);
                return reply.error ? refusalPhrase(reply) : closeDialog();
            },
            [
                field(t('account.name'), { name: 'name', value: identity.name, required: true }),
                html('p', { class: 'about' }, t('entry.nameIsFixed')),
            ],
            submit(t('entry.join')),
        ),
    );
}

/** @param {Tournament} tournament @param {Fields} info @returns {Standing} */
function outside(tournament, info) {
    const headline = t(info.status === 'open' ? 'entry.open' : 'entry.late');
    if (online.identity.signedIn) {
        const enter = async () => {
            const reply = await join(tournament);
            if (reply.error) online.notify({ refusal: reply });
        };
        return { headline, action: button(t('entry.join'), enter, PRIMARY) };
    }
    if (info.rated || info.days)
        return {
            headline,
            detail: t('entry.needsAccount'),
            action: button(t('account.signIn'), showAccount, PRIMARY),
        };
    return { headline, action: button(t('entry.join'), () => showJoining(tournament), PRIMARY) };
}

/** @param {Tournament} tournament @param {Fields} info @returns {Standing} */
function inside({ pairings, room }, info) {
    const { name } = online.identity;
    const detail = t(info.days ? 'entry.slow' : 'entry.stay');
    if (info.status === 'open') return { headline: t('entry.in', { name }), detail };
    const own = pairings.find(
        ({ round, o, x, bye }) => round === info.round && [o, x, bye].includes(name),
    );
    if (own?.bye) return { headline: t('entry.bye'), detail };
    if (!own || own.result)
        return { headline: t(info.round === info.rounds ? 'entry.done' : 'entry.between'), detail };
    const opponent = { name: own.o === name ? own.x : own.o };
    if (!own.game) return { headline: t('waiting.challenge', opponent), detail };
    return {
        headline: t('away.playing', opponent),
        action: html('a', { ...PRIMARY, href: href({ game: own.game, room }) }, t('away.return')),
    };
}

/** @param {Tournament} tournament @param {Fields} info @returns {Standing} */
export function outcome({ standings }, info) {
    const rows = standings.items ?? [];
    const winners = rows.filter(({ rank }) => rank === '1').map(({ name }) => name);
    const own = rows.find(({ name }) => name === online.identity.name);
    if (info.status === 'abandoned' || !Number(info.round) || !winners.length)
        return { headline: stagePhrase(info) };
    return {
        headline: t(winners.length > 1 ? 'entry.winners' : 'entry.winner', {
            names: winners.join(', '),
        }),
        detail: own && t('entry.place', { rank: own.rank, points: pointsPhrase(own.points) }),
    };
}

/** @param {Tournament} tournament @param {Fields} info */
export function entryCard(tournament, info) {
    const isOver = hasEnded(info);
    const { headline, detail, action } = (isOver ? outcome : info.joined ? inside : outside)(
        tournament,
        info,
    );
    const mayBegin = tournament.isOrganiser && info.status === 'open';
    return html(
        'section',
        { class: 'card status entry' },
        html(
            'div',
            { role: 'status' },
            html('div', {}, html('h2', {}, headline), html('p', {}, detail)),
        ),
        html(
            'div',
            { class: 'buttons', 'data-key': `${info.status} ${info.joined}` },
            action,
            !isOver &&
                info.joined &&
                button(t('confirm.withdraw.yes'), () => confirm(tournament, 'withdraw')),
            mayBegin &&
                button(t('organiser.begin'), () => begin(tournament), {
                    ...PRIMARY,
                    disabled: Number(info.players) < 2,
                }),
        ),
    );
}
