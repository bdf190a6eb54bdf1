/** Keeping a phone's screen on, since its sleep would cut the connection. */

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

/** @param {boolean} wanted */
export function stayAwake(wanted) {
    // A hidden page loses its lock. Plain HTTP and a low battery grant none.
    if (wanted && !document.hidden) {
        lock ??= navigator.wakeLock?.request().catch(() => {});
    } else {
        lock?.then((held) => held?.release());
        lock = undefined;
    }
}
