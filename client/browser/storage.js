// Records in IndexedDB, each under a shelf and a name, and among them the player's secret key.

import { newKey } from "./identity.js";
import { reasonOf } from "./notice.js";

/** @typedef {import("./game.js").Game} Game */
/**
 * `writer` names the tab that is still appending to it.
 * @typedef {{shelf: string, name: string, bytes: Uint8Array, timeMs: number, writer?: string}} Kept
 */

const TABLE = "records";
const KEY_SHELF = "identity";
const SETTINGS_SHELF = "settings";
/** Some browsers never answer when storage is blocked. */
const OPEN_PATIENCE_MS = 8000;
const ROLL_CALL_MS = 1000;
/** With this many replays, the browser is asked not to clear the site's storage. */
const WORTH_KEEPING = 10;
const OTHER_PLAYER = "This browser has stored another player than this tab's. Reload to be them.";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @param {IDBTransaction} transaction @returns {Promise<unknown>} */
function endOf(transaction) {
    return new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
    });
}

/** @param {unknown} error @returns {string} */
function explain(error) {
    return error instanceof DOMException && error.name === "QuotaExceededError"
        ? "the browser's storage is full"
        : reasonOf(error);
}

export class Store {
    /** @param {URL} folder two sites on one host each have their own players and runs */
    constructor(folder) {
        this.name = `ghostclimb ${folder.pathname}`;
        this.tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
        /** @type {IDBDatabase | null} */
        this.database = null;
        /** @type {Kept[]} what was found at the start, until the game has it */
        this.found = [];
        this.secretKey = new Uint8Array();
        /** The key that is stored is not this tab's, as when storage answered too late. */
        this.hasOtherPlayer = false;
        /** @type {Game | null} once it has been given the records */
        this.game = null;
        /** @type {Map<string, Uint8Array>} the whole of each record that this tab appends to */
        this.growing = new Map();
        this.writeCount = 0; // of those under way
        /** @type {Set<string>} the names of the parts of runs whose last write failed */
        this.failed = new Set();
        this.reopening = false;
    }

    /** With no storage, the game has a key that lasts as long as the page. */
    async load() {
        try {
            this.found = await Promise.race([
                this.open(),
                new Promise((_, reject) => setTimeout(reject, OPEN_PATIENCE_MS)),
            ]);
        } catch (error) {
            this.adoptKey(await newKey());
        }
    }

    /** @param {Uint8Array} key unless this tab has one */
    adoptKey(key) {
        if (this.secretKey.length === 0) {
            this.secretKey = key;
        }
    }

    /**
     * One transaction looks for the key and adds it, so that two new tabs agree on theirs. It
     * cannot wait for a key to be made, so a new player's takes a second try.
     * @param {Uint8Array} offered the key to add
     * @returns {Promise<Kept[]>}
     */
    async open(offered = this.secretKey) {
        const request = indexedDB.open(this.name, 1);
        request.onupgradeneeded = () =>
            request.result.createObjectStore(TABLE, { keyPath: ["shelf", "name"] });
        const database = await resultOf(request);
        database.onversionchange = () => database.close();
        const table = database.transaction(TABLE, "readwrite").objectStore(TABLE);
        /** @type {Kept[]} */
        const records = await resultOf(table.getAll());
        const key = records.find(record => record.shelf === KEY_SHELF);
        if (!key && offered.length === 0) {
            database.close();
            return this.open(await newKey());
        }
        this.adoptKey(key?.bytes || offered);
        if (!key) {
            table.add({ shelf: KEY_SHELF, name: "key", bytes: this.secretKey, timeMs: Date.now() });
            await endOf(table.transaction);
        } else if (key.bytes.join() !== this.secretKey.join()) {
            this.hasOtherPlayer = true;
            this.game?.tell(OTHER_PLAYER);
        }
        this.database = database;
        return records.filter(record => record !== key);
    }

    /** Safari drops the connection of a tab in the background, and a player may clear the site. */
    async reopen() {
        if (!this.reopening) {
            this.reopening = true;
            await this.open().catch(() => {});
            this.reopening = false;
        }
    }

    /** Whether what the game has written will be there after a reload. */
    isSound() {
        return this.database !== null && this.failed.size === 0;
    }

    /** Whether a run is under way, or has yet to hear whether it was written. */
    isBusy() {
        return this.growing.size > 0 || this.writeCount > 0;
    }

    /** @param {Game} game */
    giveSettings(game) {
        for (const { shelf, name, bytes } of this.found) {
            if (shelf === SETTINGS_SHELF) {
                game.module.call("storage_found", game.platform, shelf, name, bytes, 0);
            }
        }
    }

