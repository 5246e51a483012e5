// The list of a race's runners: their order at this moment, and the choice of whom to follow.

/** @typedef {import("./engine.js").Viewer} Viewer */

// Writing the same text again would lay the page out anew in each frame.
/** @param {Element | null | undefined} element @param {string} text */
function write(element, text) {
    if (element && element.textContent !== text) {
        element.textContent = text;
    }
}

export class Runners {
    /** @param {HTMLInputElement[]} runs one for each run in the viewer; a lone run has no list */
    constructor(runs) {
        this.runs = runs;
        this.rows = runs.map(run => run.closest("label"));
        this.followed = 0;
    }

    /** @param {number} run */
    choose(run) {
        this.followed = run;
        this.runs[run].checked = true;
        this.rows.forEach((row, i) => row?.classList.toggle("followed", i === run));
    }

    /** @param {Viewer} viewer @param {boolean} isOver */
    show(viewer, isOver) {
        write(document.getElementById("order"), isOver ? "Final order" : "Follow a runner");
        for (let place = 0; place < this.rows.length; place++) {
            const run = viewer.call("run_at", place);
            const row = this.rows[run];
            if (row) {
                row.style.order = String(place); // moving the element would lose the focus
                row.classList.toggle("ended", viewer.call("has_ended", run) !== 0);
                write(row.querySelector(".place"), String(place + 1));
                write(row.querySelector(".score"), viewer.text("score_at", place));
            }
        }
    }
}
