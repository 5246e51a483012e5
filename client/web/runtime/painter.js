// Carries out the drawing calls of paint.h on a canvas. Edges are rounded to device pixels, so that
// tiles meet with no seams. A frame has a thousand calls, so they set only the state that changes.

import { download } from "./module.js";

/** @typedef {import("./module.js").Module} Module */

const HALF_CAP_HEIGHT = 0.37;
const WHITE = 0xffffff;
/** Frames up to this size are tinted with their neighbours: those that start in the same strip. */
const SMALL_FRAME = 64;
const STRIP_WIDTH = 256;
const STRIP_SPAN = STRIP_WIDTH + SMALL_FRAME;
const ROW_TILES = 16; // PAINT_MAX_TILES
const MAX_STYLES = 512;
const MAX_CUT_OUTS = 512;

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

/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {string} url of sprites.webp @returns {Promise<ImageBitmap>} */
export async function loadSheet(url) {
    return createImageBitmap(await (await download(url)).blob());
}

export class Painter {
    /** @param {HTMLCanvasElement} canvas @param {ImageBitmap} sheet the game's sprites */
    constructor(canvas, sheet) {
        this.canvas = canvas;
        this.context = contextOf(canvas);
        this.sheet = sheet;
        this.sheetWidth = sheet.width;
        const family = getComputedStyle(canvas).fontFamily;
        this.fonts = new StyleCache(size => `bold ${size}px ${family}`);
        this.styles = new StyleCache(rgb => `#${rgb.toString(16).padStart(6, "0")}`);
        /** @type {Map<number, Map<number, CanvasImageSource>>} by colour, and then by place */
        this.cutOuts = new Map();
        this.cutOutCount = 0;
        /** @type {Map<number, CanvasImageSource>} rows of tiles, by their frames */
        this.rows = new Map();
        // From logical pixels to the canvas's.
        this.scale = 1;
        this.left = 0;
        this.top = 0;
        // What the context is set to, or -1.
        this.rgb = -1;
        this.alpha = -1;
        this.fontSize = -1;
        // The last line that was drawn in this frame.
        this.lastAddress = 0;
        this.lastText = "";
        canvas.addEventListener("contextrestored", () => {
            this.cutOuts.clear();
            this.rows.clear();
        });
    }

    /** @param {Module} module @returns {import("./module.js").Imports} */
    imports(module) {
        return {
            browser_begin: this.begin.bind(this),
            browser_text_width: (text, size) => this.textWidth(module.text(text), size),
            browser_fill: this.fill.bind(this),
            browser_sprite: this.sprite.bind(this),
            browser_tiles: this.tiles.bind(this),
            browser_line: this.line.bind(this),
            browser_text: (x, y, size, color, address) => {
                if (address !== this.lastAddress) { // a line follows its shadow
                    this.lastAddress = address;
                    this.lastText = module.text(address);
                }
                this.text(x, y, size, color, this.lastText);
            },
            browser_clip: this.clip.bind(this),
        };
    }

    /**
     * Fits the canvas to its place on the page, and empties it.
     * @type {(x: number, y: number, scale: number) => void}
     */
    begin(x, y, scale) {
        const { canvas } = this;
        const density = devicePixelRatio;
        const width = Math.max(Math.round(canvas.clientWidth * density), 1);
        const height = Math.max(Math.round(canvas.clientHeight * density), 1);
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        this.scale = scale * density;
        this.left = x * density;
        this.top = y * density;
        this.lastAddress = 0;
        this.unclip();
        this.context.clearRect(0, 0, width, height);
    }

    unclip() {
        this.context.restore();
        this.context.save();
        this.context.imageSmoothingEnabled = this.scale < 0.5;
        this.rgb = this.alpha = this.fontSize = -1;
    }

    /** @param {number} x */
    across(x) {
        return Math.round(this.left + x * this.scale);
    }

