// Gamepads, which a page must ask about in each frame.

/** The PadButton of each button in the standard mapping. The triggers have none. */
const BUTTONS = [0, 1, 2, 3, 9, 10, -1, -1, 4, 6, 7, 8, 11, 12, 13, 14, 5];
const FULL_TILT = 32767;
/** Smaller moves of a stick at rest are noise. */
const TILT_STEP = 1024;

export class Pads {
    /** @param {import("./game.js").Game} game */
    constructor(game) {
        this.game = game;
        /** @type {Map<number, {down: boolean[], x: number, y: number}>} */
        this.known = new Map();
        addEventListener("gamepadconnected", ({ gamepad }) => {
            this.known.set(gamepad.index, { down: [], x: 0, y: 0 });
            game.wake();
        });
        addEventListener("gamepaddisconnected", ({ gamepad }) => {
            this.known.delete(gamepad.index);
            game.send("pad_removed", { source: gamepad.index });
        });
    }

    isAny() {
        return this.known.size > 0;
    }

    poll() {
        this.known.forEach((last, source) => {
            const pad = navigator.getGamepads()[source];
            BUTTONS.forEach((code, i) => {
                const down = Boolean(pad?.buttons[i]?.pressed);
                if (code >= 0 && down !== Boolean(last.down[i])) {
                    last.down[i] = down;
                    this.game.sounds.resume(); // some browsers count a button as a gesture
                    this.game.send("pad_button", { source, code, down });
                }
            });
            const [x, y] = [0, 1].map(i => (pad?.axes[i] || 0) * FULL_TILT);
            if (Math.abs(x - last.x) + Math.abs(y - last.y) > TILT_STEP) {
                Object.assign(last, { x, y });
                this.game.send("pad_stick", { source, x, y });
            }
        });
    }
}
