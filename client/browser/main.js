// Starts the game: fetches its code, its art, what the player has kept and a socket, all at once.

import { part } from "../web/runtime/elements.js";
import { compile } from "../web/runtime/module.js";
import { Painter } from "../web/runtime/painter.js";
import { Game } from "./game.js";
import { reasonOf, showFailure } from "./notice.js";
import { Socket } from "./socket.js";
import { Store } from "./storage.js";

const TOO_OLD =
    "This browser is too old for the game, or has WebAssembly turned off. " +
    "Update it, or open the link in a recent Chrome, Firefox or Safari.";
const NEEDED = ["WebAssembly", "ResizeObserver", "createImageBitmap"];

async function main() {
    const { files = "", root } = document.body.dataset;
    const folder = new URL(root || ".", location.href);
    const site = root ? folder : null;
    const store = new Store(folder);
    const needs = Promise.all([store.load(), compile(`${files}game.wasm`)]);
    const painter = new Painter(part("screen", HTMLCanvasElement));
    const sprites = painter.pictures.load(`${files}sprites.webp`);
    const socket = new Socket(site);
    const game = needs.then(
        ([, code]) => new Game({ code, files, site, painter, store, socket }).start());
    await Promise.all([game, sprites]);
    (await game).show();
}

if (NEEDED.every(name => name in window)) {
    main().catch(error => showFailure(
        error instanceof WebAssembly.CompileError
            ? `${TOO_OLD} If it is a recent one, the download was damaged.`
            : `The game could not be loaded (${reasonOf(error)}). Check your connection.`));
} else {
    showFailure(TOO_OLD);
}
