/** One try at a puzzle. The engine judges each move, and defends. */
import { asSide } from '../model/game.js';
import { items } from '../model/line.js';
import { announce } from '../ui/news.js';
import { redraw } from '../ui/screens.js';
import { playSound } from '../ui/sound.js';
import { t } from '../ui/text.js';
import { nodePhrase, tellRefusal } from './phrases.js';
import { puzzleEngine, puzzles } from './progress.js';
import { gameFields } from './tree.js';

/** @import { Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Puzzle } from './progress.js' */
/** @import { Tree } from './tree.js' */

/** @typedef {'refuted' | 'unproved' | 'failed'} Setback */
/** @typedef {'start' | 'busy' | 'right' | 'shown' | 'solved' | Setback} Stage */

/** So that the defence is seen as a move of its own. */
const DEFENCE_MS = 350;

export class Attempt {
    /** @type {Stage} */
    stage = 'start';
    /** The most moves that the solver still needs. */
    movesLeft;
    hint = '';
    /** The analysis whose line is the solution, once it is shown. @type {Fields | null} */
    solution = null;
    #isClean = true;
    /** Where the solver last stood with the win in hand. */
    #safe = '';
    #hasLeft = false;

    /** @param {Tree} tree which shows the puzzle @param {Puzzle} puzzle */
    constructor(tree, puzzle) {
        const { next, moves } = gameFields(puzzle.puzzle);
        this.tree = tree;
        this.puzzle = puzzle;
        /** @type {Side} */
        this.side = asSide(next) ?? 'o';
        this.movesLeft = Number(moves);
    }

    get isWrong() {
        return this.stage === 'refuted' || this.stage === 'unproved' || this.stage === 'failed';
    }

    get takesMoves() {
        return this.stage === 'start' || this.stage === 'right' || this.stage === 'shown';
    }

    leave() {
        this.#hasLeft = true;
        if (this.stage === 'busy') puzzleEngine.stop();
    }

    /** @param {string} cell */
    async play(cell) {
        if (this.isWrong) this.retry();
        else if (this.takesMoves && this.#place(cell)) await this.#judge();
    }

    retry() {
        this.tree.go(this.#safe);
        this.#enter(this.#safe ? 'right' : 'start');
    }

    /** @param {boolean} isWhole the line to the end, and not its first move alone */
    async help(isWhole) {
        if (this.isWrong) this.retry();
        if (!this.takesMoves) return;
        const { stage } = this;
        this.#enter('busy');
        const answer = await puzzleEngine.ask(`solve ${this.tree.position.game}`);
        if (this.#hasLeft) return;
        const analysis = answer.one('analysis');
        this.#isClean = false;
        this.solution = isWhole ? analysis : null;
        this.hint = isWhole ? '' : (items(analysis.line)[0] ?? '');
        this.#enter(answer.error ? 'failed' : isWhole ? 'shown' : stage);
        announce(t('news.hint', { advice: this.hint || items(analysis.line).join(', ') }));
    }

    /** @param {string} cell */
    #place(cell) {
        const { tree } = this;
        if (tellRefusal(tree.play([cell]))) return false;
        this.hint = '';
        this.solution = null;
        playSound('stone');
        announce(nodePhrase(tree.terms, tree.node));
        return true;
    }

    async #judge() {
        this.#enter('busy');
        const pause = this.tree.isOver ? 0 : DEFENCE_MS;
        const [answer] = await Promise.all([
            puzzleEngine.ask(`judge ${this.tree.position.game}`),
            new Promise((resolve) => setTimeout(resolve, pause)),
        ]);
        if (this.#hasLeft) return;
        const { outcome = 'failed', left, defence } = answer.one('judgement');
        for (const cell of items(defence)) this.#place(cell);
        // A defender may have nothing left but a foul.
        const isSolved = this.tree.position.result === this.side;
        if (isSolved) {
            puzzles.markSolved(this.puzzle.id, this.#isClean);
            playSound('over');
        } else if (outcome === 'right') {
            this.#safe = this.tree.node.path;
            this.movesLeft = Number(left);
        } else if (outcome !== 'failed') {
            this.#isClean = false;
        }
        this.#enter(isSolved ? 'solved' : /** @type {Stage} */ (outcome));
    }

    /** @param {Stage} stage */
    #enter(stage) {
        this.stage = stage;
        if (stage !== 'busy' && stage !== 'start') announce(t(`puzzle.${stage}`));
        redraw();
    }
}
