// Plays the runs that the page lists, each as an <input name="run"> with its id, the path of its
// content, its player's name and its stored result.

import { Painter } from "./canvas.js";
import { Controls, part } from "./controls.js";
import { Show } from "./engine.js";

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

/** @param {Show} show @param {HTMLInputElement[]} runs */
function tellResults(show, runs) {
    const odd = runs.findIndex(
        (run, i) => !show.call("agrees", i) || show.text("result", i) !== run.dataset.result);
    if (odd >= 0) {
        const { name, result } = runs[odd].dataset;
        tell("differs", `Your browser's simulation of ${name}'s run differs from the record: ` +
                        `it reached ${show.text("result", odd)}, and ${result} is stored.`);
    } else if (runs.length === 1) {
        tell("agrees", "Your browser simulated this run itself and reached " +
                       `${show.text("result", 0)}, the stored result.`);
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
    const show = new Show(new Painter(part("screen", HTMLCanvasElement), sheet));
    await show.start(code, reducedMotion);
    if (!runs.every((run, i) => show.add(run.dataset.name || "", contents[i]))) {
        throw new Error("it is not a run that this viewer knows");
    }
    tellResults(show, runs);
    const controls = new Controls(show, runs);
    controls.setPlaying(!controls.openMoment() && !reducedMotion);
    part("controls", HTMLFieldSetElement).disabled = false;
}

main().catch(error => tell("failed", `The replay cannot be shown: ${error.message}.`));
