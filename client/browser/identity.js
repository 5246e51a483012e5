// The player's Ed25519 key, as its 32 secret bytes and then its 32 public ones.

import nacl from "tweetnacl";

const SEED_SIZE = 32;

/** @returns {Uint8Array} */
export function newKey() {
    return nacl.sign.keyPair().secretKey;
}

/** @param {Uint8Array} bytes @returns {string} */
function base64url(bytes) {
    return btoa(String.fromCharCode(...bytes)).replace(/\+/g, "-").replace(/\//g, "_").slice(0, -1);
}

export class Signer {
    /** @param {Uint8Array} key */
    constructor(key) {
        this.key = key;
        this.publicKey = key.subarray(SEED_SIZE);
        // The browser's own signing holds up no frame, but it needs HTTPS and a recent browser.
        const d = base64url(key.subarray(0, SEED_SIZE));
        const jwk = { kty: "OKP", crv: "Ed25519", d, x: base64url(this.publicKey) };
        this.imported =
            crypto.subtle?.importKey("jwk", jwk, "Ed25519", false, ["sign"]).catch(() => null);
    }

    /** @param {Uint8Array} text @returns {Promise<Uint8Array>} the public key and a signature */
    async sign(text) {
        const imported = await this.imported;
        const native =
            imported && await crypto.subtle.sign("Ed25519", imported, text).catch(() => null);
        const signature = native ? new Uint8Array(native) : nacl.sign.detached(text, this.key);
        return Uint8Array.of(...this.publicKey, ...signature);
    }

    /** @param {string} text @returns {Promise<string>} the same, for a header or a cookie */
    async signInHex(text) {
        const proof = await this.sign(new TextEncoder().encode(text));
        return Array.from(proof, byte => byte.toString(16).padStart(2, "0")).join("");
    }
}
