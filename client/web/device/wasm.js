/** Calling a module that was built from wasm/. */

/** The clock is all that the C library really gets; it has no files to use the rest on. */
const NOT_SUPPORTED = 58;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(length: number) => number} exchange_input
 * @property {(nowMs: number) => number} exchange_run
 */

/**
 * @typedef {{bytesAt(address: number): Uint8Array, stringAt(address: number): string}} Memory
 */

/**
 * @param {'referee' | 'engine' | 'records' | 'analysis'} name
 * @param {(memory: Memory) => WebAssembly.ModuleImports} [lend] makes what it imports from `page`
 * @returns {Promise<(line: string) => string>} runs a line, and returns the lines that answer it
 */
export async function loadModule(name, lend) {
    // Any call may grow the memory, which ends every earlier view of it.
    const bytesAt = (/** @type {number} */ address) =>
        new Uint8Array(module.memory.buffer, address);
    const stringAt = (/** @type {number} */ address) =>
        new TextDecoder().decode(bytesAt(address).subarray(0, bytesAt(address).indexOf(0)));
    const system = {
        /** @param {number} _clock @param {bigint} _precision @param {number} address */
        clock_time_get(_clock, _precision, address) {
            const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
            new DataView(module.memory.buffer).setBigUint64(address, nanoseconds, true);
            return 0;
        },
    };
    const { instance } = await WebAssembly.instantiateStreaming(
        fetch(new URL(`../${name}.wasm`, import.meta.url)),
        {
            page: lend?.({ bytesAt, stringAt }) ?? {},
            wasi_snapshot_preview1: new Proxy(system, {
                get: (has, key) => Reflect.get(has, key) ?? (() => NOT_SUPPORTED),
            }),
        },
    );
    const module = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    module._initialize();
    return (line) => {
        const input = new TextEncoder().encode(line);
        bytesAt(module.exchange_input(input.length)).set(input);
        return stringAt(module.exchange_run(Date.now()));
    };
}
