/** #turns: an account's slow games and stored offers, its days off, and notifications. */
import { online } from '../model/online.js';
import { notificationState, toggleNotifications } from '../slow/alerts.js';
import { roomRoute } from '../slow/offers.js';
import { challengesCard, gameRow, offerRow, waitingCard } from '../slow/parts.js';
import { turns } from '../slow/turns.js';
import { html, render } from '../ui/dom.js';
import { showAccount } from '../ui/frame.js';
import { refusalPhrase } from '../ui/phrases.js';
import { href } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, closeDialog, field, form, openDialog, PRIMARY, submit } from '../ui/widgets.js';
import { listCard, loading } from './parts.js';
import { showSetup, tidyTerm } from './setup.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Child} [terms] */
export const signInCard = (terms) =>
    html(
        'div',
        { class: 'card message' },
        html('h1', {}, t('turns.signIn')),
        terms,
        html('p', {}, t('turns.whyAccount')),
        button(t('account.signIn'), showAccount, PRIMARY),
    );

/** @param {Fields} offer */
function ownOfferRow(offer) {
    const { vs, room, id } = offer;
    return offerRow(
        offer,
        vs ? t('offers.to', { name: vs }) : t(room ? 'offers.byLink' : 'offers.open'),
        room && !vs && html('a', { class: 'tag', href: href(roomRoute(offer)) }, t('offers.link')),
        button(t('cancel'), () => turns.command('cancel', `days=${id}`), { class: 'tag plain' }),
    );
}

/** The lobby lists only those who are here, and a slow game's opponent needn't be. */
function showNewGame() {
    openDialog(
        t('action.newGame'),
        form(
            ({ name = '' }) => showSetup('challenge', name.trim(), true),
            field(t('offers.opponent'), { name: 'name', required: true }),
            submit(t('lobby.challenge')),
        ),
        html(
            'div',
            { class: 'buttons' },
            button(t('way.friend'), () => showSetup('friend', undefined, true)),
            button(t('way.stranger'), () => showSetup('stranger', undefined, true)),
        ),
    );
}

function showDaysOff() {
    openDialog(
        t('off.take'),
        form(
            async ({ days }) => {
                const reply = await online.ask(['away', tidyTerm(days)]);
                if (reply.error) return refusalPhrase(reply);
                await turns.load();
                return closeDialog();
            },
            [
                field(t('off.days'), { name: 'days', inputmode: 'decimal', required: true }),
                html('p', { class: 'about' }, t('off.about')),
            ],
            submit(t('off.take')),
        ),
    );
}

/** @param {string} title @param {string} about @param {Child} action */
const settingCard = (title, about, action) =>
    html(
        'section',
        { class: 'card list', 'data-key': title },
        html('h2', {}, title),
        html('p', { class: 'about' }, about),
        action && html('div', { class: 'buttons' }, action),
    );

function daysOffCard() {
    const { until } = turns.away;
    const left = Math.floor(10 * Number(turns.away.left ?? 0)) / 10;
    if (!until)
        return settingCard(
            t('off.title'),
            t('off.left', { left }),
            button(t('off.take'), showDaysOff),
        );
    const time = new Date(until).toLocaleString(document.documentElement.lang, {
        dateStyle: 'medium',
        timeStyle: 'short',
    });
    return settingCard(
        t('off.title'),
        `${t('off.until', { time })} ${t('off.left', { left })}`,
        button(t('off.end'), () => turns.command('away', '0')),
    );
}

function notificationsCard() {
    const state = notificationState();
    return settingCard(
        t('notify.title'),
        t(`notify.${state}`),
        (state === 'on' || state === 'off') &&
            button(t(state === 'on' ? 'notify.stop' : 'notify.start'), toggleNotifications),
    );
}

/** @returns {Screen} */
export function open() {
    const element = html('div', { class: 'page' });
    const title = () => t('turns.title');
    turns.refresh();
    return {
        element,
        title,
        draw() {
            if (!turns.isLoaded) {
                render(
                    element,
                    online.isReady && !online.identity.signedIn ? signInCard() : loading(),
                );
                return;
            }
            render(
                element,
                html(
                    'header',
                    {},
                    html('h1', {}, title()),
                    button(t('action.newGame'), showNewGame, PRIMARY),
                ),
                html(
                    'div',
                    { class: 'columns' },
                    html(
                        'div',
                        { class: 'stack' },
                        waitingCard(undefined, t('turns.none')),
                        listCard(t('turns.theirs'), null, turns.others.map(gameRow)),
                    ),
                    html(
                        'div',
                        { class: 'stack' },
                        challengesCard(),
                        listCard(t('offers.own'), null, turns.offers.map(ownOfferRow)),
                        daysOffCard(),
                        notificationsCard(),
                    ),
                ),
            );
        },
    };
}
