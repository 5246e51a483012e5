// Keeps the viewer's place: in a link to a moment, and in the history, for Back and a reload.

import { copyText } from "./runtime/clipboard.js";
import { part } from "./runtime/elements.js";

/** @typedef {{tick: number, follow: string | null, playing: boolean}} Moment */

/** Safari refuses a page that changes its history much more often. */
const REMEMBER_MS = 1000;
const NOT_RACING = "The run that this link follows is no longer in the race, so it follows rank 1.";

export class Moments {
    /** @param {import("./controls.js").Controls} controls */
    constructor(controls) {
        this.controls = controls;
        this.note = part("note", HTMLElement);
        this.hash = location.hash; // differs only until a change of it has been heard of
    }

    /** @param {boolean} playing if neither the history nor the link says */
    open(playing) {
        const start = { tick: 0, follow: null, playing };
        this.go(history.state?.moment || this.linked(playing) || start);
        part("moment", HTMLButtonElement).addEventListener("click", () => this.share());
        document.addEventListener("click", () => this.remember());
        setInterval(() => this.remember(), REMEMBER_MS);
        window.addEventListener("hashchange", () => {
            this.hash = location.hash;
            const moment = this.linked(this.controls.playing);
            if (moment && !history.state?.moment) { // not a step back from elsewhere on the page
                this.go(moment);
            }
        });
    }

    /** @param {boolean} playing unless it names a tick @returns {Moment | null} */
    linked(playing) {
        const link = new URLSearchParams(location.hash.slice(1));
        const tick = link.get("tick") || "";
        const follow = link.get("follow");
        if (/^\d{1,9}$/.test(tick)) {
            return { tick: Number(tick), follow, playing: false };
        }
        return follow ? { tick: 0, follow, playing } : null;
    }

    /** @param {Moment} moment */
    go({ tick, follow, playing }) {
        const run = this.controls.runners.runs.findIndex(each => each.value === follow);
        if (follow && run < 0 && !this.note.textContent?.includes(NOT_RACING)) {
            this.note.textContent += ` ${NOT_RACING}`;
        }
        this.controls.follow(Math.max(run, 0));
        this.controls.move("seek", tick);
        this.controls.setPlaying(playing);
    }

    /** @returns {Moment} */
    now() {
        const { viewer, runners, playing } = this.controls;
        const follow = runners.runs.length > 1 ? runners.runs[runners.followed].value : null;
        return { tick: viewer.call("position"), follow, playing };
    }

    remember() {
        const moment = this.now();
        const isNew = JSON.stringify(moment) !== JSON.stringify(history.state?.moment);
        if (isNew && location.hash === this.hash) {
            history.replaceState({ ...history.state, moment }, ""); // the page has its own too
        }
    }

    async share() {
        const { tick, follow } = this.now();
        const link = `#tick=${tick}${follow ? `&follow=${follow}` : ""}`;
        history.replaceState({ ...history.state, moment: null }, "", link);
        this.hash = location.hash;
        this.note.textContent = (await copyText(location.href)) ? "Link copied." : "";
    }
}
