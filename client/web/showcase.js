// The run that the home page plays over and over. It draws only while it is in sight, and for a
// visitor who has asked for reduced motion it is a still until they start it.

import { reducedMotion, Viewer } from "./engine.js";
import { part } from "./runtime/elements.js";
import { download } from "./runtime/module.js";

const figure = part("showcase", HTMLElement);
const canvas = part("screen", HTMLCanvasElement);
const button = part("pause", HTMLButtonElement);

class Showcase {
    /** @param {Viewer} viewer */
    constructor(viewer) {
        this.viewer = viewer;
        this.playing = false;
        this.inSight = false;
        this.frameId = 0;
        this.lastMs = 0;
    }

    start() {
        this.viewer.call("follow", 0);
        this.viewer.call("seek", reducedMotion ? this.viewer.call("length") / 2 : 0);
        this.setPlaying(!reducedMotion);
        button.addEventListener("click", () => this.setPlaying(!this.playing));
        button.disabled = false;
        new ResizeObserver(() => this.redraw()).observe(canvas);
        new IntersectionObserver(changes => {
            this.inSight = changes[changes.length - 1].isIntersecting;
            this.redraw();
        }).observe(canvas);
    }

    /** @param {boolean} playing */
    setPlaying(playing) {
        this.playing = playing;
        this.lastMs = performance.now();
        button.textContent = playing ? "Pause" : "Watch";
        this.redraw();
    }

    redraw() {
        this.frameId = this.frameId || requestAnimationFrame(ms => this.frame(ms));
    }

    /** @param {number} ms */
    frame(ms) {
        this.frameId = 0;
        if (this.playing && this.inSight) {
            if (!this.viewer.advance(ms - this.lastMs)) {
                this.viewer.call("seek", 0);
            }
            this.redraw();
        }
        this.lastMs = ms;
        this.viewer.paint();
    }
}

async function main() {
    const { files = "", content = "" } = figure.dataset;
    const [viewer, run] = await Promise.all([Viewer.load(files, canvas), download(content)]);
    if (!viewer.call("add", "", new Uint8Array(await run.arrayBuffer()))) {
        throw new Error("the run cannot be played");
    }
    new Showcase(viewer).start();
}

// It is an ornament, so the page does without it rather than explain.
main().catch(() => (figure.hidden = true));
