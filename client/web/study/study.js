/** One study while it is open: its tree, the engine's work on it, and play from a position. */
import { items } from '../model/line.js';
import { online } from '../model/online.js';
import { listeners } from '../model/session.js';
import { announce } from '../ui/news.js';
import { redraw } from '../ui/screens.js';
import { playSound } from '../ui/sound.js';
import { t } from '../ui/text.js';
import { Analysis } from './analysis.js';
import { studies } from './kept.js';
import { Opponent } from './opponent.js';
import {
    analysisPhrase,
    endPhrase,
    nodePhrase,
    studyTitle,
    tellRefusal,
    verdictPhrase,
} from './phrases.js';
import { puzzles } from './progress.js';

import { Review } from './review.js';
import { RunningGames } from './running.js';
import { passes } from './tree.js';

/** @import { Side } from '../model/game.js' */
/** @import { News } from '../model/session.js' */
/** @import { Kept } from './kept.js' */
/** @import { Point } from './review.js' */
/** @import { Tree } from './tree.js' */

const KEEP_MS = 400;

const GAME_NEWS = ['start', 'moved', 'undone', 'over'];

export class Study {
    wantsEngine = false;
    /** Why the engine is withheld. @type {ReturnType<RunningGames['objection']>} */
    objection = 'checking';
    opponent = new Opponent();
    /** How many of the player's own missed wins the last review made puzzles of. */
    puzzleCount = 0;
    analysis = new Analysis((isWorthTelling) => {
        const { found } = this.analysis;
        if (isWorthTelling && found) announce(analysisPhrase(this.tree.terms, found));
        redraw();
    });
    review = new Review(() => this.#onReview());
    #wantsReview = false;
    #running = new RunningGames();

    #isUnsaved = false;
    #keeping = 0;
    #wasReady = false;
    #leaving = new AbortController();

    /** @param {Tree} tree which has opened it @param {Kept} kept */
    constructor(tree, kept) {
        this.tree = tree;
        this.kept = kept;
        tree.go(kept.path ?? '');
        const { signal } = this.#leaving;
        listeners.add(this.#onNews);
        addEventListener('pagehide', () => this.#keep(), { signal });
        addEventListener('focus', () => this.#running.refresh(tree.terms), { signal });
        document.addEventListener('visibilitychange', () => this.#onVisibility(), { signal });
        this.#keep();
        this.#onNews();
    }

    leave() {
        this.#leaving.abort();
        listeners.delete(this.#onNews);
        if (this.#keeping) this.#keep();
        for (const worker of [this.analysis, this.review, this.opponent, this.#running])
            worker.stop();
    }

    get title() {
        return studyTitle(this.tree.about, this.kept.name);
    }

    get isReviewing() {
        return this.#wantsReview || this.review.isOn;
    }

    get isComputersTurn() {
        const { playing } = this.kept;
        return Boolean(playing?.level) && this.tree.position.seat === playing?.seat;
    }

    /** @param {string} path */
    go(path) {
        this.kept.playing = undefined;
        this.tree.go(path);
        this.#arrive();
    }

    /** @param {'first' | 'previous' | 'next' | 'last'} step */
    step(step) {
        const { tree } = this;
        const { node, root } = tree;
        const paths = {
            first: root.path,
            previous: node.parent?.path,
            next: tree.after(node)?.path,
        };
        const wanted = step === 'last' ? tree.peekAtEnd().path : paths[step];
        if (wanted !== undefined && wanted !== node.path) this.go(wanted);
    }

    /** Goes to the next variation of the nearest branching. @param {1 | -1} direction */
    switchVariation(direction) {
        let { node } = this.tree;
        while (node.parent?.children.length === 1) node = node.parent;
        const others = node.parent?.children ?? [];
        const other = others.at((others.indexOf(node) + direction) % others.length);
        if (other) this.go(other.path);
    }

    /**
     * A stone that the rule refuses may still be one of a file's variations.
     * @param {string} cell
     */
    tap(cell) {
        const shown = this.tree.node.children.find(
            (it) => it.kind === 'illegal' && it.value === cell,
        );
        if (shown && !this.kept.playing) this.go(shown.path);
        else this.play([cell]);
    }

    /** Adds them to the tree where it lacks them, and goes there. @param {string[]} acts */
    play(acts) {
        const known = this.tree.node.children.map(({ path }) => path);
        if (tellRefusal(this.tree.play(acts))) return;
        if (!known.includes(this.tree.node.path)) this.#markChanged();
        playSound(this.tree.isOver && this.kept.playing ? 'over' : 'stone');
        this.#arrive();
    }

    /**
     * Puts the line that was better than a move in the tree, and goes to its start.
     * @param {Point} point
     */
    showBetter({ path, before }) {
        const { line, winner } = before?.fields ?? {};
        const cells = items(line);
        this.tree.go(items(path).slice(0, -1).join());
        this.tree.play(cells.slice(0, 1));
        const start = this.tree.node.path;
        if (winner) this.tree.play(cells.slice(1));
        this.#markChanged();
        this.go(start);
    }

    /** @param {string} command one of records.wasm's that change the tree */
    edit(command) {
        const { path } = this.tree.node;
        const answer = this.tree.ask(command);
        if (answer.error) return answer;
        const isReviewedLineGone = command === 'delete' && passes(this.review.end ?? '', path);
        if (isReviewedLineGone || !this.tree.root.children.length) this.review.close();
        this.#markChanged();
        this.#arrive();
        return answer;
    }

    toggleEngine() {
        this.wantsEngine = !this.wantsEngine;
        this.#sync();
    }

    /** Whether the present line is another than the one that is reviewed. */
    get hasLeftReview() {
        return this.review.isOn && this.tree.line.at(-1)?.path !== this.review.end;
    }

    /** @param {boolean} isWanted */
    setReview(isWanted) {
        this.review.close();
        this.#wantsReview = isWanted;
        this.#sync();
    }

    /** @param {string} level the computer's, or '' for a friend @param {Side} side the player's */
    playOn(level, side) {
        const { actor, seat, path = '' } = this.tree.position;
        const other = String(1 - Number(seat));
        this.kept.playing = { level, seat: actor === side ? other : (seat ?? ''), from: path };
        this.opponent.stop();
        this.#arrive();
    }

    stopPlaying() {
        this.go(this.tree.node.path);
    }

    /** Back to the player's last turn. What was tried stays in the tree, as a variation. */
    takeBack() {
        const { tree } = this;
        const from = this.kept.playing?.from;
        while (tree.node.parent && tree.node.path !== from) {
            tree.go(tree.node.parent.path);
            if (!this.isComputersTurn) break;
        }
        this.#arrive();
    }

    retryOpponent() {
        this.opponent.stop();
        this.#sync();
    }

    #markChanged() {
        this.kept.isChanged = this.#isUnsaved = true;
    }

    /** Tells of the position that has been reached, and sets the engine on it. */
    #arrive() {
        const { tree } = this;
        const { node, terms, position } = tree;
        const point = this.review.at(node.path);
        announce(
            [
                nodePhrase(terms, node),
                point?.mark && verdictPhrase(point),
                endPhrase(tree),
                position.comment,
                node.children.length > 1 && t('study.branches', { count: node.children.length }),
            ]
                .filter(Boolean)
                .join(' '),
        );
        this.#keeping ||= setTimeout(() => this.#keep(), KEEP_MS);
        this.#sync();
    }

    #keep() {
        clearTimeout(this.#keeping);
        this.#keeping = 0;
        const { tree, kept } = this;
        // Another tab may have changed it, and only a change of our own should overrule that.
        kept.sgf = this.#isUnsaved ? tree.save() : (studies.find(kept.id) ?? kept).sgf;
        this.#isUnsaved = false;
        studies.put(Object.assign(kept, { path: tree.node.path, about: tree.about }));
    }

    #onVisibility() {
        if (document.hidden && this.#keeping) this.#keep();
        if (!document.hidden) this.#running.refresh(this.tree.terms);
        this.#sync();
    }

    /** @param {unknown} [_session] @param {News} [news] */
    #onNews = (_session, news) => {
        const isAboutGame = news && 'line' in news && GAME_NEWS.includes(news.line.verb);
        const isBack = online.isReady && !this.#wasReady;
        this.#wasReady = online.isReady;
        if (isBack || (isAboutGame && !online.isPlaying)) this.#running.refresh(this.tree.terms);
        this.#sync();
    };

    /** Makes the workers do what is now wanted and allowed. */
    #sync() {
        const { tree, review } = this;
        this.objection = this.#running.objection(tree);
        const mayThink = !this.objection && !tree.isOver;
        const isWatched = this.wantsEngine && !this.kept.playing && !document.hidden;
        this.analysis.follow((mayThink && isWatched && tree.position.game) || '');
        if (this.objection === 'live' && review.isOn) {
            review.close();
            this.#wantsReview = true;
        }
        if (this.#wantsReview && !this.objection) {
            this.#wantsReview = false;
            review.start(tree.peekAtEnd());
        }
        if (mayThink && this.isComputersTurn) this.#answer();
        redraw();
    }

    async #answer() {
        const acts = await this.opponent.answer(this.tree, this.kept.playing?.level ?? '');
        if (acts?.length && this.isComputersTurn) this.play(acts);
        else if (acts) redraw();
    }

    /** Makes a puzzle of the win that this move missed. @param {Point} point */
    addPuzzle({ path, fields: { id = '', puzzle = '' } }) {
        const number = this.review.points.findIndex((point) => point.path === path);
        const from = `${this.title} · ${t('lobby.moves', { count: number })}`;
        puzzles.add({ id, puzzle, from });
    }

    #onReview() {
        const { points, progress } = this.review;
        redraw();
        if (progress < 100) return;
        const name = online.identity.name.toLowerCase();
        const isYours = (side = '') =>
            this.kept.yours?.includes(side) || this.tree.about[side]?.toLowerCase() === name;
        const missed = points.filter(({ fields }) => fields.puzzle && isYours(fields.side));
        for (const point of missed) this.addPuzzle(point);
        this.puzzleCount = missed.length;
        announce(t('review.done', { count: points.filter(({ mark }) => mark).length }));
    }
}
