/** Links for other people. */
import { html } from './dom.js';
import { note } from './news.js';
import { href } from './route.js';
import { redraw } from './screens.js';
import { t } from './text.js';

/** @import { Fields } from '../model/line.js' */

/** @param {string} url */
export const isLoopback = (url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

let base = location.href;

// A friend can't reach the host's localhost, so the server says what they can.
if (isLoopback(base))
    fetch('link.txt').then(
        async (response) => {
            base = (response.ok && (await response.text()).trim()) || base;
            redraw();
        },
        () => {},
    );

/** @param {Fields} route */
export const linkTo = (route) => new URL(href(route), base).href;

/** @param {string} link */
export async function copyLink(link) {
    try {
        await navigator.clipboard.writeText(link);
    } catch {
        // Plain HTTP has no navigator.clipboard.
        const { activeElement } = document;
        const holder = document.body.appendChild(
            html('input', { class: 'unseen', value: link, readonly: true }),
        );
        holder.select();
        const isCopied = document.execCommand('copy');
        holder.remove();
        if (activeElement instanceof HTMLElement) activeElement.focus();
        if (!isCopied) return note(link);
    }
    return note(t('share.copied'));
}
