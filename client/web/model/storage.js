/** What the browser keeps, as `{version, value}` in JSON. docs/browser.md lists the keys. */

const VERSION = 1;

/** Servers under different paths of one host share its storage. */
const PREFIX = `inarow:${location.pathname.replace(/[^/]*$/, '')}:`;

/** @template T */
export class Stored {
    /** Stands in when the browser refuses to store, or a later release wrote the key. */
    #inMemory = false;
    #value;

    /** @param {string} key @param {T} initial @param {'localStorage' | 'sessionStorage'} area */
    constructor(key, initial, area = 'localStorage') {
        this.key = PREFIX + key;
        this.area = area;
        this.#value = initial;
    }

    /** Reads afresh, since another tab may have written. @returns {T} */
    get() {
        try {
            const { version, value } = JSON.parse(window[this.area].getItem(this.key) ?? '');
            const fits =
                typeof value === typeof this.#value &&
                value !== null &&
                Array.isArray(value) === Array.isArray(this.#value);
            if (version > VERSION) this.#inMemory = true;
            else if (fits && !this.#inMemory) this.#value = value;
        } catch {
            // Absent, damaged or forbidden: the value in memory serves.
        }
        return this.#value;
    }

    /** @param {T} value */
    set(value) {
        this.get();
        this.#value = value;
        try {
            if (!this.#inMemory)
                window[this.area].setItem(this.key, JSON.stringify({ version: VERSION, value }));
        } catch {
            this.#inMemory = true;
        }
    }

    /** @param {Partial<T>} changes */
    update(changes) {
        this.set({ ...this.get(), ...changes });
    }
}

export const settings = new Stored('settings', {
    language: '',
    theme: 'auto',
    sound: 'on',
    confirm: 'auto',
});
