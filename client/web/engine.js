// The functions of viewer.h.

import { compile, Module } from "./runtime/module.js";
import { Painter } from "./runtime/painter.js";

/** After a longer gap, as in a hidden tab, a run goes on from where it was. */
const LONGEST_FRAME_MS = 250;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Viewer {
    /** @param {Painter} painter */
    constructor(painter) {
        this.painter = painter;
        this.module = new Module();
        this.pointer = 0;
    }

    /** @param {string} files their folder @param {HTMLCanvasElement} canvas */
    static async load(files, canvas) {
        const viewer = new Viewer(new Painter(canvas));
        const [code] = await Promise.all([compile(`${files}viewer.wasm`),
                                          viewer.painter.pictures.load(`${files}sprites.webp`)]);
        await viewer.module.start(code, viewer.painter.imports(viewer.module));
        viewer.pointer = viewer.module.call("viewer_new", reducedMotion);
        return viewer;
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

    /** @param {number} ms since the last frame @returns {boolean} false once all runs are over */
    advance(ms, speed = 1) {
        const seconds = Math.min(Math.max(ms, 0), LONGEST_FRAME_MS) / 1000;
        return this.call("advance", seconds * speed) !== 0;
    }

    paint() {
        this.call("paint", ...this.painter.fit());
    }
}
