// The viewer's buttons, timeline, keys and links to a moment.

import { part } from "./runtime/elements.js";

/** @typedef {import("./engine.js").Viewer} Viewer */

/** After a longer gap, as in a hidden tab, the run goes on from where it was. */
const LONGEST_FRAME_MS = 250;
const SKIP_SECONDS = 5;

export class Controls {
    /** @param {Viewer} viewer @param {HTMLInputElement[]} runs one for each run in the viewer */
    constructor(viewer, runs) {
        this.viewer = viewer;
        this.runs = runs;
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
        part("moment", HTMLButtonElement).addEventListener("click", () => this.shareMoment());
        full.addEventListener("click", () => this.toggleFullScreen());
        full.hidden = !document.fullscreenEnabled;
        this.runs.forEach((run, i) => run.addEventListener("change", () => this.move("follow", i)));
        document.addEventListener("keydown", event => this.press(event));
        window.addEventListener("hashchange", () => this.openMoment());
        new ResizeObserver(() => this.redraw()).observe(canvas);
    }

    /** @returns {boolean} whether the page's address names a moment, which is then shown, paused */
    openMoment() {
        const moment = new URLSearchParams(location.hash.slice(1));
        const tick = moment.get("tick") || "";
        const run = Math.max(this.runs.findIndex(each => each.value === moment.get("follow")), 0);
        const isMoment = /^\d{1,9}$/.test(tick);
        this.runs[run].checked = true;
        this.move("follow", run);
        if (isMoment) {
            this.setPlaying(false);
            this.move("seek", Number(tick));
        }
        return isMoment;
    }

    async shareMoment() {
        const moment = new URLSearchParams({ tick: String(this.viewer.call("position")) });
        const followed = this.runs.find(run => run.checked);
        if (followed && this.runs.length > 1) {
            moment.set("follow", followed.value);
        }
        history.replaceState(null, "", `#${moment}`);
        const note = part("note", HTMLElement);
        try {
            await navigator.clipboard.writeText(location.href);
            note.textContent = "Link copied.";
        } catch (error) {
            // Without HTTPS a page has no clipboard.
            note.textContent = `Link to this moment: ${location.href}`;
        }
    }

    toggleFullScreen() {
        return document.fullscreenElement
            ? document.exitFullscreen()
            : this.element.requestFullscreen();
    }

    /**
     * Keys that the focused control has a use for are left to it.
     * @param {KeyboardEvent} event
     */
    press(event) {
        const position = this.viewer.call("position");
        /** @type {Record<string, () => unknown>} */
        const actions = {
            " ": () => this.toggle(),
            "k": () => this.toggle(),
            "ArrowLeft": () => this.move("skip", -SKIP_SECONDS),
            "ArrowRight": () => this.move("skip", SKIP_SECONDS),
            ",": () => this.stepTo(Math.max(position - 1, 0)),
            ".": () => this.stepTo(position + 1),
            "f": () => document.fullscreenEnabled && this.toggleFullScreen(),
        };
        const focus = document.activeElement;
        const isTaken =
            focus !== null && focus.matches(event.key === " " ? "button, select" : "select, .pick");
        const action = actions[event.key];
        if (action && !isTaken && !event.ctrlKey && !event.altKey && !event.metaKey) {
            event.preventDefault();
            action();
        }
    }

    /** @param {number} tick */
    stepTo(tick) {
        this.setPlaying(false);
        this.move("seek", tick);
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
            const seconds = Math.min(Math.max(ms - this.lastMs, 0), LONGEST_FRAME_MS) / 1000;
            this.lastMs = ms;
            this.playing = this.viewer.call("advance", seconds * Number(this.speed.value)) !== 0;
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
        if (this.element.dataset.state !== state) {
            this.element.dataset.state = state;
            this.button.textContent = { playing: "Pause", paused: "Play", ended: "Again" }[state];
        }
    }
}
