/** Setting up a position, stone by stone. The module judges it once it is done. */
import { pieceIcon } from '../game/picture.js';
import { asSide, SIDES } from '../model/game.js';
import { fieldWords, pick } from '../model/line.js';
import { html } from '../ui/dom.js';
import { announce } from '../ui/news.js';
import { movePhraseIn } from './phrases.js';
import { piecesOf, sideName } from '../ui/phrases.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { tool } from './icons.js';
import { stonesIn } from './tree.js';

/** @import { Position } from '../game/picture.js' */
/** @import { Side } from '../model/game.js' */
/** @import { Study } from './study.js' */

export class Editor {
    /** What a tap places; null takes away. @type {Side | null} */
    brush = 'o';
    #problem = '';
    #study;
    #stones;
    #next;
    #pairs;
    #close;

    /** @param {Study} study @param {() => void} close */
    constructor(study, close) {
        const { position } = study.tree;
        this.#study = study;
        this.#close = close;
        this.#stones = stonesIn(position);
        this.#next = asSide(position.next) ?? 'o';
        this.#pairs = position.pairs?.split('-');
        announce(t('editor.about'));
    }

    get #terms() {
        return this.#study.tree.terms;
    }

    /** @returns {Position} */
    get position() {
        return { moves: this.#stones, last: '', isDraft: true };
    }

    /** A tap on a stone of the brush's own side takes it away. @param {string} cell */
    tap(cell) {
        const { brush } = this;
        const isColumn = piecesOf(this.#terms) === 'disc';
        const column = this.#stones.filter((it) => it.cell[0] === cell[0]).length;
        // Where discs fall, the board names the cell above a column's last.
        const target = isColumn && !brush ? cell[0] + column : cell;
        const old = this.#stones.find((it) => it.cell === target);
        this.#stones = this.#stones.filter((it) => it !== old);
        this.#problem = '';
        if (brush && old?.side !== brush) {
            this.#stones.push({ cell, side: brush });
            announce(movePhraseIn(this.#terms, brush, cell));
        } else if (old) {
            announce(t('editor.removed', { cell: target }));
        }
    }

    /** @param {() => unknown} change */
    #then = (change) => () => {
        change();
        redraw();
    };

    #finish() {
        const cellsOf = (/** @type {Side} */ side) =>
            this.#stones.flatMap((it) => (it.side === side ? it.cell : [])).join();
        const fields = {
            ...pick(this.#terms, ['rule', 'size', 'k', 'fouls']),
            next: this.#next,
            pairs: this.#pairs?.join('-'),
        };
        const { error, text } = this.#study.edit(
            [
                'setup',
                ...fieldWords(fields),
                ...SIDES.map((side) => `${side}=${cellsOf(side)}`),
            ].join(' '),
        );
        if (error) this.#problem = t('editor.unplayable', { text });
        else this.#close();
    }

    tools() {
        return [
            SIDES.map((side) =>
                button(
                    [pieceIcon(side, this.#terms), html('span', {}, sideName(this.#terms, side))],
                    this.#then(() => (this.brush = side)),
                    { class: 'action', 'aria-pressed': this.brush === side, 'data-key': side },
                ),
            ),
            tool(
                'close',
                t('editor.erase'),
                this.#then(() => (this.brush = null)),
                { 'aria-pressed': !this.brush },
            ),
            tool(
                'restart',
                t('editor.clear'),
                this.#then(() => (this.#stones = [])),
            ),
        ];
    }

    /**
     * @param {string} label @param {[string, string][]} options @param {string} chosen
     * @param {(value: string) => unknown} choose
     */
    #row(label, options, chosen, choose) {
        return html(
            'div',
            { class: 'options', role: 'group', 'aria-label': label },
            html('span', { 'aria-hidden': true }, label),
            options.map(([value, words]) =>
                button(
                    words,
                    this.#then(() => choose(value)),
                    { 'aria-pressed': value === chosen },
                ),
            ),
        );
    }

    panel() {
        const name = (/** @type {Side} */ side) => sideName(this.#terms, side);
        const pairs = this.#pairs;
        return html(
            'div',
            { class: 'card status editor' },
            html('div', {}, html('h2', {}, t('editor.action'))),
            html(
                'div',
                { class: 'buttons' },
                button(t('cancel'), this.#then(this.#close)),
                button(
                    t('editor.done'),
                    this.#then(() => this.#finish()),
                    PRIMARY,
                ),
            ),
            html('p', { class: 'problem', role: 'alert' }, this.#problem),
            this.#row(
                t('editor.next'),
                SIDES.map((side) => [side, name(side)]),
                this.#next,
                (side) => (this.#next = asSide(side) ?? 'o'),
            ),
            pairs?.map((count, index) =>
                this.#row(
                    t('editor.pairs', { side: name(SIDES[index]) }),
                    [...'01234'].map((it) => [it, it]),
                    count,
                    (chosen) => (pairs[index] = chosen),
                ),
            ),

            html('p', {}, t('editor.about')),
        );
    }
}
