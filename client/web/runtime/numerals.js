// Writes numbers from pictures of their characters. A browser lays out each line that it did not
// draw in the frame before, which for scores and clocks costs more than all other text.

import { styleOf } from "./pictures.js";

const CHARACTERS = "0123456789.:+- ms";

/** @param {string} text */
export function isNumber(text) {
    return /^[-+]?\d[\d.:]*( [ms])?$/.test(text);
}

/** Those of one font. All sizes are in the canvas's pixels. */
export class Numerals {
    /**
     * @param {import("./pictures.js").Pictures} pictures
     * @param {CanvasRenderingContext2D} context set to the font
     * @param {number} size
     */
    constructor(pictures, context, size) {
        this.pictures = pictures;
        this.context = context;
        this.font = context.font;
        this.advances = [...CHARACTERS].map(character => context.measureText(character).width);
        this.margin = Math.ceil(size / 8);
        this.ascent = Math.ceil(size);
        this.height = this.ascent + this.margin;
        this.cell = Math.ceil(Math.max(...this.advances)) + 2 * this.margin;
        /** @type {Map<number, CanvasImageSource>} all characters in a row, by colour */
        this.strips = new Map();
    }

    /** @param {string} text @returns {number} */
    width(text) {
        let width = 0;
        for (let i = 0; i < text.length; i++) {
            width += this.advances[CHARACTERS.indexOf(text[i])];
        }
        return width;
    }

    /** @param {number} rgb @returns {CanvasImageSource} */
    makeStrip(rgb) {
        const strip = this.pictures.make(this.cell * CHARACTERS.length, this.height, context => {
            context.font = this.font;
            context.fillStyle = styleOf(rgb);
            [...CHARACTERS].forEach((character, i) =>
                context.fillText(character, i * this.cell + this.margin, this.ascent));
        });
        this.strips.set(rgb, strip);
        return strip;
    }

    /** @type {(text: string, x: number, baseline: number, rgb: number) => void} */
    write(text, x, baseline, rgb) {
        const { cell, height, margin, ascent } = this;
        const strip = this.strips.get(rgb) || this.makeStrip(rgb);
        for (let i = 0; i < text.length; i++) {
            const index = CHARACTERS.indexOf(text[i]);
            this.context.drawImage(strip, index * cell, 0, cell, height,
                                   Math.round(x) - margin, baseline - ascent, cell, height);
            x += this.advances[index];
        }
    }
}