    /** @param {number} y */
    down(y) {
        return Math.round(this.top + y * this.scale);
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
    clip(x, y, width, height) {
        const left = this.across(x);
        const top = this.down(y);
        this.unclip();
        this.context.beginPath();
        this.context.rect(left, top, this.across(x + width) - left, this.down(y + height) - top);
        this.context.clip();
    }

    /** @type {(x: number, y: number, width: number, height: number, color: number) => void} */
    fill(x, y, width, height, color) {
        const left = this.across(x);
        const top = this.down(y);
        const bottom = this.down(y + height);
        this.useColor(color);
        this.context.fillRect(left, top, this.across(x + width) - left, bottom - top);
    }

    /** @type {(x: number, y: number, dx: number, dy: number, color: number) => void} */
    line(x, y, dx, dy, color) {
        const { context } = this;
        this.useAlpha(color);
        context.strokeStyle = this.styles.get(color >>> 8);
        context.lineWidth = 2 * this.scale;
        context.beginPath();
        context.moveTo(this.across(x), this.down(y));
        context.lineTo(this.across(x + dx), this.down(y + dy));
        context.stroke();
    }

    /** @param {string} text @param {number} size @returns {number} */
    textWidth(text, size) {
        this.useFont(size);
        return this.context.measureText(text).width / this.scale;
    }

    /**
     * `y` is the middle of its capitals.
     * @type {(x: number, y: number, size: number, color: number, text: string) => void}
     */
    text(x, y, size, color, text) {
        this.useColor(color);
        this.useFont(size);
        this.context.fillText(text, this.across(x), this.down(y + size * HALF_CAP_HEIGHT));
    }

    /**
     * A part of the sheet, turned, and with its colours multiplied.
     * @type {(tint: number, flipped: number, x: number, y: number, width: number,
     *         height: number) => CanvasImageSource}
     */
    cutOut(tint, flipped, x, y, width, height) {
        const shape = width === STRIP_SPAN ? height % 128 : 0; // strips differ only in height
        const place = ((y * this.sheetWidth + x) * 128 + shape) * 2 + flipped;
        const known = this.cutOuts.get(tint >>> 8)?.get(place);
        if (known) {
            return known;
        }
        if (++this.cutOutCount % MAX_CUT_OUTS === 0) {
            this.cutOuts.clear();
        }
        const picture = Object.assign(document.createElement("canvas"), { width, height });
        const context = contextOf(picture);
        context.setTransform(flipped ? -1 : 1, 0, 0, 1, flipped ? width : 0, 0);
        context.drawImage(this.sheet, -x, -y);
        context.globalCompositeOperation = "multiply";
        context.fillStyle = this.styles.get(tint >>> 8);
        context.fillRect(0, 0, width, height);
        context.globalCompositeOperation = "destination-in";
        context.drawImage(this.sheet, -x, -y);
        const ofColor = this.cutOuts.get(tint >>> 8) || new Map();
        this.cutOuts.set(tint >>> 8, ofColor.set(place, picture));
        // A bitmap is quicker to draw than a canvas, which might have changed.
        createImageBitmap(picture).then(bitmap => ofColor.set(place, bitmap), () => {});
        return picture;
    }

    /**
     * @type {(cycle: number, stride: number, x: number, y: number, width: number,
     *         height: number) => CanvasImageSource}
     */
    rowOf(cycle, stride, x, y, width, height) {
        const start = y * this.sheetWidth + x;
        const place = (start * ROW_TILES + cycle - 1) * 2 * this.sheetWidth + stride;
        const known = this.rows.get(place);
        if (known) {
            return known;
        }
        const row = Object.assign(document.createElement("canvas"),
                                  { width: width * ROW_TILES, height });
        for (let i = 0; i < ROW_TILES; i++) {
            contextOf(row).drawImage(this.sheet, x + i % cycle * stride, y, width, height,
                                     i * width, 0, width, height);
        }
        this.rows.set(place, row);
        createImageBitmap(row).then(bitmap => this.rows.set(place, bitmap), () => {});
        return row;
    }

    /**
     * @type {(x: number, y: number, width: number, height: number, count: number, cycle: number,
     *         stride: number, sheetX: number, sheetY: number, sheetWidth: number,
     *         sheetHeight: number) => void}
     */
    tiles(x, y, width, height, count, cycle, stride, sheetX, sheetY, sheetWidth, sheetHeight) {
        const left = this.across(x);
        const top = this.down(y);
        this.useAlpha(0xff);
        this.context.drawImage(this.rowOf(cycle, stride, sheetX, sheetY, sheetWidth, sheetHeight),
                               0, 0, sheetWidth * count, sheetHeight,
                               left, top, this.across(x + width) - left,
                               this.down(y + height) - top);
    }

    /**
     * @type {(x: number, y: number, width: number, height: number, tint: number, flipped: number,
     *         sheetX: number, sheetY: number, sheetWidth: number, sheetHeight: number) => void}
     */
    sprite(x, y, width, height, tint, flipped, sheetX, sheetY, sheetWidth, sheetHeight) {
        const { context, sheet } = this;
        const left = this.across(x);
        const top = this.down(y);
        const w = this.across(x + width) - left;
        const h = this.down(y + height) - top;
        this.useAlpha(tint);
        if (tint >>> 8 === WHITE && !flipped) {
            context.drawImage(sheet, sheetX, sheetY, sheetWidth, sheetHeight, left, top, w, h);
            return;
        }
        const isSmall = sheetWidth <= SMALL_FRAME && sheetHeight <= SMALL_FRAME;
        const inset = isSmall ? sheetX % STRIP_WIDTH : 0;
        const span = isSmall ? STRIP_SPAN : sheetWidth;
        const picture = this.cutOut(tint, flipped, sheetX - inset, sheetY, span, sheetHeight);
        const start = flipped ? span - inset - sheetWidth : inset;
        context.drawImage(picture, start, 0, sheetWidth, sheetHeight, left, top, w, h);
    }
}
