/** #game=N: a game on the server, as its player or as a watcher. */
import { GameView } from '../game/view.js';
import { other } from '../model/game.js';
import { online } from '../model/online.js';
import { go } from '../ui/route.js';
import { failure, loading } from './parts.js';

/** @import { Game } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/**
 * A reload since the game's end has parted the players, so then it takes a challenge.
 * @param {Game} game
 */
async function rematch({ id, you, players, terms, room }) {
    const reply = await online.ask(['rematch', `game=${id}`]);
    if (reply.error === 'no-game' && you) {
        const side = terms.rated || terms.opening ? undefined : other(you);
        go({ seek: '', vs: players[other(you)].name, ...terms, side, room: room || undefined });
    } else if (reply.error) {
        online.notify({ refusal: reply });
    } else if (terms.days) {
        go(reply.fields.game ? { game: reply.fields.game } : { turns: '' });
    }
}

/** @param {Fields} route @returns {Screen} */
export function open(route) {
    const game = () => online.find(online.visit?.fields.game);
    const view = new GameView(online, {
        game,
        placeholder: () => (online.visit?.refusal ? failure(online.visit.refusal) : loading()),
        rematch,
        newGame: ({ room, terms }) => go(room ? { room, ...terms } : {}),
        isInTouch: () => online.isReady,
        leftSide: ({ you }) => you ?? 'o',
    });
    /** A rematch keeps this screen, and with it half-typed chat. @param {Fields} to */
    function follow(to) {
        if (to.game === undefined) return false;
        online.setVisit({ game: to.game.replace(/^0+\B/, ''), room: to.room });
        return true;
    }
    follow(route);
    return {
        element: view.element,
        game,
        follow,
        draw: () => view.draw(),
        leave() {
            view.leave();
            online.setVisit(null);
            // Mute also keeps challenges away, and only this screen has its button.
            if (online.muted && !online.isPlaying) online.setMuted(false);
        },
    };
}
