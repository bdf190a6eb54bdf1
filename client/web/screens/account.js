/** The dialogs for a guest's name, signing in, and an account. */
import { tidyName } from '../model/identity.js';
import { online } from '../model/online.js';
import { html } from '../ui/dom.js';
import { note } from '../ui/news.js';
import { refusalPhrase } from '../ui/phrases.js';
import { refreshLists } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { closeDialog, field, form, openDialog, submit } from '../ui/widgets.js';

/** @import { Reply } from '../model/session.js' */

const { identity } = online;
const PLAIN = { class: 'button' };

/** @param {string} label @param {string} name @param {string} autocomplete */
const passwordField = (label, name, autocomplete) =>
    field(label, { name, type: 'password', autocomplete, required: true });

/** @param {() => Promise<Reply>} change @param {() => string} news */
async function apply(change, news) {
    const reply = await online.changeIdentity(change);
    if (reply.error) return refusalPhrase(reply);
    closeDialog();
    note(news());
    refreshLists();
    return '';
}

const youAre = () => t('account.youAre', { name: identity.name });

function guestForms() {
    // The page's own check covers a proxy that serves it unencrypted.
    const isSafe = isSecureContext && online.server.accounts !== 'no';
    return [
        !online.mustSignIn &&
            form(
                ({ name = '' }) => apply(() => identity.rename(tidyName(name)), youAre),
                field(t('account.name'), { name: 'name', value: identity.name, required: true }),
                submit(t('account.rename'), PLAIN),
            ),
        html('h3', {}, t('account.signIn')),
        html('p', { class: 'about' }, t(isSafe ? 'account.about' : 'account.insecure')),
        isSafe &&
            form(
                ({ verb, name = '', password = '' }) =>
                    apply(
                        () =>
                            identity.signIn(
                                verb === 'register' ? verb : 'login',
                                tidyName(name),
                                password,
                            ),
                        youAre,
                    ),
                [
                    field(t('account.account'), {
                        name: 'name',
                        autocomplete: 'username',
                        required: true,
                    }),
                    passwordField(t('account.password'), 'password', 'current-password'),
                ],
                [
                    submit(t('account.signIn')),
                    submit(t('account.register'), { ...PLAIN, name: 'verb', value: 'register' }),
                ],
            ),
    ];
}

function memberForms() {
    return [
        form(
            () =>
                apply(
                    () => identity.signOut(),
                    () => t('account.signedOut'),
                ),
            html('p', {}, t('account.signedIn', { name: identity.name })),
            submit(t('account.signOut'), PLAIN),
        ),
        html('h3', {}, t('account.change')),
        form(
            ({ old = '', fresh = '' }) =>
                apply(
                    () => identity.signIn('password', old, fresh),
                    () => t('account.changed'),
                ),
            [
                passwordField(t('account.oldPassword'), 'old', 'current-password'),
                passwordField(t('account.newPassword'), 'fresh', 'new-password'),
            ],
            submit(t('account.change'), PLAIN),
        ),
    ];
}

export function showAccount() {
    openDialog(t('account.title'), identity.signedIn ? memberForms() : guestForms());
}
