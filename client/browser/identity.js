// The player's Ed25519 key, as its 32 secret bytes and then its 32 public ones. The browser's own
// signing holds up no frame, but it needs HTTPS and a recent browser. Others download ed25519.js.

const SEED_SIZE = 32;
const CURVE = "Ed25519";

/** @returns {Promise<Ed25519>} */
function loadEd25519() {
    return new Promise((resolve, reject) => {
        if (window.ed25519) {
            resolve(window.ed25519);
            return;
        }
        const script = document.createElement("script");
        const files = document.querySelector("[data-files]")?.getAttribute("data-files");
        script.src = `${files}ed25519.js`;
        script.onload = script.onerror = () => (window.ed25519
            ? resolve(window.ed25519)
            : reject(new Error("the code that signs the player in could not be downloaded")));
        document.head.append(script);
    });
}

/** @param {Uint8Array} bytes @returns {string} */
function toBase64url(bytes) {
    return btoa(String.fromCharCode(...bytes)).replace(/\+/g, "-").replace(/\//g, "_").slice(0, -1);
}

/** @param {string} text in either alphabet @returns {Uint8Array} */
export function fromBase64(text) {
    return Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")),
                           letter => letter.charCodeAt(0));
}

/** @returns {Promise<Uint8Array>} */
export async function newKey() {
    try {
        const pair = /** @type {CryptoKeyPair} */ (
            await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]));
        const { d = "", x = "" } = await crypto.subtle.exportKey("jwk", pair.privateKey);
        return Uint8Array.of(...fromBase64(d), ...fromBase64(x));
    } catch (error) {
        return (await loadEd25519()).newKey();
    }
}

export class Signer {
    /** @param {Uint8Array} key */
    constructor(key) {
        this.key = key;
        this.publicKey = key.subarray(SEED_SIZE);
        const d = toBase64url(key.subarray(0, SEED_SIZE));
        const jwk = { kty: "OKP", crv: CURVE, d, x: toBase64url(this.publicKey) };
        this.imported =
            crypto.subtle?.importKey("jwk", jwk, CURVE, false, ["sign"]).catch(() => null);
    }

    /** @param {Uint8Array} text @returns {Promise<Uint8Array>} the public key and a signature */
    async sign(text) {
        const imported = await this.imported;
        const native =
            imported && await crypto.subtle.sign(CURVE, imported, text).catch(() => null);
        const signature =
            native ? new Uint8Array(native) : (await loadEd25519()).sign(text, this.key);
        return Uint8Array.of(...this.publicKey, ...signature);
    }

    /** @param {string} text @returns {Promise<string>} the same, for a header or a cookie */
    async signInHex(text) {
        const proof = await this.sign(new TextEncoder().encode(text));
        return Array.from(proof, byte => byte.toString(16).padStart(2, "0")).join("");
    }
}
