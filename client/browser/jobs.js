// Background jobs, which run in a worker so that they never hold up a frame.

export class Jobs {
    /**
     * @param {import("./game.js").Game} game
     * @param {string} url of the worker's script
     * @param {WebAssembly.Module} code
     */
    constructor(game, url, code) {
        this.game = game;
        this.url = url;
        this.code = code;
        /** @type {Worker | null} */
        this.worker = null;
        /** @type {Set<number>} */
        this.tasks = new Set();
    }

    start() {
        if (this.worker) {
            return;
        }
        try {
            this.worker = new Worker(this.url);
            this.worker.onerror = () => this.fail();
            this.worker.onmessage = ({ data: { task, output } }) => {
                if (output) {
                    this.tasks.delete(task);
                    this.game.finish(task, null, output);
                } else {
                    this.fail();
                }
            };
        } catch (error) {
            queueMicrotask(() => this.fail());
        }
    }

    /** @param {number} task @param {number} job @param {Uint8Array} input */
    add(task, job, input) {
        this.tasks.add(task);
        this.start();
        this.worker?.postMessage({ code: this.code, task, job, input });
    }

    /** The next job starts a new worker. */
    fail() {
        this.worker?.terminate();
        this.worker = null;
        if (this.tasks.size > 0) {
            this.game.tell("The bots could not start, so this course has no medals for now.");
        }
        this.tasks.forEach(task => this.game.finish(task, "the worker failed"));
        this.tasks.clear();
    }
}
