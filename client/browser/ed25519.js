// Signing for browsers that have none of their own. identity.js loads it only there.

import nacl from "tweetnacl";

window.ed25519 = { newKey: () => nacl.sign.keyPair().secretKey, sign: nacl.sign.detached };
