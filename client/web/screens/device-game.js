/** #device=pair and #device=computer: a game that needs no server. */
import { games, takeRequest } from '../device/saved.js';
import { DeviceSession } from '../device/session.js';
import { loadModule } from '../device/wasm.js';
import { GameView } from '../game/view.js';
import { refusal } from '../model/session.js';
import { withDialogs } from '../ui/features.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { failure, loading } from './parts.js';
import { showSetup } from './setup.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @type {((line: string) => string) | undefined} */
let referee;

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const kind = route.device === 'computer' ? 'computer' : 'pair';
    const session = new DeviceSession(kind, (line) => referee?.(line) ?? '');
    const leaving = new AbortController();
    let makePlaceholder = loading;
    const view = new GameView(session, {
        game: () => session.game,
        placeholder: () => makePlaceholder(),
        rematch: () => session.act('rematch'),
        newGame: () => showSetup(kind),
        isInTouch: () => true,
        leftSide: (game) => session.firstSide(game),
        hint: () => (/move|pick|propose/.test(session.hint[0]) ? session.hint.slice(1).join() : ''),
        retry: () => (session.isEngineMissing ? () => session.restore(false) : undefined),
    });

    async function begin() {
        const wish = takeRequest(kind);
        referee ??= await loadModule('referee');
        const { signal } = leaving;
        if (signal.aborted) return;
        const reply = await (wish ? session.start(wish) : session.restore(false));
        if (reply.error) {
            const shown = wish ? reply : refusal('state', 'no-saved-game');
            makePlaceholder = () =>
                failure(
                    shown,
                    button(
                        t(wish ? 'waiting.change' : 'action.newGame'),
                        () => showSetup(kind),
                        PRIMARY,
                    ),
                );
            return;
        }
        document.addEventListener(
            'visibilitychange',
            () => (document.hidden ? session.pause() : session.restore(false)),
            { signal },
        );
        addEventListener('storage', ({ key }) => key === games[kind].key && session.restore(true), {
            signal,
        });
    }

    // So that it is there with no connection.
    withDialogs(import('../game/help.js')).catch(() => {});
    begin()
        .catch(() => {
            makePlaceholder = () => failure(refusal('state', 'no-wasm'));
        })
        .finally(redraw);
    return {
        element: view.element,
        isLocal: true,
        game: () => session.game,
        draw: () => view.draw(),
        leave() {
            leaving.abort();
            session.pause();
            view.leave();
        },
    };
}
