// What the page says in place of the game, when that cannot start or go on.

import { part } from "../web/runtime/elements.js";

/** @param {string} words */
export function showFailure(words) {
    part("words", HTMLElement).textContent = words;
    part("again", HTMLAnchorElement).onclick = event => {
        event.preventDefault();
        location.reload();
    };
    document.body.dataset.state = "failed";
}

/** @param {unknown} error @returns {string} */
export function reasonOf(error) {
    return error instanceof Error ? error.message || error.name : String(error);
}
