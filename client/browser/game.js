// Drives the game of tab.h, and joins it to the parts of the page.

import { copyText } from "../web/runtime/clipboard.js";
import { Module } from "../web/runtime/module.js";
import { Sounds } from "./audio.js";
import { Display } from "./display.js";
import { Files } from "./files.js";
import { foldWord } from "./fold.js";
import { fromBase64, Signer } from "./identity.js";
import { Jobs } from "./jobs.js";
import { Keyboard } from "./keyboard.js";
import { reasonOf, showFailure } from "./notice.js";
import { keepForOffline } from "./offline.js";
import { Pads } from "./pads.js";
import { listenToPointers } from "./pointers.js";
import { findInvitation, keepPass } from "./private_site.js";
import { TextField } from "./text_field.js";

/** @typedef {import("../web/runtime/module.js").Argument} Argument */
/** @typedef {import("../web/runtime/module.js").Imports} Imports */
/**
 * @typedef {object} Parts
 * @property {WebAssembly.Module} code
 * @property {string} files what the names of the game's files follow in a URL
 * @property {URL | null} site its root, or null on a static host
 * @property {import("../web/runtime/painter.js").Painter} painter
 * @property {import("./storage.js").Store} store
 * @property {import("./socket.js").Socket} socket
 */
/**
 * The fields of an event: see tab_input().
 * @typedef {{source?: number, code?: number, down?: boolean, x?: number, y?: number,
 *            text?: string}} Input
 */

/** A hidden tab gets no frames, but a room's race and the uploads must go on. */
const HIDDEN_SLEEP_MS = 100;
const REST_DELAY_MS = 1000;

export class Game {
    /** @param {Parts} parts */
    constructor(parts) {
        this.parts = parts;
        this.module = new Module();
        this.platform = 0;
        this.tab = 0;
        this.nowMs = performance.now();
        this.frameId = 0;
        this.timerId = 0;
        this.needsPaint = true;
        /** The server has another version, which is loaded once no run is under way. */
        this.upgrade = /** @type {number | null} */ (null);
        this.toldOutdated = false;
        this.hasTheRest = false;
        this.isShown = false;
        this.stopped = false;
        this.sounds = new Sounds(parts.files);
        this.signer = new Signer(parts.store.secretKey);
        this.jobs = new Jobs(this, `${parts.files}worker.js`, parts.code);
        this.field = new TextField(this);
        this.keyboard = new Keyboard(this);
        this.pads = new Pads(this);
        this.display = new Display(this, parts.painter.canvas);
        this.files = new Files(this);
    }

    /** It needs no sprites until it is shown. */
    async start() {
        const { module, display } = this;
        const { code, site, painter, store } = this.parts;
        await module.start(code, this.imports());
        this.platform = module.call("platform_new", (site || new URL(".", location.href)).href,
                                    Boolean(site), display.touch,
                                    Boolean(document.fullscreenEnabled));
        store.giveSettings(this);
        const query = new URLSearchParams(location.search);
        const link = ["course", "ghost", "room"].map(name => query.get(name) || null);
        const ghost = document.querySelector("meta#ghost");
        const content = fromBase64(ghost?.getAttribute("content") || "");
        const player = ghost?.getAttribute("data-player") || null;
        this.tab = module.call("tab_new", this.platform, ...link, query.get("watch"),
                               findInvitation(), player, content);
        listenToPointers(this, painter.canvas);
        display.listen();
        this.update(performance.now()); // so that the login leaves before the first frame
        return this;
    }

    show() {
        const { site, store } = this.parts;
        this.isShown = true;
        document.body.dataset.state = "playing";
        this.wake();
        setTimeout(() => store.giveRecords(this));
        setTimeout(() => keepPass(this.signer, site));
        setTimeout(() => this.loadTheRest(), REST_DELAY_MS);
    }

    /** Not before a link's race is on the screen, as it would share the line with its ghost. */
    loadTheRest() {
        if (!this.hasTheRest) {
            this.hasTheRest = true;
            setTimeout(() => {
                this.jobs.start();
                this.sounds.load();
                keepForOffline(this.parts.files);
            });
        }
    }

