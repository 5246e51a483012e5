// Saving, choosing and dropping files, and deflate. files.c knows what a .ghost file is.

import { reasonOf } from "./notice.js";

/** Long enough for the browser to have read the file that it is saving. */
const DOWNLOAD_MS = 60000;
const TOO_OLD = "This browser is too old to save or open .ghost files.";

/** @returns {boolean} */
function hasDeflate() {
    try {
        return Boolean(new CompressionStream("deflate-raw"));
    } catch (error) {
        return false;
    }
}

/** @param {Uint8Array} content @returns {Promise<Uint8Array>} */
async function deflate(content) {
    const packed = new Response(content).body?.pipeThrough(new CompressionStream("deflate-raw"));
    return new Uint8Array(await new Response(packed).arrayBuffer());
}

/**
 * It stops at `size`, so that a small file cannot unpack to fill the memory.
 * @param {Uint8Array} packed
 * @param {number} size
 * @returns {Promise<Uint8Array>} empty unless it unpacks to exactly that
 */
async function inflate(packed, size) {
    const content = new Uint8Array(size);
    let filled = 0;
    try {
        await new Response(packed).body?.pipeThrough(new DecompressionStream("deflate-raw")).pipeTo(
            new WritableStream({
                write(piece) {
                    content.set(piece, filled); // throws past the end
                    filled += piece.length;
                },
            }));
    } catch (error) {
        filled = -1;
    }
    return filled === size ? content : new Uint8Array();
}

export class Files {
    /** @param {import("./game.js").Game} game */
    constructor(game) {
        this.game = game;
        this.dropped = new Blob();
        this.chooser = Object.assign(document.createElement("input"), { type: "file" });
        this.chooser.onchange = () => {
            this.take(this.chooser.files);
            this.chooser.value = "";
        };
        addEventListener("dragover", event => event.preventDefault());
        addEventListener("drop", event => {
            event.preventDefault();
            this.take(event.dataTransfer?.files);
        });
    }

    /** @param {FileList | null | undefined} files */
    take(files) {
        if (files?.length && !hasDeflate()) {
            this.game.tell(TOO_OLD);
        } else if (files?.length) {
            this.dropped = files[0];
            this.game.send("file_dropped", { text: files[0].name });
        }
    }

    /** @param {number} task @param {number} maxSize */
    read(task, maxSize) {
        this.dropped.slice(0, maxSize).arrayBuffer().then(
            file => this.game.answer("files_unwrap", task, new Uint8Array(file)),
            error => this.game.finish(task, `Cannot read it: ${reasonOf(error)}`));
    }

    /** @param {string} name @param {string} player @param {Uint8Array} content */
    save(name, player, content) {
        deflate(content).then(
            packed => this.game.call("files_wrap", name, player, content.length, packed),
            () => this.game.tell(TOO_OLD));
    }

    /** @param {string} name @param {Uint8Array} bytes */
    offer(name, bytes) {
        const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
        Object.assign(document.createElement("a"), { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    }

    /** @returns {import("../web/runtime/module.js").Imports} */
    imports() {
        const { game } = this;
        const { module } = game;
        return {
            browser_save_file: (name, player, content, size) =>
                this.save(module.text(name), module.text(player), module.bytes(content, size)),
            browser_offer_file: (name, data, size) =>
                this.offer(module.text(name), module.bytes(data, size)),
            browser_choose_file: () => this.chooser.click(),
            browser_read_file: (task, maxSize) => this.read(task, maxSize),
            browser_inflate: (task, label, packed, size, contentSize) => {
                const player = module.text(label);
                inflate(module.bytes(packed, size), contentSize)
                    .then(content => game.answer("files_inflated", task, player, content));
            },
        };
    }
}
