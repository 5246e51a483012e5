// Runs each <span data-seconds>. They count from when the page came, so a visitor's clock may be
// wrong. When one ends, the page is fetched again, as something on it has opened or closed.

import { refreshPart } from "./refresh.js";

/** So that a crowd does not come back in the same second. */
const SPREAD_MS = 10000;

/**
 * As the filter "wait" of server/web/templates/filters.c.
 * @param {number} seconds
 */
function formatWait(seconds) {
    const minutes = Math.max(Math.ceil(seconds / 60), 0);
    const hours = Math.floor(minutes / 60);
    if (minutes > 24 * 60) {
        return `${Math.floor(hours / 24)} d ${hours % 24} h`;
    }
    return `${hours > 0 ? `${hours} h ` : ""}${minutes % 60} min`;
}

/** @param {number} passedMs @returns {boolean} whether any has ended */
function show(passedMs) {
    let hasEnded = false;
    for (const span of document.querySelectorAll("[data-seconds]")) {
        const seconds = Number(span.getAttribute("data-seconds")) - passedMs / 1000;
        if (span.textContent !== formatWait(seconds)) {
            span.textContent = formatWait(seconds);
        }
        hasEnded = hasEnded || seconds <= 0;
    }
    return hasEnded;
}

/** @param {number} ms */
function sleep(ms) {
    return new Promise(resolve => setTimeout(resolve, ms));
}

export async function runCountdowns() {
    let cameMs = Date.now(); // unlike performance.now(), it runs on while the machine sleeps
    while (document.querySelector("[data-seconds]")) {
        await sleep(1000);
        if (show(Date.now() - cameMs)) {
            await sleep(Math.random() * SPREAD_MS);
            cameMs = (await refreshPart(location.href, "main")) ? Date.now() : cameMs;
        }
    }
}
