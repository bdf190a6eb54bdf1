/** Making elements, and bringing them up to date. Strings only ever become text. */

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | Function>} Attributes */

const HANDLERS = /** @type {const} */ (['onclick', 'onchange', 'onsubmit', 'onfocus']);

/** @param {Children} children @returns {Node[]} */
const toNodes = (children) =>
    children.flatMap((child) => {
        if (Array.isArray(child)) return toNodes(child);
        if (child instanceof Node) return [child];
        return child || child === 0 ? [new Text(String(child))] : [];
    });

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Children} children
 */
function build(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function') Reflect.set(element, name, value);
        else if (name.startsWith('aria-') && typeof value === 'boolean')
            element.setAttribute(name, String(value));
        else if (value || value === 0 || value === '')
            element.setAttribute(name, value === true ? '' : String(value));
    }
    element.append(...toNodes(children));
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Children} children
 */
export const html = (tag, attributes = {}, ...children) =>
    build(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Children} children */
export const svg = (tag, attributes = {}, ...children) =>
    build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Joins the class names that apply. @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(' ');

/** @param {Node} node */
const keyOf = (node) => node.nodeName + (node instanceof Element && node.getAttribute('data-key'));

/** @param {Element} old @param {Element} fresh */
function patch(old, fresh) {
    for (const name of old.getAttributeNames())
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
    render(old, [...fresh.childNodes]);
}

/**
 * Makes the parent's content equal to the children, but keeps the elements that are already there,
 * and with them the focus, typed text and running animations. One whose `data-key` differs is
 * replaced.
 * @param {Element} parent @param {Children} children
 */
export function render(parent, ...children) {
    const nodes = toNodes(children);
    nodes.forEach((fresh, index) => {
        const old = parent.childNodes[index];
        if (!old) parent.append(fresh);
        else if (keyOf(old) !== keyOf(fresh)) old.replaceWith(fresh);
        else if (old instanceof Element && fresh instanceof Element) patch(old, fresh);
        else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    });
    while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * For a long list: makes anew only the elements whose items have changed.
 * @template T
 * @param {Element} parent @param {T[]} items @param {(item: T, index: number) => Element} make
 */
export function renderList(parent, items, make) {
    const old = [...parent.children];
    items.forEach((item, index) => {
        const key = JSON.stringify(item);
        if (drawnFrom.get(old[index]) === key) return;
        const fresh = make(item, index);
        drawnFrom.set(fresh, key);
        if (old[index]) old[index].replaceWith(fresh);
        else parent.append(fresh);
    });
    for (const element of old.slice(items.length)) element.remove();
}

/** An element of index.html. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
