// Loads the WebAssembly module, and passes memory, text and drawing between it and the page.
// viewer.h says what its functions do, and browser.h what it asks for in return.

/** @typedef {import("./canvas.js").Painter} Painter */
/** @typedef {Record<string, (...values: number[]) => number>} Functions */

const WASI_BAD_FILE = 8;

export class Viewer {
    /** @param {Painter} painter */
    constructor(painter) {
        this.painter = painter;
        this.decoder = new TextDecoder();
        this.memory = new WebAssembly.Memory({ initial: 0 });
        /** @type {Functions} */
        this.exports = {};
        this.pointer = 0;
    }

    /** @param {ArrayBuffer} code viewer.wasm @param {boolean} reducedMotion */
    async start(code, reducedMotion) {
        // The C library would print a failed assert. There are no files, so it only traps.
        const noFile = () => WASI_BAD_FILE;
        const { instance } = await WebAssembly.instantiate(code, {
            env: this.imports(),
            wasi_snapshot_preview1: { fd_close: noFile, fd_seek: noFile, fd_write: noFile },
        });
        this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        this.exports = /** @type {Functions} */ (instance.exports);
        this.exports._initialize();
        this.pointer = this.exports.viewer_new(Number(reducedMotion));
    }

    /** @returns {Record<string, (...values: number[]) => number | void>} */
    imports() {
        const { painter } = this;
        return {
            browser_text_width: (text, size) => painter.textWidth(this.read(text), size),
            browser_fill: (x, y, w, h, color) => painter.fill([x, y, w, h], color),
            browser_sprite: (x, y, w, h, tint, flipped, left, top, width, height) =>
                painter.sprite([x, y, w, h], [left, top, width, height], tint, flipped !== 0),
            browser_line: (x, y, dx, dy, color) => painter.line([x, y, dx, dy], color),
            browser_text: (x, y, size, color, text) =>
                painter.text(this.read(text), x, y, size, color),
            browser_clip: (x, y, w, h) => painter.clip([x, y, w, h]),
        };
    }

    /** @param {number} address @returns {string} */
    read(address) {
        const bytes = new Uint8Array(this.memory.buffer, address);
        return this.decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /**
     * Calls viewer_NAME().
     * @param {string} name
     * @param {number[]} values
     * @returns {number}
     */
    call(name, ...values) {
        return this.exports[`viewer_${name}`](this.pointer, ...values);
    }

    /** @param {string} name @param {number[]} values @returns {string} */
    text(name, ...values) {
        return this.read(this.call(name, ...values));
    }

    /** @param {string} name @param {ArrayBuffer} content @returns {boolean} */
    add(name, content) {
        const label = new TextEncoder().encode(`${name}\0`);
        const address = this.call("buffer", label.length + content.byteLength);
        const bytes = new Uint8Array(this.memory.buffer, address);
        bytes.set(label);
        bytes.set(new Uint8Array(content), label.length);
        return this.call("add", address, address + label.length, content.byteLength) !== 0;
    }

    paint() {
        this.painter.frame(aspect => this.call("paint", aspect));
    }
}
