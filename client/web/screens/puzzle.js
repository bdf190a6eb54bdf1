/** #puzzle=ID: a position in which to find the forced win. */
import { refusal } from '../model/session.js';
import { Attempt } from '../study/attempt.js';
import { studyIcon, tool } from '../study/icons.js';
import { studies } from '../study/kept.js';
import { lineNotes } from '../study/notes.js';
import { puzzles } from '../study/progress.js';
import { boardPosition, Table } from '../study/table.js';
import { Tree } from '../study/tree.js';
import { html, render } from '../ui/dom.js';
import { announce } from '../ui/news.js';
import { sideName, termsPhrase } from '../ui/phrases.js';
import { go, href } from '../ui/route.js';
import { redraw } from '../ui/screens.js';
import { t } from '../ui/text.js';
import { button, PRIMARY } from '../ui/widgets.js';
import { failure, loading } from './parts.js';

/** @import { Status } from '../game/status.js' */
/** @import { Fields } from '../model/line.js' */
/** @import { Screen } from '../ui/screens.js' */

/** @param {Attempt} attempt */
const goal = ({ movesLeft: count }) => t(count > 1 ? 'puzzle.goal' : 'puzzle.goalNow', { count });

/** @param {Attempt} attempt */
const task = ({ tree, side }) => t('puzzle.start', { side: sideName(tree.terms, side) });

/** @param {Attempt} attempt */
function goOn({ puzzle }) {
    const next = puzzles.next(puzzle.id);
    go(next ? { puzzle: next.id } : { puzzles: '' }, 'replaceState');
}

/** @param {Attempt} attempt @returns {Status} */
function standing(attempt) {
    const { stage, side } = attempt;
    if (stage === 'solved')
        return {
            kind: 'result',
            headline: t('puzzle.solved'),
            buttons: [button(t('puzzle.next'), () => goOn(attempt), PRIMARY)],
        };
    if (stage === 'busy') return { kind: 'waiting', headline: t('puzzle.busy'), piece: side };
    if (stage === 'refuted' || stage === 'unproved' || stage === 'failed')
        return {
            kind: 'wrong',
            headline: t(`puzzle.${stage}`),
            detail: stage !== 'failed' && t(`puzzle.${stage}.about`),
            buttons: [button(t('retry'), () => attempt.retry(), PRIMARY)],
        };
    return {
        kind: 'yours',
        headline: stage === 'start' ? task(attempt) : t(`puzzle.${stage}`),
        detail: goal(attempt),
        piece: side,
    };
}

/** @param {string} id */
function nameOf(id) {
    const number = puzzles.builtIn().findIndex((it) => it.id === id) + 1;
    return number ? t('puzzle.title', { number }) : t('puzzle.own');
}

/** @param {Attempt} attempt */
function tools(attempt) {
    const { tree, puzzle, stage } = attempt;
    const isOff = { 'aria-disabled': stage === 'busy' || stage === 'solved' };
    const study = () =>
        go({
            study: studies.add({ sgf: tree.save(), path: tree.node.path, name: nameOf(puzzle.id) }),
        });
    return [
        tool('hint', t('action.hint'), () => attempt.help(false), isOff),
        tool('eye', t('puzzle.solution'), () => attempt.help(true), isOff),
        tool('chip', t('study.title'), study),
        tool('next', t('puzzle.skip'), () => goOn(attempt)),
    ];
}

/** @param {Fields} route @returns {Screen} */
export function open({ puzzle: id = '' }) {
    /** @type {Attempt | null} */
    let attempt = null;
    let error = '';
    let isNew = true;
    const status = html('div', { class: 'status-place' });
    const actions = html('div', { class: 'card actions' });
    const table = new Table((cell) => attempt?.play(cell), status, actions);

    async function begin() {
        const [tree, isLoaded] = await Promise.all([Tree.load(), puzzles.load()]);
        const puzzle = [...puzzles.builtIn(), ...puzzles.own()].find((it) => it.id === id);
        if (!isLoaded) error = 'no-study';
        else if (!puzzle || tree.ask(`new ${puzzle.puzzle}`).error) error = 'no-such-puzzle';
        else attempt = new Attempt(tree, puzzle);
        if (attempt) announce(`${task(attempt)} ${goal(attempt)}`);
    }

    /** @param {Attempt} attempt */
    function draw(attempt) {
        const { tree, puzzle, hint, solution } = attempt;
        const { terms, position } = tree;
        const all = t('puzzles.title');
        const list = { class: 'icon-button', href: '#puzzles', title: all, 'aria-label': all };
        const pairs =
            position.pairs && t('study.pairs', { pairs: position.pairs.replace('-', ':') });
        const detail = [pairs, termsPhrase(terms), puzzle.from].filter(Boolean).join(' · ');
        if (!table.drawFrame(terms, nameOf(id), detail, html('a', list, studyIcon('tiles'))))
            return;
        const notes = solution ? lineNotes(terms, solution) : [];
        const stone = attempt.takesMoves ? attempt.side : null;
        table.board?.draw({ ...boardPosition(tree), hint, notes }, stone, terms);
        render(status, table.status(terms, standing(attempt)));
        render(actions, tools(attempt));
        if (isNew) table.board?.focus();
        isNew = false;
    }

    begin()
        .catch(() => (error = 'no-study'))
        .finally(redraw);
    return {
        element: table.element,
        isLocal: true,
        title: () => (attempt ? nameOf(id) : t('puzzles.title')),
        leave: () => attempt?.leave(),
        draw() {
            const others = html(
                'a',
                { ...PRIMARY, href: href({ puzzles: '' }) },
                t('puzzles.title'),
            );
            const shown = attempt;
            if (shown) table.keepingFocus(() => draw(shown));
            else table.drawMessage(error ? failure(refusal('', error), others) : loading());
        },
    };
}