    /**
     * In the order that PlatformStorage.load() gives.
     * @param {Game} game
     */
    async giveRecords(game) {
        const found = this.found.splice(0).sort((a, b) => b.timeMs - a.timeMs);
        /** @param {string} shelf */
        const on = shelf => found.filter(record => record.shelf === shelf);
        /** @param {Kept} record */
        const give = ({ shelf, name, bytes, timeMs }) =>
            game.answer("storage_found", shelf, name, bytes, timeMs / 1000);
        this.game = game;
        if (!this.database) {
            game.tell("This browser blocks storage, so your runs and name last only until you " +
                      "close this tab.");
        } else if (this.hasOtherPlayer) {
            game.tell(OTHER_PLAYER);
        }
        [...on("seeds"), ...on("progress"), ...on("own"), ...on("replays")].forEach(give);
        if (on("replays").length >= WORTH_KEEPING) {
            navigator.storage?.persist?.().catch(() => {});
        }
        (await this.withoutOtherTabs(on("journals"))).forEach(give);
        game.answer("storage_loaded");
    }

    /**
     * Leaves out what another tab is still writing. Locks would need HTTPS, so tabs answer a roll
     * call. One that misses it loses nothing, as each of its appends writes the whole record.
     * @param {Kept[]} records
     * @returns {Promise<Kept[]>}
     */
    async withoutOtherTabs(records) {
        if (!this.database || !("BroadcastChannel" in window)) {
            return records;
        }
        const present = new Set();
        const channel = new BroadcastChannel(this.name);
        channel.onmessage = ({ data }) =>
            (data ? present.add(data) : channel.postMessage(this.tab));
        if (records.some(record => record.writer)) {
            channel.postMessage("");
            await new Promise(resolve => setTimeout(resolve, ROLL_CALL_MS));
        }
        return records.filter(record => !present.has(record.writer));
    }

    /**
     * The transaction is committed before this returns, so that a closing tab still saves.
     * @param {(table: IDBObjectStore) => void} change
     * @param {"strict" | "relaxed"} durability
     * @returns {Promise<string | null>} what went wrong
     */
    async commit(change, durability) {
        if (!this.database) {
            return "this browser blocks storage";
        }
        try {
            const transaction = this.database.transaction(TABLE, "readwrite", { durability });
            change(transaction.objectStore(TABLE));
            transaction.commit?.();
            await endOf(transaction);
            return null;
        } catch (error) {
            this.reopen();
            return explain(error);
        }
    }

    /** @param {Omit<Kept, "timeMs">} record */
    put(record) {
        return this.commit(table => table.put({ ...record, timeMs: Date.now() }),
                           record.writer ? "relaxed" : "strict");
    }

    /**
     * @type {(game: Game, task: number, shelf: string, name: string,
     *         bytes: Uint8Array) => Promise<void>}
     */
    async write(game, task, shelf, name, bytes) {
        this.growing.delete(name);
        this.writeCount++;
        const problem = await this.put({ shelf, name, bytes });
        this.writeCount--;
        this.failed.delete(name);
        if (problem) {
            this.failed.add(name);
        }
        game.finish(task, problem);
    }

    /**
     * Another player's are left alone, as the name is among them.
     * @type {(game: Game, name: string, bytes: Uint8Array) => Promise<void>}
     */
    async writeSetting(game, name, bytes) {
        if (this.database && !this.hasOtherPlayer) {
            const problem = await this.put({ shelf: SETTINGS_SHELF, name, bytes });
            if (problem) {
                game.tell(`Settings were not saved: ${problem}`);
            }
        }
    }

    /** @param {string} shelf @param {string} name @param {Uint8Array} more */
    append(shelf, name, more) {
        const start = this.growing.get(name) || new Uint8Array();
        const bytes = new Uint8Array(start.length + more.length);
        bytes.set(start);
        bytes.set(more, start.length);
        this.growing.set(name, bytes);
        this.put({ shelf, name, bytes, writer: this.tab });
    }

    /** @param {string} shelf @param {string} name */
    remove(shelf, name) {
        this.growing.delete(name);
        this.failed.delete(name);
        this.commit(table => table.delete([shelf, name]), "relaxed");
    }

    /** @param {Game} game @returns {import("../web/runtime/module.js").Imports} */
    imports(game) {
        const { module } = game;
        return {
            browser_write: (task, shelf, name, data, size) => this.write(
                game, task, module.text(shelf), module.text(name), module.bytes(data, size)),
            browser_write_setting: (name, data, size) =>
                this.writeSetting(game, module.text(name), module.bytes(data, size)),
            browser_append: (shelf, name, data, size) =>
                this.append(module.text(shelf), module.text(name), module.view(data, size)),
            browser_remove: (shelf, name) => this.remove(module.text(shelf), module.text(name)),
        };
    }
}
