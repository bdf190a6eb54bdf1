/** A link to hand to other people: to copy, to share, or to scan. */
import { html } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { copyLink, isLoopback } from '../ui/links.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';

/** @param {string} link */
export const qrCode = (link) =>
    isLoopback(link)
        ? html('p', { class: 'about' }, t('waiting.loopback'))
        : html('img', {
              class: 'qr',
              src: `qr.svg?${encodeURIComponent(link)}`,
              alt: t('waiting.qr'),
          });

/** @param {string} link @param {string} about what opening it does */
export const invitation = (link, about) => [
    html('p', {}, about),
    html('input', {
        class: 'link',
        readonly: true,
        value: link,
        'aria-label': t('waiting.link'),
        onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => target.select(),
    }),
    html(
        'div',
        { class: 'buttons' },
        button([icon('link'), t('share.copy')], () => copyLink(link), PRIMARY),
        'share' in navigator &&
            button(t('share.send'), () => navigator.share({ url: link }).catch(() => {})),
    ),
    qrCode(link),
];
