// An instance of a WebAssembly module, and the passing of text and bytes to and from it.

/** @typedef {Record<string, (...values: number[]) => unknown>} Imports */
/** @typedef {number | boolean | string | Uint8Array | null} Argument */

const WASI_BAD_FILE = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {string} url @returns {Promise<Response>} */
export async function download(url) {
    // Only with these options does every browser use what <link rel="preload"> has fetched.
    const response = await fetch(url, { credentials: "include", mode: "no-cors" });
    if (!response.ok) {
        throw new Error(`the server answered ${response.status}`);
    }
    return response;
}

/** @param {string} url @returns {Promise<WebAssembly.Module>} */
export async function compile(url) {
    const response = await download(url);
    // A static host may not know the type, and then the code cannot be compiled as it arrives.
    return response.headers.get("Content-Type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
}

export class Module {
    constructor() {
        /** @type {Record<string, (...values: number[]) => number>} */
        this.exports = {};
        /** @type {{buffer: ArrayBuffer}} */
        this.memory = { buffer: new ArrayBuffer(0) };
    }

    /** @param {WebAssembly.Module} code @param {Imports} env */
    async start(code, env) {
        // The C library would print a failed assert. There are no files, so it only traps.
        const noFile = () => WASI_BAD_FILE;
        const { exports } = await WebAssembly.instantiate(code, {
            env,
            wasi_snapshot_preview1: { fd_close: noFile, fd_seek: noFile, fd_write: noFile },
        });
        this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.exports = /** @type {Module["exports"]} */ (exports);
        this.exports._initialize();
    }

    /**
     * The module's own memory, which is valid until C next allocates.
     * @param {number} address
     * @param {number} [size]
     */
    view(address, size) {
        return new Uint8Array(this.memory.buffer, address, size);
    }

    /** @param {number} address @param {number} size @returns {Uint8Array} a copy */
    bytes(address, size) {
        return this.view(address, size).slice();
    }

    /** @param {number} address @returns {string} */
    text(address) {
        return decoder.decode(this.view(address, this.view(address).indexOf(0)));
    }

    /** @param {string | Uint8Array} value @returns {number} a copy with a NUL, for free() */
    store(value) {
        const bytes = typeof value === "string" ? encoder.encode(value) : value;
        const address = this.exports.module_alloc(bytes.length + 1);
        this.view(address).set(bytes);
        return address;
    }

    /**
     * A string is lent to the function as `const char *`, and bytes as a pointer and a size.
     * @param {string} name
     * @param {Argument[]} values
     * @returns {number}
     */
    call(name, ...values) {
        const numbers = [];
        const lent = [];
        for (const value of values) {
            if (typeof value === "string" || value instanceof Uint8Array) {
                const address = this.store(value);
                lent.push(address);
                numbers.push(address, ...(typeof value === "string" ? [] : [value.length]));
            } else {
                numbers.push(Number(value));
            }
        }
        const result = this.exports[name](...numbers);
        lent.forEach(address => this.exports.module_free(address));
        return result;
    }
}
