// The functions of viewer.h.

import { Module } from "./runtime/module.js";

export class Viewer {
    /** @param {import("./runtime/painter.js").Painter} painter */
    constructor(painter) {
        this.painter = painter;
        this.module = new Module();
        this.pointer = 0;
    }

    /** @param {WebAssembly.Module} code @param {boolean} reducedMotion */
    async start(code, reducedMotion) {
        await this.module.start(code, this.painter.imports(this.module));
        this.pointer = this.module.call("viewer_new", reducedMotion);
    }

    /**
     * Calls viewer_NAME().
     * @param {string} name
     * @param {import("./runtime/module.js").Argument[]} values
     * @returns {number}
     */
    call(name, ...values) {
        return this.module.call(`viewer_${name}`, this.pointer, ...values);
    }

    /** @param {string} name @param {number[]} values @returns {string} */
    text(name, ...values) {
        return this.module.text(this.call(name, ...values));
    }

    paint() {
        this.call("paint", this.painter.canvas.clientWidth, this.painter.canvas.clientHeight);
    }
}
