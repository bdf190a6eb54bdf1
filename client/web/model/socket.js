/** A WebSocket that notices when it is dead, and dials again. */

const QUIET_MS = 4000;
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

/**
 * @typedef {object} SocketOwner
 * @property {(message: string) => void} receive
 * @property {() => void} onClosed
 * @property {() => number} probe sends something; returns any extra ms that its answer may take
 */

export class Socket {
    /** @type {WebSocket | null} */
    #socket = null;
    #timer = 0;
    #retryMs = FIRST_RETRY_MS;
    #wanted = false;
    #owner;

    /** @param {SocketOwner} owner */
    constructor(owner) {
        this.#owner = owner;
    }

    open() {
        const url = new URL('ws', location.href);
        url.protocol = url.protocol.replace('http', 'ws');
        this.#wanted = true;
        this.#socket = new WebSocket(url);
        this.#socket.onmessage = ({ data }) => {
            this.#after(QUIET_MS, () => this.check());
            this.#owner.receive(data);
        };
        this.#socket.onclose = () => this.drop();
        this.#after(2 * ANSWER_MS, () => this.drop());
    }

    /** The server has let us in, so the next drop is retried at once. */
    resetRetry() {
        this.#retryMs = FIRST_RETRY_MS;
    }

    /** @param {string} line */
    send(line) {
        if (this.#socket?.readyState !== WebSocket.OPEN) return false;
        this.#socket.send(line);
        return true;
    }

    /** Finds out now whether the server is there. */
    check() {
        if (!this.#wanted || this.#socket?.readyState === WebSocket.CONNECTING) return;
        if (this.#socket) this.#after(ANSWER_MS + this.#owner.probe(), () => this.drop());
        else this.open();
    }

    /** Gives this connection up, and tries another after a while. */
    drop() {
        clearTimeout(this.#timer);
        if (this.#socket) {
            this.#socket.onmessage = this.#socket.onclose = null;
            this.#socket.close();
            this.#socket = null;
        }
        // Spread out, so that a restarted server isn't met by everyone at once.
        if (this.#wanted) this.#after(this.#retryMs * (0.5 + Math.random()), () => this.open());
        this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
        this.#owner.onClosed();
    }

    close() {
        this.#wanted = false;
        this.drop();
    }

    /** @param {number} ms @param {() => void} action */
    #after(ms, action) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(action, ms);
    }
}
