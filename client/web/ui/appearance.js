/** Putting the chosen theme and language into effect. */
import { settings } from '../model/storage.js';
import { redraw } from './screens.js';
import { setLanguage } from './text.js';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
prefersDark.onchange = applySettings;

export async function applySettings() {
    const { theme, language } = settings.get();
    const isDark = theme === 'dark' || (theme !== 'light' && prefersDark.matches);
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    await setLanguage(language);
    redraw();
}
