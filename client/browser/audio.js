// Sound. The file holds a WAV for each of view/sound.h's sounds, one after another in that order.

import { download } from "../web/runtime/module.js";
import { HEADROOM, Music, SAMPLE_RATE } from "./music.js";

const RIFF_HEAD_SIZE = 8;
const RETRY_MS = 10000;

export class Sounds {
    /** @param {string} files what their names follow in a URL */
    constructor(files) {
        this.files = files;
        /** @type {Music | null} */
        this.music = null;
        /** @type {number[]} the fields of a MusicMood */
        this.mood = [];
        /** @type {GainNode | null} */
        this.output = null;
        /** @type {AudioBuffer[]} */
        this.buffers = [];
        /** @type {AudioBufferSourceNode[]} */
        this.voices = [];
        this.loading = false;
        this.allowed = false;
        // A page may make sound only after a gesture, which a finger is once it lifts. A phone
        // takes that back after a call.
        for (const type of ["keydown", "mousedown", "touchend"]) {
            addEventListener(type, () => this.resume(), { capture: true });
        }
    }

    /** @returns {AudioContext | null} */
    context() {
        if (!this.output && "AudioContext" in window) {
            const context = new AudioContext({ sampleRate: SAMPLE_RATE });
            this.output = context.createGain();
            this.output.connect(context.destination);
        }
        return /** @type {AudioContext | null} */ (this.output && this.output.context);
    }

    resume() {
        this.allowed = true;
        const context = this.context();
        if (context && context.state !== "running") {
            context.resume().catch(() => {});
        }
        this.load();
        this.startMusic();
    }

    /** Only after a gesture, before which it could not be heard. The effects then join its mix. */
    async startMusic() {
        const { output } = this;
        if (!output || this.music) {
            return;
        }
        const mix = new GainNode(output.context, { gain: 1 / HEADROOM });
        this.music = new Music(mix, () => this.mood);
        try {
            await this.music.start(`${this.files}music.wasm`);
            const limiter = new WaveShaperNode(mix.context, { curve: this.music.limiterCurve() });
            mix.connect(limiter).connect(mix.context.destination);
            output.disconnect();
            output.connect(mix);
        } catch (error) {
            setTimeout(() => (this.music = null), RETRY_MS);
        }
    }

    /** After a failure the game is silent, and a later gesture tries again. */
    async load() {
        const context = this.context();
        if (!context || this.loading) {
            return;
        }
        this.loading = true;
        try {
            const file = await (await download(`${this.files}sounds.bin`)).arrayBuffer();
            const sounds = [];
            for (let at = 0, end = 0; at < file.byteLength; at = end) {
                end = at + RIFF_HEAD_SIZE + new DataView(file).getUint32(at + 4, true);
                sounds.push(context.decodeAudioData(file.slice(at, end)));
            }
            this.buffers = await Promise.all(sounds);
        } catch (error) {
            setTimeout(() => (this.loading = false), RETRY_MS);
        }
    }

    /**
     * As on the desktop, a sound cuts off its own last playing.
     * @param {number} sounds a bit for each
     * @param {number} percent
     */
    play(sounds, percent) {
        const { output } = this;
        if (!output || !this.allowed || document.hidden) {
            return;
        }
        output.gain.value = (percent / 100) ** 2; // as the ear hears loudness on a curve
        this.buffers.forEach((buffer, i) => {
            if (sounds & (1 << i)) {
                this.voices[i]?.stop();
                this.voices[i] = new AudioBufferSourceNode(output.context, { buffer });
                this.voices[i].connect(output);
                this.voices[i].start();
            }
        });
    }
}
