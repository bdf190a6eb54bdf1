/** The dialog for language, theme, sound and taps. A change takes effect at once. */
import { LANGUAGES } from '../built.js';
import { settings } from '../model/storage.js';
import { applySettings } from '../ui/appearance.js';
import { html } from '../ui/dom.js';
import { t } from '../ui/text.js';
import { choices, formFields, openDialog } from '../ui/widgets.js';

/** @import { Child } from '../ui/dom.js' */

/** Each language under its own name. @param {string} tag @returns {[string, Child]} */
const languageOption = (tag) => [
    tag,
    html('span', { lang: tag }, new Intl.DisplayNames(tag, { type: 'language' }).of(tag)),
];

/**
 * @param {...('auto' | 'light' | 'dark' | 'on' | 'off' | 'always' | 'never')} values
 * @returns {[string, Child][]}
 */
const options = (...values) => values.map((value) => [value, t(`settings.${value}`)]);

export function showSettings() {
    const { language, theme, sound, confirm } = settings.get();
    const form = html(
        'form',
        {},
        choices(
            t('settings.language'),
            'language',
            [['', t('settings.auto')], ...LANGUAGES.map(languageOption)],
            language,
        ),
        choices(t('settings.theme'), 'theme', options('auto', 'light', 'dark'), theme),
        choices(t('settings.sound'), 'sound', options('on', 'off'), sound),
        choices(t('settings.confirm'), 'confirm', options('auto', 'always', 'never'), confirm),
        html('p', { class: 'about' }, t('settings.confirm.about')),
    );
    form.onchange = async () => {
        settings.update(formFields(form));
        await applySettings();
        if (settings.get().language === language) return;
        showSettings();
        /** @type {HTMLElement | null} */ (
            document.querySelector('[name=language]:checked')
        )?.focus();
    };
    openDialog(t('settings.title'), form);
}
