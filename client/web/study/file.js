/** The file in hand, whether picked, dropped or pasted, and its games. A worker reads it. */
import { fieldWords } from '../model/line.js';
import { note } from '../ui/news.js';
import { currentRoute, go } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { studies } from './kept.js';
import { problemPhrase } from './phrases.js';
import { Remote } from './remote.js';

/** @import { Fields } from '../model/line.js' */

/** The first games show at once, and opening one never waits long behind the listing. */
const FIRST_GAMES = 50;
const GAMES_AT_A_TIME = 1000;

const reader = new Remote('records');

export class GameFile {
    /** Each one's terms and players, or its `problem`. @type {Fields[]} */
    games = [];
    /** How much is listed, from 0 to 1. */
    listed = 0;
    hasFailed = false;
    /** The number of the game that is being opened, or 0. */
    opening = 0;
    /**
     * What the reader assumed, by the id of each study that came from here.
     * @type {Map<string, string[]>}
     */
    notes = new Map();
    /** What the list was narrowed to, and how much of it was shown. */
    view = { search: '', rows: FIRST_GAMES };

    /**
     * @param {Blob} blob @param {string} name @param {Fields} hints `rule`, `size` and `charset`
     */
    constructor(blob, name, hints) {
        this.blob = blob;
        this.name = name;
        this.hints = hints;
    }

    /** @param {string} command */
    #ask(command) {
        return reader.ask([command, ...fieldWords(this.hints)].join(' '), this.blob);
    }

    async list() {
        for (let words = `start=yes count=${FIRST_GAMES}`; this.listed < 1;) {
            const answer = await this.#ask(`list ${words}`);
            if (this !== inHand) return;
            const { offset } = answer.one('more');
            this.games.push(...answer.all('game'));
            this.hasFailed = Boolean(answer.error && !answer.text);
            if (answer.text) this.games.push({ problem: answer.text });
            this.listed = offset ? Math.min(0.99, Number(offset) / this.blob.size) : 1;
            words = `count=${GAMES_AT_A_TIME}`;
            redraw();
        }
    }

    /** @param {number} number from 1 @param {'pushState' | 'replaceState'} [how] */
    async open(number, how) {
        if (this.opening) return;
        this.opening = number;
        redraw();
        const answer = await this.#ask(`extract number=${number}`);
        this.opening = 0;
        redraw();
        if (this !== inHand || !('file' in currentRoute())) return;
        if (answer.error) {
            note(answer.text ? problemPhrase(answer.text) : t('error.no-study'));
            return;
        }
        const id = studies.add({ sgf: answer.one('file').sgf ?? '', name: this.name });
        this.notes.set(
            id,
            answer.all('note').map(({ text = '' }) => text),
        );
        go({ study: id }, how);
    }
}

/** @type {GameFile | null} */
export let inHand = null;

/** @param {Blob} blob @param {string} name @param {Fields} hints */
export async function readFile(blob, name, hints) {
    if (inHand && (inHand.listed < 1 || inHand.opening)) reader.stop();
    const file = (inHand = new GameFile(blob, name, hints));
    redraw();
    await file.list();
    return file;
}

/** A file of one game opens at once, and any other shows its list. @param {Blob} blob */
export async function openFile(blob) {
    const reading = readFile(blob, blob instanceof File ? blob.name : '', {});
    if (!('file' in currentRoute())) go({ file: '' });
    const file = await reading;
    if (file.games.length === 1 && !file.games[0].problem) await file.open(1, 'replaceState');
}

/** @param {DataTransfer | null} data */
function openPasted(data) {
    const text = data?.getData('text/plain');
    const blob = data?.files[0] ?? (text?.trim() ? new Blob([text]) : null);
    if (blob) openFile(blob);
}

/** Opens what is pasted anywhere but in a field. Returns what ends that. */
export function listenForPaste() {
    const onPaste = (/** @type {ClipboardEvent} */ { target, clipboardData }) => {
        if (!(target instanceof Element && target.closest('input, textarea, dialog')))
            openPasted(clipboardData);
    };
    addEventListener('paste', onPaste);
    return () => removeEventListener('paste', onPaste);
}

/** Where a study came from, if that is the file in hand. @param {string} id */
export function sourceOf(id) {
    const notes = inHand?.notes.get(id);
    return notes && { notes, isCollection: inHand?.games.length !== 1 };
}
