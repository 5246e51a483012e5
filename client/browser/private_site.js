// The cookies of a private server, which server/web/site/access.h describes. An open one has none.

const stem = document.body.dataset.cookies;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** @returns {string | null} the code that the player came by, on this page or an earlier one */
export function findInvitation() {
    const kept = stem && document.cookie.match(`${stem}-invite=([^;]*)`);
    return new URLSearchParams(location.search).get("invite") || (kept ? kept[1] : null);
}

/**
 * Lets this browser see the site for as long as its key is a player's.
 * @param {import("./identity.js").Signer} signer
 * @param {URL | null} site
 */
export async function keepPass(signer, site) {
    if (stem && site) {
        const name = `${stem}-pass`;
        const hex = await signer.signInHex(name);
        document.cookie = `${name}=${hex}; Path=${site.pathname}; Max-Age=${YEAR_SECONDS}; ` +
            `SameSite=Lax${site.protocol === "https:" ? "; Secure" : ""}`;
    }
}
