// Plays what client/music synthesises, a little ahead of the clock. An AudioWorklet would need a
// secure context, which a page on a home network is not.

import { compile, Module } from "../web/runtime/module.js";

export const SAMPLE_RATE = 22050;
/** The limiter's curve is for sums up to this many times full scale. */
export const HEADROOM = 4;
const CURVE_POINTS = 1025;
const CHUNK = 1024;
const AHEAD = 6 * CHUNK;
const FEED_MS = 40;

export class Music {
    /** @param {AudioNode} output @param {() => number[]} mood gives a MusicMood's fields */
    constructor(output, mood) {
        this.output = output;
        this.module = new Module();
        this.stream = 0;
        this.mood = mood;
        /** In samples, so that each chunk starts exactly where the last one ends. */
        this.fedUntil = 0;
    }

    /** @param {string} url */
    async start(url) {
        await this.module.start(await compile(url), {});
        this.stream = this.module.call("stream_new", CHUNK);
        setInterval(() => this.feed(), FEED_MS);
    }

    limiterCurve() {
        return Float32Array.from({ length: CURVE_POINTS }, (_, i) =>
            this.module.call("stream_limit", HEADROOM * (2 * i / (CURVE_POINTS - 1) - 1)));
    }

    feed() {
        const { context } = this.output;
        const now = Math.ceil(context.currentTime * SAMPLE_RATE);
        if (document.hidden || context.state !== "running") {
            return;
        }
        if (this.fedUntil < now) {
            this.fedUntil = now + CHUNK;
        }
        for (; this.fedUntil < now + AHEAD; this.fedUntil += CHUNK) {
            const address = this.module.call("stream_next", this.stream, ...this.mood());
            const buffer = context.createBuffer(1, CHUNK, SAMPLE_RATE);
            buffer.copyToChannel(new Float32Array(this.module.memory.buffer, address, CHUNK), 0);
            const source = new AudioBufferSourceNode(context, { buffer });
            source.connect(this.output);
            source.start(this.fedUntil / SAMPLE_RATE);
        }
    }
}
