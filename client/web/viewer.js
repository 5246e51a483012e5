// Plays the runs that the page lists, each as an <input name="run"> with its id, the path of its
// content, its player's name and its stored result.

import { Painter } from "./canvas.js";
import { Controls, part } from "./controls.js";
import { Viewer } from "./engine.js";

/** @param {string} url @returns {Promise<ArrayBuffer>} */
async function download(url) {
    const response = await fetch(url);
    if (!response.ok) {
        throw new Error(`the server answered ${response.status}; try loading the page again`);
    }
    return response.arrayBuffer();
}

/** @param {string} url @returns {Promise<HTMLImageElement>} */
async function loadImage(url) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    return image;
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
        download(`${files}viewer.wasm`),
        loadImage(`${files}sprites.png`),
        ...runs.map(run => download(run.dataset.content || "")),
    ]);
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const viewer = new Viewer(new Painter(part("screen", HTMLCanvasElement), sheet));
    await viewer.start(code, reducedMotion);
    if (!runs.every((run, i) => viewer.add(run.dataset.name || "", contents[i]))) {
        throw new Error("it is not a run that this viewer knows");
    }
    tellResults(viewer, runs);
    const controls = new Controls(viewer, runs);
    controls.setPlaying(!controls.openMoment() && !reducedMotion);
    part("controls", HTMLFieldSetElement).disabled = false;
}

main().catch(error => tell("failed", `The replay cannot be shown: ${error.message}.`));
