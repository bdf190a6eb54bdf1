/** A game's tree of variations and a place in it, as records.wasm tells them. It knows no rule. */
import { asSide } from '../model/game.js';
import { items, parseLine, pick, TERMS } from '../model/line.js';
import { readAnswer } from './answer.js';
import { loadStudyModule } from './module.js';

/** @import { Move, Side } from '../model/game.js' */
/** @import { Fields } from '../model/line.js' */

/**
 * @typedef {object} TreeNode
 * @property {string} path the steps from the root, with commas
 * @property {string} kind `start`, `stone`, `illegal`, `setup`, `choose`, `declare`, and so on
 * @property {string} value its cell, or what was chosen or declared
 * @property {Side} side whose stone was next
 * @property {number} number how many stones have been played, this one too
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children the main line's first
 * @property {boolean} hasComment
 * @property {boolean} isFolded whether it has children that aren't listed
 */

/** @param {string} step such as `h8` or `choose:x` */
export function readStep(step) {
    const [kind, value = ''] = step.split('~')[0].split(':');
    return /\d/.test(kind) ? { kind: 'stone', value: kind } : { kind, value };
}

/** @param {TreeNode} node */
export const isStone = ({ kind }) => kind === 'stone' || kind === 'illegal';

/** @param {TreeNode | null} parent @param {Fields} fields @returns {TreeNode} */
function makeNode(parent, { step = 'start', side, comment, folded }) {
    /** @type {TreeNode} */
    const node = {
        ...readStep(step),
        path: parent ? [...items(parent.path), step].join() : '',
        side: asSide(side) ?? 'o',
        number: 0,
        parent,
        children: [],
        hasComment: Boolean(comment),
        isFolded: Boolean(folded),
    };
    if (node.kind !== 'setup') node.number = (parent?.number ?? 0) + Number(isStone(node));
    parent?.children.push(node);
    return node;
}

/** Whether the first path leads through the second. @param {string} path @param {string} start */
export const passes = (path, start) => !start || `${path},`.startsWith(`${start},`);

/** The fields of a game as the modules pass it. @param {string} [game] */
export const gameFields = (game) => parseLine(`game ${game}`).fields;

/** The stones of a position's fields. @param {Fields} fields @returns {Move[]} */
export const stonesIn = (fields) =>
    /** @type {Side[]} */ (['o', 'x']).flatMap((side) =>
        items(fields[side]).map((cell) => ({ cell, side })),
    );

export class Tree {
    /** Its terms, players, date, event and result. @type {Fields} */
    about = {};
    /** The fields of `position`. Its `game` is what the engine is asked about. @type {Fields} */
    position = {};
    root = makeNode(null, {});
    node = this.root;
    /** Counts the answers, each of which makes the nodes anew. */
    version = 0;
    /** The way that was last taken onwards from here, which stepping forward takes again. */
    #ahead = '';
    #sgf = new Uint8Array();
    #run = (/** @type {string} */ _line) => 'err no-study';

    static async load() {
        const tree = new Tree();
        tree.#run = await loadStudyModule('records', {
            read: (start, end) => tree.#sgf.subarray(start, end),
        });
        return tree;
    }

    get terms() {
        return pick(this.about, TERMS);
    }

    get isOver() {
        return Boolean(this.position.result);
    }

    /** The nodes from the root to here, and on to the end as stepping forward would go. */
    get line() {
        const line = [];
        for (let node = this.node; node.parent; node = node.parent) line.unshift(node.parent);
        for (let node = this.node; node; node = this.after(node)) line.push(node);
        return line;
    }

    /** @param {TreeNode} node */
    after({ children }) {
        return children.find(({ path }) => passes(this.#ahead, path)) ?? children[0];
    }

    /** @param {string} sgf */
    open(sgf) {
        this.#sgf = new TextEncoder().encode(sgf);
        return this.ask('open charset=UTF-8');
    }

    save() {
        return readAnswer(this.#run('save')).one('file').sgf ?? '';
    }

    /** @param {string} path */
    go(path) {
        return this.ask(`goto path=${path}`);
    }

    /** Goes to the end of the line. */
    goToEnd() {
        return this.ask(`goto path=${this.#ahead} end=yes`);
    }

    /** The position at the end of the line. */
    peekAtEnd() {
        const [{ path }, ahead] = [this.node, this.#ahead];
        this.goToEnd();
        const { position } = this;
        this.go(path);
        this.#ahead = ahead;
        return position;
    }

    /** @param {string[]} acts */
    play(acts) {
        return this.ask(`play acts=${acts}`);
    }

    /** Runs a command that changes the tree or the place. @param {string} line */
    ask(line) {
        const answer = readAnswer(this.#run(line));
        if (answer.error) return answer;
        this.about = answer.one('study');
        this.position = answer.one('position');
        const way = [(this.root = this.node = makeNode(null, {}))];
        for (const fields of answer.all('node')) {
            const depth = Number(fields.depth);
            way[depth] = makeNode(way[depth - 1], fields);
            if (way[depth].path === this.position.path) this.node = way[depth];
        }
        if (!passes(this.#ahead, this.node.path) || !line.startsWith('goto'))
            this.#ahead = this.node.path;
        this.version++;
        return answer;
    }
}
