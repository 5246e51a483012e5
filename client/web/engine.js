// Loads the WebAssembly module, and passes memory, text and drawing between it and the page.
// show.h says what its functions do, and browser.h what it asks for in return.

/** @typedef {import("./canvas.js").Painter} Painter */
/** @typedef {Record<string, (...values: number[]) => number>} Functions */

const PAGE_SIZE = 65536;

export class Show {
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
        const { instance } = await WebAssembly.instantiate(code, { env: this.imports() });
        this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        this.exports = /** @type {Functions} */ (instance.exports);
        this.pointer = this.exports.show_new(Number(reducedMotion));
    }

    /** @returns {Record<string, (...values: number[]) => number | void>} */
    imports() {
        const { painter } = this;
        return {
            browser_allocate: size => this.allocate(size),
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

    /** @param {number} size @returns {number} the address of zeroed memory */
    allocate(size) {
        return this.memory.grow(Math.ceil(size / PAGE_SIZE)) * PAGE_SIZE;
    }

    /** @param {Uint8Array} bytes @returns {number} the address of a copy, with a NUL after it */
    write(bytes) {
        const address = this.allocate(bytes.length + 1);
        new Uint8Array(this.memory.buffer).set(bytes, address);
        return address;
    }

    /** @param {number} address @returns {string} */
    read(address) {
        const bytes = new Uint8Array(this.memory.buffer, address);
        return this.decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /**
     * Calls show_NAME().
     * @param {string} name
     * @param {number[]} values
     * @returns {number}
     */
    call(name, ...values) {
        return this.exports[`show_${name}`](this.pointer, ...values);
    }

    /** @param {string} name @param {number[]} values @returns {string} */
    text(name, ...values) {
        return this.read(this.call(name, ...values));
    }

    /** @param {string} name @param {ArrayBuffer} content @returns {boolean} */
    add(name, content) {
        const label = this.write(new TextEncoder().encode(name));
        const bytes = this.write(new Uint8Array(content));
        return this.call("add", label, bytes, content.byteLength) !== 0;
    }

    paint() {
        this.painter.frame(aspect => this.call("paint", aspect));
    }
}
