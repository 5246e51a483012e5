// The page as the game's window: its size, title, pointer and focus, and whether it can be seen.

import { part } from "../web/runtime/elements.js";

export class Display {
    /** @param {import("./game.js").Game} game @param {HTMLCanvasElement} canvas */
    constructor(game, canvas) {
        this.game = game;
        this.canvas = canvas;
        this.touch = matchMedia("(pointer: coarse)").matches;
        this.fullscreen = false;
        this.isClimbing = false;
    }

    listen() {
        const { game } = this;
        this.measure();
        new ResizeObserver(() => this.measure()).observe(this.canvas);
        // A move to a denser screen, or a half turn of a phone, leaves the canvas's size as it was.
        addEventListener("resize", () => this.measure());
        addEventListener("orientationchange", () => this.measure());
        this.canvas.addEventListener("contextrestored", () => game.send("exposed"));
        addEventListener("blur", () => game.send("focus_lost"));
        addEventListener("pagehide", () => this.hide());
        document.addEventListener("visibilitychange", () =>
            (document.hidden ? this.hide() : game.send("exposed")));
        document.addEventListener("fullscreenchange", () => this.reportFullscreen());
    }

    measure() {
        const { game } = this;
        const safe = getComputedStyle(part("safe", HTMLElement));
        const edges = [safe.paddingTop, safe.paddingRight, safe.paddingBottom, safe.paddingLeft];
        game.call("tab_set_display", game.tab, ...game.parts.painter.fit(), this.touch,
                  ...edges.map(edge => parseFloat(edge) || 0));
        game.send("exposed");
    }

    /** A screen that has a mouse too is laid out for fingers once one has been lifted from it. */
    noteTouch() {
        if (!this.touch) {
            this.touch = true;
            this.measure();
        }
    }

    hide() {
        this.game.send("focus_lost");
        this.game.sendNow("hidden");
    }

    /** The player may leave by the browser's own key, and the browser may refuse. */
    reportFullscreen() {
        this.fullscreen = document.fullscreenElement !== null;
        this.game.send("fullscreen", { down: this.fullscreen });
    }

    /** @param {string} title @param {boolean} fullscreen @param {boolean} isClimbing */
    set(title, fullscreen, isClimbing) {
        this.isClimbing = isClimbing;
        document.title = title;
        this.canvas.style.cursor = isClimbing ? "none" : "";
        if (fullscreen !== this.fullscreen && document.fullscreenEnabled) {
            this.fullscreen = fullscreen;
            (fullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen())
                .catch(() => this.reportFullscreen());
        }
    }
}
