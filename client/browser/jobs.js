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
        /** @type {Map<number, {job: number, input: Uint8Array}>} by task, until answered */
        this.tasks = new Map();
        this.isAllowed = false;
    }

    /** Jobs wait for this, as a worker that is starting holds up the first frame. */
    start() {
        this.isAllowed = true;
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
            this.tasks.forEach((_, task) => this.post(task));
        } catch (error) {
            queueMicrotask(() => this.fail());
        }
    }

    /** @param {number} task @param {number} job @param {Uint8Array} input */
    add(task, job, input) {
        this.tasks.set(task, { job, input });
        if (this.worker) {
            this.post(task);
        } else if (this.isAllowed) {
            this.start();
        }
    }

    /** @param {number} task */
    post(task) {
        this.worker?.postMessage({ code: this.code, task, ...this.tasks.get(task) });
    }

    /** The next job starts a new worker. */
    fail() {
        this.worker?.terminate();
        this.worker = null;
        if (this.tasks.size > 0) {
            this.game.tell("The bots could not start, so this course has no medals for now.");
        }
        this.tasks.forEach((_, task) => this.game.finish(task, "the worker failed"));
        this.tasks.clear();
    }
}
