// Keeps a copy of the game in the browser, for service_worker.js to answer with when the site
// cannot be reached. Only HTTPS and localhost have such workers.
//
// Each version's files have a folder of their own, which the page names. So the copy changes from
// one whole version to the next at the moment when the page is replaced.

const FILES = ["play.js", "play.css", "worker.js", "game.wasm", "sprites.webp", "sounds.bin",
               "music.wasm", "ed25519.js", "manifest.json", "ghostclimb.png", "home_screen.png"];

/** @param {URL} folder */
async function keep(folder) {
    const scope = location.origin + location.pathname.replace(/index\.html$/, "");
    await navigator.serviceWorker.register(new URL("../../service_worker.js", folder), { scope });
    const cache = await caches.open(scope);
    const version = folder.pathname.split("/").slice(-3).join("/");
    const kept = await cache.match(scope);
    if (kept && (await kept.text()).includes(version)) {
        return;
    }
    await cache.addAll(FILES.map(name => new URL(name, folder).href));

    // Asked for last: if the site was upgraded meanwhile, the files may be of either version.
    const page = await fetch(location.pathname, { cache: "no-cache" });
    const text = await page.text();
    const isWhole = page.ok && text.includes(version);
    if (isWhole) {
        await cache.put(scope, new Response(text, { headers: page.headers }));
    }
    for (const { url } of await cache.keys()) {
        if (url !== scope && url.startsWith(folder.href) !== isWhole) {
            await cache.delete(url);
        }
    }
}

/**
 * Where it cannot be done, the game only needs its site, and the next visit tries again.
 * @param {string} folder the URL of this version's files
 */
export function keepForOffline(folder) {
    keep(new URL(folder, location.href)).catch(() => {});
}
