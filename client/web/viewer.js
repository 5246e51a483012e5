// Plays the runs that the page lists, each as an <input name="run"> with its id, the path of its
// content, its player's name and its stored result.

import { Controls } from "./controls.js";
import { reducedMotion, Viewer } from "./engine.js";
import { Moments } from "./moments.js";
import { Runners } from "./runners.js";
import { part } from "./runtime/elements.js";

const DOWNLOAD_FAILED = "The replay could not be downloaded. Check your connection.";
const TOO_OLD = "This browser is too old for replays, or has WebAssembly turned off.";
const UNREACHED = "could not be downloaded";

/** A failure in words for the visitor. */
class Trouble extends Error {}

/**
 * @param {HTMLInputElement} run
 * @returns {Promise<Uint8Array | string>} its content, or what became of it
 */
async function downloadRun(run) {
    try {
        const response = await fetch(run.dataset.content || "");
        if (response.ok) {
            return new Uint8Array(await response.arrayBuffer());
        }
        return response.status === 404 ? "has been removed" : UNREACHED;
    } catch (error) {
        return UNREACHED;
    }
}

/** @param {"agrees" | "differs"} outcome @param {string} words */
function tell(outcome, words) {
    const check = part("check", HTMLElement);
    check.dataset.outcome = outcome;
    check.textContent = words;
}

/** @param {Viewer} viewer @param {HTMLInputElement[]} runs */
function tellResults(viewer, runs) {
    const odd = runs.findIndex(
        (run, i) => !viewer.call("agrees", i) || viewer.text("result", i) !== run.dataset.result);
    if (odd >= 0) {
        const { name, result } = runs[odd].dataset;
        tell("differs", `Your browser's simulation of ${name}'s run differs from the record: ` +
                        `it reached ${viewer.text("result", odd)}, and ${result} is stored.`);
    } else if (runs.length === 1) {
        tell("agrees", "Your browser simulated this run itself and reached " +
                       `${viewer.text("result", 0)}, the stored result.`);
    } else {
        tell("agrees", `Your browser simulated all ${runs.length} runs itself, ` +
                       "and each reached its stored result.");
    }
}

/** @param {string} files @returns {Promise<Viewer>} */
async function loadViewer(files) {
    if (!("WebAssembly" in window && "createImageBitmap" in window)) {
        throw new Trouble(TOO_OLD);
    }
    return Viewer.load(files, part("screen", HTMLCanvasElement)).catch(error => {
        throw error instanceof WebAssembly.CompileError ? new Trouble(TOO_OLD) : error;
    });
}

async function main() {
    const { files = "" } = part("viewer", HTMLElement).dataset;
    const listed = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("run")]);
    const [viewer, contents] =
        await Promise.all([loadViewer(files), Promise.all(listed.map(downloadRun))]);
    /** @type {string[]} */
    const notes = [];
    const runs = listed.filter((run, i) => {
        const name = run.dataset.name || "";
        const content = contents[i];
        if (typeof content !== "string" && viewer.call("add", name, content)) {
            return true;
        }
        const fate = typeof content === "string" ? content : "needs a newer version of this page";
        notes.push(`${name}'s run ${fate}.`);
        run.closest("label")?.remove();
        return false;
    });
    if (runs.length === 0) {
        throw new Trouble(contents.includes(UNREACHED) ? DOWNLOAD_FAILED : notes.join(" "));
    }
    part("note", HTMLElement).textContent = notes.join(" ");
    tellResults(viewer, runs);
    const controls = new Controls(viewer, new Runners(runs));
    new Moments(controls).open(!reducedMotion);
    document.querySelectorAll("#viewer fieldset").forEach(set => set.removeAttribute("disabled"));
    part("cover", HTMLElement).hidden = true;
}

main().catch(error => {
    const again = part("again", HTMLButtonElement);
    part("reason", HTMLElement).textContent =
        error instanceof Trouble ? error.message : DOWNLOAD_FAILED;
    part("stuck", HTMLElement).hidden = true;
    again.hidden = false;
    again.addEventListener("click", () => location.reload());
});