    /** @returns {Imports} those of imports.h and paint.h */
    imports() {
        const { module } = this;
        const { painter, store, socket } = this.parts;
        return {
            ...painter.imports(module),
            ...store.imports(this),
            ...socket.imports(this, this.signer),
            ...this.files.imports(),
            browser_monotonic_ms: () => this.nowMs,
            browser_unix_time_ms: () => Date.now(),
            browser_utc_offset_s: seconds => -60 * new Date(seconds * 1000).getTimezoneOffset(),
            browser_fill_random: (buffer, size) =>
                crypto.getRandomValues(module.view(buffer, size)),
            browser_fold_word: word => module.store(foldWord(module.text(word))),
            browser_label_key: scancode => {
                const label = this.keyboard.labels.get(scancode);
                return label ? module.store(label) : 0;
            },
            browser_copy_text: text => copyText(module.text(text)),
            browser_set_window: (title, fullscreen, climbing) =>
                this.display.set(module.text(title), fullscreen !== 0, climbing !== 0),
            browser_set_text_field: (text, x, y, width, height) =>
                this.field.set(text ? module.text(text) : null, [x, y, width, height]),
            browser_play_sounds: (sounds, percent) => this.sounds.play(sounds, percent),
            browser_set_music: (...mood) => (this.sounds.mood = mood),
            browser_schedule: (ms, changed, quit) => this.schedule(ms, changed !== 0, quit !== 0),
            browser_start_job: (task, job, input, size) =>
                this.jobs.add(task, job, module.bytes(input, size)),
            browser_outdated: version => (this.upgrade = version),
        };
    }

    isPlaying() {
        return this.isShown && !this.stopped;
    }

    /**
     * Calls C, unless the game has yet to start or has stopped.
     * @param {string} name
     * @param {Argument[]} values
     */
    call(name, ...values) {
        if (!this.tab || this.stopped) {
            return;
        }
        try {
            this.module.call(name, ...values);
        } catch (error) {
            this.stopped = true;
            showFailure(`The game has stopped (${reasonOf(error)}). Your saved runs are safe.`);
            throw error;
        }
    }

    /**
     * Calls one of the answers of platform.h, and has the game take it soon.
     * @param {string} name
     * @param {Argument[]} values those after the platform
     */
    answer(name, ...values) {
        this.call(name, this.platform, ...values);
        this.wake();
    }

    /** @param {number} task @param {string | null} problem */
    finish(task, problem, output = new Uint8Array()) {
        this.answer("platform_done", task, output, problem);
    }

    /** @param {string} problem for the player */
    tell(problem) {
        this.answer("platform_trouble", problem);
    }

    /**
     * Hands over an event for the next frame.
     * @param {string} kind
     * @param {Input} input
     */
    send(kind, { source = 0, code = 0, down = false, x = 0, y = 0, text = "" } = {}) {
        this.call("tab_input", this.tab, kind, source, code, down, x, y, text);
        this.wake();
    }

    /**
     * Has the game act on an event at once. Only during a gesture may a page open the keyboard,
     * copy text, ask for a file or fill the screen, and a page that is going has no next frame.
     * @param {string} kind
     * @param {Input} [input]
     */
    sendNow(kind, input) {
        this.send(kind, input);
        this.update(performance.now());
    }

    wake() {
        if (document.hidden) {
            this.sleep(0);
        } else if (this.isShown && !this.frameId) {
            this.frameId = requestAnimationFrame(ms => {
                this.frameId = 0;
                this.frame(ms);
            });
        }
    }

    /** @param {number} ms */
    sleep(ms) {
        clearTimeout(this.timerId);
        this.timerId = setTimeout(() => this.update(performance.now()), ms);
    }

    /** @param {number} ms */
    frame(ms) {
        this.pads.poll();
        this.update(ms);
        if (this.needsPaint) {
            this.needsPaint = false;
            this.call("tab_paint", this.tab);
        }
        if (this.display.isClimbing) {
            this.loadTheRest();
        }
    }

    /** @param {number} ms a frame's time may be before that of the event that came just before */
    update(ms) {
        this.nowMs = Math.max(this.nowMs, ms);
        if (this.upgrade !== null && !this.parts.store.isBusy()) {
            this.beginUpgrade(this.upgrade);
        }
        this.call("tab_update", this.tab);
    }

    /**
     * The game quits, which waits for its runs to be written, and then the page is loaded again.
     * @param {number} version
     */
    beginUpgrade(version) {
        this.upgrade = null;
        if (history.state?.loadedFor === version || !this.parts.store.isSound()) {
            this.tellOutdated();
        } else {
            history.replaceState({ loadedFor: version }, "");
            this.send("quit");
        }
    }

    tellOutdated() {
        if (!this.toldOutdated) {
            this.toldOutdated = true;
            this.tell(this.parts.store.isSound()
                ? "The server has another version, which did not load. Try again later."
                : "The server has a new version. Save your replays as files, then reload.");
        }
    }

    /** @param {number} sleepMs @param {boolean} changed @param {boolean} quit */
    schedule(sleepMs, changed, quit) {
        this.needsPaint = this.needsPaint || changed;
        if (quit) {
            this.stopped = true;
            location.reload();
        } else if (document.hidden) {
            this.sleep(Math.max(sleepMs, HIDDEN_SLEEP_MS));
        } else if (sleepMs === 0 || this.needsPaint || this.pads.isAny()) {
            this.wake();
        } else {
            this.sleep(sleepMs);
        }
    }
}
