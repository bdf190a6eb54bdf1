/** The screen of a study: looking through it, setting up a position, or playing on. */
import { Game } from '../model/game.js';
import { items } from '../model/line.js';
import { html, render } from '../ui/dom.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { iconButton } from '../ui/widgets.js';
import { options, saveStudy, showComment, showMore, showPlayOn } from './dialogs.js';
import { Editor } from './editor.js';
import { sourceOf } from './file.js';
import { Graph } from './graph.js';
import { studyIcon, tool } from './icons.js';
import { studies } from './kept.js';
import * as notes from './notes.js';
import * as panels from './panels.js';
import { aboutPhrase, notePhrase, scorePhrase } from './phrases.js';
import { boardPosition, nextStone, Table } from './table.js';
import { passes } from './tree.js';
import { Variations } from './variations.js';

/** @import { Study } from './study.js' */

const STEPS = /** @type {const} */ (['first', 'previous', 'next', 'last']);

/** @type {Record<string, (typeof STEPS)[number] | 1 | -1 | undefined>} */
const KEYS = { ',': 'previous', '.': 'next', '{': 'first', '}': 'last', '[': -1, ']': 1 };

/**
 * On the board, arrows move its cursor. Up and down scroll, except in the tree.
 * @type {typeof KEYS}
 */
const ARROWS = { ArrowLeft: 'previous', ArrowRight: 'next' };
/** @type {typeof KEYS} */
const TREE_KEYS = { ArrowUp: -1, ArrowDown: 1, Home: 'first', End: 'last' };

export class StudyView {
    /** @type {Study | null} */
    study = null;
    /** @type {Editor | null} */
    #editor = null;
    #bar = html('div', { class: 'card actions bar' });
    #graph = new Graph((index) => this.study?.go(this.study.review.points[index].path));
    #moments = html('div', { class: 'moments' });
    #review = html('section', { class: 'card review' }, this.#graph.element, this.#moments);
    #status = html('div', { class: 'status-place' });
    #commentary = html('div', { class: 'card commentary' });
    #actions = html('div', { class: 'card actions' });
    #variations = new Variations();
    #remarks = html('div', { class: 'remarks' });
    #tree = html('section', { class: 'card tree' }, this.#variations.element, this.#remarks);
    table = new Table(
        (cell) => this.#tap(cell),
        this.#bar,
        this.#status,
        this.#review,
        this.#commentary,
        this.#actions,
        this.#tree,
    );

