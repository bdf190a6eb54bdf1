/** One of the server's lists, fetched a page at a time. */
import { online } from './online.js';

/** @import { Fields } from './line.js' */
/** @import { Reply } from './session.js' */

export class Listing {
    /** Null until the first answer. @type {Fields[] | null} */
    items = null;
    hasMore = false;
    /** The last reply. @type {Reply | null} */
    reply = null;
    /** How many to fetch. */
    pages = 1;
    #isLoading = false;
    #words;

    /** @param {string[]} words the command */
    constructor(...words) {
        this.#words = words;
    }

    /** Whether it is about the present, and so changes by the second. */
    get isLive() {
        return ['who', 'seeks', 'games', 'tournaments'].includes(this.#words[0]);
    }

    /** Fetches again all the pages that are shown. */
    async refresh() {
        if (this.#isLoading || !online.isReady) return;
        this.#isLoading = true;
        const items = [];
        let more;
        for (let page = 0; page < this.pages && (page === 0 || more); page++) {
            this.reply = await online.ask([...this.#words, ...(more ? [`after=${more}`] : [])]);
            items.push(...this.reply.lines.map((line) => line.fields));
            more = this.reply.fields.more;
        }
        this.#isLoading = false;
        if (!this.reply?.error) Object.assign(this, { items, hasMore: Boolean(more) });
        online.notify();
    }

    showMore() {
        this.pages++;
        this.refresh();
    }
}
