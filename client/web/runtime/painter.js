// Carries out the drawing calls of paint.h on a canvas. Edges are rounded to device pixels, so that
// tiles meet with no seams. A frame has hundreds of calls, so they set only the state that changes,
// and shapes are cut to the clip here, as the context's own clip is slow to set.

import { isNumber, Numerals } from "./numerals.js";
import { contextOf, Pictures, styleOf, WHITE } from "./pictures.js";

/** @typedef {import("./module.js").Module} Module */
/** @typedef {{text: string, numerals: Numerals | null}} Line */

const HALF_CAP_HEIGHT = 0.37;
const MAX_STYLES = 512;
/** A size of text gets Numerals once this many numbers have been written in it. */
const MANY_NUMBERS = 16;
/** Beyond every edge of the canvas, where nothing needs cutting. */
const FAR = 1 << 20;

/** A context is quicker to take a string that it has seen before than one that is only equal. */
class StyleCache {
    /** @param {(value: number) => string} format */
    constructor(format) {
        this.format = format;
        /** @type {Map<number, string>} */
        this.known = new Map();
    }

    /** @param {number} value @returns {string} */
    get(value) {
        let style = this.known.get(value);
        if (!style) {
            if (this.known.size === MAX_STYLES) {
                this.known.clear();
            }
            this.known.set(value, (style = this.format(value)));
        }
        return style;
    }
}