    edit() {
        if (this.study) this.#editor = new Editor(this.study, () => (this.#editor = null));
        redraw();
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const { key, target, altKey, ctrlKey, metaKey } = event;
        const { study } = this;
        // Many keyboards need Option for brackets, or AltGr, which comes as both Ctrl and Alt.
        const isBrowsers = metaKey || (altKey ? !KEYS[key] : ctrlKey);
        if (!study || this.#editor || study.kept.playing || isBrowsers) return;
        if (!(target instanceof Element) || target.closest('dialog')) return;
        const step =
            KEYS[key] ??
            (target.closest('.cells, input') ? undefined : ARROWS[key]) ??
            (target.closest('.variations') ? TREE_KEYS[key] : undefined);
        if (!step) return;
        event.preventDefault();
        if (typeof step === 'number') study.switchVariation(step);
        else study.step(step);
    }

    /** @param {string} cell */
    #tap(cell) {
        if (this.#editor) this.#editor.tap(cell);
        else if (!this.study?.isComputersTurn) this.study?.tap(cell);
    }

    /** @param {Study} study */
    draw(study) {
        const { terms, about, position } = study.tree;
        const pairs =
            position.pairs && t('study.pairs', { pairs: position.pairs.replace('-', ':') });
        const back = html(
            'a',
            {
                class: 'icon-button',
                href: sourceOf(study.kept.id)?.isCollection ? '#file' : '#studies',
                title: t('study.others'),
                'aria-label': t('study.others'),
            },
            studyIcon('folder'),
        );
        const detail = [pairs, aboutPhrase(about)].filter(Boolean).join(' · ');
        if (!this.table.drawFrame(terms, study.title, detail, back)) return;
        this.table.keepingFocus(() => {
            const isLooking = !this.#editor && !study.kept.playing;
            this.#actions.hidden = this.#commentary.hidden = !isLooking;
            this.table.element.classList.toggle('with-numbers', isLooking && options.get().numbers);
            this.#tree.hidden = Boolean(this.#editor);
            this.#review.hidden = !isLooking || !study.review.isOn || Boolean(study.objection);
            if (this.#editor) this.#drawEditing(study, this.#editor);
            else if (study.kept.playing) this.#drawPlaying(study);
            else this.#drawLooking(study);
        });
    }

    /** @param {Study} study @param {Editor} editor */
    #drawEditing({ tree }, editor) {
        this.table.board?.draw(editor.position, editor.brush, tree.terms);
        render(this.#bar, editor.tools());
        render(this.#status, editor.panel());
    }

    /** The marks that belong to the rules. @param {Study} study */
    #ruleNotes({ tree }) {
        const { node, position } = tree;
        const last = { cell: node.value, side: node.side, captured: items(position.captured) };
        return [
            ...(position.captured ? (this.table.family.notes?.([last], new Game()) ?? []) : []),
            ...notes.proposalNotes(tree),
        ];
    }

    /** @param {Study} study */
    #drawPlaying(study) {
        const { tree, kept } = study;
        this.table.board?.draw(
            { ...boardPosition(tree), notes: this.#ruleNotes(study) },
            study.isComputersTurn ? null : nextStone(tree),
            tree.terms,
        );
        render(
            this.#bar,
            tool('undo', t('action.undo'), () => study.takeBack(), {
                'aria-disabled': tree.node.path === kept.playing?.from,
            }),
            tool('eye', t('play.stop'), () => study.stopPlaying()),
        );
        render(
            this.#status,
            this.table.status(
                tree.terms,
                panels.standing(study),
                study.isComputersTurn && panels.objection(study),
            ),
        );
        this.#variations.draw(study);
        render(this.#remarks);
    }

    /** @param {Study} study */
    #drawLooking(study) {
        const { tree } = study;
        this.#drawBoard(study);
        this.#drawTools(study);
        if (!this.#review.hidden) this.#drawReview(study);
        render(
            this.#status,
            this.table.status(
                tree.terms,
                panels.standing(study),
                panels.objection(study),
                panels.engine(study),
            ),
        );
        render(this.#commentary, panels.commentary(study));
        this.#variations.draw(study);
        const source = sourceOf(study.kept.id);
        render(
            this.#remarks,
            source?.notes.map((text) => html('p', {}, notePhrase(text))),
            source?.notes.length ? html('a', { href: '#file' }, t('file.otherwise')) : null,
            !studies.fits(study.kept) && html('p', {}, t('study.tooLarge')),
        );
    }

    /** @param {Study} study */
    #drawBoard(study) {
        const { tree } = study;
        const { found } = study.analysis;
        const point = study.objection ? undefined : study.review.at(tree.node.path);
        const { numbers } = options.get();
        const position = boardPosition(tree);
        const marks = [
            ...(numbers ? notes.numberNotes(tree) : []),
            ...this.#ruleNotes(study),
            ...(found ? [] : [...notes.branchNotes(tree), ...notes.markupNotes(tree)]),
            ...(found && !tree.position.due ? notes.lineNotes(tree.terms, found) : []),
            ...(point?.mark ? [notes.verdictNote(tree, point.mark)] : []),
            ...(point?.mark && !found ? [notes.betterNote(point)] : []),
        ];

        this.table.board?.draw({ ...position, notes: marks }, nextStone(tree), tree.terms);
    }

    /** @param {Study} study */
    #drawTools(study) {
        const { node, root, isOver } = study.tree;
        const canStep = (/** @type {number} */ index) =>
            index < 2 ? node.parent : node.children.length;
        render(
            this.#bar,
            tool('chip', t('engine.title'), () => study.toggleEngine(), {
                'aria-pressed': study.wantsEngine,
            }),
            tool('graph', t('review.title'), () => study.setReview(!study.isReviewing), {
                'aria-pressed': study.isReviewing,
                disabled: !root.children.length,
            }),
            STEPS.map((step, index) =>
                iconButton(step, t(`moves.${step}`), () => study.step(step), {
                    'aria-disabled': !canStep(index),
                }),
            ),
        );
        const focusBoard = () => {
            this.table.board?.focus();
            scrollTo(0, 0); // on a phone, the button lies below the board
        };
        render(
            this.#actions,
            tool('play', t('play.action'), () => showPlayOn(study, focusBoard), {
                disabled: isOver,
            }),
            tool('stones', t('editor.action'), () => this.edit()),
            tool('comment', t('study.comment'), () => showComment(study)),
            tool('save', t('study.save'), () => saveStudy(study)),
            tool('more', t('study.more'), () => showMore(study)),
        );
    }

    /** @param {Study} study */
    #drawReview(study) {
        const { review, tree } = study;
        // In a variation, the place where it left the reviewed line.
        const shown = review.points.filter(({ path }) => passes(tree.node.path, path)).length - 1;
        const fields = review.points[shown]?.fields;
        const score = fields?.score ? scorePhrase(tree.terms, fields) : '';
        this.#review.setAttribute('aria-label', t('review.title'));
        this.#graph.draw(
            review.points.map(({ fields: { chance }, mark }) => ({
                share: chance ? Number(chance) / 1000 : undefined,
                mark,
            })),
            shown,
            `${t('lobby.moves', { count: Math.max(0, shown) })} ${score}`,
        );
        render(this.#moments, panels.moments(study));
    }
}
