// Brings a part of the page up to date from the server, which alone knows how to write it.

/** tools/bench/bench_visitors.c polls at the same pace. */
const POLL_MS = 5000;
const SLOWEST_POLL_MS = 60000;

/**
 * Changes only what differs, so that the focus and the place on the page are kept. An element with
 * data-keep is left to its own script.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function update(old, fresh) {
    if (old.isEqualNode(fresh) || (old instanceof Element && old.hasAttribute("data-keep"))) {
        return;
    }
    if (!(old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName)) {
        old.replaceWith(fresh);
        return;
    }
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
        const value = fresh.getAttribute(name);
        if (value === null) {
            old.removeAttribute(name);
        } else {
            old.setAttribute(name, value);
        }
    }
    const before = [...old.childNodes];
    const after = [...fresh.childNodes];
    before.forEach((node, i) => (i < after.length ? update(node, after[i]) : node.remove()));
    old.append(...after.slice(before.length));
}

/**
 * @param {string} url of a page that has the same part
 * @param {string} selector
 * @returns {Promise<boolean>} false if the server did not give it
 */
export async function refreshPart(url, selector) {
    const text = await fetch(url).then(answer => (answer.ok ? answer.text() : "")).catch(() => "");
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector(selector);
    const old = document.querySelector(selector);
    if (old && fresh) {
        update(old, fresh);
    }
    return Boolean(fresh);
}

/**
 * Refreshes it while the page is in sight, and less often while the server fails.
 * @param {string} url
 * @param {string} selector
 * @param {number} [waitMs]
 */
export function followPart(url, selector, waitMs = POLL_MS) {
    // A hidden page gets no frames.
    setTimeout(() => requestAnimationFrame(async () => {
        const worked = await refreshPart(url, selector);
        followPart(url, selector, worked ? POLL_MS : Math.min(2 * waitMs, SLOWEST_POLL_MS));
    }), waitMs);
}
