/** Loading a module of the study, with what it asks of the page (wasm/study/page.h). */
import { loadModule } from '../device/wasm.js';

/** iconv's names that browsers don't know. @type {Record<string, string | undefined>} */
const CHARSET_NAMES = { cp932: 'shift_jis', cp936: 'gbk', cp949: 'euc-kr', cp950: 'big5' };

/**
 * @typedef {object} Host
 * @property {(start: number, end: number) => Uint8Array} read at most that much of the file
 * @property {(lines: string) => void} [report]
 */

/** @param {'records' | 'analysis'} name @param {Host} host */
export const loadStudyModule = (name, host) =>
    loadModule(name, ({ bytesAt, stringAt }) => {
        let decoded = new Uint8Array();
        return {
            /** @param {number} offset @param {number} address @param {number} size */
            read(offset, address, size) {
                try {
                    const bytes = host.read(offset, offset + size);
                    bytesAt(address).set(bytes);
                    return bytes.length;
                } catch {
                    // It was changed or removed after it was picked.
                    return -1;
                }
            },
            /** @param {number} charset @param {number} address @param {number} length */
            decode(charset, address, length) {
                const label = stringAt(charset).toLowerCase();
                try {
                    const decoder = new TextDecoder(CHARSET_NAMES[label] ?? label);
                    const text = decoder.decode(bytesAt(address).subarray(0, length));
                    decoded = new TextEncoder().encode(text);
                    return decoded.length;
                } catch {
                    return -1;
                }
            },
            take: (/** @type {number} */ address) => bytesAt(address).set(decoded),
            report: (/** @type {number} */ address) => host.report?.(stringAt(address)),
        };
    });
