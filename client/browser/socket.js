// The WebSocket to the page's own server. docs/protocol.md describes its frames.

import { reasonOf } from "./notice.js";

/** @typedef {import("./game.js").Game} Game */

// A script cannot see pings, so it finds a dead link by an empty frame, which the server echoes.
// These count seconds, as ticks of a timer: a page that was frozen has then not been kept waiting.
const PROBE_WHEN_BUSY = 2;
const PROBE_WHEN_IDLE = 15;
const ANSWER_PATIENCE = 4;
const OPEN_PATIENCE = 10;

export class Socket {
    /**
     * The first socket opens while the game is still loading. A link may name its server.
     * @param {URL | null} site
     */
    constructor(site) {
        this.url = site ? `${site.href.replace(/^http/, "ws")}socket` : "";
        /** @type {WebSocket | null} */
        this.socket = null;
        /** @type {Game | null} null until it asks to connect */
        this.game = null;
        /** @type {Uint8Array | null} which came before that */
        this.challenge = null;
        /** @type {Uint8Array[] | null} messages that wait for the login to be signed */
        this.held = null;
        this.loggedIn = false;
        this.hasSent = false; // since the last frame came
        this.silence = 0;
        this.patience = 0;
        this.probedMs = 0; // 0 unless an echo is awaited
        this.roundTripMs = 0;
        if (site) {
            this.open(new URLSearchParams(location.search).get("server") || "");
            setInterval(() => this.watch(), 1000);
        }
    }

    /**
     * @param {Game} game
     * @param {import("./identity.js").Signer} signer
     * @returns {import("../web/runtime/module.js").Imports}
     */
    imports(game, signer) {
        const { module } = game;
        return {
            browser_connect: prefix => this.connect(game, module.text(prefix)),
            browser_disconnect: () => this.close(),
            browser_send: (data, size) => this.send(module.bytes(data, size)),
            browser_backlog: () => this.socket?.bufferedAmount || 0,
            browser_round_trip_ms: () => this.roundTripMs,
            browser_log_in: (data, size) => this.logIn(signer.sign(module.bytes(data, size))),
        };
    }

    /** @param {Game} game @param {string} prefix */
    connect(game, prefix) {
        const { socket, challenge } = this;
        const isFirst = !this.game;
        this.game = game;
        if (!isFirst || !socket) {
            this.open(prefix);
        } else if (challenge) {
            queueMicrotask(() => this.socket === socket && this.receive(challenge));
        }
    }

    /** @param {Promise<Uint8Array>} signing */
    async logIn(signing) {
        /** @type {Uint8Array[]} */
        const held = [];
        this.held = held;
        const login =
            await signing.catch(error => this.held === held && this.fail(reasonOf(error)));
        if (login && this.held === held) {
            this.held = null;
            this.send(login);
            this.loggedIn = true;
            this.probe();
            held.forEach(message => this.send(message));
        }
    }

    /** @param {string} prefix of one among several servers, or "" for any */
    open(prefix) {
        const query = prefix && `?server=${encodeURIComponent(prefix)}`;
        this.close();
        this.silence = 0;
        this.patience = OPEN_PATIENCE;
        try {
            this.socket = new WebSocket(this.url + query);
        } catch (error) {
            queueMicrotask(() => this.fail("this browser does not let the page open a WebSocket"));
            return;
        }
        this.socket.binaryType = "arraybuffer";
        this.socket.onmessage = ({ data }) => this.receive(new Uint8Array(data));
        this.socket.onclose = ({ reason }) => this.fail(reason || (this.loggedIn
            ? "the connection to the server was lost"
            : "the server cannot be reached, or this network does not allow WebSockets"));
    }

    close() {
        if (this.socket) {
            this.socket.onmessage = this.socket.onclose = null;
            this.socket.close();
        }
        this.socket = null;
        this.held = null;
        this.loggedIn = false;
        this.probedMs = 0;
    }

    /** @param {string} reason */
    fail(reason) {
        this.close();
        this.game?.answer("network_closed", reason);
    }

    /** @param {Uint8Array} frame */
    send(frame) {
        if (this.held) {
            this.held.push(frame);
        } else if (this.socket?.readyState === WebSocket.OPEN) {
            this.socket.send(frame);
            this.hasSent = true;
        }
    }

    /** @param {Uint8Array} frame */
    receive(frame) {
        this.silence = 0;
        this.hasSent = false;
        if (!this.game) {
            this.challenge = frame;
        } else if (frame.length === 0 && this.probedMs) {
            // A busy page hears an echo late, and never early.
            const ms = performance.now() - this.probedMs;
            this.roundTripMs = Math.min(ms, (3 * (this.roundTripMs || ms) + ms) / 4);
            this.probedMs = 0;
        } else {
            this.game.answer("network_received", frame);
            if (!this.loggedIn) { // so that its first requests leave with the login
                this.game.update(performance.now());
            }
        }
    }

    probe() {
        this.send(new Uint8Array());
        this.probedMs = performance.now();
        this.silence = 0;
        this.patience = ANSWER_PATIENCE;
    }

    watch() {
        if (!this.socket) {
            return;
        }
        this.silence++;
        if (this.loggedIn && !this.probedMs) {
            if (this.silence >= (this.hasSent ? PROBE_WHEN_BUSY : PROBE_WHEN_IDLE)) {
                this.probe();
            }
        } else if (this.silence >= this.patience) {
            this.fail("the server does not answer");
        }
    }
}
