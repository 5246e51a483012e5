// Answers from the copy that offline.js keeps. It knows no version, so it never holds one back: the
// page comes from the site whenever the site answers, and names the files that go with it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const versionedFiles = new URL("static/", worker.location.href).href;

// For a network that neither answers nor fails.
const PATIENCE_MS = 3000;

/** @param {string} url */
function findCopy(url) {
    return caches.match(url, { cacheName: scope, ignoreVary: true }).catch(() => undefined);
}

/**
 * A reload is how the game gets a newer version, so that waits for as long as it takes.
 * @param {Request} request
 */
async function answerPage(request) {
    const fresh = fetch(request, { cache: "no-cache" });
    const settled = fresh.catch(() => undefined);
    const isReload = request.cache === "no-cache" || request.cache === "reload";
    /** @type {Promise<undefined>} */
    const late = new Promise(resolve => setTimeout(resolve, PATIENCE_MS));
    const page = await (isReload ? settled : Promise.race([settled, late]));
    const isServed = page && page.status < 500 && page.status !== 429;
    return isServed ? page : (await findCopy(scope)) || fresh;
}

/** @param {Request} request */
async function answerFile(request) {
    return (await findCopy(request.url)) || fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());

// The scope is only a prefix: /play takes in /players too, which is left alone.
worker.addEventListener("fetch", event => {
    const { origin, pathname } = new URL(event.request.url);
    const path = origin + pathname;
    if (event.request.mode === "navigate" && [scope, `${scope}index.html`].includes(path)) {
        event.respondWith(answerPage(event.request));
    } else if (path.startsWith(versionedFiles)) {
        event.respondWith(answerFile(event.request));
    }
});
