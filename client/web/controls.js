// The viewer's buttons, timeline and keys.

import { part } from "./runtime/elements.js";

/** @typedef {import("./engine.js").Viewer} Viewer */
/** @typedef {import("./runners.js").Runners} Runners */

const SKIP_SECONDS = 5;
/** Holding one of these keys would flick it on and off. */
const SWITCHES = [" ", "k", "f"];

export class Controls {
    /** @param {Viewer} viewer @param {Runners} runners */
    constructor(viewer, runners) {
        this.viewer = viewer;
        this.runners = runners;
        this.element = part("viewer", HTMLElement);
        this.button = part("play", HTMLButtonElement);
        this.timeline = part("timeline", HTMLInputElement);
        this.speed = part("speed", HTMLSelectElement);
        this.clock = part("clock", HTMLElement);
        this.reading = part("reading", HTMLElement);
        this.playing = false;
        this.frameId = 0;
        this.lastMs = 0;
        this.listen();
    }

    listen() {
        const canvas = part("screen", HTMLCanvasElement);
        const full = part("full", HTMLButtonElement);
        canvas.addEventListener("click", () => this.toggle());
        this.button.addEventListener("click", () => this.toggle());
        this.timeline.addEventListener("input", () => this.move("seek", +this.timeline.value));
        part("back", HTMLButtonElement).addEventListener("click", () => this.step(-1));
        part("on", HTMLButtonElement).addEventListener("click", () => this.step(1));
        full.addEventListener("click", () => this.toggleFullScreen());
        full.hidden = !document.fullscreenEnabled;
        this.runners.runs.forEach(
            (run, i) => run.addEventListener("change", () => this.follow(i)));
        document.addEventListener("keydown", event => this.press(event));
        document.addEventListener("keyup", event => this.press(event));
        new ResizeObserver(() => this.redraw()).observe(canvas);
    }

    /** @param {number} run */
    follow(run) {
        this.runners.choose(run);
        this.move("follow", run);
    }

    toggleFullScreen() {
        return document.fullscreenElement
            ? document.exitFullscreen()
            : this.element.requestFullscreen();
    }

    /**
     * The keys mean the same whichever of the viewer's controls has the focus. Enter, Up and Down
     * are left to work those.
     * @param {KeyboardEvent} event
     */
    press(event) {
        /** @type {Record<string, () => unknown>} */
        const actions = {
            " ": () => this.toggle(),
            "k": () => this.toggle(),
            "arrowleft": () => this.move("skip", -SKIP_SECONDS),
            "arrowright": () => this.move("skip", SKIP_SECONDS),
            ",": () => this.step(-1),
            ".": () => this.step(1),
            "n": () => this.follow((this.runners.followed + 1) % this.runners.runs.length),
            "f": () => document.fullscreenEnabled && this.toggleFullScreen(),
        };
        const focus = document.activeElement;
        const isTaken = focus?.matches("input, button, select") && !this.element.contains(focus);
        const key = event.key.toLowerCase();
        const action = actions[key];
        if (action && !isTaken && !event.ctrlKey && !event.altKey && !event.metaKey) {
            event.preventDefault(); // a button would take the release of Space as a click
            if (event.type === "keydown" && !(event.repeat && SWITCHES.includes(key))) {
                action();
            }
        }
    }

    /** @param {number} ticks */
    step(ticks) {
        this.setPlaying(false);
        this.move("seek", Math.max(this.viewer.call("position") + ticks, 0));
    }

    /** @param {"seek" | "skip" | "follow"} how @param {number} value */
    move(how, value) {
        this.viewer.call(how, value);
        this.redraw();
    }

    toggle() {
        if (!this.playing && this.viewer.call("position") === this.viewer.call("length")) {
            this.viewer.call("seek", 0);
        }
        this.setPlaying(!this.playing);
    }

    /** @param {boolean} playing */
    setPlaying(playing) {
        this.playing = playing;
        this.lastMs = performance.now();
        this.redraw();
    }

    redraw() {
        this.frameId = this.frameId || requestAnimationFrame(ms => this.frame(ms));
    }

    /** @param {number} ms */
    frame(ms) {
        this.frameId = 0;
        if (this.playing) {
            this.playing = this.viewer.advance(ms - this.lastMs, Number(this.speed.value));
            this.lastMs = ms;
        }
        this.viewer.paint();
        this.describe();
        if (this.playing) {
            this.redraw();
        }
    }

    describe() {
        const { viewer, timeline } = this;
        const position = viewer.call("position");
        const length = viewer.call("length");
        const clock = `${viewer.text("clock", position)} / ${viewer.text("clock", length)}`;
        const stopped = position === length ? "ended" : "paused";
        const state = this.playing ? "playing" : stopped;
        timeline.max = String(length);
        timeline.valueAsNumber = position;
        timeline.setAttribute("aria-valuetext", clock);
        this.clock.textContent = clock;
        this.reading.textContent = viewer.text("reading");
        this.runners.show(viewer, position === length);
        if (this.element.dataset.state !== state) {
            this.element.dataset.state = state;
            this.button.textContent = { playing: "Pause", paused: "Play", ended: "Again" }[state];
        }
    }
}