export class Painter {
    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.canvas = canvas;
        this.context = contextOf(canvas);
        this.pictures = new Pictures();
        const family = getComputedStyle(canvas).fontFamily;
        this.fonts = new StyleCache(size => `bold ${size}px ${family}`);
        this.styles = new StyleCache(styleOf);
        /** @type {Line[]} as in PagePainter.lines */
        this.lines = [];
        /** @type {{count: number, numerals: Numerals | null}[]} by size */
        this.numbers = [];
        // The canvas's size, and its pixels to one of CSS.
        this.width = 0;
        this.height = 0;
        this.density = 1;
        // From logical pixels to the canvas's. A scale of 0 has the canvas set up anew.
        this.scale = 0;
        this.left = 0;
        this.top = 0;
        this.clip = { left: 0, top: 0, right: 0, bottom: 0 };
        // What the context is set to, or -1.
        this.rgb = -1;
        this.alpha = -1;
        this.fontSize = -1;
        canvas.addEventListener("contextrestored", () => {
            this.pictures.clear();
            this.scale = 0;
        });
    }

    /** @param {Module} module @returns {import("./module.js").Imports} */
    imports(module) {
        return {
            browser_begin: this.begin.bind(this),
            browser_keep_line: (place, text, size) => this.keepLine(place, module.text(text), size),
            browser_fill: this.fill.bind(this),
            browser_sprite: this.sprite.bind(this),
            browser_tiles: this.tiles.bind(this),
            browser_line: this.line.bind(this),
            browser_text: this.text.bind(this),
            browser_clip: this.setClip.bind(this),
        };
    }

    /**
     * Has the next frame fit the canvas's place on the page.
     * @returns {[number, number]} its width and height, in CSS pixels
     */
    fit() {
        const { clientWidth, clientHeight } = this.canvas;
        this.density = devicePixelRatio;
        const width = Math.max(Math.round(clientWidth * this.density), 1);
        const height = Math.max(Math.round(clientHeight * this.density), 1);
        if (width !== this.width || height !== this.height) {
            Object.assign(this, { width, height, scale: 0 });
        }
        return [clientWidth, clientHeight];
    }

    /** @type {(x: number, y: number, scale: number) => boolean} */
    begin(x, y, scale) {
        const { width, height, density } = this;
        const isNew = scale * density !== this.scale;
        this.scale = scale * density;
        this.left = x * density;
        this.top = y * density;
        if (isNew) {
            Object.assign(this.canvas, { width, height }); // which resets the context
            this.rgb = this.alpha = this.fontSize = -1;
            this.numbers = [];
            this.context.imageSmoothingEnabled = this.scale < 0.5;
        }
        this.context.clearRect(0, 0, width, height);
        return isNew;
    }

    /** @param {number} x */
    across(x) {
        return Math.round(this.left + x * this.scale) | 0;
    }

    /** @param {number} y */
    down(y) {
        return Math.round(this.top + y * this.scale) | 0;
    }

    /** @param {number} color */
    useAlpha(color) {
        if ((color & 0xff) !== this.alpha) {
            this.alpha = color & 0xff;
            this.context.globalAlpha = this.alpha / 0xff;
        }
    }

    /** @param {number} color */
    useColor(color) {
        this.useAlpha(color);
        if (color >>> 8 !== this.rgb) {
            this.rgb = color >>> 8;
            this.context.fillStyle = this.styles.get(this.rgb);
        }
    }

    /** @param {number} size */
    useFont(size) {
        if (size !== this.fontSize) {
            this.fontSize = size;
            this.context.font = this.fonts.get(size * this.scale);
        }
    }

    /** @type {(x: number, y: number, width: number, height: number) => void} */
    setClip(x, y, width, height) {
        const { clip } = this;
        const right = this.across(x + width);
        const bottom = this.down(y + height);
        clip.left = this.across(x) > 0 ? this.across(x) : -FAR;
        clip.top = this.down(y) > 0 ? this.down(y) : -FAR;
        clip.right = right < this.width ? right : FAR;
        clip.bottom = bottom < this.height ? bottom : FAR;
    }

    /** For what cannot be cut here. */
    clipContext() {
        const { context, clip } = this;
        context.save();
        context.beginPath();
        context.rect(clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top);
        context.clip();
    }

    unclipContext() {
        this.context.restore();
        this.rgb = this.alpha = this.fontSize = -1;
    }

    /** @type {(x: number, y: number, width: number, height: number, color: number) => void} */
    fill(x, y, width, height, color) {
        const { clip } = this;
        const left = Math.max(this.across(x), clip.left);
        const top = Math.max(this.down(y), clip.top);
        const right = Math.min(this.across(x + width), clip.right);
        const bottom = Math.min(this.down(y + height), clip.bottom);
        if (left < right && top < bottom) {
            this.useColor(color);
            this.context.fillRect(left, top, right - left, bottom - top);
        }
    }

    /** @type {(x: number, y: number, dx: number, dy: number, color: number) => void} */
    line(x, y, dx, dy, color) {
        const { context } = this;
        this.clipContext();
        this.useAlpha(color);
        context.strokeStyle = this.styles.get(color >>> 8);
        context.lineWidth = 2 * this.scale;
        context.beginPath();
        context.moveTo(this.across(x), this.down(y));
        context.lineTo(this.across(x + dx), this.down(y + dy));
        context.stroke();
        this.unclipContext();
    }

    /** @param {number} size not a whole number while it is animated @returns {Numerals | null} */
    numeralsFor(size) {
        if (!Number.isInteger(size)) {
            return null;
        }
        const numbers = this.numbers[size] || (this.numbers[size] = { count: 0, numerals: null });
        if (++numbers.count === MANY_NUMBERS) {
            this.useFont(size);
            numbers.numerals = new Numerals(this.pictures, this.context, size * this.scale);
        }
        return numbers.numerals;
    }

    /** @type {(place: number, text: string, size: number) => number} */
    keepLine(place, text, size) {
        const numerals = isNumber(text) ? this.numeralsFor(size) : null;
        this.lines[place] = { text, numerals };
        if (numerals) {
            return numerals.width(text) / this.scale;
        }
        this.useFont(size);
        return this.context.measureText(text).width / this.scale;
    }

    /**
     * `y` is the middle of its capitals.
     * @type {(x: number, y: number, width: number, size: number, color: number,
     *         place: number) => void}
     */
    text(x, y, width, size, color, place) {
        const { context, clip } = this;
        const isCut = this.across(x - size / 2) < clip.left ||
            this.across(x + width + size / 2) > clip.right ||
            this.down(y - size) < clip.top || this.down(y + size) > clip.bottom;
        const { text, numerals } = this.lines[place];
        const baseline = this.down(y + size * HALF_CAP_HEIGHT);
        if (isCut) {
            this.clipContext();
        }
        if (numerals) {
            this.useAlpha(color);
            numerals.write(text, this.across(x), baseline, color >>> 8);
        } else {
            this.useColor(color);
            this.useFont(size);
            context.fillText(text, this.across(x), baseline);
        }
        if (isCut) {
            this.unclipContext();
        }
    }

    /**
     * Stretches a part of a picture over a rectangle.
     * @type {(x: number, y: number, width: number, height: number, picture: CanvasImageSource,
     *         partX: number, partY: number, partWidth: number, partHeight: number) => void}
     */
    stretch(x, y, width, height, picture, partX, partY, partWidth, partHeight) {
        const { clip } = this;
        const x0 = this.across(x);
        const y0 = this.down(y);
        const w = this.across(x + width) - x0;
        const h = this.down(y + height) - y0;
        const left = Math.max(x0, clip.left);
        const top = Math.max(y0, clip.top);
        const shownWidth = Math.min(x0 + w, clip.right) - left;
        const shownHeight = Math.min(y0 + h, clip.bottom) - top;
        if (shownWidth > 0 && shownHeight > 0) {
            this.context.drawImage(
                picture, partX + partWidth * (left - x0) / w, partY + partHeight * (top - y0) / h,
                partWidth * shownWidth / w, partHeight * shownHeight / h,
                left, top, shownWidth, shownHeight);
        }
    }

    /**
     * @type {(x: number, y: number, width: number, height: number, count: number, cycle: number,
     *         stride: number, sheetX: number, sheetY: number, sheetWidth: number,
     *         sheetHeight: number) => void}
     */
    tiles(x, y, width, height, count, cycle, stride, sheetX, sheetY, sheetWidth, sheetHeight) {
        const row = this.pictures.row(cycle, stride, sheetX, sheetY, sheetWidth, sheetHeight);
        this.useAlpha(0xff);
        this.stretch(x, y, width, height, row, 0, 0, sheetWidth * count, sheetHeight);
    }

    /**
     * @type {(x: number, y: number, width: number, height: number, tint: number, flipped: number,
     *         sheetX: number, sheetY: number, sheetWidth: number, sheetHeight: number) => void}
     */
    sprite(x, y, width, height, tint, flipped, sheetX, sheetY, sheetWidth, sheetHeight) {
        const { pictures } = this;
        const rgb = tint >>> 8;
        const isPlain = rgb === WHITE && !flipped;
        const picture = isPlain
            ? pictures.sheet
            : pictures.cutOut(rgb, flipped, sheetX, sheetY, sheetWidth, sheetHeight);
        this.useAlpha(tint);
        this.stretch(x, y, width, height, picture, isPlain ? sheetX : pictures.frameX,
                     isPlain ? sheetY : 0, sheetWidth, sheetHeight);
    }
}
