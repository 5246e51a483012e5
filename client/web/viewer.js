// Plays the runs that the page lists, each as an <input name="run"> with its id, the path of its
// content, its player's name and its stored result.

import { Controls } from "./controls.js";
import { Viewer } from "./engine.js";
import { part } from "./runtime/elements.js";
import { compile, download } from "./runtime/module.js";
import { loadSheet, Painter } from "./runtime/painter.js";

/** @param {string} url @returns {Promise<Uint8Array>} */
async function downloadBytes(url) {
    return new Uint8Array(await (await download(url)).arrayBuffer());
}

/** @param {"agrees" | "differs" | "failed"} outcome @param {string} words */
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

async function main() {
    const { files = "" } = part("viewer", HTMLElement).dataset;
    const runs = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName("run")]);
    const [code, sheet, ...contents] = await Promise.all([
        compile(`${files}viewer.wasm`),
        loadSheet(`${files}sprites.png`),
        ...runs.map(run => downloadBytes(run.dataset.content || "")),
    ]);
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const viewer = new Viewer(new Painter(part("screen", HTMLCanvasElement), sheet));
    await viewer.start(code, reducedMotion);
    if (!runs.every((run, i) => viewer.call("add", run.dataset.name || "", contents[i]))) {
        throw new Error("it is not a run that this viewer knows");
    }
    tellResults(viewer, runs);
    const controls = new Controls(viewer, runs);
    controls.setPlaying(!controls.openMoment() && !reducedMotion);
    part("controls", HTMLFieldSetElement).disabled = false;
}

main().catch(error => tell("failed", `The replay cannot be shown: ${error.message}.`));
