/** Who this page is to the server: a guest with a name, or an account. */
import { Stored } from './storage.js';

/** @import { Reply, Session } from './session.js' */

const stored = new Stored('identity', { name: '', token: '' });

const NAME_ATTEMPTS = 9;

/** A name as people type it, with spaces in and around it. @param {string} typed */
export const tidyName = (typed) => typed.normalize().trim().replace(/\s+/g, '_');

/** @param {string} name */
export const isName = (name) => /^(?:[\p{L}\p{Nd}_-]\p{M}*){1,20}$/u.test(name);

export class Identity {
    /** What the server calls us now. */
    name = '';
    signedIn = false;
    #session;

    /** @param {Session} session */
    constructor(session) {
        this.#session = session;
    }

    /** The name that the guest wants. */
    get wanted() {
        return stored.get().name;
    }

    set wanted(name) {
        stored.update({ name });
    }

    /** Signs in with the stored token. Returns the error, unless it is that the token is dead. */
    async authenticate() {
        const { token } = stored.get();
        if (!token) return '';
        const { error } = this.#adopt(await this.#session.ask(['auth', token]));
        if (error !== 'denied') return error;
        if (stored.get().token === token) stored.update({ token: '' });
        return '';
    }

    /** Takes the wanted name, or else ann2, ann3 and so on. */
    async claimName() {
        for (let attempt = 1; attempt <= NAME_ATTEMPTS && !this.signedIn; attempt++) {
            const name =
                attempt === 1 ? this.wanted : [...this.wanted].slice(0, 19).join('') + attempt;
            if (name === this.name || (await this.#askName(name)).error !== 'name-taken') return;
        }
    }

    /** @param {string} name */
    async rename(name) {
        const reply = await this.#askName(name);
        if (!reply.error) this.wanted = name;
        return reply;
    }

    /** @param {'login' | 'register' | 'password'} verb @param {string[]} words */
    async signIn(verb, ...words) {
        return this.#adopt(await this.#session.ask([verb, ...words]));
    }

    async signOut() {
        const reply = await this.#session.ask(['logout']);
        if (!reply.error) {
            stored.update({ token: '' });
            this.signedIn = false;
            this.name = reply.fields.name ?? '';
            await this.claimName();
        }
        return reply;
    }

    /** @param {string} name */
    async #askName(name) {
        const reply = await this.#session.ask(['name', name]);
        if (!reply.error) this.name = name;
        return reply;
    }

    /** @param {Reply} reply */
    #adopt(reply) {
        if (reply.error) return reply;
        this.signedIn = true;
        this.name = reply.fields.name ?? this.name;
        if (reply.fields.token) stored.update({ token: reply.fields.token });
        return reply;
    }
}
