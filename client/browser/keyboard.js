// Keys, by their place on the keyboard: see game/profile/scancode.h.

/** @param {string} start @param {Iterable<string | number>} ends */
const named = (start, ends) => [...ends].map(end => start + end);
/** @param {number} first @param {string[]} codes @returns {[string, number][]} */
const numbered = (first, codes) => codes.map((code, i) => [code, first + i]);

/** From KeyboardEvent.code, in the order of USB's usage ids. */
const SCANCODES = new Map([
    ...numbered(4, [
        ...named("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...named("Digit", "1234567890"),
        "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft",
        "BracketRight", "Backslash", "IntlHash", "Semicolon", "Quote", "Backquote", "Comma",
        "Period", "Slash", "CapsLock", ...named("F", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
        "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End",
        "PageDown", ...named("Arrow", ["Right", "Left", "Down", "Up"]), "NumLock",
        ...named("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890"]),
        "NumpadDecimal", "IntlBackslash",
    ]),
    ...numbered(224, ["ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight",
                      "ShiftRight", "AltRight", "MetaRight"]),
]);

/** These reload, fill the screen, and reach the browser's own controls. */
const BROWSER_KEYS = ["F5", "F6", "F11", "F12"];
/** The code of a key that an input method has taken. */
const COMPOSING = 229;

export class Keyboard {
    /** @param {import("./game.js").Game} game */
    constructor(game) {
        this.game = game;
        /** @type {Set<number>} those that the game knows to be down */
        this.held = new Set();
        /** @type {Map<number | undefined, Uint8Array>} what is printed on each, in UTF-8 */
        this.labels = new Map();
        addEventListener("keydown", event => this.press(event));
        addEventListener("keyup", event => this.release(event));
        addEventListener("blur", () => this.held.clear());
        // Where the browser does not tell the layout, it is learnt from the keys that are pressed.
        navigator.keyboard?.getLayoutMap().then(
            layout => layout.forEach((key, code) => this.learn(code, key)), () => {});
    }

    /** @param {string} code @param {string} key */
    learn(code, key) {
        if (/^\S$/u.test(key) && !code.startsWith("Numpad")) {
            this.labels.set(SCANCODES.get(code), new TextEncoder().encode(key.toUpperCase()));
        }
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        const code = SCANCODES.get(event.code || event.key); // a phone's keys have no place
        const isShortcut = event.ctrlKey || event.altKey;
        if (!code || event.metaKey || BROWSER_KEYS.includes(event.code) || !this.game.isPlaying()) {
            return;
        }
        if (this.game.field.isOpen() && !this.held.has(code) && !this.endsTyping(event)) {
            this.game.field.input.focus();
            return;
        }
        if (!isShortcut) {
            event.preventDefault();
        }
        if (!isShortcut && !event.shiftKey) {
            this.learn(event.code, event.key);
        }
        if (!event.repeat) {
            this.letGo(code); // in case its release was never heard
            this.held.add(code);
            this.game.sendNow("key", { code, down: true });
        }
    }

    /**
     * Other keys are the text field's own.
     * @param {KeyboardEvent} event
     */
    endsTyping(event) {
        return ["Enter", "Escape"].includes(event.key) && !event.isComposing &&
               event.keyCode !== COMPOSING;
    }

    /** @param {KeyboardEvent} event */
    release(event) {
        this.letGo(SCANCODES.get(event.code || event.key) || 0);
        if (event.key === "Meta") { // macOS reports no release of a key while Command is down
            this.held.forEach(code => this.letGo(code));
        }
    }

    /** @param {number} code */
    letGo(code) {
        if (this.held.delete(code)) {
            this.game.send("key", { code });
        }
    }
}
