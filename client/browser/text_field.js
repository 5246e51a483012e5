// A real text field over the one that the game draws. So a phone's keyboard, input methods,
// selection and pasting all work as they do on any page, and the game hears the whole text.

import { part } from "../web/runtime/elements.js";

export class TextField {
    /** @param {import("./game.js").Game} game */
    constructor(game) {
        this.input = part("field", HTMLInputElement);
        this.place = "";
        this.input.addEventListener("input", () => game.send("edited", { text: this.input.value }));
    }

    isOpen() {
        return !this.input.hidden;
    }

    /** @param {string | null} text @param {number[]} box */
    set(text, box) {
        const { input } = this;
        if (text === null) {
            if (this.isOpen()) {
                input.blur();
                input.hidden = true;
                scrollTo(0, 0); // a phone moves the page to make room for its keyboard
            }
            return;
        }
        if (box.join() !== this.place) {
            this.place = box.join();
            const [left, top, width, height] = box.map(length => `${length}px`);
            // An iPhone zooms in on a field whose text is under 16 px.
            const fontSize = `${Math.max(16, box[3] * 0.4)}px`;
            Object.assign(input.style, { left, top, width, height, fontSize });
        }
        // The game has the last word: it refuses text that is too long, and a pad types too.
        if (input.value !== text) {
            input.value = text;
        }
        if (!this.isOpen()) {
            input.hidden = false;
            input.focus();
            input.setSelectionRange(0, text.length);
        }
    }
}
